/** "I" is the speaker, and "you" and a vocative are the addressee. */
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
