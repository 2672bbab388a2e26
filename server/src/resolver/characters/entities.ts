/** Which entity each mention is in once names are joined, and what is known of each entity. */
import { countOf, forEachLikely } from "../mention-columns";
import type { FormUses } from "./alias-evidence";
import type { Cast } from "./cast";
import { TITLE_PRONOUNS } from "./figures";
import { Person, type LinkedText } from "./linked-text";
import { logCount } from "./network";

/** Beyond these sizes, all are alike. */
const MAGNITUDES = Array.from({ length: 301 }, (_, size) => logCount(size));

/** An entity is known by a number: a character by its commonest form's, after the joiner's own. */
export class Entities {
  /** By mention. */
  readonly of: Int32Array;
  /** By entity. */
  readonly sizes: Int32Array;
  /** By entity: from -1 for a man to 1 for a woman. */
  readonly genders: Float32Array;
  readonly narrator: number | undefined;
  readonly firstNamed: number;

  constructor(
    private readonly text: LinkedText,
    { forms, chained }: FormUses,
    { leaders }: Cast,
  ) {
    const { owners } = text.ranked;
    const named = (this.firstNamed = countOf(owners));
    this.of = new Int32Array(owners.length);
    this.sizes = new Int32Array(named + forms.length);
    const he = new Float32Array(this.sizes.length);
    const she = new Float32Array(this.sizes.length);
    for (let mention = 0; mention < owners.length; mention++) {
      const entity = chained[mention] < 0 ? owners[mention] : named + leaders[chained[mention]];
      this.of[mention] = entity;
      this.sizes[entity]++;
      if (text.persons[mention] === Person.He) he[entity]++;
      if (text.persons[mention] === Person.She) she[entity]++;
    }
    forms.forEach(({ title = "", uses }, form) => {
      const gender = text.rules.names.genderOf(title);
      if (gender)
        (gender === "he" ? he : she)[named + leaders[form]] += TITLE_PRONOUNS * uses.length;
    });
    this.genders = new Float32Array(this.sizes.length);
    for (let entity = 0; entity < she.length; entity++) {
      this.genders[entity] = (she[entity] - he[entity]) / (she[entity] + he[entity] + 1);
    }
    const narrator = forms.findIndex(({ kind }) => kind === "narrator");
    this.narrator = narrator < 0 ? undefined : named + leaders[narrator];
  }

  /** Its size as a feature. */
  magnitude(entity: number): number {
    return MAGNITUDES[Math.min(this.sizes[entity], MAGNITUDES.length - 1)];
  }

  isNamed(entity: number): boolean {
    return entity >= this.firstNamed;
  }

  /** A he or a she is shared among the entities of its likely antecedents. */
  forEachPossible(mention: number, visit: (entity: number, share: number) => void): void {
    if (!this.text.isThirdPerson(mention)) return visit(this.of[mention], 1);
    const visitOwner = (antecedent: number, share: number) => visit(this.of[antecedent], share);
    forEachLikely(this.text.mentions, mention, visitOwner, 0.02);
  }
}
