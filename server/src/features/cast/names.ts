/** The names that a text calls someone by, with their titles. */
import { mentionText } from "../../document/entities";
import { groupBy } from "../../document/group";
import { simplified } from "../../document/han-script";
import { wordExtent } from "../../document/mentions";
import type { Entity, Mention, WordRange } from "../../document/model";
import type { Grammar } from "../../languages/grammar";
import { genderOf, nameIn } from "../../languages/names";
import { setsOf } from "../../languages/pronouns";
import type { Name, PronounSet } from "../../languages/rules";
import { isAllCapitals } from "../../languages/spelling";
import { nameKey } from "../corrections/cast";

export interface WrittenName {
  /** "Mr. Vane" in "poor Mr. Vane's". */
  text: string;
  name: Name;
  count: number;
}

/** In words, or in Chinese characters. */
const LONGEST_TITLE = 3;
/** Of an entity's names. A rarer one that is unlike the commonest is likely a wrong link. */
const RAREST = 0.05;

function withTitle({ document }: Grammar, { parts, title }: Name, mention: Mention): string {
  const read = (range: WordRange): string => mentionText(document, { words: [range] });
  const [start, end] = [parts[0].start, parts[parts.length - 1].end];
  const bounds = wordExtent(mention);
  const isTitle = (range: WordRange): boolean =>
    bounds.start <= range.start &&
    range.end <= bounds.end &&
    simplified(nameKey(read(range))) === title;
  for (let length = 1; title && length <= LONGEST_TITLE; length++) {
    if (isTitle({ start: start - length, end: start })) return read({ start: start - length, end });
    if (isTitle({ start: end, end: end + length })) return read({ start, end: end + length });
  }
  return read({ start, end });
}

/** The commonest first. */
export function writtenNames(grammar: Grammar, entity: Entity): WrittenName[] {
  const uses = entity.mentions.flatMap((mention) => {
    const name = nameIn(grammar, entity, mention);
    return name ? { name, text: withTitle(grammar, name, mention) } : [];
  });
  return [...groupBy(uses, ({ text }) => nameKey(text)).values()]
    .map((same) => ({
      ...(same.find(({ text }) => !isAllCapitals(text)) ?? same[0]),
      count: same.length,
    }))
    .sort((a, b) => b.count - a.count);
}

/** What the cast declares, or else what the pronouns or the commonest title tell. */
export function pronounSetOf(
  grammar: Grammar,
  entity: Entity,
  names: WrittenName[],
): PronounSet | undefined {
  const titled = names.map(({ name }) => genderOf(name)).find(Boolean);
  return entity.pronouns ?? setsOf(grammar.document, entity)[0] ?? titled;
}

/** Without those that a few wrong links have brought. */
export function usualNames(grammar: Grammar, entity: Entity): WrittenName[] {
  const names = writtenNames(grammar, entity);
  const total = names.reduce((sum, { count }) => sum + count, 0);
  const set = pronounSetOf(grammar, entity, names);
  const own = nameKey(entity.name);
  return names.filter(({ text, name, count }) => {
    const isAkin =
      name.parts.every(({ key }) => own.includes(key)) && (genderOf(name) ?? set) === set;
    return isAkin || count >= RAREST * total || nameKey(text) === own;
  });
}
