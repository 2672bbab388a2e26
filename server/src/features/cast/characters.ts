/** Who is on the cast sheet, and what each of them says. */
import { groupBy } from "../../document/group";
import { isCorrected } from "../../document/mentions";
import type { Document, Entity, WordRange } from "../../document/model";
import { speechesOf, type Speech } from "../../document/speech";
import { isHan } from "../../document/unspaced";
import { shorten } from "../../document/wording";
import { categoryOf } from "../../languages/categories";
import { Grammar } from "../../languages/grammar";
import type { PronounSet } from "../../languages/rules";
import { pronounSetOf, usualNames, type WrittenName } from "./names";

export interface Character {
  entity: Entity;
  names: WrittenName[];
  pronouns?: PronounSet;
  /** In order. Speech inside speech belongs to the one who reports it. */
  speeches: Speech[];
}

/** Someone with no name needs this many mentions, or a line, and this share of the lead's mentions. */
const UNNAMED = { mentions: 3, share: 0.02 };
const LONGEST_NAME = 100;
const LETTER = /[\p{L}\p{N}]/u;
const JOINS = /^[-‐'’]$/;

export const shownName = ({ name }: Pick<Entity, "name">): string => shorten(name, LONGEST_NAME);

export const outerSpeeches = (document: Document): Speech[] =>
  speechesOf(document).filter(({ quotation }) => !quotation.isInner);

/** As a word processor counts them: "don't" and "well-known" are one, and so is each Han character. */
export function countWords({ words }: Document, { start, end }: WordRange): number {
  let count = 0;
  let isInWord = false;
  for (let index = start; index < end; index++) {
    const { text, spaceAfter } = words[index];
    const hasLetter = LETTER.test(text);
    if (hasLetter && (!isInWord || isHan(text))) count++;
    isInWord =
      spaceAfter === false && !isHan(text) && (hasLetter || (isInWord && JOINS.test(text)));
  }
  return count;
}

/** The people who recur or speak, and whatever else has a name and speaks. The most mentioned first. */
export function charactersOf(document: Document): Character[] {
  const grammar = new Grammar(document);
  const bySpeaker = groupBy(outerSpeeches(document), ({ speaker }) => speaker);
  const candidates = document.entities
    .filter(
      (entity) =>
        entity.mentions.length > 1 || bySpeaker.has(entity) || entity.mentions.some(isCorrected),
    )
    .filter((entity) => {
      const category = categoryOf(document, entity);
      const isProper = entity.mentions.some(({ kind }) => kind === "proper");
      return category === "person" || (category === "thing" && isProper && bySpeaker.has(entity));
    })
    .sort((a, b) => b.mentions.length - a.mentions.length);
  const fewest = UNNAMED.share * (candidates[0]?.mentions.length ?? 0);
  return candidates.flatMap((entity) => {
    const names = usualNames(grammar, entity);
    const speeches = bySpeaker.get(entity) ?? [];
    const { length } = entity.mentions;
    const matters = length >= fewest && (length >= UNNAMED.mentions || speeches.length > 0);
    if (names.length === 0 && !matters && !entity.mentions.some(({ byCast }) => byCast)) return [];
    return { entity, names, pronouns: pronounSetOf(grammar, entity, names), speeches };
  });
}
