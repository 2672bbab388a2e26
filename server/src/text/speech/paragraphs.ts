/** The paragraphs of a text, as ranges of words. */
import type { Sentence, WordIndex, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";

/** A footnote that interrupts a paragraph counts as part of it. */
export function paragraphsOf(sentences: Sentence[]): WordRange[] {
  const paragraphs: WordRange[] = [];
  let outsideNotes = 0;
  for (const { start, end, startsParagraph, inNote } of sentences) {
    if (startsParagraph || paragraphs.length === 0) paragraphs.push({ start, end });
    else {
      if (!inNote && paragraphs.length > outsideNotes) paragraphs.length = outsideNotes || 1;
      paragraphs[paragraphs.length - 1].end = end;
    }
    if (!inNote) outsideNotes = paragraphs.length;
  }
  return paragraphs;
}

export const sentenceStartsOf =
  (sentences: Sentence[]) =>
  (word: WordIndex): boolean =>
    sentences.at(firstWhere(sentences, ({ start }) => start >= word))?.start === word;
