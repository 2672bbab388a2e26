/** The place that stands for a quotation in a correction. */
import type { Document, SourceRange } from "../../document/model";
import { wordsIn } from "../../document/spans";
import { quotationIndexAt } from "../../document/speech";
import { rulesOf } from "../../languages";
import { sourceOf } from "../../terms/phrases";

/** In words. The rest of a speech may be rewritten unseen, and it is still found. */
const OPENING = 6;

/** Its first words. They leave out the marks, whose style may change, and any speech within it. */
export function openingOf(document: Document, index: number): SourceRange {
  const quotation = document.quotations![index];
  const isOwn = (word: number) => quotationIndexAt(document, word) === index;
  const isWord = (word: number) => /[\p{L}\p{N}]/u.test(document.words[word].text);
  let start = quotation.start;
  while (start < quotation.end && !(isOwn(start) && isWord(start))) start++;
  if (start === quotation.end) start = quotation.start;
  const limit = start + OPENING * rulesOf(document).unit.perWord;
  let end = start + 1;
  for (let word = end; word < limit && isOwn(word); word++) if (isWord(word)) end = word + 1;
  return sourceOf(document, { start, end });
}

/** -1 if the place is in no quotation. */
export const quotationIndexOf = (document: Document, place: SourceRange): number =>
  quotationIndexAt(document, wordsIn(document.words, place).start);
