/** A span is the list of word ranges that a mention covers. */
import type { Document, SourceRange, WordIndex, WordRange } from "./model";

export type Span = readonly WordRange[];

export const spanStart = (span: Span): WordIndex => span[0].start;
export const spanEnd = (span: Span): WordIndex => span[span.length - 1].end;

export function spanWords(span: Span): WordIndex[] {
  const words: WordIndex[] = [];
  for (const part of span) for (let word = part.start; word < part.end; word++) words.push(word);
  return words;
}

export function spanHas(span: Span, word: WordIndex): boolean {
  return span.some((part) => part.start <= word && word < part.end);
}

/** Sorted, with parts that touch or overlap joined. */
export function normalSpan(span: Span): WordRange[] {
  const parts: WordRange[] = [];
  for (const { start, end } of span.toSorted((a, b) => a.start - b.start)) {
    const last = parts.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else parts.push({ start, end });
  }
  return parts;
}

/** Equal for spans of the same words. */
export function spanKey(span: Span): string {
  if (span.length === 1) return `${span[0].start}-${span[0].end}`;
  return normalSpan(span)
    .map((part) => `${part.start}-${part.end}`)
    .join();
}

/** By start, and the longer first. */
export function compareSpans(a: Span, b: Span): number {
  return spanStart(a) - spanStart(b) || spanEnd(b) - spanEnd(a);
}

/** The ranges overlap and neither holds the other. */
export function crosses(a: WordRange, b: WordRange): boolean {
  const [first, second] = a.start < b.start ? [a, b] : [b, a];
  return first.start < second.start && second.start < first.end && first.end < second.end;
}

/** The index of the first item that passes a test which every later item passes too. */
export function firstWhere<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The position in `sentences` of the one that holds the word. */
export function sentenceOf(document: Pick<Document, "sentences">, word: WordIndex): number {
  return firstWhere(document.sentences, (sentence) => sentence.end > word);
}

/** The index of the last item that passes, or -1. All that pass must come before all that fail. */
export function lastWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return firstWhere(items, (item) => !passes(item)) - 1;
}

/** The words that a range of the source touches. */
export const wordsIn = (words: readonly SourceRange[], { start, end }: SourceRange): WordRange => ({
  start: firstWhere(words, (word) => word.end > start),
  end: firstWhere(words, (word) => word.start >= end),
});
