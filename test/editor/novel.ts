/**
 * A writer's job in the real editor: in a whole novel, Alice's "she" becomes "he", and she Alfred.
 * The review is answered from the key in its three chapters and skipped elsewhere, and no box is
 * ticked in a preview. Usage, after a build: npx tsx test/editor/novel.ts
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { cacheEnvironment, cacheFolderIn } from "../support/cache-home";
import { sharedPath } from "../support/shared-data";
import { startCodeServer } from "./code-server";
import { keyOf, NEW_NAME, NOVEL, OLD_NAME, WORD, type KeyWord } from "./novel-key";
import { vsixUnderTest } from "./packaging";
import { go, listRow } from "./palette";

const FILE = "novel.txt";
/** Kept between runs. Its entries are each one model's. */
const CACHE = resolve(".cache/novel");
const PATIENCE_MS = 15 * 60_000;

const runCommand = (page: Page, title: string) => go(page, `>${title}`);

const analysed = (page: Page) =>
  page
    .locator(".statusbar-item:has(.codicon-eye)", { hasText: "Corefer" })
    .waitFor({ timeout: PATIENCE_MS });

/** Her name opens the third line. */
async function goToName(page: Page): Promise<void> {
  await page.locator(".view-line").first().click();
  await go(page, ":3:2", "Go to line 3");
}

/** Gives the text as the editor then saves it. */
async function applyPreview(page: Page, path: string): Promise<string> {
  const before = readFileSync(path, "utf8");
  await page.locator(".bulk-edit-panel .monaco-button:visible", { hasText: "Apply" }).click();
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    await page.waitForTimeout(2000);
    const text = readFileSync(path, "utf8");
    if (text && text !== before) return text;
  }
  throw new Error("The preview changed nothing.");
}

async function rename(page: Page): Promise<void> {
  await goToName(page);
  await page.keyboard.press("F2");
  await page.locator(".rename-input:visible").fill(NEW_NAME);
  await page.keyboard.press("Enter");
  const goOn = listRow(page, "Go on to the preview");
  await goOn.or(page.locator(".bulk-edit-panel .monaco-list-row:visible")).first().waitFor();
  if (await goOn.isVisible()) await goOn.click();
}

/** Gives the number of questions in the whole book, and of those in the key's chapters. */
async function review(page: Page, text: string, key: KeyWord[]) {
  const words = [...text.matchAll(WORD)].map(([word]) => word);
  const keyed = new Map(key.map((word) => [word.position, word]));
  const seen = new Set<number>();
  const title = page.locator(".quick-input-title:visible");
  const preview = page.locator(".bulk-edit-panel .monaco-list-row:visible");
  let answered = 0;
  for (let asked = 0; ; asked++) {
    const question = title.filter({ hasText: `(${asked + 1} of ` });
    await question.or(preview).first().waitFor({ timeout: PATIENCE_MS });
    if (!(await question.isVisible())) return { asked, answered };
    if (asked % 25 === 0) console.log(await title.innerText());
    const excerpt = await page.locator(".quick-input-box input").getAttribute("placeholder");
    const [before, pronoun, after] = excerpt!
      .split(/\[(she|hers?|herself)\]/i)
      .map((part): string[] => part.match(WORD) ?? []);
    const wanted = [...before, ...(pronoun ?? []), ...(after ?? [])];
    const position = words.findIndex(
      (_, at) => !seen.has(at) && wanted.every((word, i) => words[at - before.length + i] === word),
    );
    seen.add(position);
    const kind = pronoun && keyed.get(position)?.kind;
    if (kind) answered++;
    await page.keyboard.type(kind ? (kind === "hers" ? "y" : "n") : "s");
  }
}

function report(novel: string, result: string, key: KeyWord[]): void {
  const words = [...result.matchAll(WORD)].map(([word]) => word.toLowerCase());
  if (words.length !== novel.match(WORD)!.length) throw new Error("Words were added or lost.");
  const count = (kind: KeyWord["kind"]) => key.filter((word) => word.kind === kind).length;
  console.log(
    `The three chapters have ${count("name")} names, ${count("hers")} of her pronouns and ${count("another's")} of other women's.`,
  );
  const faults = key.filter(({ position, wanted }) => !wanted.includes(words[position]));
  const missed = faults.filter(({ position, text }) => words[position] === text.toLowerCase());
  console.log(`Missed: ${missed.length}. Changed wrongly: ${faults.length - missed.length}.`);
  for (const { position, offset, text } of faults) {
    const context = novel.slice(offset - 40, offset + 40).replace(/\s+/g, " ");
    console.log(`  "${text}" is now "${words[position]}": ${context}`);
  }
  const left = words.filter((word) => word === OLD_NAME.toLowerCase()).length;
  const renamed = words.filter((word) => word === NEW_NAME.toLowerCase()).length;
  console.log(`In the whole book, ${renamed} names were changed and ${left} left.`);
}

/** Whether the changed pronouns are still the character's, as the command line reads the saved book. */
function reportLinks(path: string, cacheHome: string, key: KeyWord[]): void {
  const output = execFileSync(process.execPath, ["dist/cli.js", "resolve", path, "--to", "json"], {
    env: { ...process.env, ...cacheEnvironment(cacheHome) },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const { text, entities } = JSON.parse(output) as {
    text: string;
    entities: { name: string; mentions: { start: number }[] }[];
  };
  const own = entities.filter(({ name }) => name.includes(NEW_NAME));
  const starts = new Set(own.flatMap(({ mentions }) => mentions.map(({ start }) => start)));
  const words = [...text.matchAll(WORD)];
  const kept = key.filter(
    ({ kind, position }) => kind === "hers" && starts.has(words[position].index),
  );
  console.log(`Afterwards, ${kept.length} of her pronouns there are linked to ${NEW_NAME}.`);
}

async function main(): Promise<void> {
  const prefix = process.env.COREFER_CODE_SERVER;
  if (!prefix) throw new Error("Set COREFER_CODE_SERVER to where code-server is installed.");
  const novel = readFileSync(sharedPath(NOVEL), "utf8");
  const key = keyOf(novel);
  const home = mkdtempSync(join(tmpdir(), "corefer-novel-"));
  const workspace = join(home, "book");
  const path = join(workspace, FILE);
  mkdirSync(workspace);
  writeFileSync(path, novel);
  const link = cacheFolderIn(join(home, "cache"));
  for (const folder of [CACHE, dirname(link)]) mkdirSync(folder, { recursive: true });
  symlinkSync(CACHE, link);
  const settings = { "files.autoSave": "afterDelay", "corefer.provider": "cpu" };
  const editor = await startCodeServer(prefix, { home, vsix: await vsixUnderTest(), settings });
  const { page } = editor;
  try {
    await editor.open(workspace);
    await page.locator(".explorer-item", { hasText: FILE }).dblclick();
    await analysed(page);
    await goToName(page);
    await runCommand(page, "Corefer: Change Pronouns");
    await listRow(page, "him, his").click();
    await listRow(page, /Review the \d+/).click();
    const { asked, answered } = await review(page, novel, key);
    console.log(`The review asked ${asked} questions, ${answered} of them in the three chapters.`);
    await applyPreview(page, path);
    await analysed(page);
    await rename(page);
    report(novel, await applyPreview(page, path), key);
    await analysed(page);
    reportLinks(path, join(home, "cache"), key);
  } catch (error) {
    await page.screenshot({ path: ".cache/novel-failure.png" });
    throw new Error("See .cache/novel-failure.png.", { cause: error });
  } finally {
    await editor.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

void main();
