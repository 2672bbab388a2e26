/** Pairs the quotation marks of any language within one paragraph, to any depth. */
import type { Word, WordIndex, WordRange } from "../../document/model";
import { isHan } from "./characters";
import type { SpeechSpan } from "./span";

/** A mark pairs only with one of its own family. */
type Family = "double" | "single" | "angle" | "single angle" | "corner" | "white corner";

const MARKS = new Map<string, { family: Family; opens?: boolean }>();
for (const [family, opening, closing, straight] of [
  ["double", ["“", "„", "‟", "``", "〝"], ["”", "''", "〞", "〟"], ['"', "＂"]],
  ["single", ["‘", "‚", "`"], ["’"], ["'", "＇"]],
  ["angle", ["«"], ["»"], []],
  ["single angle", ["‹"], ["›"], []],
  ["corner", ["「", "｢", "﹁"], ["」", "｣", "﹂"], []],
  ["white corner", ["『", "﹃"], ["』", "﹄"], []],
] as const) {
  for (const mark of opening) MARKS.set(mark, { family, opens: true });
  for (const mark of closing) MARKS.set(mark, { family, opens: false });
  for (const mark of straight) MARKS.set(mark, { family });
}
/** By code unit. Most words are ruled out by this, which is faster than the map. */
const STARTS_MARK = new Uint8Array(0x10000);
for (const mark of MARKS.keys()) STARTS_MARK[mark.charCodeAt(0)] = 1;

/** The closing mark of these looks like another style's opening one. */
const CLOSED_BY: Partial<Record<string, string>> = { "„": "“", "‚": "‘", "»": "«", "›": "‹" };
/** More marks than this that are open at once are strays. */
const DEEPEST = 6;
/** Words. What a mark before a small letter sets off, up to a mark after a letter, is a term. */
const LONGEST_TERM = 12;
const WORDLIKE = /[\p{L}\p{N}]/u;
/** After an apostrophe, and before one, these have lost a letter. */
const CLIPPED_START = /^(?:t(?:is|was|were|will|would|ain)|em|\d0s)$/i;
const CLIPPED_END = /(?:s|in|^an|^o|^th|^wi|^t)$/i;

export const isMark = ({ text }: Word): boolean =>
  text.length <= 2 && STARTS_MARK[text.charCodeAt(0)] === 1 && MARKS.has(text);

const isChinese = (text: string): boolean =>
  text.charCodeAt(0) > 0x3000 && (isHan(text) || "，。：；！？、".includes(text));

interface Opened {
  start: WordIndex;
  family: Family;
  inner: SpeechSpan[];
  /** A single mark after a letter, which ends the quotation if no surer mark does. */
  possibleEnd?: WordIndex;
}

class Pairing {
  readonly spans: SpeechSpan[] = [];
  private readonly open: Opened[] = [];

  constructor(
    private readonly words: readonly Word[],
    private readonly paragraph: WordRange,
    private readonly sentenceStarts: (word: WordIndex) => boolean,
  ) {}

  pass(index: WordIndex): void {
    const { family, opens } = MARKS.get(this.words[index].text)!;
    const depth = this.open.findLastIndex((each) => each.family === family);
    const opened = depth < 0 ? undefined : this.open[depth];
    if (!this.opensAt(index, family, opens, opened)) {
      if (opened) this.close(index, depth);
    } else if (!(family === "single" && opened && this.isElision(index, opened))) {
      if (this.open.length === DEEPEST) this.abandon(0, index);
      this.open.push({ start: index, family, inner: [] });
    }
  }

  /** Ends the quotations from `depth` inwards, which no mark has closed. */
  abandon(depth: number, end: WordIndex): void {
    while (this.open.length > depth) {
      const opened = this.open.pop()!;
      const { start, family, inner, possibleEnd } = opened;
      const next = inner.find((span) => this.familyAt(span.start) === family)?.start;
      const runsOn = family !== "single" || (next === undefined && this.runsOn(opened, end));
      // An apostrophe sets off nothing, and what seemed to lie within it lies beside it.
      const to = runsOn ? (next ?? end) : (possibleEnd ?? start);
      const within = inner.filter((span) => span.end <= to);
      const beside = inner.slice(within.length);
      if (to > start) this.add(start, Math.min(to, beside.at(0)?.start ?? to), within, runsOn);
      for (const span of beside) this.siblings().push(span);
    }
  }

  private siblings(): SpeechSpan[] {
    return this.open.at(-1)?.inner ?? this.spans;
  }

  private textAt(index: WordIndex): string {
    return index >= this.paragraph.start && index < this.paragraph.end
      ? this.words[index].text
      : "";
  }

  private familyAt(index: WordIndex): Family | undefined {
    return MARKS.get(this.words[index].text)?.family;
  }

  private add(start: WordIndex, end: WordIndex, inner: SpeechSpan[], isOpen: boolean): void {
    const span: SpeechSpan = { start, end, setting: "marks", isOpen };
    if (inner.length > 0) span.inner = inner;
    this.siblings().push(span);
  }

  /** Whether the spaces beside a mark make it an opening one. Undefined where they do not tell. */
  private facing(index: WordIndex): boolean | undefined {
    if (index === this.paragraph.start) return true;
    if (index === this.paragraph.end - 1) return false;
    const [before, after] = [this.words[index - 1].spaceAfter, this.words[index].spaceAfter];
    return before === after || this.isInChinese(index) ? undefined : before;
  }

