/** Finds the outermost quotations. The state is reset at each paragraph. */
import type { Sentence, Word, WordIndex, WordRange } from "../document/model";
import { firstWhere } from "../document/spans";

/** An unclosed quotation ends after this many words, which keeps the effect of one mark local. */
const LONGEST = 400;
const MARKS = new Map<string, { double: boolean; opens?: boolean }>([
  ...["“", "``", "„", "«", "「"].map((mark) => [mark, { double: true, opens: true }] as const),
  ...["”", "''", "»", "」"].map((mark) => [mark, { double: true, opens: false }] as const),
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

/** The ranges include the marks. */
export function findQuotations(
  words: readonly Word[],
  sentences: Sentence[],
  longest = LONGEST,
): WordRange[] {
  const quotations: WordRange[] = [];
  let open: { start: WordIndex; double: boolean; possibleEnd?: WordIndex } | undefined;
  // Speech in double marks may run on into the next paragraph; a lone single mark is an apostrophe.
  const abandon = (end: WordIndex): void => {
    if (open?.double)
      quotations.push({ start: open.start, end: Math.min(end, open.start + longest) });
    else if (open?.possibleEnd) quotations.push({ start: open.start, end: open.possibleEnd });
    open = undefined;
  };
  for (const sentence of sentences) {
    if (sentence.startsParagraph) abandon(sentence.start);
    for (let index = sentence.start; index < sentence.end; index++) {
      const mark = words[index].text.length <= 2 && MARKS.get(words[index].text);
      if (!mark) continue;
      if (open && index - open.start > longest) abandon(index);
      if (open?.double && !mark.double) continue;
      const afterPunctuation = index > 0 && PUNCTUATION.test(words[index - 1].text);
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
  abandon(words.length);
  return quotations;
}

/** Of what `findQuotations` gave, the one that holds the word. */
export function quotationAt(quotations: WordRange[], word: WordIndex): WordRange | undefined {
  const quotation = quotations.at(firstWhere(quotations, ({ end }) => end > word));
  return quotation && quotation.start <= word ? quotation : undefined;
}
