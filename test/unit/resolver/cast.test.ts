import { expect, test } from "vitest";
import { LANGUAGES } from "../../../server/src/languages";
import { FormEvidence } from "../../../server/src/resolver/characters/alias-evidence";
import { gatherCast } from "../../../server/src/resolver/characters/cast";
import type { NameForm } from "../../../server/src/resolver/characters/forms";
import type { LinkedText } from "../../../server/src/resolver/characters/linked-text";
import { trainedNetworks } from "../../../server/src/resolver/characters/network";

/** A network whose score is `bias`, plus the weight of each feature. */
function linear(bias: number, weights: Record<string, number> = {}) {
  const rows = Object.entries({ "": 100, ...weights }).map(([name, each]) => [
    name,
    [each, 0, 0, 0],
  ]);
  return { features: Object.fromEntries(rows), outputs: [[1, 0, 0, 0, bias - 100]] };
}

/** The characters among names that are given the commonest first. No pair of them is sure. */
function castOf(names: string[], reunion: ReturnType<typeof linear>): string[][] {
  let count = 0;
  const forms = names.map((name, place): NameForm => {
    const [, title, rest] = /^(?:(mr|mrs|dr) )?(.*)$/.exec(name)!;
    const uses = Array.from({ length: 2 ** (names.length - place) }, () => count++);
    return { text: name, kind: "name", title, parts: rest.split(" "), uses, stability: 1 };
  });
  const text = {
    rules: LANGUAGES.find(({ code }) => code === "en"),
    mentions: { count, starts: Int32Array.from({ length: count }, (_, use) => 10 * use) },
  } as LinkedText;
  const evidence = forms.map(() => new FormEvidence());
  const networks = trainedNetworks({ alias: linear(1), reunion });
  const { leaders } = gatherCast(text, forms, evidence, networks);
  return [...new Set(leaders)].map((leader) => names.filter((_, form) => leaders[form] === leader));
}

test("a figure joins a larger one only if that is clearly likelier than not", () => {
  const names = ["edith hale", "mrs hale"];
  expect(castOf(names, linear(1))).toEqual([names]);
  expect(castOf(names, linear(0.2))).toEqual([["edith hale"], ["mrs hale"]]);
});

test("a surname that fits two people equally well goes to neither", () => {
  const reunion = linear(3, { "given differ": -20 });
  expect(castOf(["edith hale", "ruth hale", "mrs hale"], reunion)).toHaveLength(3);
});

test("Mr. and Mrs. are never one, even through a name that fits both", () => {
  const names = ["hale", "mr hale", "mrs hale"];
  expect(castOf(names, linear(9))).toEqual([["hale", "mr hale"], ["mrs hale"]]);
});

test("a figure is judged against what a character has become", () => {
  const reunion = linear(3, { "titles differ": -20 });
  expect(castOf(["hale", "mr hale", "dr hale"], reunion)).toEqual([
    ["hale", "mr hale"],
    ["dr hale"],
  ]);
});
