/** Markup is masked, not removed, so that every position stays that of the source. */
import type { SourceRange } from "../document/model";
import { firstWhere } from "../document/spans";

export const MARKUPS = [
  "plain",
  "markdown",
  "latex",
  "html",
  "rst",
  "asciidoc",
  "fountain",
] as const;

export type Markup = (typeof MARKUPS)[number];

export interface Mask extends SourceRange {
  /**
   * `inline` is skipped; `block` is skipped and ends the paragraph (it may be empty); `opaque` is
   * read as one name; `text` is read as what it prints.
   */
  kind: "inline" | "block" | "opaque" | "text";
  /** Of `text`. Its words share the mask's range. */
  prints?: string;
  /** Of `text`: it is the colon after a screenplay's character cue. */
  endsCue?: boolean;
  /** Of `inline`: whether it parts words as a space does. By default, if its source holds one. */
  spaced?: boolean;
  /** Of `block`: a footnote or a float starts or ends here, and the text around it goes on. */
  note?: "opens" | "closes";
}

/** Its range may hold markup. A level of 1 is the highest. */
export interface Heading extends SourceRange {
  level: number;
}

/** What a markup's reader finds. */
export interface Scan {
  masks: Mask[];
  /** Masked text that a reader of the output may see, such as an image's description. */
  asides: SourceRange[];
  /** What is read as prose, but may be a key, code or a link's target. */
  unknown: SourceRange[];
  /** In order. */
  headings: Heading[];
}

/** Sorts masks and drops what an earlier one already covers. */
export function disjoint(masks: Mask[]): Mask[] {
  const result: Mask[] = [];
  let end = 0;
  const emptyThenLongest = (mask: Mask): number => (mask.end === mask.start ? 2 ** 31 : mask.end);
  masks.sort((a, b) => a.start - b.start || emptyThenLongest(b) - emptyThenLongest(a));
  for (const mask of masks) {
    if (mask.start >= end) result.push(mask);
    else if (mask.end > end) result.push({ start: end, end: mask.end, kind: "inline" });
    end = Math.max(end, mask.end);
  }
  return result;
}

/** An inline mask for each match. `shift` is where `text` lies in the source. */
export function matches(pattern: RegExp, text: string, shift = 0): Mask[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
    start: shift + index,
    end: shift + index + found.length,
    kind: "inline",
  }));
}

/** Tells whether a range shares a code unit with any of `ranges`. */
export function touches(ranges: SourceRange[]): (range: SourceRange) => boolean {
  const ordered = disjoint(ranges.map(({ start, end }) => ({ start, end, kind: "inline" })));
  return ({ start, end }) => ordered[firstWhere(ordered, (each) => each.end > start)]?.start < end;
}
