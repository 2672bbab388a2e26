/** Whether two names could be one person's. */
import distanceBetween from "damerau-levenshtein";
import type { Likeness, Name, Part } from "../rules";
import { keyOf } from "../shared";
import { genderOf, isWithin } from "./names";

/** Shorter names are often one letter apart by chance: Jane and June. */
const SHORTEST_MISSPELT = 5;
const SHORTEST_STEM = 3;
const GENERATION = /^(?:jr|sr|junior|senior|ii|iii|iv)\.?$/;
/** Titles that one person does not change between, by what each tells. */
const STANDINGS = [
  /^(?:miss|mlle|mademoiselle)$/,
  /^(?:mrs|mme|madame)$/,
  /^mr$|^mister$/,
  /^master$/,
];

const generationOf = ({ parts }: Name): string | undefined =>
  parts.find(({ key }) => GENERATION.test(key))?.key.replace(".", "");

function haveOtherTitles(first: Name, second: Name): boolean {
  const [a, b] = [first, second].map(({ title = "" }) =>
    STANDINGS.findIndex((each) => each.test(title)),
  );
  const [one, other] = [genderOf(first.title), genderOf(second.title)];
  return (a >= 0 && b >= 0 && a !== b) || Boolean(one && other && one !== other);
}

/** Dan for Daniel, Beth for Elizabeth, Immy for Imogen, Lizzie for Eliza, J. for John, Tom and Tommy. */
function isShortFor({ key: short }: Part, { key: full }: Part): boolean {
  if (/^\p{L}\.?$/u.test(short)) return full.startsWith(short[0]);
  const [, doubled] = /^(.+?(.))\2(?:y|ie|i)$/.exec(short) ?? [];
  if (doubled)
    return full.startsWith(doubled) || (doubled.length >= SHORTEST_STEM && full.includes(doubled));
  const stem = short.replace(/(?<=[^aeiou]{2})y$|ie$/, "");
  if (stem.length < SHORTEST_STEM) return false;
  // One more letter makes another name: Julia and Julian.
  const isCut = full.length > short.length + 1 && (full.startsWith(stem) || full.endsWith(short));
  return isCut || full === stem;
}

const isMisspelt = ({ key: a }: Part, { key: b }: Part): boolean =>
  Math.min(a.length, b.length) >= SHORTEST_MISSPELT &&
  Math.abs(a.length - b.length) <= 1 &&
  distanceBetween(a, b).steps === 1;

/** Of a name and one that has at least as many parts. */
function likenessTo(name: Name, { parts: full }: Name): Likeness | undefined {
  const { parts, title = "" } = name;
  if (keyOf(parts) === keyOf(full)) return "same";
  // "Mr. Thomas" is not "Thomas Vane".
  const isSurname = parts.length === 1 && /^(?:mrs?|ms|dr)$/.test(title);
  const fitting = isSurname ? full.slice(-1) : full;
  if (isWithin(parts, fitting)) return "part";
  const [given, ...rest] = parts;
  const isShort =
    isShortFor(given, full[0]) || (parts.length === full.length && isShortFor(full[0], given));
  if (!isSurname && isShort && isWithin(rest, full.slice(1))) return "short";
  const unmatched = parts.filter((part) => !isWithin([part], fitting));
  const isSlip = unmatched.length === 1 && fitting.some((part) => isMisspelt(unmatched[0], part));
  return isSlip ? "spelling" : undefined;
}

export function likeness(first: Name, second: Name): Likeness | undefined {
  if (haveOtherTitles(first, second) || generationOf(first) !== generationOf(second))
    return undefined;
  const [a, b] = [first, second].sort((a, b) => a.parts.length - b.parts.length);
  const found = likenessTo(a, b);
  const isMutual = a.parts.length < b.parts.length || found === "same" || likenessTo(b, a);
  if (found === "same" && a.title !== b.title) return "part";
  return isMutual ? found : undefined;
}
