/** Cuts a text into the encoder's windows. Training reads the same windows, from `prepare`. */
import { sharedEnds } from "../document/difference";
import type { Sentence, WordIndex, WordRange } from "../document/model";
import { findQuotations } from "../text/quotations";
import { localBorders, type Limits } from "./borders";
import { hashText, mix } from "./hash";
import { LexemeReader } from "./lexeme-reader";
import type { Tokens } from "./tokens";
import { NO_LETTER_SHAPE, type Lexeme, type Vocabulary } from "./vocabulary";

/** All in subwords. */
export interface WindowSizes extends Limits {
  /** The context that is encoded with a window's own words, on each side. */
  before: number;
  after: number;
}

/** In subwords. A longer sentence is cut, so no window needs to be longer than this. */
export const SENTENCE: Limits = { min: 50, max: 170 };

/** The columns of `WindowInput.words`; `Word` in models/training/corefer_training/tables.py. */
export const WORD_COLUMNS = [
  "firstSubword",
  "lastSubword",
  "shape",
  "quoting",
  "border",
  "sentence",
  "paragraph",
  "quotation",
  "speaker",
  "hash",
  "term",
  "own",
] as const;

/** Everything that the networks read of one window, and nothing of where it stands. */
export interface WindowInput {
  subwords: Int32Array;
  /** [words, WORD_COLUMNS]. Counters are 0 just before the window's own first word. */
  words: Int32Array;
}

/** The range is the window's own words. Its context is encoded with them. */
export interface Window extends WordRange {
  contextStart: WordIndex;
  contextEnd: WordIndex;
  /** The higher it is, the likelier that a block starts with this window. */
  priority: number;
  /** How many sentences, paragraphs and quotations start in the window's own words. */
  counts: [number, number, number];
  input: WindowInput;
}

type Place = Pick<Window, "start" | "end" | "contextStart" | "contextEnd">;

enum Quoting {
  Outside,
  Opening,
  Inside,
}
enum Border {
  None,
  Sentence,
  Paragraph,
  Speaker,
}

interface WordFeatures {
  lexemes: Lexeme[];
  /** Subwords before each word, and before the end. */
  positions: Int32Array;
  quoting: Uint8Array;
  borders: Uint8Array;
  speakers: Int32Array;
}

export function windowsOf(tokens: Tokens, vocabulary: Vocabulary, sizes: WindowSizes): Window[] {
  return new WindowCutter(vocabulary, sizes).cut(tokens);
}

/** Cuts a text again and again as it changes. A window that no edit has touched keeps its input. */
export class WindowCutter {
  private last: { features: WordFeatures; windows: Window[] } | undefined;
  private readonly reader: LexemeReader;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly sizes: WindowSizes,
  ) {
    this.reader = new LexemeReader(vocabulary);
  }

  cut(tokens: Tokens): Window[] {
    const { features, starts } = featuresOf(tokens, this.reader);
    const priorities = starts.map(
      (start) =>
        phraseHash(features.lexemes, start) +
        (features.borders[start] > Border.Sentence ? 2 ** 32 : 0),
    );
    starts.push(tokens.words.length);
    const cuts = localBorders(
      starts.map((start) => features.positions[start]),
      priorities,
      this.sizes,
    );
    const earlier = this.earlierWindows(features);
    const windows = cuts.slice(1).map((cut, index) => {
      const [start, end] = [starts[cuts[index]], starts[cut]];
      const place = placeOf({ start, end }, features, this.sizes);
      const { counts, input } = earlier(place) ?? contentOf(place, features, this.vocabulary);
      const priority = mix(priorities[cuts[index]], 1);
      return { priority, counts, input, ...place };
    });
    this.last = { features, windows };
    return windows;
  }

  /** Finds the last cut's window that has the same features as a new one. */
  private earlierWindows(features: WordFeatures): (place: Place) => Window | undefined {
    if (!this.last) return () => undefined;
    const { features: old, windows } = this.last;
    const same = (a: WordIndex, b: WordIndex): boolean =>
      sameLexeme(old.lexemes[a], features.lexemes[b]) &&
      old.quoting[a] === features.quoting[b] &&
      old.borders[a] === features.borders[b] &&
      old.speakers[a] === features.speakers[b];
    const { length } = features.lexemes;
    const { head, tail } = sharedEnds(old.lexemes.length, length, (at) => same(at, at), same);
    const byStart = new Map(windows.map((window) => [window.start, window]));
    return ({ start, end, contextStart, contextEnd }) => {
      if (contextEnd > head && contextStart < length - tail) return undefined;
      const by = contextEnd <= head ? 0 : old.lexemes.length - length;
      const window = byStart.get(start + by);
      return window?.end === end + by &&
        window.contextStart === contextStart + by &&
        window.contextEnd === contextEnd + by
        ? window
        : undefined;
    };
  }
}

function sameLexeme(a: Lexeme, b: Lexeme): boolean {
  if (a === b) return true;
  if (a.hash !== b.hash || a.term !== b.term || a.shape !== b.shape) return false;
  return (
    a.subwords.length === b.subwords.length && a.subwords.every((id, i) => id === b.subwords[i])
  );
}

