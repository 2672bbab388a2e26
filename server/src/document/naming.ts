/** Which of an entity's mentions a reader would call it by. */
import { groupBy } from "./group";
import type { Document, Mention, MentionKind } from "./model";
import { spanEnd, spanStart } from "./spans";
import { bestHanName, isHan, RAREST_NAME } from "./unspaced";

type Words = Pick<Document, "words">;

const KIND_MERIT: Record<MentionKind, number> = {
  proper: 300,
  list: 200,
  nominal: 100,
  pronoun: 0,
};
/** Words; a longer mention is a description more than a name. */
const LONGEST_NAME = 5;
/** What a noun gains for the log of how often it heads the entity's mentions. */
const USE_MERIT = 10;
/** The indefinite pronouns, and the words that stand for a noun that is left out. */
export const NAMES_NOBODY =
  /^(?:(?:some|any|no|every)(?:one|body|thing)|ones?|(?:an)?others?|none|n?either|each|all|both|some|former|latter)$/i;

export type Nameable = Pick<Mention, "words" | "head" | "kind">;

function namingMerit({ words }: Words, mention: Nameable): number {
  if (words[mention.head].empty) return -1;
  if (mention.kind === "pronoun") return 0;
  const start = spanStart(mention.words);
  const end = spanEnd(mention.words);
  let merit = KIND_MERIT[mention.kind] - Math.min(40, 2 * Math.max(0, end - start - LONGEST_NAME));
  if (/^['’]s?$/i.test(words[end - 1].text)) merit -= 10;
  if (mention.kind === "nominal" && NAMES_NOBODY.test(words[mention.head].text)) return 1;
  if (mention.kind !== "proper") return merit;
  // The fullest bare name wins: "Ada Byron" over "Ada" and over "poor Ada, who left".
  for (let index = start; index < Math.min(end, start + LONGEST_NAME); index++) {
    const { text } = words[index];
    if (/^\p{Lu}/u.test(text)) merit += /^(?:the|an?)$/i.test(text) ? 0 : 1;
    else merit -= /^[,;:(]$/.test(text) ? 8 : 1;
  }
  return merit;
}

const firstBest = <T>(items: readonly T[], meritOf: (item: T) => number): T =>
  items
    .map((item) => ({ item, merit: meritOf(item) }))
    .reduce((a, b) => (b.merit > a.merit ? b : a)).item;

/** Leaves out the names that a few wrong links bring to a large entity. */
function usualNames<M>(names: readonly M[], read: (name: M) => string): readonly M[] {
  if (names.length < 3) return names;
  const forms = [...groupBy(names, read)];
  const [commonest, uses] = firstBest(forms, ([, group]) => group.length);
  if (uses.length === 1) return names;
  const parts = commonest.match(/\p{Lu}[\p{L}\p{M}]*/gu) ?? [commonest];
  // A fuller form that introduces the entity counts, however rare it is.
  const usual = (form: string, group: M[]): boolean =>
    parts.every((part) => form.includes(part)) &&
    (group.length >= Math.max(2, RAREST_NAME * uses.length) || names.indexOf(group[0]) < 2);
  const kept = new Set(forms.flatMap(([form, group]) => (usual(form, group) ? group : [])));
  return names.filter((name) => kept.has(name));
}

/** A proper name if there is one, and else the noun that the entity is most often called by. */
export function bestName<M extends Nameable>(
  document: Words,
  mentions: readonly M[],
  read: (mention: M) => string,
): M {
  if (mentions.length === 1) return mentions[0];
  const headOf = ({ head }: M) => document.words[head];
  const meritOf = (mention: M) => namingMerit(document, mention);
  const nouns = mentions.filter((mention) => mention.kind !== "pronoun");
  const names = nouns.filter(({ kind }) => kind === "proper");
  const inHan = names.filter((name) => isHan(headOf(name).text));
  if (inHan.length >= Math.max(1, names.length / 2)) return bestHanName(inHan, read);
  if (names.length > 0) {
    const best = firstBest(usualNames(names, read), meritOf);
    // After a comma it may be an apposition, which corpora keep apart from the entity.
    const standsFree = (name: M) => document.words[spanStart(name.words) - 1]?.text !== ",";
    if (standsFree(best)) return best;
    const text = read(best);
    return names.find((name) => standsFree(name) && read(name) === text) ?? best;
  }
  // A Han noun's head is one character, which says too little to count by.
  if (nouns.length < 2 || isHan(headOf(nouns[0]).text)) return firstBest(mentions, meritOf);

  const byHead = groupBy(nouns, (noun) => headOf(noun).text.toLowerCase());
  const usesOf = (noun: M) => byHead.get(headOf(noun).text.toLowerCase())?.length ?? 1;
  return firstBest(nouns, (noun) => meritOf(noun) + USE_MERIT * Math.log(usesOf(noun)));
}