  private isInChinese(index: WordIndex): boolean {
    return isChinese(this.textAt(index - 1)) || isChinese(this.textAt(index + 1));
  }

  private opensAt(index: WordIndex, family: Family, opens?: boolean, opened?: Opened): boolean {
    const { text } = this.words[index];
    if (opened && CLOSED_BY[this.words[opened.start].text] === text) return false;
    const facing = this.facing(index);
    const before = this.textAt(index - 1);
    if (opens) return facing !== false || (!opened && index + 1 < this.paragraph.end);
    // ”So”, »so« and a » that carries a speech on all open with a closing mark.
    if (opens === false) return facing === true && !opened && !/^[’」』｣]/.test(text);
    if (facing !== undefined) return facing;
    if (this.isInChinese(index)) return !opened || before === "：";
    if (this.words[index].spaceAfter === undefined) {
      if (this.sentenceStarts(index)) return true;
      if (this.sentenceStarts(index + 1)) return false;
    }
    // As in "'Go,' he said", and in "He said 'go'".
    if (this.open.at(-1)?.start === index - 1) return !opened;
    return !opened && (family === "double" || !WORDLIKE.test(before));
  }

  /** Of a single mark that faces right within single marks, as in 'Get 'em out'. */
  private isElision(index: WordIndex, opened: Opened): boolean {
    if (opened !== this.open.at(-1) || opened.possibleEnd) return false;
    const mayBeClipped = (mark: WordIndex) => /^[\p{Ll}\d]/u.test(this.textAt(mark + 1));
    if (CLIPPED_START.test(this.textAt(index + 1))) return true;
    return this.words[index].text === "'" && mayBeClipped(index);
  }

  private close(index: WordIndex, depth: number): void {
    const opened = this.open[depth];
    if (opened.family === "single") {
      const before = this.textAt(index - 1);
      // As in ’em. And a single mark does not reach out of double ones.
      if (this.facing(index) === true && WORDLIKE.test(this.textAt(index + 1))) return;
      const isAfterLetter = WORDLIKE.test(before) && !this.isInChinese(index);
      if (isAfterLetter && depth < this.open.length - 1) return;
      if (isAfterLetter && !this.endsTerm(opened, index)) {
        if (!CLIPPED_END.test(before) || this.isShort(opened, index))
          opened.possibleEnd ??= index + 1;
        return;
      }
      // Of two that are open, the inner may have ended already, as in ‘I like ‘Cats’ best,’.
      if (opened.possibleEnd && !isAfterLetter && this.open[depth - 1]?.family === "single") {
        if (!this.open[depth - 1].possibleEnd) depth--;
      }
    }
    this.abandon(depth + 1, index);
    const { start, inner } = this.open.pop()!;
    this.add(start, index + 1, inner, false);
  }

  private isShort({ start }: Opened, index: WordIndex): boolean {
    return index - start <= LONGEST_TERM && !CLIPPED_START.test(this.textAt(start + 1));
  }

  /** A mark after a word that is whole, with a stop after it or its opening mark near. */
  private endsTerm(opened: Opened, index: WordIndex): boolean {
    if (CLIPPED_END.test(this.textAt(index - 1))) return false;
    const startsSmall = /^\p{Ll}/u.test(this.textAt(opened.start + 1));
    return (startsSmall && this.isShort(opened, index)) || index + 1 === this.paragraph.end;
  }

  /** A single mark is left open only if the next paragraph opens with it again. */
  private runsOn({ start, possibleEnd }: Opened, end: WordIndex): boolean {
    const first = this.textAt(start + 1);
    if (end < this.paragraph.end || CLIPPED_START.test(first)) return false;
    if (possibleEnd && !CLIPPED_END.test(this.textAt(possibleEnd - 2))) return false;
    const again = this.words[end + this.open.length]?.text === this.words[start].text;
    return again && !/^\p{Ll}/u.test(first);
  }
}

/** The outermost quotations of a paragraph, each with those inside it. */
export function pairMarks(
  words: readonly Word[],
  paragraph: WordRange,
  sentenceStarts: (word: WordIndex) => boolean = () => false,
): SpeechSpan[] {
  let pairing: Pairing | undefined;
  for (let index = paragraph.start; index < paragraph.end; index++) {
    if (isMark(words[index]))
      (pairing ??= new Pairing(words, paragraph, sentenceStarts)).pass(index);
  }
  pairing?.abandon(0, paragraph.end);
  return pairing?.spans ?? [];
}

/**
 * The first mark in a paragraph that is of the same family as the mark at `opener`, if it is plainly
 * a closing one. "other" if it is not, and "none" if there is no such mark.
 */
export function closingMarkIn(
  words: readonly Word[],
  { start, end }: WordRange,
  opener: WordIndex,
): WordIndex | "none" | "other" {
  const opening = words[opener].text;
  const family = MARKS.get(opening)?.family;
  if (!family || family === "single") return "other";
  for (let index = start; index < end; index++) {
    const { text, spaceAfter } = words[index];
    if (!isMark(words[index]) || MARKS.get(text)!.family !== family) continue;
    const { opens } = MARKS.get(text)!;
    const facesLeft = words[index - 1].spaceAfter === false && spaceAfter !== false;
    const closes = CLOSED_BY[opening] ? CLOSED_BY[opening] === text : !(opens ?? !facesLeft);
    return closes && index > start ? index : "other";
  }
  return "none";
}
