/** What a user can tell Corefer. A place is a range in memory, and an anchor in the file. */
import { isSameRange } from "../../document/edit";
import type { SourceRange } from "../../document/model";
import type { TargetSet } from "../../languages/rules";

/** A range of the text, or with `file` of another chapter. See `Anchor` for both fields. */
export interface ChapterRange extends SourceRange {
  file?: string;
  byName?: boolean;
}

type Statement<Place> =
  /**
   * The mention is the entity at `to`, or with null a new one. With `carries`, the first mention of
   * an entity takes the whole entity along: that is how format 1 wrote a merge.
   */
  | { kind: "link"; mention: Place; to: Place | null; carries?: boolean }
  /** The entities at the two places are one. */
  | { kind: "merge"; mention: Place; to: Place }
  /** The mention is not the entity at `to`. */
  | { kind: "apart"; mention: Place; to: Place }
  | { kind: "notMention"; mention: Place }
  /** A change of pronouns made the `uses`. Those that read as `set` are the entity at `mention`. */
  | { kind: "pronouns"; mention: Place; set: TargetSet; uses: Place[] }
  /** The quotation that holds `mention` is said by the entity at `to`, or with null by none. */
  | { kind: "saidBy"; mention: Place; to: Place | null }
  /**
   * The rule's finding here is no fault; with `subject`, none about that spelling or term is.
   * Without `rule`, the pronoun is clear enough.
   */
  | { kind: "dismissed"; mention: Place; rule?: string; subject?: string }
  /** Without `name`, the entity keeps the one that the text gives it. */
  | { kind: "name"; mention: Place; name?: string; aliases?: string[] }
  /**
   * Without `mention`, the text may never name the narrator. `within` is the chapter that is
   * narrated, and is never stored.
   */
  | { kind: "narrator"; mention?: Place; name: string; within?: SourceRange };

/** Corrections apply in the order of `made`, an ISO time, whichever chapter keeps them. */
export type Correction<Place = ChapterRange> = Statement<Place> & { made?: string };

/** Undefined if one of the places has no counterpart. Such a use is only left out. */
export function mapPlaces<From, To>(
  correction: Correction<From>,
  map: (place: From) => To | undefined,
): Correction<To> | undefined {
  const mapped: Record<string, unknown> = { ...correction };
  for (const key of ["mention", "to"]) {
    if (mapped[key] && (mapped[key] = map(mapped[key] as From)) === undefined) return undefined;
  }
  if (correction.kind === "pronouns")
    mapped.uses = correction.uses.flatMap((use) => map(use) ?? []);
  return mapped as Correction<To>;
}

export function placesOf<Place>(correction: Correction<Place>): Place[] {
  const uses = correction.kind === "pronouns" ? correction.uses : [];
  const places = [correction.mention, "to" in correction ? correction.to : null, ...uses];
  return places.filter((place) => place !== undefined && place !== null);
}

const isSamePlace = (a?: ChapterRange | null, b?: ChapterRange | null) =>
  isSameRange(a, b) && a?.file === b?.file;

/** Whether a new correction takes the place of an earlier one. "It is Ada" and "not Bo" both stay. */
export function supersedes(fresh: Correction, earlier: Correction): boolean {
  if (fresh.kind === "narrator") return earlier.kind === "narrator";
  // The later change may be undone.
  if (fresh.kind === "pronouns" || !isSamePlace(fresh.mention, earlier.mention)) return false;
  if (fresh.kind === "saidBy" || earlier.kind === "saidBy") return fresh.kind === earlier.kind;
  if (fresh.kind === "dismissed" && earlier.kind === "dismissed")
    return fresh.rule === earlier.rule && fresh.subject === earlier.subject;
  if ("to" in fresh && "to" in earlier) {
    const isRelinked = fresh.kind === "link" && earlier.kind === "link" && !earlier.carries;
    return isRelinked || isSamePlace(fresh.to, earlier.to);
  }
  const kinds = [fresh.kind, earlier.kind];
  const isOfIdentity = kinds.includes("link") || kinds.includes("apart");
  return fresh.kind === earlier.kind || (isOfIdentity && kinds.includes("notMention"));
}
