/** Whom the rankers take a noun for elsewhere in the text: "the boy", or someone's "husband". */
import { cached } from "../../document/group";
import { PRONOUN } from "../mentions";
import type { Entities } from "./entities";
import type { LinkedText } from "./linked-text";

/** The uses of a noun, or of a noun with one possessor. */
export class NounUses {
  readonly byEntity = new Map<number, number>();
  count = 0;
  /** The sum of the genders of their entities. */
  gender = 0;
}

/** A noun for one person, which may have a capital, as "Mother" has. */
function isDescription(text: LinkedText, mention: number): boolean {
  return (
    text.mentions.kinds[mention] !== PRONOUN && text.isAnimate(mention) && !text.isPlural(mention)
  );
}

/** By description: the uses of its noun, and of that noun with the same possessor. */
export function nounUses(
  text: LinkedText,
  entities: Entities,
  formOf: Int32Array,
): Map<number, NounUses[]> {
  const byKey = new Map<string, NounUses>();
  const byMention = new Map<number, NounUses[]>();
  entities.of.forEach((entity, mention) => {
    if (formOf[mention] >= 0 || !isDescription(text, mention)) return;
    const noun = text.noun(mention);
    const possessor = text.possessor(mention);
    const keys = [noun, ...(possessor === undefined ? [] : [`${entities.of[possessor]} ${noun}`])];
    const all = keys.map((key) => cached(byKey, key, () => new NounUses()));
    for (const uses of all) {
      uses.byEntity.set(entity, (uses.byEntity.get(entity) ?? 0) + 1);
      uses.count++;
      uses.gender += entities.genders[entity];
    }
    byMention.set(mention, all);
  });
  return byMention;
}
