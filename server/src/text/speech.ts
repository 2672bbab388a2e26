/** Finds what may be speech, by how it is set. Who speaks is read only where the text states it. */
import type { Sentence, Word } from "../document/model";
import { pairMarks } from "./speech/marks";
import { paragraphsOf, sentenceStartsOf } from "./speech/paragraphs";
import type { SpeechSpan } from "./speech/span";

export type { SpeechSpan };

/** In order, and none overlaps another. */
export function findSpeech(words: readonly Word[], sentences: Sentence[]): SpeechSpan[] {
  const sentenceStarts = sentenceStartsOf(sentences);
  return paragraphsOf(sentences).flatMap((each) => pairMarks(words, each, sentenceStarts));
}
