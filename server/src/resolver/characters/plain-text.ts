/** What the level of characters reads of the words alone, which needs no model. */
import type { Document, Word } from "../../document/model";
import { findSpeech, type SpeechSpan } from "../../text/speech";
import type { Lexicon } from "./lexicon";

export class PlainText {
  readonly words: readonly Word[];
  /** By word: its number in the lexicon. */
  readonly spellings: Int32Array;
  /** By word, counted through the text. */
  readonly sentences: Int32Array;
  readonly paragraphs: Int32Array;
  /** All that is set as speech is. */
  readonly spans: SpeechSpan[];

  constructor(
    { words, sentences }: Document,
    readonly lexicon: Lexicon,
  ) {
    this.words = words;
    this.spellings = lexicon.read(words);
    this.sentences = new Int32Array(words.length);
    this.paragraphs = new Int32Array(words.length);
    for (let sentence = 0, paragraph = 0; sentence < sentences.length; sentence++) {
      const { start, end, startsParagraph } = sentences[sentence];
      if (startsParagraph) paragraph++;
      this.sentences.fill(sentence, start, end);
      this.paragraphs.fill(paragraph, start, end);
    }
    this.spans = findSpeech(words, sentences);
  }
}
