import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { localBorders } from "../../../server/src/resolver/borders";
import { contentKey } from "../../../server/src/resolver/memo";
import { Vocabulary } from "../../../server/src/resolver/vocabulary";
import { WindowCutter, windowsOf } from "../../../server/src/resolver/windows";
import { parseManifest } from "../../../server/src/runtime/manifest";
import { readProse } from "../../../server/src/text/prose";
import { story } from "../../support/story";

const shipped = parseManifest(readFileSync("models/en/manifest.json", "utf8"));
const definition = JSON.parse(readFileSync("models/en/tokenizer.json", "utf8")) as object;
const vocabulary = new Vocabulary(definition, shipped.tokenizer);
const WIDEST = { ...shipped.windows, max: 278, before: 200 };

test("pieces cover the sequence and keep to the limit, even when every priority is equal", () => {
  const units = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(3)), {
    minLength: 1,
    maxLength: 200,
  });
  const property = fc.property(units, (drawn) => {
    const positions = drawn.reduce((sums, [size]) => [...sums, sums[sums.length - 1] + size], [0]);
    const cuts = localBorders(
      positions,
      drawn.map(([, priority]) => priority),
      { min: 10, max: 30 },
    );
    expect([cuts[0], cuts.at(-1)]).toEqual([0, drawn.length]);
    const sizes = cuts.slice(1).map((cut, index) => positions[cut] - positions[cuts[index]]);
    expect(sizes.filter((size) => size < 1 || size > 30)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

describe.each([shipped.windows, WIDEST])("with $before subwords of context", (sizes) => {
  const windows = (text: string) => windowsOf(readProse("", text, "plain"), vocabulary, sizes);
  const keys = (text: string) =>
    windows(text).map(({ input }) => contentKey(input.subwords, input.words));

  test.each([
    ["paragraphs", story(300)],
    ["no line breaks", story(300).replace(/\s+/g, " ")],
  ])("in a text with %s, a new sentence changes about two windows", (_, text) => {
    const before = new Set(keys(text));
    const changed = Array.from({ length: 30 }, (_, edit) => {
      const at = text.indexOf(". ", (edit / 30) * text.length) + 2;
      return keys(`${text.slice(0, at)}Nobody came. ${text.slice(at)}`).filter(
        (key) => !before.has(key),
      ).length;
    });
    expect(before.size).toBeGreaterThan(30);
    expect(changed.toSorted()[15]).toBeLessThanOrEqual(2);
    expect(Math.max(...changed)).toBeLessThanOrEqual(5);
  });

  test("after edits the windows are a fresh start's, and most inputs are kept", () => {
    const edit = fc.record({
      share: fc.nat(1000),
      cut: fc.constantFrom(0, 0, 1, 7, 300),
      added: fc.constantFrom("", '"', "\n\n", ".", "X", " Mary saw him. ", story(6, 2)),
    });
    const cutter = new WindowCutter(vocabulary, sizes);
    let text = story(150);
    let last = cutter.cut(readProse("", text, "plain"));
    for (const { share, cut, added } of fc.sample(edit, { seed: 1, numRuns: 40 })) {
      const at = Math.floor((share / 1000) * text.length);
      text = text.slice(0, at) + added + text.slice(at + cut);
      const kept = new Set(last.map(({ input }) => input));
      last = cutter.cut(readProse("", text, "plain"));
      expect(isDeepStrictEqual(last, windows(text))).toBe(true);
      expect(last.filter(({ input }) => !kept.has(input)).length).toBeLessThanOrEqual(6);
    }
  });

  test("no window outgrows the encoder, even with no sentence end", () => {
    const lengths = windows("unpronounceablexyzzyqqq ".repeat(3000)).map(
      ({ input }) => input.subwords.length,
    );
    expect(Math.max(...lengths)).toBeLessThanOrEqual(512);
  });
});

test.each([
  [0, 0],
  [148, 32],
])("a window is read with %i subwords before it and %i after", (before, after) => {
  const text = readProse("", "She ran. ".repeat(400), "plain");
  const cut = windowsOf(text, vocabulary, { ...shipped.windows, before, after });
  expect([cut[0].contextStart, cut.at(-1)?.contextEnd]).toEqual([0, text.words.length]);
  const { contextStart, start, end, contextEnd, counts } = cut[2];
  expect([start - contextStart, contextEnd - end]).toEqual([before, after]);
  expect(counts).toEqual([(end - start) / 3, 0, 0]);
});
