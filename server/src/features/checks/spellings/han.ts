/** Names in Han characters, where a slip is another character that sounds alike. */
import { groupBy } from "../../../document/group";
import { mentionsOf } from "../../../document/mentions";
import { spanWords } from "../../../document/spans";
import { overwrite, read, written } from "../../../languages/chinese/characters";
import { DOT } from "../../../languages/chinese/lexicon";
import { isNickname, lengthOf, nameIn, takeApart } from "../../../languages/chinese/names";
import { soundAlike, soundSame } from "../../../languages/chinese/sounds";
import type { Grammar } from "../../../languages/grammar";
import { isRare, outnumbers, type Spelling, type Spellings, type Use } from "./spelling";

/** One character, such as the 林 of 小林 and 林小姐, sounds like too many others. */
const NAME = /^\p{Script=Han}{2,}$/u;
/** From this length, two people's names seldom sound alike by chance, as 李明 and 李敏 do. */
const LONG = 3;
const AND = /^[和与跟及、]$/;

/** The stretches of a range whose words pass. */
function runsIn(use: Use, passes: (word: number) => boolean): Use[] {
  const runs: Use[] = [];
  for (let word = use.start; word < use.end; word++) {
    if (!passes(word)) continue;
    const last = runs.at(-1);
    if (last?.end === word) last.end++;
    else runs.push({ ...use, start: word, end: word + 1 });
  }
  return runs;
}

/** Whole names, the parts of foreign ones, and given names, in order. */
function usesOf(grammar: Grammar): Use[] {
  const { document } = grammar;
  const linked = mentionsOf(document).flatMap(({ entity, mention }): Use[] => {
    // The model may give a misspelt name any type.
    const [part] = nameIn(grammar, { type: "person" }, mention)?.parts ?? [];
    return part ? [{ start: part.start, end: part.end, entity, mention }] : [];
  });
  const covered = new Set(linked.flatMap((use) => [...spanWords([use])]));
  const unlinked = runsIn(
    { start: 0, end: document.words.length },
    (word) => grammar.tag(word) === "NNP" && !covered.has(word) && !document.words[word].opaque,
  );
  const uses = [...linked, ...unlinked]
    .flatMap((use) => runsIn(use, (word) => !DOT.test(document.words[word].text)))
    .flatMap((use) => {
      const { given } = takeApart(written(document, use));
      return given ? [use, { ...use, start: use.end - lengthOf(given) }] : [use];
    })
    .filter((use) => NAME.test(written(document, use)));
  // Nested mentions hold the same name.
  return [...groupBy(uses, ({ start, end }) => `${start} ${end}`).values()]
    .map(([use]) => use)
    .sort((a, b) => a.start - b.start);
}

export function hanSpellings(grammar: Grammar): Spellings {
  const { document } = grammar;
  const byText = new Map<string, Spelling>();
  for (const [text, uses] of groupBy(usesOf(grammar), (use) => written(document, use)))
    byText.set(text, { text, key: text, uses });

  /** 林晓美 is no slip for 林晓梅 in a text that often has 晓美. */
  function hasRareGivenName(rare: Spelling, usual: Spelling): boolean {
    const [own, other] = [rare, usual].map(({ text }) => byText.get(takeApart(text).given ?? ""));
    return !own || !other || own === other || (isRare(own) && outnumbers(other, own));
  }

  /** 林晓梅和林晓美 are two, even if the model has fused them. */
  function areListed(rare: Spelling, usual: Spelling): boolean {
    const joins = (first: Use, second: Use) => {
      const start = Math.min(second.start, second.mention?.words[0].start ?? Infinity);
      return start === first.end + 1 && AND.test(read(document, first.end, start));
    };
    return rare.uses.some((a) => usual.uses.some((b) => joins(a, b) || joins(b, a)));
  }

  const isPersons = ({ uses }: Spelling) => uses.some(({ entity }) => entity?.type === "person");
  const standsAlone = ({ uses }: Spelling) =>
    uses.some(({ start, end }) => !byText.has(written(document, { start: start - 1, end })));

  function distance(rare: Spelling, usual: Spelling) {
    const [own, other] = [[...rare.text], [...usual.text]];
    const changed = own.flatMap((each, at) => (each === other[at] ? [] : [at]));
    // Places such as 山西 and 陕西 often sound alike.
    if (changed.length > 2 || !isPersons(usual) || !hasRareGivenName(rare, usual)) return undefined;
    if (isNickname(rare.text, { whole: usual.text }) && standsAlone(rare)) return undefined;
    if (!changed.every((at) => soundAlike(own[at], other[at]))) return undefined;
    if (areListed(rare, usual)) return undefined;
    if (changed.length > 1) return "far";
    const [at] = changed;
    const isSurname = at === 0 && [rare, usual].every(({ text }) => takeApart(text).surname);
    return own.length >= LONG || (soundSame(own[at], other[at]) && !isSurname) ? "near" : "far";
  }

  return {
    all: [...byText.values()],
    groupsOf: ({ text }) => [...text].map((each, at, { length }) => `${length} ${at} ${each}`),
    distance,
    // Brothers and sisters share a surname, and often a character of the given name.
    joinsByFullName: false,
    isIn: (alias, { text }) => alias.includes(text),
    write: (use, text) => overwrite(document, use, text),
  };
}
