/** What a mention's wording tells of it. The tag of one character says too little. */
import { wordExtent } from "../../document/mentions";
import type { Document, Mention } from "../../document/model";
import type { NounRules } from "../rules";
import { read } from "./characters";

/** The personal, reciprocal, indefinite and pointing pronouns, which the model may call nouns. */
const PRONOUN =
  /^(?:[我你您妳他她它伊咱俺]们?俩?|大家|大伙儿?|彼此|互相|对方|自己|别人|人家|有人|各自|谁|什么|一切|[这那][个些里儿样]?)$/;
/** The plural ending, or a number above one before the noun. */
const PLURAL = /[们俩]$|^[这那]?(?:[两二三四五六七八九十几]+[个位名]|一?[些群]|许多|众|诸)/;

function wordingOf(document: Document, mention: Mention): string {
  const { start, end } = wordExtent(mention);
  return read(document, start, end);
}

export const nouns: NounRules = {
  isNoun: (document, mention) => !PRONOUN.test(wordingOf(document, mention)),
  isPlural: (document, mention) => PLURAL.test(wordingOf(document, mention)),
};
