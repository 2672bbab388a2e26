import type { WordRange } from "../../document/model";

/** It lies in one paragraph, and includes its marks but not its label. */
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
