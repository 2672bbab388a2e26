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
): (NounUses[] | undefined)[] {
  const byNoun = new Map<string, { alone: NounUses[]; byPossessor?: Map<number, NounUses[]> }>();
  const byMention = new Array<NounUses[] | undefined>(formOf.length).fill(undefined);
  for (let mention = 0; mention < formOf.length; mention++) {
    if (formOf[mention] >= 0 || !isDescription(text, mention)) continue;
    const noun = cached(byNoun, text.noun(mention), () => ({ alone: [new NounUses()] }));
    const possessor = text.possessor(mention);
    let all = noun.alone;
    if (possessor !== undefined) {
      noun.byPossessor ??= new Map();
      all = cached(noun.byPossessor, entities.of[possessor], () => [...noun.alone, new NounUses()]);
    }
    const entity = entities.of[mention];
    for (const uses of all) {
      uses.byEntity.set(entity, (uses.byEntity.get(entity) ?? 0) + 1);
      uses.count++;
      uses.gender += entities.genders[entity];
    }
    byMention[mention] = all;
  }
  return byMention;
}
