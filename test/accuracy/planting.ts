/** Plants slips in a novel by a seeded script. It knows the cast and the text, and no model. */
import { applyEdits, sortEdits, type TextEdit } from "../../server/src/document/edit";
import { groupBy } from "../../server/src/document/group";
import type { SourceRange } from "../../server/src/document/model";
import type { RuleId } from "../../server/src/features/checks/finding";
import { spelledLike } from "../../server/src/languages/spelling";
import { draw } from "./bootstrap";

export interface Character {
  names: string[];
  set?: "he" | "she";
}

export interface Slip {
  rule: RuleId;
  range: SourceRange;
}

export type Planted = TextEdit & { rule: RuleId };

const SEED = 19;
/** Characters between two slips. */
const APART = 300;
/** A name is misspelled at most once in this many uses. */
const USES_PER_SLIP = 4;
/** Characters from a name to the pronoun that is taken to be its bearer's. */
const REACH = 200;

export const shuffled = <T>(items: T[]): T[] =>
  items
    .map((item, index) => ({ item, order: draw(SEED, index, 1_000_000) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

const rangeOf = (start: number, { length }: string) => ({ start, end: start + length });

function spaced(slips: Planted[]): Planted[] {
  const kept: Planted[] = [];
  for (const slip of slips) {
    if (kept.every(({ range }) => Math.abs(range.start - slip.range.start) > APART))
      kept.push(slip);
  }
  return kept;
}

const CONFUSED: Record<string, string> = { a: "e", e: "a", i: "y", o: "u", u: "o", y: "i", c: "k" };

/** A letter after the first is confused, doubled, dropped, or swapped with the next. */
function misspelled(name: string, turn: number): string {
  const at = 1 + draw(SEED, 2 * turn, name.length - 1);
  const [before, letter, after] = [name.slice(0, at), name[at], name.slice(at + 1)];
  return [
    before + (CONFUSED[letter] ?? letter) + after,
    before + letter + letter + after,
    before + after,
    before + after.slice(0, 1) + letter + after.slice(1),
  ][draw(SEED, 2 * turn + 1, 4)];
}

/** Adds them to the other slips. */
function withNameSlips(text: string, cast: Character[], others: Planted[]): Planted[] {
  const names = new Set(cast.flatMap((each) => each.names.map((name) => name.split(" ").at(-1))));
  const all = [...text.matchAll(/\p{L}+/gu)];
  const spellings = new Set(all.map(([word]) => word));
  const uses = all.filter(
    ([word]) => word.length >= 4 && names.has(word) && !spellings.has(word.toLowerCase()),
  );
  const left = new Map(
    [...groupBy(uses, ([word]) => word)].map(([name, { length }]) => [name, length]),
  );
  const slips = [...others];
  shuffled(uses).forEach(({ 0: name, index }, turn) => {
    const slip: Planted = {
      rule: "name-variant",
      range: rangeOf(index, name),
      text: misspelled(name, turn),
    };
    if (left.get(name)! < USES_PER_SLIP || spellings.has(slip.text)) return;
    if (spaced([...slips, slip]).length === slips.length) return;
    left.set(name, left.get(name)! - USES_PER_SLIP);
    spellings.add(slip.text);
    slips.push(slip);
  });
  return slips;
}

const PRONOUNS = { he: /\b(?:he|him|his|himself)\b/i, she: /\b(?:she|hers?|herself)\b/i };
/** "Her" could become "him" or "his", so it stays. */
const FLIPPED: Record<string, string> = {
  ...{ he: "she", him: "her", his: "her", himself: "herself" },
  ...{ she: "he", herself: "himself" },
};

/**
 * Flips a pronoun outside speech, where a reader could tell: its paragraph has just named one
 * character, who takes it, and has so far had no other character and no pronoun of the other set.
 */
function pronounSlips(text: string, cast: Character[]): Planted[] {
  const bearers = new Map(cast.flatMap((each) => each.names.map((name) => [name, each] as const)));
  const names = [...bearers.keys()].sort((a, b) => b.length - a.length);
  const naming = new RegExp(`\\b(?:${names.join("|").replaceAll(".", "\\.")})\\b`, "g");
  const slips = [...text.matchAll(/\S(?:.|\n(?!\s*\n))*/g)].flatMap(({ 0: lines, index }) => {
    const paragraph = lines
      .replaceAll("\n", " ")
      .replace(/["“][^"”]*["”]?|‘.*?(?:\P{L}’|$)/gu, (speech) => " ".repeat(speech.length));
    const possible = [...paragraph.matchAll(/\b(?:s?he|him|his|himself|herself)\b/gi)].filter(
      ({ 0: pronoun, index: at }) => {
        const before = paragraph.slice(0, at);
        const named = [...before.matchAll(naming)];
        const [{ set } = { set: undefined }, other] = new Set(
          named.map(([name]) => bearers.get(name)!),
        );
        if (!set || other || at - named.at(-1)!.index > REACH) return false;
        return PRONOUNS[set].test(pronoun) && !PRONOUNS[set === "he" ? "she" : "he"].test(before);
      },
    );
    return shuffled(possible)
      .slice(0, 1)
      .map(({ 0: pronoun, index: at }): Planted => {
        const flipped = spelledLike(pronoun, FLIPPED[pronoun.toLowerCase()]);
        return { rule: "pronoun-drift", range: rangeOf(index + at, pronoun), text: flipped };
      });
  });
  return spaced(slips);
}

/** The slips' ranges are into the new text. */
export function plant(text: string, cast: Character[]): { text: string; slips: Slip[] } {
  const edits = sortEdits(withNameSlips(text, cast, pronounSlips(text, cast))) as Planted[];
  let shift = 0;
  const slips = edits.map(({ rule, range, text: written }) => {
    const start = range.start + shift;
    shift += written.length - (range.end - range.start);
    return { rule, range: rangeOf(start, written) };
  });
  return { text: applyEdits(text, edits), slips };
}
