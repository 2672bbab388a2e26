/** The third-person pronouns, and which part each plays. */
import type { Document, Entity, Mention, WordIndex } from "../../document/model";
import type { Grammar } from "../grammar";
import type { PronounSet, PronounUse, Role } from "../rules";
import { rankSets } from "../shared";
import { isDeterminer } from "./determiners";
import { isFinite } from "./word-order";

const ROLES: Role[] = ["subject", "object", "determiner", "possessive", "reflexive"];

const FORMS: Record<PronounSet, string[]> = {
  he: ["he", "him", "his", "his", "himself"],
  she: ["she", "her", "her", "hers", "herself"],
  they: ["they", "them", "their", "theirs", "themself"],
  it: ["it", "it", "its", "its", "itself"],
};

const SET_OF = new Map<string, PronounSet>([
  ...Object.entries(FORMS).flatMap(([set, forms]) =>
    forms.map((form) => [form, set as PronounSet] as const),
  ),
  ["themselves", "they"],
]);

export const formOf = (set: PronounSet, role: Role) => FORMS[set][ROLES.indexOf(role)];

/** Undefined for a word that is no third-person pronoun. */
export const setOfWord = (word: string) =>
  word.length > 10 ? undefined : SET_OF.get(word.toLowerCase());

export function pronounAt({ words }: Document, word: WordIndex): PronounUse | undefined {
  const set = setOfWord(words[word].text);
  return set && { word, set };
}

export const pronounIn = (document: Document, { head, kind }: Mention) =>
  kind === "list" ? undefined : pronounAt(document, head);

export const setsOf = (document: Document, entity: Entity) =>
  rankSets(entity, (mention) => pronounIn(document, mention)?.set);

/** "He or she" and "his/her" stand for anyone, and half of one cannot change. */
function isPaired(grammar: Grammar, index: WordIndex): boolean {
  const set = setOfWord(grammar.word(index));
  return [-1, 1].some((side) => {
    const other = setOfWord(grammar.word(index + 2 * side)) ?? set;
    return /^(?:or|\/)$/.test(grammar.word(index + side)) && other !== set && other !== "it";
  });
}

function roleOfIt(grammar: Grammar, index: WordIndex): { role: Role; sure: boolean } {
  const subject = /^(?:nsubj|expl)/.test(grammar.relation(index));
  const isGoverned = /^(?:VB|IN|TO)/.test(grammar.tag(index - 1));
  const clashes = subject
    ? ![index - 2, index - 1].some((word) => isFinite(grammar, word)) &&
      /^[.!?]$/.test(grammar.word(index + 1))
    : !isGoverned && isFinite(grammar, index + 1);
  return { role: subject ? "subject" : "object", sure: grammar.relation(index) !== "" && !clashes };
}

export function roleOf(grammar: Grammar, index: WordIndex): { role: Role; sure: boolean } {
  const word = grammar.word(index);
  if (word === "it") return roleOfIt(grammar, index);
  const isAlone = !isPaired(grammar, index);
  if (word === "her" || word === "his" || word === "its") {
    const { yes, sure } = isDeterminer(grammar, index);
    const role = yes ? "determiner" : word === "her" ? "object" : "possessive";
    return { role, sure: sure && isAlone };
  }
  const position = FORMS[SET_OF.get(word)!].indexOf(word);
  return { role: position < 0 ? "reflexive" : ROLES[position], sure: isAlone };
}
