/** Pairs of characters who are likely one person. */
import type { Document } from "../../document/model";
import { rulesOf } from "../../languages";
import { genderOf } from "../../languages/names";
import type { Likeness } from "../../languages/rules";
import type { Character } from "./characters";
import { haveMet } from "./meetings";

export interface Duplicate {
  /** The one with more mentions. */
  main: Character;
  other: Character;
  likeness: Likeness;
}

/** The rule of the `dismissed` correction by which the user says that a pair is two people. */
export const DUPLICATE = "duplicate";
const STRONGEST_FIRST: Likeness[] = ["same", "part", "short", "spelling"];

export const subjectOf = ({ main, other }: Pick<Duplicate, "main" | "other">): string =>
  [main.entity.name, other.entity.name].sort().join(" / ");

/** Two members of a cast are never one person. */
export const isInCast = ({ entity }: Character): boolean =>
  entity.mentions.some(({ byCast, kind }) => byCast && kind !== "pronoun");

/** The names that are no mere part of another of the character's: not "Edric" beside "Edric Vane". */
function fullestNames({ names }: Character): Character["names"] {
  const bare = (index: number): string => names[index].name.parts.map(({ key }) => key).join(" ");
  const isInside = (inner: number, outer: number): boolean =>
    bare(outer) !== bare(inner) && bare(outer).includes(bare(inner));
  return names.filter((_, inner) => !names.some((_, outer) => isInside(inner, outer)));
}

/** "Mrs. Vane" could be any woman of the family, so the other must be known to be one. */
function agree(first: Character, second: Character): boolean {
  if (first.pronouns && second.pronouns) return first.pronouns === second.pronouns;
  const isTitleAndSurname = ({ names }: Character): boolean =>
    names.every(({ name }) => name.parts.length === 1 && genderOf(name) !== undefined);
  return !isTitleAndSurname(first) && !isTitleAndSurname(second);
}

/** The likeliest first. `characters` have the most mentioned first. */
export function duplicatesAmong(document: Document, characters: Character[]): Duplicate[] {
  const named = characters.filter(({ names }) => names.length > 0);
  const fullest = new Map(named.map((each) => [each, fullestNames(each)]));
  const dismissed = new Set(
    document.dismissed?.flatMap(({ rule, subject }) => (rule === DUPLICATE ? subject : [])),
  );
  const { likeness } = rulesOf(document).names;

  function areTwo(main: Character, other: Character): boolean {
    return (
      haveMet(document, main.entity, other.entity) ||
      (isInCast(main) && isInCast(other)) ||
      dismissed.has(subjectOf({ main, other }))
    );
  }

  const duplicates = named.flatMap((main, index) =>
    named.slice(index + 1).flatMap((other): Duplicate | [] => {
      if (!agree(main, other)) return [];
      const found = fullest
        .get(main)!
        .flatMap((a) => fullest.get(other)!.map((b) => likeness(a.name, b.name)));
      const best = STRONGEST_FIRST.find((each) => found.includes(each));
      return best && !areTwo(main, other) ? { main, other, likeness: best } : [];
    }),
  );
  const rankOf = (each: Duplicate): number => STRONGEST_FIRST.indexOf(each.likeness);
  return duplicates.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) || b.other.entity.mentions.length - a.other.entity.mentions.length,
  );
}
