/** Finds where sentences end, from the words near each place alone. */
import type { Word, WordIndex, WordRange } from "../document/model";
import { withAccents } from "./accents";
import { isDash, opensWithDash, splitAtBreaks } from "./speech/dashes";

const STOP = /^(?:[.!?…。！？]|\.{2,})$/;
const CHINESE_STOP = /^[。！？]$/;
const CLOSER = /^(?:[)\]”’»」』）》_*]|'')$/;
const STRAIGHT_QUOTE = /^["'＂]$/;
const OPENER = /^[\p{Lu}\p{Lo}\p{N}"'＂“„‘«「『（《([`_]/u;

/** Splits `range`, a paragraph or a corpus document without breaks. */
export function splitSentences(words: readonly Word[], range: WordRange): WordRange[] {
  const sentences: WordRange[] = [];
  let start = range.start;
  let quotes = 0;
  // In dash dialogue, the dashes open and close speech as quotation marks would.
  const parts = opensWithDash(words, range) ? splitAtBreaks(words, range).parts : undefined;
  const opening = parts && new Set(parts.map((part) => part.start));
  const closing = parts && new Set(parts.map((part) => part.end - 1));
  for (let index = range.start; index < range.end; index++) {
    const { text } = words[index];
    if (text === '"' || text === "＂") quotes++;
    if (text.length > 9 || !STOP.test(text)) continue;
    const closes = (next: WordIndex): boolean => {
      if (STOP.test(words[next].text) || CLOSER.test(words[next].text)) return true;
      if (closing?.has(next) && isDash(words[next])) return true;
      if (!STRAIGHT_QUOTE.test(words[next].text)) return false;
      const { spaceAfter } = words[next - 1];
      // Chinese has no space before an opening mark either.
      if (spaceAfter !== undefined && !CHINESE_STOP.test(text)) return !spaceAfter;
      return words[next].text === "'" || quotes % 2 === 1;
    };
    while (index + 1 < range.end && closes(index + 1)) {
      if (/^["＂]$/.test(words[++index].text)) quotes++;
    }
    const next = words[index + 1];
    if (index + 1 === range.end) break;
    const resumes = opening?.has(index + 1) && opensWithDash(words, { ...range, start: index + 1 });
    if (resumes || next.opaque || OPENER.test(withAccents(next.text))) {
      sentences.push({ start, end: index + 1 });
      start = index + 1;
    }
  }
  if (start < range.end) sentences.push({ start, end: range.end });
  return sentences;
}
