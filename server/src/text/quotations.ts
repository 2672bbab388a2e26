/** Finds the outermost quotations, as the encoder reads them. Each lies in one paragraph. */
import type { Sentence, Word, WordIndex, WordRange } from "../document/model";
import { firstWhere } from "../document/spans";
import { isHan } from "./speech/characters";
import { findDashSpeech } from "./speech/dashes";
import { isMark, pairMarks } from "./speech/marks";
import { paragraphsOf, sentenceStartsOf } from "./speech/paragraphs";

/** It includes its marks. */
export interface QuotedRange extends WordRange {
  /** A part of a line of dash dialogue, which may have no mark at either end. */
  isDashed?: boolean;
}

/** An unclosed quotation ends after this many words, which keeps the effect of one mark local. */
const LONGEST = 400;
const ENGLISH_MARKS = new Map<string, { double: boolean; opens?: boolean }>([
  ...["“", "``"].map((mark) => [mark, { double: true, opens: true }] as const),
  ...["”", "''"].map((mark) => [mark, { double: true, opens: false }] as const),
  ...["‘", "`"].map((mark) => [mark, { double: false, opens: true }] as const),
  ["’", { double: false, opens: false }],
  ['"', { double: true }],
  ["'", { double: false }],
]);
const PUNCTUATION = /^[^\p{L}\p{N}]+$/u;

/** Which way a straight mark faces; undefined where neither spacing nor position tells. */
function faces(words: readonly Word[], index: WordIndex, sentence: Sentence): boolean | undefined {
  if (index === sentence.start) return true;
  if (index === sentence.end - 1) return false;
  const [before, after] = [words[index - 1].spaceAfter, words[index].spaceAfter];
  return before === after ? undefined : before;
}

/**
 * The pairing that the models were trained with, which knows no nesting. Undefined if the paragraph
 * has a mark of another language, or a straight one in Chinese.
 */
function pairEnglishMarks(words: readonly Word[], paragraph: Sentence[]): WordRange[] | undefined {
  const quotations: WordRange[] = [];
  let open: { start: WordIndex; double: boolean; possibleEnd?: WordIndex } | undefined;
  // Speech in double marks may run on into the next paragraph; a lone single mark is an apostrophe.
  const abandon = (end: WordIndex): void => {
    if (open?.double)
      quotations.push({ start: open.start, end: Math.min(end, open.start + LONGEST) });
    else if (open?.possibleEnd) quotations.push({ start: open.start, end: open.possibleEnd });
    open = undefined;
  };
  for (const sentence of paragraph) {
    for (let index = sentence.start; index < sentence.end; index++) {
      if (!isMark(words[index])) continue;
      const mark = ENGLISH_MARKS.get(words[index].text);
      if (!mark || (mark.opens === undefined && isHan(words[index + 1]?.text ?? "")))
        return undefined;
      if (open && index - open.start > LONGEST) abandon(index);
      if (open?.double && !mark.double) continue;
      const afterPunctuation = !mark.double && index > 0 && PUNCTUATION.test(words[index - 1].text);
      const opens =
        mark.opens ?? faces(words, index, sentence) ?? (!open && (mark.double || afterPunctuation));
      if (open && !open.double && mark.double) continue;
      if (opens) {
        abandon(index);
        open = { start: index, double: mark.double };
      } else if (open && (mark.double || afterPunctuation)) {
        quotations.push({ start: open.start, end: index + 1 });
        open = undefined;
      } else if (open) {
        // After a word it may be a plural's apostrophe, unless no better end follows.
        open.possibleEnd ??= index + 1;
      }
    }
  }
  abandon(paragraph[paragraph.length - 1].end);
  return quotations;
}

export function findQuotations(words: readonly Word[], sentences: Sentence[]): QuotedRange[] {
  const quotations: QuotedRange[] = [];
  const paragraphs = paragraphsOf(sentences);
  const dashed = findDashSpeech(words, paragraphs);
  const sentenceStarts = sentenceStartsOf(sentences);
  let next = 0;
  paragraphs.forEach((paragraph, number) => {
    const first = next;
    while (next < sentences.length && sentences[next].end <= paragraph.end) next++;
    const found =
      dashed.get(number)?.map((part) => ({ start: part.start, end: part.end, isDashed: true })) ??
      (next > first ? pairEnglishMarks(words, sentences.slice(first, next)) : []) ??
      pairMarks(words, paragraph, sentenceStarts).map(({ start, end }) => ({
        start,
        end: Math.min(end, start + LONGEST + 1),
      }));
    for (const quotation of found) quotations.push(quotation);
  });
  return quotations;
}

/** Of what `findQuotations` gave, the one that holds the word. */
export function quotationAt(quotations: WordRange[], word: WordIndex): WordRange | undefined {
  const quotation = quotations.at(firstWhere(quotations, ({ end }) => end > word));
  return quotation && quotation.start <= word ? quotation : undefined;
}
