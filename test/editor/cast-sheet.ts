/**
 * Works the cast sheet by keys, since no extension test can reach into a webview.
 * Usage: npx tsx test/editor/cast-sheet.ts [FOLDER]   (after a build; screenshots go there)
 */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCodeServer } from "./code-server";
import { Desk } from "./desk";
import { vsixUnderTest } from "./packaging";

const SETTINGS = {
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
  "breadcrumbs.enabled": false,
  "window.commandCenter": false,
  "window.menuBarVisibility": "hidden",
  "workbench.layoutControl.enabled": false,
};
/** Each with the class that the page then has. */
const THEMES = {
  dark: ["Dark Modern", "vscode-dark"],
  "high-contrast": ["Dark High Contrast", "vscode-high-contrast"],
  light: ["Light Modern", "vscode-light"],
};

async function walk(desk: Desk): Promise<void> {
  const { page, view } = desk;
  const cast = (): unknown[] =>
    JSON.parse(readFileSync(join(desk.folder, "corefer.json"), "utf8")).cast;
  const rows = view.locator("tbody tr");
  await page.locator(".explorer-item", { hasText: "1-loan.md" }).click();
  const entities = page.locator(".pane-header", { hasText: "Entities" });
  await entities.click();
  await page.locator(".monaco-list-row", { hasText: "People" }).waitFor();
  await entities.getByRole("button", { name: "Show Cast Sheet" }).click();
  await desk.sees("Likely duplicate", "#offer");
  await desk.viewHasFocus();
  for (const [name, [theme, kind]] of Object.entries(THEMES)) {
    await desk.go(">Preferences: Color Theme");
    await page.getByPlaceholder("Select Color Theme").fill(theme);
    await desk.choose(theme);
    await view.locator(`body.${kind}`).waitFor();
    await desk.shoot(`cast-${name}`);
  }

  await rows.first().locator("th").focus();
  await desk.viewHasFocus();
  const count = await rows.count();
  await desk.press("m");
  await rows.nth(count - 1).waitFor({ state: "detached" });
  assert.equal(cast().length, 1);
  await desk.shoot("cast-merged");
  await desk.press("u");
  await rows.nth(count - 1).waitFor();
  assert.deepEqual(cast(), []);

  await desk.press("/");
  await page.keyboard.type("Marjorie");
  await desk.press("Enter", "End", "Enter");
  await page.locator(".tab.active", { hasText: "3-crossing.md" }).waitFor();
  await desk.press("Control+1");
  await page.locator(".monaco-editor.focused").waitFor();
  await desk.press("Control+End");
  await page.keyboard.insertText("\nLater Marjorie Quill wrote, and she sent a cake.\n");
  await desk.sees("Marjorie Quill", "tbody");
  await desk.shoot("cast-edited");
}

async function main(): Promise<void> {
  const prefix = process.env.COREFER_CODE_SERVER;
  if (!prefix) throw new Error("Set COREFER_CODE_SERVER to where code-server is installed.");
  const home = mkdtempSync(join(tmpdir(), "corefer-cast-"));
  const folder = join(home, "The Salt Road");
  cpSync("test/fixtures/salt-road", folder, { recursive: true });
  const editor = await startCodeServer(prefix, {
    home,
    vsix: await vsixUnderTest(),
    settings: SETTINGS,
  });
  const desk = new Desk(editor.page, folder, process.argv[2]);
  try {
    await editor.page.setViewportSize({ width: 1500, height: 720 });
    await editor.open(folder);
    await walk(desk);
  } catch (error) {
    await desk.shoot("cast-failure");
    throw error;
  } finally {
    await editor.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

void main();
