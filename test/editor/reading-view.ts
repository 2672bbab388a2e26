/**
 * Annotates a page with mouse and keys in a real editor, since no extension test can reach into a
 * webview. Usage: npx tsx test/editor/reading-view.ts [FOLDER]   (after a build; screenshots go there)
 * COREFER_WALKS=adjudicate,compare runs only those walks.
 */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCorpus } from "../../server/src/formats";
import { conll, conllu, readClusters } from "../unit/formats/fixtures";
import { Desk } from "./desk";
import { walkIn } from "./walk";

const SAMPLE = readFileSync("samples/lighthouse.conll", "utf8");
const BARE = SAMPLE.replace(/\* {2}[(\d|)]+$/gm, "*  -");
const named = (name: string, ...sentences: string[]) =>
  conll(...sentences).replace("(d)", `(${name})`);
const PREFACE = named("preface", "I/(1) wrote this .");
const MINE = named("mill", "I/(1) met Ada/(2) at the/(3 mill/3) .", "She/(1) saw me and it/(3) .");
const THEIRS = named(
  "mill",
  "I/(4) met Ada/(5) at the/(6 mill/6) .",
  "She/(5) saw me/(4) and it .",
);
const FILES = {
  "keys.conll": BARE,
  "mine.conll": PREFACE + MINE,
  "theirs.conll": MINE,
  "bare.conllu": conllu("Nora Whitlock met her brother .", "She thanked him ."),
  "gold.conll": SAMPLE,
  "page.conll": BARE,
  "system.conll": SAMPLE.replace(/(him .*)\(2\)/, "$1(0)")
    .replace(/(it .*)\(3\)/, "$1-")
    .replace(/(out .*)-/, "$1(7)"),
  "mill.conllu": conllu(
    "Ada/(e1-person-1) met Bram/(e2-person-1) .",
    "They saw a mill today with sails .",
    "The door was open .",
  ),
};

const SETTINGS = {
  "workbench.colorTheme": "Dark Modern",
  "files.autoSave": "off",
};

async function annotate(desk: Desk): Promise<void> {
  await desk.go("page.conll");
  await desk.statusIs(/\d suggestions/);
  await desk.page.getByLabel("Open Reading View").click();
  await desk.sees("⟨");
  assert.match(await desk.offered("Suggestion"), /Accept Suggestion/);

  await desk.word("rowed").click();
  await desk.cursorIsOn(4);
  await desk.press("g");
  await desk.sees("0 entities", "header");
  assert.doesNotMatch(await desk.offered("Suggestion"), /Accept Suggestion/);
  await desk.drag("Nora", "Whitlock");
  await desk.press("m");
  await desk.sees("[Nora Whitlock]0 rowed");
  await desk.word("her").click();
  await desk.press("m");
  await desk.choose("Nora Whitlock");
  await desk.sees("with [her]0 brother");
  await desk.pressAfterList("Shift+ArrowRight", "n");
  await desk.sees("with [[her]0 brother]1");
  await desk.press("Control+z");
  await desk.sees("with [her]0 brother");
  await desk.viewHasFocus();
  await desk.press("Control+Shift+z");
  await desk.sees("with [[her]0 brother]1");
  await desk.viewHasFocus();

  await desk.word("the").click();
  await desk.press("n");
  await desk.sees("[the]2 lighthouse");
  await desk.press("Shift+ArrowRight", "b");
  await desk.sees("[the lighthouse]2");
  await desk.press("d");
  await desk.sees("to the lighthouse with");
  await desk.drag("brother", "He");
  await desk.press("n");
  await desk.sees("must lie within one sentence", "footer");
  await desk.word("brother").click();

  await desk.press("g");
  await desk.sees("⟨");
  await desk.press(".");
  await desk.sees("⟨", ".current");
  await desk.shoot("annotation");
  await desk.press("m");
  await desk.page.locator(".quick-input-list:visible").waitFor();
  await desk.shoot("entities");
  await desk.press("Escape");
  const left = () => desk.view.locator(".open.predicted").count();
  const before = await left();
  await desk.pressAfterList("a");
  await desk.statusIs(`${before - 1} suggestion`);
  await desk.press("r");
  await desk.statusIs(`${before - 2} suggestion`);
  await desk.press("Control+z");
  await desk.statusIs(`${before - 1} suggestions`);
  await desk.viewHasFocus();
  await desk.press("Control+Shift+z");
  await desk.statusIs(`${before - 2} suggestion`);
  await desk.press("Control+z");
  await desk.statusIs(`${before - 1} suggestions`);

  // The same keys in the source, where they are the editor's own unless a rejection came last.
  await desk.page.locator(".view-line", { hasText: "rowed" }).click();
  await desk.sees("rowed", ".picked");
  await desk.press("Control+y");
  await desk.statusIs(`${before - 2} suggestion`);
  await desk.press("Control+z");
  await desk.statusIs(`${before - 1} suggestions`);
  await desk.word("rowed").click();
  await desk.viewHasFocus();
  await desk.press("Shift+A");
  await desk.sees("no suggestions left", "header");
  assert.equal(await left(), 0);
}

