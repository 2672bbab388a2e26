/** 他, 她 and 它, which do not inflect, and are also found inside other words. */
import { replacing, type Change, type Doubt } from "../../document/change";
import { simplified } from "../../document/han-script";
import { wordExtent } from "../../document/mentions";
import type { Document, Entity, Mention, WordIndex, WordRange } from "../../document/model";
import type { Grammar } from "../grammar";
import type { PronounSet, PronounUse, Role, TargetSet } from "../rules";
import { rankSets } from "../shared";
import { joinsNext, read } from "./characters";

/** Chinese has no singular they. TA, which is how all three sound, is the usual neutral spelling. */
export const SPELLING: Record<PronounSet, string> = { he: "他", she: "她", they: "TA", it: "它" };

const SETS = new Map<string, PronounSet>([
  ["他", "he"],
  ["她", "she"],
  ["它", "it"],
  ["牠", "it"],
  ["TA", "they"],
  ["Ta", "they"],
  ["ta", "they"],
]);
/** "She" in the 1920s. Mostly it is part of a name, so only a mention counts. */
const OLD_SHE = "伊";
const PRONOUN = /^(他|她|它|牠|伊|TA|Ta|ta)(们俩?|俩)?(自己|本人)?的?$/;
/** In words. */
const LONGEST = 6;

/** The pronoun is the third character of what these are tried on. */
const NEVER_PRONOUN = /^(?:[^尤]其[他它]|.[吉犹]他|马耳他|.维他命|.[排利]他[性主])/u;
const SELDOM_PRONOUN = /^(?:..他(?:人|乡|日|国|处|杀|妈的)|.[排利无其]他)/u;

function surroundings({ words }: Document, word: WordIndex): string {
  const characters = [-2, -1, 0, 1, 2].map((step) => words[word + step]?.text ?? "");
  return simplified(characters.map((each) => (each.length === 1 ? each : " ")).join(""));
}

/** A 他 that is never a pronoun, with the character before it. The 其 of 其他 is no pronoun either. */
export function wordAround(document: Document, word: WordIndex): WordRange | undefined {
  const at = document.words[word].text === "其" ? word + 1 : word;
  if (!/^[他它]$/.test(document.words[at]?.text ?? "")) return undefined;
  return NEVER_PRONOUN.test(surroundings(document, at))
    ? { start: at - 1, end: at + 1 }
    : undefined;
}

/** A corpus file has 他们 or 他自己 in one cell. */
export function setOfWord(word: string): PronounSet | undefined {
  const [, stem, plural] = (word.length <= LONGEST && PRONOUN.exec(simplified(word))) || [];
  return stem ? (plural ? "they" : SETS.get(stem)) : undefined;
}

export const isFirstPerson = (text: string) => /^[我俺](?:自己|本人)?$/.test(text);
export const isSecondPerson = (text: string) => /^[你妳您](?:自己|本人)?$/.test(text);

function use(document: Document, word: WordIndex, set: PronounSet): PronounUse | undefined {
  if (NEVER_PRONOUN.test(surroundings(document, word))) return undefined;
  const isPlural = /^(?:TA|Ta|ta|.)[们俩]/.test(read(document, word, word + 2));
  return isPlural ? { word, set: "they", plural: true } : { word, set };
}

export function pronounIn(document: Document, mention: Mention): PronounUse | undefined {
  const { start, end } = wordExtent(mention);
  if (end - start > LONGEST || !/^[他她它牠伊Tt]/.test(document.words[start].text))
    return undefined;
  const [, stem] = PRONOUN.exec(read(document, start, end)) ?? [];
  if (stem === OLD_SHE) return mention.kind === "pronoun" ? use(document, start, "she") : undefined;
  return stem ? use(document, start, SETS.get(stem)!) : undefined;
}

export function pronounAt(document: Document, word: WordIndex): PronounUse | undefined {
  const set = SETS.get(document.words[word].text);
  if (!set) return undefined;
  // 他人 is "others" if it is one word, and in 他人很好 it is two.
  const isBound = joinsNext(document, word) || joinsNext(document, word - 1);
  if (isBound && SELDOM_PRONOUN.test(surroundings(document, word))) return undefined;
  return use(document, word, set);
}

export const setsOf = (document: Document, entity: Entity) =>
  rankSets(entity, (mention) => pronounIn(document, mention)?.set);

export function roleOf(grammar: Grammar, word: WordIndex): { role: Role; sure: boolean } {
  const relation = grammar.relation(word);
  if (grammar.word(word) === "己") return { role: "reflexive", sure: true };
  if (grammar.word(word + 1) === "的") return { role: "determiner", sure: true };
  return { role: /^(?:i?obj|obl)/.test(relation) ? "object" : "subject", sure: relation !== "" };
}

export function changePronoun(
  { document }: Grammar,
  index: WordIndex,
  target: TargetSet,
  doubt?: Doubt,
): Change[] {
  const word = document.words[index];
  const set = word.text === OLD_SHE ? "she" : SETS.get(word.text);
  if (!set || set === target || use(document, index, set)?.plural) return [];
  return [replacing(word, SPELLING[target], doubt)];
}
