/** Which entities a reader would call a person, a group or a thing. */
import { rulesOf } from ".";
import { mentionText, namingMention } from "../document/entities";
import { cached } from "../document/group";
import { hasName } from "../document/mentions";
import type { Document, Entity, Mention } from "../document/model";
import { findQuotations, quotationAt } from "../text/quotations";
import { setsOf } from "./pronouns";

export type Category = "person" | "group" | "thing";

/** Of the most mentioned entity's mentions. A "he" with fewer is a stray piece of someone else. */
const LEAST_NAMELESS_SHARE = 1 / 3;
/** The model often takes one of these types for another, and none tells a writer much. */
const DOUBTFUL_TYPES = ["abstract", "event", "object", "substance"];

/** The mentions that say what the entity is: no pronoun, no "one another" and no verb. */
function nounsOf(document: Document, { mentions }: Entity): Mention[] {
  const { isNoun } = rulesOf(document).nouns;
  return mentions.filter(
    (mention) => mention.kind !== "pronoun" && (mention.isTerm || isNoun(document, mention)),
  );
}

const isNamedByUser = (document: Document, { name, mentions }: Entity): boolean =>
  name !== mentionText(document, namingMention(document, mentions));

/** Whether the entity's name tells a reader more than a pronoun does. */
export const isNamed = (document: Document, entity: Entity): boolean =>
  document.origin === "annotation"
    ? hasName(entity)
    : nounsOf(document, entity).length > 0 || isNamedByUser(document, entity);

/** Tells the narrator, and a main character who is only ever "he" or "she". */
function namelessPeople(document: Document): (entity: Entity) => boolean {
  const quotations = findQuotations(document.words, document.sentences);
  const { isFirstPerson } = rulesOf(document).pronouns;
  const most = document.entities.reduce((most, each) => Math.max(most, each.mentions.length), 0);
  const narrates = (mention: Mention): boolean =>
    isFirstPerson(mentionText(document, mention)) && !quotationAt(quotations, mention.head);
  return (entity) => {
    const { mentions } = entity;
    if (mentions.length < 2) return false;
    if (2 * mentions.filter(narrates).length > mentions.length) return true;
    const [set] = setsOf(document, entity);
    return (set === "he" || set === "she") && mentions.length >= LEAST_NAMELESS_SHARE * most;
  };
}

const nameless = new WeakMap<Document, (entity: Entity) => boolean>();

function categorise(document: Document, entity: Entity): Category | undefined {
  const { type, pronouns, mentions } = entity;
  if (document.origin === "annotation") return type === "person" ? type : "thing";
  if (pronouns && pronouns !== "it") return "person";
  if (!isNamed(document, entity)) {
    const isPerson = cached(nameless, document, () => namelessPeople(document));
    return isPerson(entity) ? "person" : undefined;
  }
  if (type === "organization") return "group";
  if (type === "time") return mentions.some(({ isTerm }) => isTerm) ? "thing" : undefined;
  const [set] = setsOf(document, entity);
  const isGendered = set === "he" || set === "she";
  const nouns = nounsOf(document, entity);
  const isProper = nouns.some(({ kind }) => kind === "proper");
  if (type !== "person")
    return isGendered && (!type || (type === "animal" && isProper)) ? "person" : "thing";

  const { isPlural } = rulesOf(document).nouns;
  const isSeveral = (mention: Mention): boolean =>
    mention.kind === "list" || isPlural(document, mention);
  if (!isGendered && 2 * nouns.filter(isSeveral).length > nouns.length) return "group";
  if (isProper || isGendered) return "person";
  // The model calls "the bank" a person when the text calls it "they" or "we".
  if (set === "they" || 2 * mentions.filter(isSeveral).length >= mentions.length) return "group";
  return set === "it" ? "thing" : "person";
}

const categories = new WeakMap<Entity, Category | undefined>();

/** Undefined for what belongs in no list, such as a stray "we", a verb or a date. */
export const categoryOf = (document: Document, entity: Entity): Category | undefined =>
  cached(categories, entity, () => categorise(document, entity));

/** The entity's type, unless it is a doubtful guess about prose. */
export function shownType(document: Document, entity: Entity): string | undefined {
  const { type } = entity;
  if (!type || document.layout === "corpus" || document.origin === "annotation") return type;
  if (type === "person") return categoryOf(document, entity) === "person" ? type : undefined;
  return DOUBTFUL_TYPES.includes(type) ? undefined : type;
}