/** Needs three suggestions, whichever they are. */
async function byKeyboard(desk: Desk): Promise<void> {
  await desk.read("keys.conll");
  await desk.sees("⟨");
  await desk.press(".");
  const first = await desk.nextSuggestion();
  await desk.press("a");
  await desk.nextSuggestion(first);
  await desk.press("Control+z");
  await desk.isOn(first);
  await desk.press("r");
  const second = await desk.nextSuggestion(first);
  await desk.press("Control+y", "a");
  const third = await desk.nextSuggestion(second);
  for (const [key, span] of [
    ["Control+z", second],
    ["Control+z", first],
    ["Control+y", second],
    ["Control+y", third],
  ]) {
    await desk.press(key);
    await desk.isOn(span);
  }
  await desk.press("Shift+A");
  await desk.sees("no suggestions left", "header");
  const [{ mentions }] = readCorpus(await desk.save("keys.conll"), "conll").sources;
  const spans = mentions.map(({ words: [{ start, end }] }) => `${start}-${end}`);
  assert.deepEqual(
    [first, second, third].map((span) => spans.includes(span)),
    [false, true, true],
  );

  await desk.read("bare.conllu");
  await desk.sees("⟨");
  await desk.press(".", "n");
  await desk.sees(/\w+, 1 mention/, "nav small");
  await desk.save("bare.conllu");
}

async function adjudicate(desk: Desk): Promise<void> {
  await desk.page.setViewportSize({ width: 1366, height: 768 });
  await desk.go(">Toggle Primary Side Bar Visibility");
  await desk.read("mine.conll");
  await desk.sees("[I]1 wrote");
  await desk.press("Shift+C");
  await desk.choose("theirs.conll");
  await desk.sees("is not among them", "header");
  writeFileSync(join(desk.folder, "theirs.conll"), THEIRS);
  await desk.sees("goes to the next document that differs", "header");
  await desk.pressAfterList(".");
  await desk.sees("is split into", "[aria-current]");

  await desk.press("y");
  await desk.sees('Extra mention "me"', "[aria-current]");
  await desk.press("Control+z");
  await desk.sees("is split into", "[aria-current]");
  await desk.viewHasFocus();
  await desk.shoot("adjudication");
  await desk.press("y", "y", "y");
  await desk.sees("No differences", "header");
  // Scores of 100 are the widest.
  const isCutOff = await desk.view
    .locator("aside")
    .evaluate((aside) => aside.scrollWidth > aside.clientWidth);
  assert.equal(isCutOff, false, "The scores are wider than the view.");
  const saved = await desk.save("mine.conll");
  assert.ok(saved.startsWith(PREFACE));
  assert.deepEqual(readClusters(saved, "conll").slice(1), readClusters(THEIRS, "conll"));

  writeFileSync(join(desk.folder, "theirs.conll"), MINE);
  await desk.sees('Extra mention "it"', "aside");
  await Promise.all([desk.page.waitForEvent("load"), desk.go(">Developer: Reload Window")]);
  await desk.sees('Extra mention "it"', "aside");
  await desk.word("I").click();
  await desk.cursorIsOn(9);
  await desk.shoot("reloaded");
}

