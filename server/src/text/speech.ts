/** Finds what may be speech, by how it is set. Who speaks is read only where the text states it. */
import type { Sentence, Word, WordRange } from "../document/model";
import { findQuotations } from "./quotations";

/** It lies in one paragraph, and includes its marks. */
export interface SpeechSpan extends WordRange {
  /** Marks also set off titles and terms. What is set in another way is surely speech. */
  setting: "marks" | "dash" | "label" | "letter";
  /** It has no closing mark, as when a speech runs on into the next paragraph. */
  isOpen?: boolean;
  /** The words of a label, a cue or a signature. */
  speakerName?: WordRange;
  /** The words of a salutation. */
  addresseeName?: WordRange;
  /** Speech within this speech. */
  inner?: SpeechSpan[];
}

/** In order, and none overlaps another. */
export function findSpeech(words: readonly Word[], sentences: Sentence[]): SpeechSpan[] {
  return findQuotations(words, sentences, Infinity).map((range) => {
    const isOpen = !/^(?:["'”’»」]|'')$/.test(words[range.end - 1].text);
    return { ...range, setting: "marks", isOpen };
  });
}
