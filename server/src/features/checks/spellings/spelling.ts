/** What `name-variant` needs to know of a script. */
import type { TextEdit } from "../../../document/edit";
import type { WordRange } from "../../../document/model";
import type { Link } from "../../../languages/rules";

export type Use = WordRange & Partial<Link>;

export interface Spelling {
  text: string;
  /** Folded. */
  key: string;
  /** In order. */
  uses: Use[];
}

/** A variant is used at most this often, and the usual spelling at least twice as often. */
const MOST_USES = 3;
export const isRare = ({ uses }: Spelling) => uses.length <= MOST_USES;
export const outnumbers = (usual: Spelling, rare: Spelling) =>
  usual.uses.length >= 2 * rare.uses.length;

export interface Spellings {
  all: Spelling[];
  /** Only spellings that share one of these are compared. */
  groupsOf(spelling: Spelling): string[];
  /** One that is `far` is a slip only if the model takes both for one entity. */
  distance(rare: Spelling, usual: Spelling): "near" | "far" | undefined;
  /** Whether like names are one person's if the rest of the full name is the same. */
  joinsByFullName: boolean;
  /** Whether a name that the user has given holds the spelling. */
  isIn(alias: string, spelling: Spelling): boolean;
  write(use: Use, text: string): TextEdit[];
}
