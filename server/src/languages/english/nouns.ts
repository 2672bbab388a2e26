/** What a mention's head word tells of it. */
import type { Document, Mention } from "../../document/model";
import { NAMES_NOBODY } from "../../document/naming";
import type { NounRules } from "../rules";

const NO_NOUN = /^(?:VB|MD|RB|WRB|DT|PDT|WDT|WP|PRP|EX|IN)/;
const PLURAL_PRONOUN = /^(?:we|us|ours?|ourselves|yourselves)$/i;

const tagOf = ({ syntax }: Document, { head }: Mention): string => syntax?.tags[head] ?? "";

export const nouns: NounRules = {
  isNoun: (document, mention) =>
    mention.kind === "list" ||
    (!NAMES_NOBODY.test(document.words[mention.head].text) &&
      (mention.kind === "proper" || !NO_NOUN.test(tagOf(document, mention)))),
  isPlural: (document, mention) =>
    mention.kind === "pronoun"
      ? PLURAL_PRONOUN.test(document.words[mention.head].text)
      : /^NNP?S$/.test(tagOf(document, mention)),
};
