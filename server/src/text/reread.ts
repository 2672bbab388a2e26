/** Reads a text again and again as it changes, splitting only the paragraphs around an edit. */
import { sharedEnds, sharedText } from "../document/difference";
import { shiftRange } from "../document/edit";
import type { Document, Sentence, SourceRange, Word } from "../document/model";
import { firstWhere } from "../document/spans";
import type { Markup, Mask } from "./markup";
import { proseDocument, readMasked, type Prose } from "./prose";
import { masksOf } from "./readers";

interface Version extends Prose {
  text: string;
  masks: Mask[];
}

export class ProseReader {
  private last: Version | undefined;

  /** The same as `readProse`. */
  read(id: string, text: string, markup: Markup): Document {
    // An edit can change markup far away, as an opened code fence does, so all of it is found again.
    const masks = masksOf(text, markup);
    const prose = (this.last && reread(this.last, text, masks)) ?? readMasked(text, masks);
    this.last = { text, masks, ...prose };
    return proseDocument(id, text, prose);
  }
}

/** The stretch of the old text outside which the characters and the masks are the same. */
function changeOf(old: Version, text: string, masks: Mask[]): SourceRange {
  const by = text.length - old.text.length;
  const shared = sharedText(old.text, text);
  let [start, end] = [shared.head, old.text.length - shared.tail];

  const sameMask = (a: Mask, b: Mask, shift: number) =>
    a.start + shift === b.start &&
    a.end + shift === b.end &&
    a.kind === b.kind &&
    a.prints === b.prints &&
    a.spaced === b.spaced &&
    a.note === b.note;
  const { head, tail } = sharedEnds(
    old.masks.length,
    masks.length,
    (i) => old.masks[i].end <= start && sameMask(old.masks[i], masks[i], 0),
    (i, j) => old.masks[i].start >= end && sameMask(old.masks[i], masks[j], by),
  );
  for (const [list, shift] of [
    [old.masks, 0],
    [masks, by],
  ] as const) {
    if (head + tail === list.length) continue;
    start = Math.min(start, list[head].start);
    end = Math.max(end, list[list.length - 1 - tail].end - shift);
  }
  return { start, end };
}

/** A backslash is read by its whole line, and these break a paragraph inside a line. */
const linesJoinParagraphs = (text: string): boolean =>
  text.includes("\\") && /\r(?!\n)|[\u2029\f]/.test(text);

/** A note is read with the paragraph around it. */
const opensParagraph = ({ startsParagraph, inNote }: Sentence) => startsParagraph && !inNote;

/** The first sentence of the next paragraph in a direction; 0, or their number, if there is none. */
export function paragraphFrom(sentences: Sentence[], from: number, step: 1 | -1): number {
  let index = Math.max(0, Math.min(sentences.length, from + step));
  while (index > 0 && index < sentences.length && !opensParagraph(sentences[index])) index += step;
  return index;
}

function movedWord(old: Word, by: number): Word {
  const { text, start, end, spaceAfter, opaque, afterMarkup, startsLine, endsCue } = old;
  const word: Word = { text, start: start + by, end: end + by, spaceAfter };
  if (opaque) word.opaque = true;
  if (endsCue) word.endsCue = true;
  if (afterMarkup) word.afterMarkup = true;
  if (startsLine) word.startsLine = true;
  return word;
}

/**
 * A paragraph's words and sentences depend on nothing further away than the words beside it. So the
 * changed paragraphs are read with one more on each side, which takes the harm of the cut and is
 * dropped. Undefined if the paragraphs beside them do not come out where they were.
 */
function reread(old: Version, text: string, masks: Mask[]): Prose | undefined {
  if (linesJoinParagraphs(old.text) || linesJoinParagraphs(text)) return undefined;
  const { words, sentences } = old;
  const count = sentences.length;
  const by = text.length - old.text.length;
  const change = changeOf(old, text, masks);
  const firstWord = ({ start }: Sentence): Word => words[start];
  const before = firstWhere(sentences, (each) => firstWord(each).end >= change.start) - 1;
  const after = firstWhere(sentences, (each) => firstWord(each).start > change.end);
  const first = paragraphFrom(sentences, before, -1);
  const last = paragraphFrom(sentences, after, 1);

  const margins = [paragraphFrom(sentences, first, -1), paragraphFrom(sentences, last, 1)];
  const from = margins[0] === 0 ? 0 : firstWord(sentences[margins[0]]).start;
  const to = margins[1] === count ? text.length : firstWord(sentences[margins[1]]).start + by;
  const fresh = readMasked(
    // A copy, since V8 keeps the whole text alive for as long as a slice of it lives.
    structuredClone(text.slice(from, to)),
    masks
      .filter(({ start, end }) => from <= start && end <= to)
      .map((mask) => ({ ...mask, ...shiftRange(mask, -from) })),
  );
  const freshParagraph = (sentence: number, shift: number): number =>
    fresh.sentences.findIndex(
      (each) =>
        opensParagraph(each) &&
        from + fresh.words[each.start].start === firstWord(sentences[sentence]).start + shift,
    );
  const low = first === 0 ? 0 : freshParagraph(first, 0);
  const high = last === count ? fresh.sentences.length : freshParagraph(last, by);
  if (low < 0 || high < 0) return undefined;

  const prose = {
    words: words.slice(0, sentences.at(first)?.start),
    sentences: sentences.slice(0, first),
  };
  append(prose, fresh.words, fresh.sentences.slice(low, high), from);
  append(prose, words, sentences.slice(last), by);
  return prose;
}

/** Appends sentences with their words, which move `by` code units. */
function append(to: Prose, words: Word[], sentences: Sentence[], by: number): void {
  for (const { start, end, startsParagraph, inNote } of sentences) {
    const first = to.words.length;
    for (let word = start; word < end; word++) to.words.push(movedWord(words[word], by));
    const sentence: Sentence = { start: first, end: to.words.length, startsParagraph };
    if (inNote) sentence.inNote = true;
    to.sentences.push(sentence);
  }
}
