import { expect, test } from "vitest";
import type { Document, Entity } from "../../../../server/src/document/model";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import { isNot } from "../../../../server/src/features/corrections/operations";
import { changePronouns } from "../../../../server/src/features/pronouns/change";
import { pronounsFor } from "../../../../server/src/features/pronouns/doubts";
import { changed, drawn } from "../../../support/drawn";

test.each([
  [
    "[Una]1 hid. [She]1 saw [Bo]2. [He]2 ran, and [he]2 passed [her]2.",
    "Una hid. He saw Bo. He ran, and he passed «him».",
  ],
  ["[Una]1 hid. [She]1 saw [Ada]2. [She]2 ran.", "Una hid. He saw Ada. She ran."],
  [
    "[Una]1 hid. [She]1 sat. “Find [her]2,” said [Ada/NNP/nsubj>said]2.",
    "Una hid. He sat. “Find «him»,” said Ada.",
  ],
  [
    "[Una]1 hid. [She]1 sat. [Una/NNP/nsubj>said]1 said, “Find [her]1.”",
    "Una hid. He sat. Una said, “Find «him».”",
  ],
  ["[Una]1 hid. “Find [her]1.” [Una/NNP/nsubj>sat]1 sat.", "Una hid. “Find him.” Una sat."],
  ["[Una]1 hid. “Find [her]1,” said [Ada/NNP/nsubj>said]2.", "Una hid. “Find him,” said Ada."],
])("a sure link is doubted only where it cannot be right: %s", (drawing, result) => {
  const { text, document, at } = drawn(drawing);
  expect(changed(text, changePronouns(text, document, at.entity, "he"))).toBe(result);
});

test.each([
  [0.79, "Una hid. «He» sat."],
  [0.8, "Una hid. He sat."],
])("a pronoun changes unasked from 80%%: %d", (confidence, result) => {
  const { text, document, at } = drawn(`[Una]1 hid. [She]1@${confidence} sat.`);
  expect(changed(text, changePronouns(text, document, at.entity, "he"))).toBe(result);
});

test("one question shows whether a description is the same person", () => {
  const { text, document, at } = drawn(
    "[Una]1 hid. [She]1 sat. [The nurse]2 came. [She]2@0.95 took [her]2@0.95 bag.",
  );
  expect(changed(text, changePronouns(text, document, at.entity, "he"))).toBe(
    "Una hid. He sat. The nurse came. «He» took her bag.",
  );
  const mention = { start: text.indexOf("She took"), end: text.indexOf(" took") };
  const answered = applyCorrections(document, [isNot(document, mention, at.entity)]);
  expect(pronounsFor(answered, answered.entities[0]).filter(({ doubt }) => doubt)).toEqual([]);
});

test.each([
  ["The/DT Scot", "«He» took"],
  ["Ada Scott", "She took"],
])("capitals do not make a description a name: %s", (other, result) => {
  const { text, document, at } = drawn(
    `[Una]1 hid. [She]1 sat. [${other}]2 came. [She]2@0.95 took [her]2@0.95 bag.`,
  );
  document.entities[1].mentions[0].kind = "proper";
  expect(changed(text, changePronouns(text, document, at.entity, "he"))).toContain(result);
});

const doubted = (document: Document, entity: Entity) =>
  pronounsFor(document, entity).flatMap(({ word, doubt }) =>
    doubt ? document.words[word].text : [],
  );

test.each([
  [0.7, ["She"]],
  [0.9, []],
])("a long, loose chain of another person is worth one question: %d", (sure, asked) => {
  const { document, at } = drawn(
    `[Una]1 hid. [Ada]2 came. [She]2@${sure} took [her]2@${sure} bag and [her]2@${sure} hat.`,
  );
  expect(doubted(document, at.entity)).toEqual(asked);
});

test("what hung on a pronoun that is someone else's is not asked about again", () => {
  const { document, at } = drawn("[Una]1 hid. [She]1@0.95 took [her]1@0.05 bag, not [hers]1@0.3.");
  expect(pronounsFor(document, at.entity).map(({ doubt }) => doubt)).toEqual([undefined, "weak"]);
});

test.each([
  ["", ["She"]],
  ['<<"Come in.">>(1 to 2)', []],
])("a namesake could be the same person, unless the two have talked: %s", (line, asked) => {
  const { document, at } = drawn(
    `[Una Vane]1 hid. [Mrs. Vane]2 came. [She]2@0.99 sat down. ${line}`,
  );
  expect(doubted(document, at.entity)).toEqual(asked);
});
