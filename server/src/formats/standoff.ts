/** What the formats share whose mentions are offsets into a text. All offsets here are UTF-16. */
import { groupBy } from "../document/group";
import type { Offset, Sentence, SourceRange, Word } from "../document/model";
import { normalSpan, wordsIn } from "../document/spans";
import type { Markup } from "../text/markup";
import { readProse } from "../text/prose";
import { error, type Problem, type WrittenMention } from "./corpus";
import { joinSentences, Losses } from "./fit";

/** The words' ranges are their places in the text. */
export interface Tokens {
  words: Word[];
  sentences: Sentence[];
  /** The file does not say where sentences end, so no mention is wrong to cross one. */
  areGuessed?: boolean;
}

export interface StandoffMention {
  label: string;
  parts: SourceRange[];
  type?: string;
  /** Where the file writes it. */
  marker: SourceRange;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const LETTER = String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}]`;
const IN_WORD = new RegExp(`(?<=${LETTER})${LETTER}`, "uy");

/** Whether the range starts or ends between two letters of a script that has spaces. */
export const cutsWord = (text: string, { start, end }: SourceRange): boolean =>
  [start, end].some((at) => ((IN_WORD.lastIndex = at), IN_WORD.test(text)));

/** For each count of code points up to the text's end, its offset. */
export function codePointOffsets(text: string): Offset[] {
  const offsets = [0];
  for (const { length } of text) offsets.push(offsets[offsets.length - 1] + length);
  return offsets;
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Whether spaces stand between all tokens already, judged by the punctuation. */
function isTokenized(text: string): boolean {
  const apart = count(text, /(?<!\S)[,.!?，。！？](?!\S)/g);
  // A stop within a line may be that of an abbreviation, which is a token with it.
  const joined = /[\p{L}\p{N}](?:[,!?](?!\S)|\.["”’]?[ \r]*$|[，。！？])/gmu;
  if (apart > 0) return apart > count(text, joined);
  return !/[\p{L}\p{N}][,.!?，。！？]|\p{sc=Han}{8}/u.test(text);
}

/** A tokenized text has a sentence on each line. Any other is split as prose is. */
export function tokenize(text: string, markup?: Markup): Tokens {
  if (markup || !isTokenized(text)) {
    const { words, sentences } = readProse("", text.replace(/^\uFEFF/, " "), markup ?? "plain");
    return { words, sentences, areGuessed: true };
  }
  const words: Word[] = [];
  const sentences: Sentence[] = [];
  for (const { 0: word, index: start } of text.matchAll(/\S+/g)) {
    const breaks = count(text.slice(words.at(-1)?.end ?? 0, start), /\r\n|\r|\n/g);
    if (breaks > 0 || words.length === 0)
      sentences.push({ start: words.length, end: 0, ...(breaks > 1 && { startsParagraph: true }) });
    sentences[sentences.length - 1].end = words.push({
      start,
      end: start + word.length,
      text: word,
    });
  }
  return { words, sentences };
}

/** Cuts each word at the borders that lie inside it. */
function cutWords(text: string, tokens: Tokens, borders: Offset[]) {
  const sorted = [...new Set(borders)].sort((a, b) => a - b);
  const words: Word[] = [];
  let next = 0;
  const firsts = tokens.words.map((word) => {
    const first = words.length;
    let { start } = word;
    for (; sorted[next] < word.end; next++) {
      const end = sorted[next];
      if (end <= start) continue;
      words.push({ start, end, text: text.slice(start, end), spaceAfter: false });
      start = end;
    }
    words.push(start === word.start ? word : { ...word, start, text: text.slice(start, word.end) });
    return first;
  });
  firsts.push(words.length);
  const moved = (each: Sentence) => ({ ...each, start: firsts[each.start], end: firsts[each.end] });
  return { words, sentences: tokens.sentences.map(moved) };
}

/**
 * The words, sentences and mentions of a document. `inFile` says where the file writes the word at
 * an offset of the text.
 */
export function onWords(
  text: string,
  tokens: Tokens,
  given: StandoffMention[],
  inFile: (offset: Offset) => SourceRange,
) {
  const borders = given.flatMap(({ parts }) => parts.flatMap(({ start, end }) => [start, end]));
  const { words: places, sentences } = cutWords(text, tokens, borders);
  const problems: Problem[] = [];
  const mentions = given.flatMap(({ label, parts, type, marker }): WrittenMention | [] => {
    const words = normalSpan(
      parts.map((part) => wordsIn(places, part)).filter(({ start, end }) => start < end),
    );
    if (words.length > 0)
      return { label, words, markers: [marker], ...(type && { fields: { etype: type } }) };
    problems.push(error(marker, "span", "This mention holds no word of the text."));
    return [];
  });
  const words = places.map((word) => ({ ...word, ...inFile(word.start) }));
  const typed = mentions.filter(({ fields }) => fields);
  const hasTwoTypes = [...groupBy(typed, ({ label }) => label).values()].some((entity) =>
    entity.some(({ fields }) => fields!.etype !== entity[0].fields!.etype),
  );
  return {
    words,
    sentences: tokens.areGuessed
      ? joinSentences({ words, sentences, mentions }, new Losses()).sentences
      : sentences,
    mentions,
    problems,
    standoff: { text, places },
    extras: hasTwoTypes ? ["all but the first type of an entity"] : [],
  };
}
