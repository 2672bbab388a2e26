/** Names in Latin letters, where a slip is a letter or two off. */
import distanceBetween from "damerau-levenshtein";
import { cached } from "../../../document/group";
import { wordCount } from "../../../document/mentions";
import type { Word, WordIndex } from "../../../document/model";
import { spanWords } from "../../../document/spans";
import type { Grammar } from "../../../languages/grammar";
import type { Link } from "../../../languages/rules";
import { fold, isAllCapitals, withS } from "../../../languages/spelling";
import type { Spelling, Spellings, Use } from "./spelling";

/** Shorter names are often one letter apart by chance: Tom and Tim. */
const SHORTEST = 4;
/** From this length, a name may be two letters off, if the model takes both for one entity. */
const LONG = 7;

const known = new WeakMap<readonly Word[], Map<string, WordIndex[]>>();

/** By spelling: the capitalised words, leaving out any that the text also has in lower case. */
export const alwaysCapitalised = (words: readonly Word[]): Map<string, WordIndex[]> =>
  cached(known, words, () => readCapitalised(words));

function readCapitalised(words: readonly Word[]): Map<string, WordIndex[]> {
  const places = new Map<string, WordIndex[]>();
  const others = new Set<string>();
  for (let word = 0; word < words.length; word++) {
    const { text, opaque } = words[word];
    if (others.has(text)) continue;
    if (!places.has(text) && (!/^\p{Lu}[\p{L}\p{M}]{2,}$/u.test(text) || isAllCapitals(text)))
      others.add(text);
    else if (!opaque) cached(places, text, () => []).push(word);
  }
  return new Map([...places].filter(([text]) => !others.has(text.toLowerCase())));
}

/** Those of them that are names. */
function spellingsOf(grammar: Grammar): Spelling[] {
  const { words, entities } = grammar.document;
  /** For each word of a proper name, the shortest such mention. */
  const named = new Map<WordIndex, Link>();
  for (const entity of entities) {
    for (const mention of entity.mentions) {
      if (mention.kind !== "proper") continue;
      for (const word of spanWords(mention.words)) {
        const other = named.get(word)?.mention;
        if (!other || wordCount(mention) < wordCount(other)) named.set(word, { entity, mention });
      }
    }
  }
  const spellings: Spelling[] = [];
  for (const [text, places] of alwaysCapitalised(words)) {
    const uses: Use[] = [];
    for (const start of places) {
      const link = named.get(start);
      if (!link && grammar.tag(start) !== "NNP") continue;
      uses.push({ start, end: start + 1, entity: link?.entity, mention: link?.mention });
    }
    if (uses.length > 0) spellings.push({ text, key: fold(text), uses });
  }
  return spellings.sort((a, b) => a.uses[0].start - b.uses[0].start);
}

/** Equal for letters that sound alike at the start of a name, and with or without an accent. */
const initialOf = ({ key }: Spelling) => key.normalize("NFD")[0].replace("k", "c");

/** A plural or a people is a word of its own: Bennets, Italian. */
const derives = (base: string, word: string) =>
  word === withS(base) || (base.endsWith("a") && word === `${base}n`);
const isDerived = (a: string, b: string) => derives(a, b) || derives(b, a);

function distance({ key: rare }: Spelling, { key: usual }: Spelling) {
  const most = usual.length >= LONG ? 2 : 1;
  if (usual.length < SHORTEST || Math.abs(rare.length - usual.length) > most) return undefined;
  const { steps } = distanceBetween(rare, usual);
  if (steps === 0 || steps > most || isDerived(rare, usual)) return undefined;
  return steps > 1 ? "far" : "near";
}

export const latinSpellings = (grammar: Grammar): Spellings => ({
  all: spellingsOf(grammar),
  groupsOf: (spelling) => [initialOf(spelling)],
  distance,
  joinsByFullName: true,
  isIn: (alias, { key }) => fold(alias).split(/\s/).includes(key),
  write(use, text) {
    const { start, end } = grammar.document.words[use.start];
    return [{ range: { start, end }, text }];
  },
});
