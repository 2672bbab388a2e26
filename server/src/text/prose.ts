/** Prose to words and sentences with source ranges. */
import type { Document, Sentence, Word, WordIndex } from "../document/model";
import type { Markup, Mask } from "./markup";
import { splitPrinted } from "./printed";
import { masksOf } from "./readers";
import { splitSentences } from "./sentences";
import { splitWords } from "./words";

const BLANK_LINE = /\n[^\S\n]*\n|\r[^\S\r\n]*\r|[\u2029\f]/;
/** LaTeX's tie and HTML's line break are markup that reads as a space. */
const SPACE = /[~\s]|<br/i;
const LINE_BREAK = /[\r\n]|<br|\\\\/i;
/** Code units. No one wraps lines at fewer columns than this. */
const SHORT_LINE = 48;

export type Prose = Pick<Document, "words" | "sentences">;

export function readProse(id: string, text: string, markup: Markup): Document {
  return proseDocument(id, text, readMasked(text, masksOf(text, markup)));
}

export function proseDocument(id: string, text: string, { words, sentences }: Prose): Document {
  const range = { start: 0, end: text.length };
  return { id, range, layout: "prose", words, sentences, entities: [], origin: "none" };
}

export function readMasked(text: string, masks: Mask[]): Prose {
  const words: Word[] = [];
  const sentences: Sentence[] = [];
  let paragraphStart: WordIndex = 0;
  /** How many notes are open, and whether the paragraph around them goes on after them. */
  const notes = { open: 0, interrupt: false };
  // What lies between the last word and the next.
  let gap = { end: 0, space: false, markup: false };
  const line = { start: 0, isOver: false };

  const endParagraph = (end: WordIndex, atNote = false): void => {
    const inNote = notes.open > 0;
    splitSentences(words, { start: paragraphStart, end }).forEach((range, index) => {
      const startsParagraph = index === 0 && (inNote || !notes.interrupt);
      const sentence: Sentence = { start: range.start, end: range.end, startsParagraph };
      if (inNote) sentence.inNote = true;
      sentences.push(sentence);
    });
    if (!inNote) notes.interrupt = atNote && (notes.interrupt || end > paragraphStart);
    paragraphStart = end;
  };
  const passSpace = (end: number, next: WordIndex): void => {
    if (end > gap.end) gap.space = true;
    const oneSpace = end === gap.end + 1 && text[gap.end] === " ";
    if (oneSpace || end === gap.end) return;
    const space = text.slice(gap.end, end);
    if (BLANK_LINE.test(space)) endParagraph(next);
    else line.isOver ||= LINE_BREAK.test(space);
  };
  const placeWords = (first: WordIndex): void => {
    for (let index = first; index < words.length; index++) {
      passSpace(words[index].start, index);
      if (index > 0) words[index - 1].spaceAfter = gap.space;
      if (gap.markup) words[index].afterMarkup = true;
      if (line.isOver || index === paragraphStart) {
        const isShort = index > paragraphStart && words[index - 1].end - line.start <= SHORT_LINE;
        if (isShort) words[index].startsLine = true;
        [line.start, line.isOver] = [words[index].start, false];
      }
      gap = { end: words[index].end, space: false, markup: false };
    }
  };

  const last: Mask = { start: text.length, end: text.length, kind: "block" };
  let printing: Mask[] = [];
  for (const mask of [...masks, last]) {
    const { start, end, kind, note } = mask;
    if (kind === "text") {
      printing.push(mask);
      continue;
    }
    const first = words.length;
    if (printing.length === 0) splitWords(text, gap.end, start, words);
    else {
      splitPrinted(text, { start: gap.end, end: start }, printing, words);
      if (printing.at(-1)!.endsCue && words.length > first) words.at(-1)!.endsCue = true;
      printing = [];
    }
    if (kind === "opaque") {
      words.push({ text: text.slice(start, end), start, end, spaceAfter: true, opaque: true });
    }
    placeWords(first);
    if (kind === "opaque") continue;
    passSpace(start, words.length);
    if (kind === "block") {
      endParagraph(words.length, note === "opens");
      if (note) notes.open = Math.max(0, notes.open + (note === "opens" ? 1 : -1));
    }
    if (kind === "inline") line.isOver ||= LINE_BREAK.test(text.slice(start, end));
    const space =
      gap.space || kind === "block" || (mask.spaced ?? SPACE.test(text.slice(start, end)));
    gap = { end, space, markup: gap.markup || end > start };
  }
  return { words, sentences };
}