async function compare(desk: Desk): Promise<void> {
  await desk.read("gold.conll");
  await desk.sees("[a lantern]3");
  await desk.page.locator(".view-line", { hasText: "lantern" }).click();
  await desk.sees("lantern", ".picked");
  await desk.press("Control+Shift+a", "Shift+C");
  await desk.choose("system.conll");
  await desk.sees('Missed mention "it"', "aside");
  await desk.view.getByRole("button", { name: "is split into" }).click();
  await desk.cursorIsOn(29);
  await desk.shoot("comparison");
  await desk.view.getByLabel("What is shown").selectOption("comparison");
  await desk.statusIs(/CoNLL [\d.]+ \(ontonotes\)/);
  await desk.view.getByLabel("The annotation rules that the model follows").selectOption("gum");
  await desk.statusIs(/CoNLL [\d.]+ \(gum\)/);
  await desk.view.locator('#scheme:has([value="gum"][selected])').waitFor();
  await desk.shoot("scheme");
  await desk.view.getByLabel("What is shown").selectOption("prediction");
  await desk.sees("⟨Nora Whitlock⟩");
  await desk.view.getByLabel("What is shown").selectOption("annotation");
  await desk.sees("[Nora Whitlock]");
}

async function inCorefUd(desk: Desk): Promise<void> {
  await desk.read("mill.conllu");
  await desk.sees("[Ada]");
  await desk.word("They").click();
  await desk.press("n");
  await desk.sees("[They]e3");
  await desk.press("Shift+L");
  await desk.choose("Ada");
  await desk.choose("Bram");
  await desk.press("Enter");
  await desk.sees(/SplitAnte e\d\+e\d/);

  await desk.drag("a", "mill");
  await desk.page.keyboard.down("Control");
  await desk.drag("with", "sails");
  await desk.page.keyboard.up("Control");
  await desk.press("n");
  await desk.sees("[a mill…]e4 today […with sails]e4");
  await desk.press("t");
  await desk.choose("place");
  await desk.sees("place", "nav");

  await desk.drag("The", "door");
  await desk.press("n");
  await desk.sees("[The door]e5");
  await desk.press("l");
  await desk.choose("a mill");
  await desk.page.getByPlaceholder("part, subset").fill("part");
  await desk.press("Enter");
  await desk.sees("Bridge e4");
  await desk.pressAfterList("u");
  await desk.sees("[The door]e5 was");
  await desk.press("h");
  await desk.choose("door");
  await desk.word("open").click();
  await desk.press("x");
  await desk.choose("The door");
  await desk.sees("[The door…]e5 was […open]e5");
  await desk.pressAfterList("j");
  await desk.choose("a mill");
  await desk.sees("[…open]e4");
  await desk.pressAfterList("s");
  await desk.page.getByText("form a new entity").waitFor();
  await desk.press("Enter");
  await desk.sees(/open\]e[56]/);
  await desk.shoot("corefud");
}

const viewport = { width: 1280, height: 680 };
void walkIn(
  { name: "corpus", files: FILES, settings: SETTINGS, viewport },
  async (page, folder) => {
    const desk = new Desk(page, folder, process.argv[2]);
    page.setDefaultTimeout(Number(process.env.COREFER_WAIT_MS ?? 60_000));
    await desk.go(">Toggle Primary Side Bar Visibility");
    const walks = [annotate, compare, inCorefUd, byKeyboard, adjudicate];
    for (const name of process.env.COREFER_WALKS?.split(",") ?? walks.map((walk) => walk.name)) {
      const walk = walks.find((each) => each.name === name);
      assert.ok(walk, `There is no walk "${name}".`);
      await walk(desk);
      console.log(`passed: ${walk.name}`);
    }
  },
);
