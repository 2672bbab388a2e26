/**
 * Works on a book and a corpus with mouse and keys, since no extension test can see a tree or
 * reach into a webview. Usage: npx tsx test/editor/folders.ts [FOLDER]   (after a build; screenshots go there)
 */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Desk } from "./desk";
import { walkIn } from "./walk";

const [, ...STORY] = readFileSync("samples/lighthouse.md", "utf8").trim().split("\n\n");
const chapter = (title: string, paragraphs: string[]) =>
  `${[`# ${title}`, ...paragraphs].join("\n\n")}\n`;
const BOOK = {
  "1-arrival.md": chapter("Arrival", STORY.slice(0, 2)),
  "2-the-oil.md": chapter("The Oil", STORY.slice(2, 4)),
  "3-morning.md": chapter("Morning", STORY.slice(4)),
};
const SAMPLE = readFileSync("samples/lighthouse.conll", "utf8");
const named = (name: string, text: string) => text.replace(/(?<=#begin document \()[^)]*/, name);
const CORPUS = {
  "gold/harbour.conll": named("harbour", SAMPLE),
  "gold/keeper.conll": named("keeper", SAMPLE),
  "system/harbour.conll": named("harbour", SAMPLE),
  "system/keeper.conll": named("keeper", SAMPLE.replace(/(him .*)\(2\)/, "$1(0)")),
};

const SETTINGS = {
  "workbench.colorTheme": "Dark Modern",
  "editor.hover.above": false,
};

class FolderDesk extends Desk {
  async answer(title: string, text: string): Promise<void> {
    await this.page.locator(".quick-input-title", { hasText: title }).waitFor();
    await this.page.locator(".quick-input-box input").fill(text);
    await this.page.waitForTimeout(1000); // a path is checked as it is typed
    await this.page.keyboard.press("Enter");
  }

  row(text: string) {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text }).last();
  }

  /** The webview that holds an element. */
  async frameWith(selector: string) {
    return this.until(selector, async () => {
      for (const frame of this.page.frames())
        if (
          await frame
            .locator(selector)
            .count()
            .catch(() => 0)
        )
          return frame;
      return undefined;
    });
  }

  async until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<T>> {
    for (let tries = 0; tries < 300; tries++) {
      const value = await probe();
      if (value) return value;
      await this.page.waitForTimeout(200);
    }
    throw new Error(`Waited in vain for ${what}.`);
  }
}

async function workOnBook(desk: FolderDesk): Promise<void> {
  const { page, folder: workspace } = desk;
  const texts = () => Object.keys(BOOK).map((name) => readFileSync(join(workspace, name), "utf8"));
  const word = (text: string) =>
    page.locator(".view-line span span").getByText(text, { exact: true }).first();
  await desk.go("3-morning.md");
  await page.locator(".tab.active", { hasText: "3-morning.md" }).waitFor();
  await desk.go(">Corefer: Treat Folder as One Manuscript");
  await desk.choose("lighthouse");
  await page.locator(".tab.active", { hasText: "corefer.json" }).waitFor();
  await page.locator(".quick-input-title", { hasText: "read in this order" }).waitFor();
  await page.keyboard.press("Enter");
  await desk.go("3-morning.md");

  await page.locator(".pane-header").first().click();
  const entities = page.locator(".pane-header", { hasText: "Entities" });
  if ((await entities.getAttribute("aria-expanded")) !== "true") await entities.click();
  await desk.row("Nora Whitlock").click({ position: { x: 60, y: 10 } });
  await desk.row("2-the-oil.md").click();
  await word("Nora").hover();
  await page.locator(".monaco-hover:visible", { hasText: "2-the-oil.md, line" }).waitFor();
  await desk.shoot("manuscript");
  await desk.row("set a lantern").click();
  await page.locator(".tab.active", { hasText: "2-the-oil.md" }).waitFor();
  await page.waitForTimeout(2000); // the view is drawn again for the new file
  assert.ok(await desk.row("set a lantern").isVisible());
  await desk.go("3-morning.md");

  await word("Nora").click();
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill("Edith Marsh");
  await page.keyboard.press("Enter");
  const apply = page.locator(".bulk-edit-panel .monaco-button", { hasText: "Apply" });
  await page.locator(".bulk-edit-panel .monaco-list-row", { hasText: "1-arrival.md" }).waitFor();
  await apply.click();
  await desk.until("the rename", () => texts().every((text) => text.includes("Edith")));
  await desk.go("3-morning.md");
  await word("Edith").click();
  await page.keyboard.press("Control+z");
  await desk.until("one undo", () => texts().join() === Object.values(BOOK).join());

  await desk.row("Nora Whitlock").waitFor();
  await page
    .locator(".sidebar .monaco-list-row", { hasText: "Nora Whitlock" })
    .first()
    .click({ button: "right" });
  await page.waitForTimeout(500); // a menu ignores the click that follows at once
  await page.getByRole("menuitem", { name: "Set Name and Aliases" }).click();
  await desk.answer("The entity's name", "Nora Whitlock");
  await desk.answer("Its aliases", "Nora");
  await desk.choose("no other pronouns");
  const description = () => JSON.parse(readFileSync(join(workspace, "corefer.json"), "utf8"));
  await desk.until("the cast", () => description().cast.length > 0);
  assert.deepEqual(description().cast, [
    { name: "Nora Whitlock", aliases: ["Nora"], pronouns: "he" },
  ]);

  // With the wrong pronouns set, hers belong to nobody, and each is doubtful.
  await desk.go("1-arrival.md");
  await word("Nora Whitlock").click();
  await desk.go(">Corefer: Review Doubtful Pronouns");
  const corrected = () =>
    readdirSync(workspace).filter((name) => name.endsWith(".md.corefer.json"));
  await desk.until("answers in two chapters", async () => {
    await page.locator(".quick-input-title", { hasText: "Nora Whitlock?" }).waitFor();
    await page.keyboard.press("n");
    await page.waitForTimeout(1000);
    return corrected().length > 1;
  });
  await page.keyboard.press("Escape");
}

async function workOnCorpus(desk: FolderDesk): Promise<void> {
  const { page, folder: workspace } = desk;
  await desk.go(">View: Close All Editors");
  await desk.go(">View: Toggle Primary Side Bar Visibility");
  await desk.go(">Corefer: Search Mentions in Corpus");
  await desk.choose("lighthouse");
  await desk.answer("Search mentions", "kind:pronoun size:3+");
  const hits = await desk.frameWith("a.hit");
  await hits.locator("tr", { hasText: "system/keeper.conll" }).first().locator("a").click();
  await page.locator(".tab.active", { hasText: "keeper.conll" }).waitFor();

  await desk.go(">View: Close All Editors");
  await desk.go(">Corefer: Score Corpus Against a Response");
  await desk.choose("Another folder");
  await desk.answer("key's folder", `${join(workspace, "gold")}/`);
  await desk.answer("response's folder", `${join(workspace, "system")}/`);
  const scores = await desk.frameWith("text=the worst first");
  await desk.shoot("corpus-scores");
  assert.equal(await scores.locator("a").first().textContent(), "keeper");
  await scores.locator("a").first().click();
  await desk.frameWith("text=is split into");
}

const scene = { name: "lighthouse", files: { ...BOOK, ...CORPUS }, settings: SETTINGS };
void walkIn(scene, async (page, folder) => {
  const desk = new FolderDesk(page, folder, process.argv[2]);
  await workOnBook(desk);
  await workOnCorpus(desk);
});
