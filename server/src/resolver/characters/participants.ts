/** "I" is the speaker, and "you" and a vocative are the addressee. */
import { commonest } from "../../document/group";
import type { Attribution } from "./attribution";
import type { Entities } from "./entities";
import { Person, type LinkedText } from "./linked-text";
import { NOBODY } from "./roles";

/** `formOf` is -1 for the mentions that are free to move. `sureness` gets each move's probability. */
export function followSpeakers(
  text: LinkedText,
  entities: Entities,
  attributions: Attribution[],
  formOf: Int32Array,
  sureness: Float32Array,
): void {
  const { starts, heads } = text.mentions;
  for (const { span, speaker, addressee } of attributions) {
    for (let mention = text.mentionFrom(span.start); starts[mention] < span.end; mention++) {
      const person = text.persons[mention];
      const isCalled = text.isAnimate(mention) && text.relation(heads[mention]) === "vocative";
      if (formOf[mention] >= 0 || !(isCalled || person >= Person.First)) continue;
      const { entity, probability } = person === Person.First ? speaker : addressee;
      if (entity === NOBODY) continue;
      entities.of[mention] = entity;
      sureness[mention] = probability;
    }
  }
}

/**
 * A speaker who was known only as "his mother" may since have been linked to a character. The lines,
 * with their "I" and "you", then go there too. `before` is by mention, from before those links.
 */
export function followLinks(
  text: LinkedText,
  entities: Entities,
  attributions: Attribution[],
  before: Int32Array,
): void {
  const roles = attributions.flatMap(({ speaker, addressee }) => [speaker, addressee]);
  const moves = new Map<number, number[]>();
  for (const { entity } of roles)
    if (entity !== NOBODY && !entities.isNamed(entity)) moves.set(entity, []);
  for (let mention = 0; mention < before.length; mention++) {
    if (text.persons[mention] < Person.First)
      moves.get(before[mention])?.push(entities.of[mention]);
  }
  const targets = new Map([...moves].map(([entity, to]) => [entity, commonest(to) ?? entity]));
  for (const role of roles) role.entity = targets.get(role.entity) ?? role.entity;
  for (let mention = 0; mention < before.length; mention++) {
    const entity = entities.of[mention];
    if (text.persons[mention] >= Person.First) entities.of[mention] = targets.get(entity) ?? entity;
  }
}
