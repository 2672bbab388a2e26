import { expect, test } from "vitest";
import { buildEntities, mentionRanges } from "../../../server/src/document/entities";
import type { MentionKind } from "../../../server/src/document/model";
import { readProse } from "../../../server/src/text/prose";
import { causesOf } from "../../accuracy/causes";
import { judgeHovers } from "../../accuracy/hover";

// The words 0, 3 and 5 are one person, and 2 is another.
const TEXT = "nurses saw Emma she said she";
const KINDS: Record<number, MentionKind> = {
  0: "nominal",
  2: "proper",
  3: "pronoun",
  5: "pronoun",
};
const document = readProse("", TEXT, "plain");
const gold = {
  name: "",
  text: TEXT,
  mentions: [0, 2, 3, 5].map((word) => ({
    ...document.words[word],
    entity: Number(word === 2),
    pronoun: word > 2,
  })),
};

/** Each found word's candidates; the first is its antecedent. */
function causes(candidates: Record<number, number[]>) {
  const found = Object.keys(candidates).map(Number);
  const placed = document.words.map((word, at) => ({
    ...word,
    headEnd: word.end,
    kind: KINDS[at],
  }));
  const choices = found.map((word) => ({
    mention: placed[word],
    candidates: candidates[word].map((at) => placed[at]),
    antecedent: placed[candidates[word][0]],
  }));
  const rootOf = (word: number): number =>
    candidates[word].length > 0 ? rootOf(candidates[word][0]) : word;
  const clusters = found.map((root) => ({
    mentions: found
      .filter((word) => rootOf(word) === root)
      .map((head) => {
        const words = [{ start: head, end: head + 1 }];
        return { words, head, kind: KINDS[head], ranges: mentionRanges(document, words) };
      }),
  }));
  const predicted = { ...document, entities: buildEntities(document, clusters) };
  return causesOf(gold, predicted, choices, judgeHovers(gold, predicted));
}

test.each<[string[], Record<number, number[]>]>([
  [[], { 0: [], 2: [], 3: [0], 5: [3] }],
  [["mention not found"], { 0: [], 2: [], 3: [0] }],
  [["candidate pruned"], { 0: [], 2: [], 3: [0], 5: [2] }],
  [["wrong link", "wrong merge"], { 0: [], 2: [], 3: [2, 0], 5: [3] }],
  [["wrong merge", "wrong merge"], { 0: [], 2: [0], 3: [0], 5: [3] }],
])("misses are sorted as %j", (expected, candidates) => {
  expect(causes(candidates)).toEqual(expected);
});
