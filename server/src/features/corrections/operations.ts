/** From what the user says of mentions and entities to corrections. */
import { isSameRange } from "../../document/edit";
import { mentionText, namingMention } from "../../document/entities";
import { groupBy } from "../../document/group";
import { extentOf } from "../../document/mentions";
import type { Document, Entity, Mention, SourceRange } from "../../document/model";
import { fold } from "../../languages/spelling";
import type { ChapterRange, Correction } from "./correction";
import { openingOf } from "./spoken-place";

/**
 * The place that stands for an entity. If the entity has most uses of one of its names, it is that
 * name, which outlasts any one sentence. Otherwise it is the mention that names the entity.
 */
export function placeFor(document: Document, entity: Entity, near?: SourceRange): ChapterRange {
  const others = entity.mentions.filter((mention) => !isSameRange(extentOf(mention), near));
  const namesOf = (mentions: Mention[]) =>
    groupBy(
      mentions.filter(({ kind, ranges }) => kind === "proper" && ranges.length === 1),
      (mention) => fold(mentionText(document, mention)),
    );
  const all = namesOf(document.entities.flatMap(({ mentions }) => mentions));
  const [, uses] =
    [...namesOf(others)]
      .sort((a, b) => b[1].length - a[1].length)
      .find(([name, own]) => 2 * own.length > all.get(name)!.length) ?? [];
  if (!uses) return extentOf(namingMention(document, others.length > 0 ? others : entity.mentions));
  // A near use is most likely in the same chapter, and to move with the mention.
  const use = uses.findLast(({ ranges }) => ranges[0].start < (near?.start ?? 0)) ?? uses[0];
  return { ...extentOf(use), byName: true };
}

/** With no entity, the mention starts one of its own. */
export function refersTo(document: Document, mention: SourceRange, entity?: Entity): Correction {
  return { kind: "link", mention, to: entity ? placeFor(document, entity, mention) : null };
}

export function isNot(document: Document, mention: SourceRange, entity: Entity): Correction {
  return { kind: "apart", mention, to: placeFor(document, entity, mention) };
}

/** `quotation` is a position in the document's quotations. With no entity, it has no speaker. */
export function saidBy(document: Document, quotation: number, entity?: Entity): Correction {
  const mention = openingOf(document, quotation);
  return { kind: "saidBy", mention, to: entity ? placeFor(document, entity, mention) : null };
}

export function merge(document: Document, first: Entity, second: Entity): Correction {
  const [earlier, later] = first.id < second.id ? [first, second] : [second, first];
  return { kind: "merge", mention: placeFor(document, later), to: placeFor(document, earlier) };
}

/** Some of an entity's mentions become another entity, with the pronouns that hang on them. */
export function split(entity: Entity, moved: Mention[]): Correction[] {
  const leaving = entity.mentions.filter((mention) => moved.includes(mention)).map(extentOf);
  if (leaving.length === entity.mentions.length) return [];
  return leaving.map((mention, i) => ({ kind: "link", mention, to: i === 0 ? null : leaving[0] }));
}
