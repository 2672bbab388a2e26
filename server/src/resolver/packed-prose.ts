/**
 * The words of prose as a few typed arrays. Cloning a novel's objects between processes would stop
 * the server for half a second; these are rebuilt in slices between which requests are answered.
 */
import { setImmediate as yieldToEvents } from "node:timers/promises";
import type { Document, Sentence, Word } from "../document/model";
import { proseDocument } from "../text/prose";

const SLICE = 32_768;
const [SPACE_AFTER, OPAQUE, AFTER_MARKUP, STARTS_LINE, ENDS_CUE] = [1, 2, 4, 8, 16];
const [STARTS_PARAGRAPH, IN_NOTE] = [1, 2];

export interface PackedProse {
  /** [words, 3]: start, end and flags. */
  words: Int32Array;
  /** [sentences, 2]: start and flags. */
  sentences: Int32Array;
  /** By word, where its text is not its source. */
  spellings: Map<number, string>;
}

const flagsOf = ({ spaceAfter, opaque, afterMarkup, startsLine, endsCue }: Word): number =>
  (spaceAfter ? SPACE_AFTER : 0) |
  (opaque ? OPAQUE : 0) |
  (afterMarkup ? AFTER_MARKUP : 0) |
  (startsLine ? STARTS_LINE : 0) |
  (endsCue ? ENDS_CUE : 0);

export function packProse(document: Document, text: string): PackedProse {
  const spellings = new Map<number, string>();
  const words = new Int32Array(3 * document.words.length);
  for (let index = 0; index < document.words.length; index++) {
    const word = document.words[index];
    words[3 * index] = word.start;
    words[3 * index + 1] = word.end;
    words[3 * index + 2] = flagsOf(word);
    const isSource =
      word.text.length === word.end - word.start && text.startsWith(word.text, word.start);
    if (!isSource) spellings.set(index, word.text);
  }
  const sentences = new Int32Array(2 * document.sentences.length);
  document.sentences.forEach(({ start, startsParagraph, inNote }, index) => {
    sentences[2 * index] = start;
    sentences[2 * index + 1] = (startsParagraph ? STARTS_PARAGRAPH : 0) | (inNote ? IN_NOTE : 0);
  });
  return { words, sentences, spellings };
}

/** From this length on, V8 keeps the whole text alive for as long as a slice of it lives. */
const SHARED_SLICE = 13;

/** What is unchanged in `earlier`, the result for the last version, is shared with it. */
export async function unpackProse(
  id: string,
  text: string,
  packed: PackedProse,
  earlier?: Document,
): Promise<Document> {
  const count = packed.words.length / 3;
  const old = earlier?.words ?? [];
  const words: Word[] = [];
  for (let index = 0; index < count; index++) {
    const start = packed.words[3 * index];
    const end = packed.words[3 * index + 1];
    const flags = packed.words[3 * index + 2];
    const inPlace = index < old.length && old[index].start === start;
    const place = inPlace ? index : index + old.length - count;
    const previous = place >= 0 ? old[place] : undefined;
    const printed = packed.spellings.get(index);
    const isSame =
      !printed && previous?.text.length === end - start && text.startsWith(previous.text, start);
    if (isSame && inPlace && previous.end === end && flagsOf(previous) === flags)
      words.push(previous);
    else {
      let spelling = isSame ? previous.text : (printed ?? text.slice(start, end));
      if (!isSame && spelling.length >= SHARED_SLICE) spelling = structuredClone(spelling);
      const word: Word = { text: spelling, start, end, spaceAfter: !!(flags & SPACE_AFTER) };
      if (flags & OPAQUE) word.opaque = true;
      if (flags & ENDS_CUE) word.endsCue = true;
      if (flags & AFTER_MARKUP) word.afterMarkup = true;
      if (flags & STARTS_LINE) word.startsLine = true;
      words.push(word);
    }
    if (words.length % SLICE === 0) await yieldToEvents();
  }
  const sentences: Sentence[] = [];
  for (let cell = 0; cell < packed.sentences.length; cell += 2) {
    const [start, end] = [packed.sentences[cell], packed.sentences.at(cell + 2) ?? words.length];
    const flags = packed.sentences[cell + 1];
    const sentence: Sentence = { start, end, startsParagraph: !!(flags & STARTS_PARAGRAPH) };
    if (flags & IN_NOTE) sentence.inNote = true;
    sentences.push(sentence);
  }
  return proseDocument(id, text, { words, sentences });
}
