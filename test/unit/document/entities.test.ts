import { expect, it } from "vitest";
import { applyEdits } from "../../../server/src/document/edit";
import { mentionRanges } from "../../../server/src/document/entities";
import { readCorpus } from "../../../server/src/formats";
import { readProse } from "../../../server/src/text/prose";
import { conll } from "../formats/fixtures";

const first = (sentence: string) => readCorpus(conll(sentence), "conll").documents[0];

it.each([
  ["She/(1) is the/(1 miller/1)", "the miller"],
  ["so the/(1 miller/1) is Ada/(1) or Ada/(1 Byron/1)", "Ada Byron"],
  ["so Ada/(1 , who left/1) and Ada/(1 's/1) and Ada/(1)", "Ada"],
  ["Ilse/(1 and Bram/1) , the/(1 rowers/1)", "Ilse and Bram"],
  ["no/(1 one/1) but the/(1 miller/1) , the/(1 other/1) and the/(1 other/1)", "the miller"],
  ["a/(1 stranger/1) , the/(1 old miller/1) and the/(1 miller/1)", "the old miller"],
  ["no/(1 one/1) hid his/(1) map", "no one"],
  ["she/(1) hid her/(1) map", "she"],
])("names the entity of: %s", (sentence, name) => {
  expect(first(sentence).entities[0].name).toBe(name);
});

it.each([
  ["the/(1 old mill of Ada/1)", "mill", "nominal"],
  ["Ada/(1 Byron 's/1)", "Byron", "proper"],
  ["Mills/(1) burn", "Mills", "nominal"],
  ["Her/(1) map", "Her", "pronoun"],
])("finds the head and kind without a tree in: %s", (sentence, head, kind) => {
  const { words, entities } = first(sentence);
  const [mention] = entities[0].mentions;
  expect([words[mention.head].text, mention.kind]).toEqual([head, kind]);
});

it("leaves markup out of a mention's ranges", () => {
  const text = "the very **old** mill";
  const ranges = mentionRanges(readProse("", text, "markdown"), [{ start: 0, end: 4 }]);
  expect(ranges.map(({ start, end }) => text.slice(start, end))).toEqual([
    "the very",
    "old",
    "mill",
  ]);
});

it("applies edits in any order, and refuses overlaps", () => {
  const edit = (start: number, end: number, text: string) => ({ range: { start, end }, text });
  expect(applyEdits("abc", [edit(1, 3, "Z"), edit(1, 1, "x"), edit(1, 1, "y")])).toBe("axyZ");
  expect(() => applyEdits("abc", [edit(0, 2, ""), edit(1, 3, "")])).toThrow(/overlap/);
});
