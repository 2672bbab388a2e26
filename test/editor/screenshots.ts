/** Remakes docs/images from the packaged extension. Usage: npm run screenshots [-- NAME...] */
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { startCodeServer, writeSettings } from "./code-server";
import { vsixUnderTest } from "./packaging";
import { go } from "./palette";
import { BARE_LOOK } from "./walk";

const THEMES = {
  dark: "Dark Modern",
  light: "Light Modern",
  "high-contrast": "Default High Contrast",
};

const LOOK = {
  ...BARE_LOOK,
  "editor.fontSize": 15,
  "editor.lineHeight": 23,
  "editor.hover.above": false,
  "editor.renderLineHighlight": "none",
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 12,
};

/** Each shot hovers a word, given with the text that follows it on its line. */
const SHOTS = [
  { name: "hover", file: "lighthouse.md", word: "she", followedBy: " went" },
  { name: "conll", file: "lighthouse.conll", word: "He", followedBy: " " },
  // It needs a CJK font, such as Debian's fonts-wqy-microhei.
  { name: "chinese", file: "dukou.md", word: "他", followedBy: "从前", only: "light" },
].filter(({ name }) => process.argv.length === 2 || process.argv.includes(name));

async function hoverWord(page: Page, word: string, followedBy: string): Promise<void> {
  const line = page
    .locator(".view-line", { hasText: new RegExp(word + followedBy.replaceAll(" ", "\\s")) })
    .first();
  const box = (await line.locator("> span").boundingBox())!;
  const text = (await line.textContent())!.replace(/\s/g, " ");
  const x = box.x + ((text.indexOf(word + followedBy) + word.length / 2) * box.width) / text.length;
  await page.mouse.move(x - 2, box.y + box.height / 2);
  await page.mouse.move(x, box.y + box.height / 2);
  await page.locator(".monaco-hover:visible", { hasText: "mention" }).waitFor({ timeout: 20_000 });
}

async function main(): Promise<void> {
  const prefix = process.env.COREFER_CODE_SERVER;
  if (!prefix) throw new Error("Set COREFER_CODE_SERVER to where code-server is installed.");
  const home = mkdtempSync(join(tmpdir(), "corefer-screenshots-"));
  const workspace = join(home, "stories");
  cpSync("samples", workspace, { recursive: true });
  mkdirSync("docs/images", { recursive: true });
  const editor = await startCodeServer(prefix, {
    home,
    vsix: await vsixUnderTest(),
    settings: LOOK,
  });
  const { page } = editor;
  page.setDefaultTimeout(40_000);
  try {
    for (const [theme, colorTheme] of Object.entries(THEMES)) {
      const shots = SHOTS.filter(({ only = theme }) => only === theme);
      if (shots.length === 0) continue;
      writeSettings(home, { ...LOOK, "workbench.colorTheme": colorTheme });
      await editor.open(workspace);
      await page.locator(".explorer-item, .view-line").first().waitFor();
      if (await page.locator(".explorer-item").first().isVisible()) {
        await go(page, ">Toggle Primary Side Bar Visibility");
      }
      const kind = { dark: "vs-dark", light: "vs" }[theme] ?? "hc-black";
      await page.locator(`.monaco-workbench.${kind}`).waitFor();
      for (const { name, file, word, followedBy, only } of shots) {
        await go(page, file);
        await page.locator(".tab.active", { hasText: file }).waitFor();
        await page.locator(".statusbar-item:has(.codicon-eye)", { hasText: "Corefer" }).waitFor();
        await page.waitForTimeout(3000); // nothing tells when the tokens have been drawn
        await hoverWord(page, word, followedBy);
        await page.waitForTimeout(500);
        await page.screenshot({ path: `docs/images/${only ? name : `${name}-${theme}`}.png` });
        await page.mouse.move(0, 0);
      }
    }
  } catch (error) {
    await page.screenshot({ path: ".cache/screenshot-failure.png" });
    throw new Error("See .cache/screenshot-failure.png.", { cause: error });
  } finally {
    await editor.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

void main();
