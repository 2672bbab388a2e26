/** Names in Latin letters, where a slip is a letter or two off. */
import distanceBetween from "damerau-levenshtein";
import { groupBy } from "../../../document/group";
import { wordCount } from "../../../document/mentions";
import { spanWords } from "../../../document/spans";
import type { Grammar } from "../../../languages/grammar";
import type { Link } from "../../../languages/rules";
import { fold, isAllCapitals, withS } from "../../../languages/spelling";
import type { Spelling, Spellings, Use } from "./spelling";

/** Shorter names are often one letter apart by chance: Tom and Tim. */
const SHORTEST = 4;
/** From this length, a name may be two letters off, if the model takes both for one entity. */
const LONG = 7;

/** The capitalised words that are names, leaving out any that the text also has in lower case. */
function spellingsOf(grammar: Grammar): Spelling[] {
  const { words, entities } = grammar.document;
  /** For each word of a proper name, the shortest such mention. */
  const named = new Array<Link | undefined>(words.length).fill(undefined);
  for (const entity of entities) {
    for (const mention of entity.mentions) {
      if (mention.kind !== "proper") continue;
      for (const word of spanWords(mention.words)) {
        const other = named[word]?.mention;
        if (!other || wordCount(mention) < wordCount(other)) named[word] = { entity, mention };
      }
    }
  }
  const uses: Use[] = [];
  for (let word = 0; word < words.length; word++) {
    const link = named[word];
    if ((!link && grammar.tag(word) !== "NNP") || words[word].opaque) continue;
    uses.push({ start: word, end: word + 1, entity: link?.entity, mention: link?.mention });
  }
  const names = [...groupBy(uses, ({ start }) => words[start].text)].filter(
    ([text]) => /^\p{Lu}[\p{L}\p{M}]{2,}$/u.test(text) && !isAllCapitals(text),
  );
  const neverSmall = new Set(names.map(([text]) => text.toLowerCase()));
  for (const { text } of words) neverSmall.delete(text);
  return names
    .filter(([text]) => neverSmall.has(text.toLowerCase()))
    .map(([text, uses]) => ({ text, key: fold(text), uses }));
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
