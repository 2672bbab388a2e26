import type { Word } from "./model";

/** How many items two sequences share at their starts and, of the rest, at their ends. */
export function sharedEnds(
  oldLength: number,
  newLength: number,
  sameAtStart: (index: number) => boolean,
  sameAtEnd: (oldIndex: number, newIndex: number) => boolean,
): { head: number; tail: number } {
  const most = Math.min(oldLength, newLength);
  let head = 0;
  while (head < most && sameAtStart(head)) head++;
  let tail = 0;
  while (head + tail < most && sameAtEnd(oldLength - 1 - tail, newLength - 1 - tail)) tail++;
  return { head, tail };
}

/** `sharedEnds` for code units. Long pieces go first, since V8 compares them far faster. */
export function sharedText(old: string, text: string): { head: number; tail: number } {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  for (const step of [4096, 1]) {
    while (head + step <= most && old.slice(head, head + step) === text.slice(head, head + step))
      head += step;
  }
  const ending = (whole: string, step: number) => whole.slice(-tail - step, whole.length - tail);
  for (const step of [4096, 1]) {
    while (head + tail + step <= most && ending(old, step) === ending(text, step)) tail += step;
  }
  return { head, tail };
}

const readAlike = (a: Word, b: Word): boolean =>
  a.text === b.text && a.spaceAfter === b.spaceAfter && a.opaque === b.opaque;

/** `sharedEnds` for words, wherever they stand. */
export function sharedWords(
  old: readonly Word[],
  words: readonly Word[],
): { head: number; tail: number } {
  const same = (a: number, b: number): boolean => readAlike(old[a], words[b]);
  return sharedEnds(old.length, words.length, (at) => same(at, at), same);
}
