/** Which entity each mention is in once names are joined, and what is known of each entity. */
import { forEachLikely } from "../mention-columns";
import type { FormUses } from "./alias-evidence";
import type { Cast } from "./cast";
import { TITLE_PRONOUNS } from "./figures";
import { Person, type LinkedText } from "./linked-text";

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
    const named = (this.firstNamed = owners.reduce((most, owner) => Math.max(most, owner + 1), 0));
    this.of = chained.map((form, mention) => (form < 0 ? owners[mention] : named + leaders[form]));
    this.sizes = new Int32Array(named + forms.length);
    const [he, she] = [0, 1].map(() => new Float32Array(this.sizes.length));
    this.of.forEach((entity, mention) => {
      this.sizes[entity]++;
      if (text.persons[mention] === Person.He) he[entity]++;
      if (text.persons[mention] === Person.She) she[entity]++;
    });
    forms.forEach(({ title = "", uses }, form) => {
      const gender = text.rules.names.genderOf(title);
      if (gender)
        (gender === "he" ? he : she)[named + leaders[form]] += TITLE_PRONOUNS * uses.length;
    });
    this.genders = she.map((count, entity) => (count - he[entity]) / (count + he[entity] + 1));
    const narrator = forms.findIndex(({ kind }) => kind === "narrator");
    this.narrator = narrator < 0 ? undefined : named + leaders[narrator];
  }

  isNamed(entity: number): boolean {
    return entity >= this.firstNamed;
  }

  /** A he or a she is shared among the entities of its likely antecedents. */
  forEachPossible(mention: number, visit: (entity: number, share: number) => void): void {
    if (!this.text.isThirdPerson(mention)) return visit(this.of[mention], 1);
    forEachLikely(this.text.mentions, mention, (antecedent, share) => {
      if (share > 0.02) visit(this.of[antecedent], share);
    });
  }
}
