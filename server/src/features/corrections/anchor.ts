/** Finds a place again by its words and those around it, after the text has changed unseen. */
import { cached, groupBy } from "../../document/group";
import type { SourceRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { fold } from "../../languages/spelling";
import { BORDER, HAN, WORDS } from "../../text/follow";

export interface Anchor {
  /** From 1. It only chooses between places that fit equally well. */
  line: number;
  before: string;
  text: string;
  after: string;
  /** Another chapter that holds the place, by its path from this text's folder. */
  file?: string;
  /** The place stands for the main entity of this name, so any use of the name would do. */
  byName?: boolean;
}

/** Code units. A place is sought by a pattern of its whole text, so a file may hold no longer one. */
export const LONGEST_PLACE = 2000;
/** Code units on each side. */
const CONTEXT = 60;
/** The share of the context's words that must still be there. */
const LEAST_FIT = 0.5;

/** What may be the half of a word, at either end of the context. */
const CUT_START = new RegExp(`^[^\\s${HAN}]* ?`, "u");
const CUT_END = new RegExp(` ?[^\\s${HAN}]*$`, "u");

const squeeze = (text: string) => text.replace(/\s+/g, " ");
const wordsOf = (text: string): string[] => fold(text).match(WORDS) ?? [];

/** Each side from the place outwards. */
const sidesOf = ({ before, after }: Pick<Anchor, "before" | "after">) => [
  wordsOf(before).reverse(),
  wordsOf(after),
];

/** The length of the longest common subsequence. */
function shared(a: string[], b: string[]): number {
  let row = new Array<number>(b.length + 1).fill(0);
  for (const word of a) {
    const next = [0];
    b.forEach((other, j) => next.push(word === other ? row[j] + 1 : Math.max(row[j + 1], next[j])));
    row = next;
  }
  return row[b.length];
}

interface Candidate {
  range: SourceRange;
  sides: string[][];
}

/** Makes and finds the anchors of one text. */
export class Anchors {
  private lineStarts: number[] | undefined;
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly byContext = new Map<string, Map<string, Candidate[]>>();

  constructor(readonly text: string) {}

  at(range: SourceRange): Anchor {
    const { before, after } = this.around(range);
    const text = squeeze(this.text.slice(range.start, range.end));
    return { line: this.lineOf(range.start), before, text, after };
  }

  /** Only among the very same words, which is quick enough for thousands of one pronoun. */
  findUnchanged(anchor: Anchor): SourceRange | undefined {
    const byContext = cached(this.byContext, anchor.text, () =>
      groupBy(this.placesOf(anchor.text), ({ sides }) => JSON.stringify(sides)),
    );
    return this.find(anchor, byContext.get(JSON.stringify(sidesOf(anchor))) ?? []);
  }

  find(anchor: Anchor, among = this.placesOf(anchor.text)): SourceRange | undefined {
    const sides = sidesOf(anchor);
    const size = sides[0].length + sides[1].length;
    let best: { range: SourceRange; fit: number; distance: number } | undefined;
    for (const { range, sides: found } of among) {
      const neighbours = sides.filter((side, i) => side[0] === found[i][0]).length;
      if (neighbours === 0) continue;
      const words = shared(sides[0], found[0]) + shared(sides[1], found[1]);
      if (words < LEAST_FIT * size) continue;
      const fit = words + neighbours;
      const distance = Math.abs(this.lineOf(range.start) - anchor.line);
      if (!best || fit > best.fit || (fit === best.fit && distance < best.distance)) {
        best = { range, fit, distance };
      }
    }
    return best?.range;
  }

  /** Every place that reads as the words do. */
  uses(words: string): SourceRange[] {
    return this.placesOf(words).map(({ range }) => range);
  }

  /** The use of the anchor's words that is nearest to its line. */
  nearestUse({ text, line }: Anchor): SourceRange | undefined {
    const distance = ({ start }: SourceRange) => Math.abs(this.lineOf(start) - line);
    const exact = this.uses(text).filter(
      ({ start, end }) => squeeze(this.text.slice(start, end)) === text,
    );
    return exact.sort((a, b) => distance(a) - distance(b))[0];
  }

  private around({ start, end }: SourceRange) {
    const { text } = this;
    const before = squeeze(text.slice(Math.max(0, start - CONTEXT), start));
    const after = squeeze(text.slice(end, end + CONTEXT));
    return {
      before: start > CONTEXT ? before.replace(CUT_START, "") : before,
      after: end + CONTEXT < text.length ? after.replace(CUT_END, "") : after,
    };
  }

  private placesOf(words: string): Candidate[] {
    let places = this.candidates.get(words);
    if (!places) {
      const literal = words
        .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
        .replace(/['’]/g, "['’]")
        .replaceAll(" ", "\\s+");
      const pattern = new RegExp(`${BORDER}${literal}${BORDER}`, "giu");
      places = Array.from(this.text.matchAll(pattern), ({ index: start, 0: found }) => {
        const range = { start, end: start + found.length };
        return { range, sides: sidesOf(this.around(range)) };
      });
      this.candidates.set(words, places);
    }
    return places;
  }

  private lineOf(offset: number): number {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return firstWhere(this.lineStarts, (start) => start > offset);
  }
}
