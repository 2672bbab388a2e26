/** Changed pronouns stay with their entity. */
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyEdits } from "../../../../server/src/document/edit";
import { extentOf } from "../../../../server/src/document/mentions";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import type { Correction } from "../../../../server/src/features/corrections/correction";
import { refersTo } from "../../../../server/src/features/corrections/operations";
import { CorrectionStore } from "../../../../server/src/features/corrections/store";
import { appliedEdits } from "../../../../server/src/features/pronouns/applied";
import { drawn } from "../../../support/drawn";
import { clustersOf } from "../../../support/model";
import { folderWith } from "../../cli/harness";

test("the new text tells which edits were ticked", () => {
  const pairs = [
    ["he", "she"],
    ["she", "he"],
    ["her", "his"],
    ["Mrs", "Mr"],
    ["Mr", "Mrs"],
    ["likes", "like"],
    ["他", "TA"],
  ];
  const step = fc.record({
    pair: fc.constantFrom(...pairs),
    gap: fc.constantFrom(" ", ". ", " and she ", "\r\n"),
    isTicked: fc.boolean(),
  });
  const property = fc.property(fc.array(step), (steps) => {
    let before = "";
    const edits = steps.map(({ pair: [old, text], gap }) => {
      const start = before.length;
      before += old + gap;
      return { range: { start, end: start + old.length }, text };
    });
    const ticked = edits.filter((_, index) => steps[index].isTicked);
    const after = applyEdits(before, ticked);
    const applied = appliedEdits(before, edits, after);
    expect(applied).toMatchObject(ticked);
    for (const { now, text } of applied) expect(after.slice(now, now + text.length)).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

const { text: TEXT, document } = drawn(
  "[Ilse]1 met [the twins]2 at the quay. [They]2 waved [their]2 hat. Later [they]2 both left.",
);
const [ILSE, TWINS] = document.entities;
const [, THEY, THEIR] = TWINS.mentions.map(extentOf);
const CHANGE: Correction = {
  kind: "pronouns",
  mention: extentOf(ILSE.mentions[0]),
  set: "they",
  uses: [THEY, THEIR],
};
const KEPT = [
  ["Ilse", "They", "their"],
  ["the twins", "they"],
];

function stored() {
  const path = folderWith({ "a.txt": TEXT });
  const store = new CorrectionStore(path("a.txt"));
  store.add(TEXT, [CHANGE]);
  const onDisk = () => JSON.parse(readFileSync(store.path!, "utf8")).corrections;
  return { store, onDisk, reopened: () => new CorrectionStore(path("a.txt")) };
}

test("they are the entity's after a reopening, and no others are", () => {
  const corrections = stored().reopened().fitting(TEXT);
  expect(clustersOf(applyCorrections(document, corrections))).toEqual(KEPT);
});

test("a later correction overrules one of them", () => {
  const corrected = applyCorrections(document, [CHANGE, refersTo(document, THEIR, TWINS)]);
  expect(clustersOf(corrected)[0]).toEqual(["Ilse", "They"]);
});

test("a pronoun of another set is left to the model", () => {
  const corrected = applyCorrections(document, [{ ...CHANGE, set: "he" }]);
  expect(clustersOf(corrected)).toEqual(clustersOf(document));
});

test("a change that was thrown away is no lost correction, and takes no other pronoun", () => {
  const store = stored().reopened();
  const text = TEXT.replace("They waved their", "She waved her");
  expect(store.fitting(text)).toMatchObject([{ uses: [] }]);
  expect(store.lost).toEqual([]);
});

test("the file follows an undo and a redo that are each saved", () => {
  const { store, onDisk } = stored();
  let text = TEXT;
  function retype(old: string, fresh: string) {
    const start = text.indexOf(old);
    const edit = { range: { start, end: start + old.length }, text: fresh };
    store.follow(text, edit);
    store.textSaved((text = applyEdits(text, [edit])));
  }
  retype("their", "her");
  expect(onDisk()).toMatchObject([
    { uses: [{ text: "They", after: expect.stringMatching(/her/) }] },
  ]);
  retype("They", "She");
  expect(onDisk()).toEqual([]);
  retype("She", "They");
  retype("her", "their");
  expect(onDisk()).toMatchObject([{ uses: [{ text: "They" }, { text: "their" }] }]);
});