/** `starts` has the first word of each sentence, and of each piece of a sentence that is too long. */
function featuresOf(
  tokens: Tokens,
  reader: LexemeReader,
): { features: WordFeatures; starts: WordIndex[] } {
  const { words, sentences } = tokens;
  const quotations = findQuotations(words, sentences);
  const features: WordFeatures = {
    lexemes: reader.read(tokens, quotations),
    positions: new Int32Array(words.length + 1),
    quoting: new Uint8Array(words.length),
    borders: new Uint8Array(words.length),
    speakers: new Int32Array(words.length),
  };
  const { lexemes, positions } = features;
  for (let word = 0; word < lexemes.length; word++) {
    positions[word + 1] = positions[word] + lexemes[word].subwords.length;
  }
  for (const { start, end } of quotations) {
    features.quoting.fill(Quoting.Inside, start, end)[start] = Quoting.Opening;
  }
  return { features, starts: markSentences(sentences, features) };
}

function phraseHash(lexemes: Lexeme[], start: WordIndex): number {
  let hash = 0;
  for (let word = start; word < Math.min(start + 4, lexemes.length); word++) {
    hash = mix(hash, lexemes[word].hash);
  }
  return hash;
}

/** Marks borders and speakers, cutting sentences too long for a window. Returns their starts. */
function markSentences(sentences: Sentence[], features: WordFeatures): WordIndex[] {
  const starts: WordIndex[] = [];
  let lastSpeaker = sentences[0]?.speaker;
  for (const { start, end, speaker, startsParagraph } of sentences) {
    let cuts = [0];
    if (features.positions[end] - features.positions[start] > SENTENCE.max) {
      // A cut does least harm after punctuation.
      const priorities = Float64Array.from({ length: end - start }, (_, word) => {
        const afterPunctuation = features.lexemes[start + word - 1]?.shape === NO_LETTER_SHAPE;
        return phraseHash(features.lexemes, start + word) + (afterPunctuation ? 2 ** 32 : 0);
      });
      const positions = features.positions.subarray(start, end + 1);
      cuts = localBorders(positions, priorities, SENTENCE).slice(0, -1);
    }
    for (const cut of cuts) {
      starts.push(start + cut);
      features.borders[start + cut] = Border.Sentence;
    }
    if (startsParagraph) features.borders[start] = Border.Paragraph;
    if (speaker !== lastSpeaker) features.borders[start] = Border.Speaker;
    if (speaker) features.speakers.fill(speakerHash(speaker), start, end);
    lastSpeaker = speaker;
  }
  return starts;
}

/** Equal to the `term` sum of a mention that spells the speaker's name. */
function speakerHash(speaker: string): number {
  const parts = speaker.match(/[\p{L}\p{N}]+/gu) ?? [speaker];
  const terms = parts.slice(0, 40).map((part) => hashText(part.toLowerCase()) & 0x3ffff);
  return terms.reduce((sum, term) => sum + term, 0) || 1;
}

function placeOf(
  { start, end }: WordRange,
  { positions }: WordFeatures,
  sizes: WindowSizes,
): Place {
  let [contextStart, contextEnd] = [start, end];
  while (positions[start] - positions[contextStart - 1] <= sizes.before) contextStart--;
  while (sizes.after > 0 && positions[contextEnd + 1] - positions[end] <= sizes.after) contextEnd++;
  return { start, end, contextStart, contextEnd };
}

function contentOf(
  { start, end, contextStart, contextEnd }: Place,
  { lexemes, positions, quoting, borders, speakers }: WordFeatures,
  vocabulary: Vocabulary,
): Pick<Window, "counts" | "input"> {
  const counts: Window["counts"] = [0, 0, 0];
  const count = (word: WordIndex, step: number): void => {
    if (borders[word] >= Border.Sentence) counts[0] += step;
    if (borders[word] >= Border.Paragraph) counts[1] += step;
    if (quoting[word] === Quoting.Opening) counts[2] += step;
  };
  for (let word = contextStart; word < start; word++) count(word, -1);

  const subwords = new Int32Array(positions[contextEnd] - positions[contextStart] + 2);
  const words = new Int32Array((contextEnd - contextStart) * WORD_COLUMNS.length);
  let subword = 0;
  let cell = 0;
  subwords[subword++] = vocabulary.open;
  for (let word = contextStart; word < contextEnd; word++) {
    const lexeme = lexemes[word];
    count(word, 1);
    words[cell++] = subword + lexeme.lead;
    for (const id of lexeme.subwords) subwords[subword++] = id;
    words[cell++] = lexeme.subwords.length > lexeme.lead ? subword - 1 : subword;
    words[cell++] = lexeme.shape;
    words[cell++] = quoting[word];
    words[cell++] = borders[word];
    for (const counted of counts) words[cell++] = counted;
    words[cell++] = speakers[word];
    words[cell++] = lexeme.hash;
    words[cell++] = lexeme.term;
    words[cell++] = word >= start && word < end ? 1 : 0;
  }
  for (let word = end; word < contextEnd; word++) count(word, -1);
  subwords[subword] = vocabulary.close;
  return { counts, input: { subwords, words } };
}
