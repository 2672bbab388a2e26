/** Changes an entity's pronouns to he, she or they. */
import { tidy, type Change } from "../../document/change";
import type { Document, Entity } from "../../document/model";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { setsOf } from "../../languages/pronouns";
import { TARGET_SETS, type TargetSet } from "../../languages/rules";
import { rankSets } from "../../languages/shared";
import { pronounsFor } from "./doubts";

/** What it makes sense to change the entity's pronouns to. */
export function targetsOf(document: Document, entity: Entity): TargetSet[] {
  const { pronouns, vagueType } = rulesOf(document);
  const sets = rankSets(entity, (mention) => {
    const use = pronouns.in(document, mention);
    return use?.plural ? undefined : use?.set;
  });
  const { type } = entity;
  // A person with no linked pronoun may still have some that the model missed.
  if (sets.length === 0) {
    return type === "person" && setsOf(document, entity).length === 0 ? [...TARGET_SETS] : [];
  }
  const isAlive = type === "person" || type === "animal" || (type === undefined && !vagueType);
  if (sets[0] === "it" && !isAlive) return [];
  return TARGET_SETS.filter((target) => sets.length !== 1 || sets[0] !== target);
}

/** A row of the picker, in the text's own language. */
export interface PronounChoice {
  set: TargetSet;
  label: string;
  description: string;
}

export const choicesOf = (document: Document, entity: Entity): PronounChoice[] =>
  targetsOf(document, entity).map((set) => {
    const { word, forms } = rulesOf(document).pronouns.spell(set);
    return { set, label: word, description: forms.slice(1).join(", ") };
  });

/** One change for each word. */
export function changePronouns(
  text: string,
  document: Document,
  entity: Entity,
  target: TargetSet,
): Change[] {
  const grammar = new Grammar(document);
  const { change, changeGendered } = rulesOf(document).pronouns;
  return tidy(text, [
    ...pronounsFor(document, entity).flatMap(({ word, doubt }) =>
      change(grammar, word, target, doubt),
    ),
    ...changeGendered(grammar, entity, target),
  ]);
}
