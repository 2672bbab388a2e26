/** The words that the model reads, which for a corpus file or a text with footnotes differ from the file's own. */
import type { Document, Sentence, Word, WordIndex } from "../document/model";
import { splitSentences } from "../text/sentences";
import { paragraphsOf } from "../text/speech/paragraphs";
import { findTurns } from "../text/speech/turns";
import { ordinarySpelling } from "../text/spelling";
import { splitWords } from "../text/words";

export interface Tokens {
  words: Word[];
  sentences: Sentence[];
  /** The document's word that each token comes from; absent where they are the same. */
  origins?: WordIndex[];
  /** Whether tokens that are neighbours may have a note between them in the document. */
  isReordered?: boolean;
}

/** A note that interrupts a paragraph is read after it. */
function withNotesLast({ words, sentences }: Document): Tokens {
  const resumes = (each: Sentence, index: number) =>
    !each.inNote && !each.startsParagraph && sentences[index - 1]?.inNote;
  if (!sentences.some(resumes)) return { words, sentences };
  const tokens = { words: [] as Word[], sentences: [] as Sentence[], origins: [] as WordIndex[] };
  const append = (sentence: Sentence, continues = false): void => {
    const start = tokens.words.length;
    for (let word = sentence.start; word < sentence.end; word++) {
      tokens.words.push(words[word]);
      tokens.origins.push(word);
    }
    const end = tokens.words.length;
    if (continues) tokens.sentences.at(-1)!.end = end;
    else tokens.sentences.push({ ...sentence, start, end });
  };
  let waiting: Sentence[] = [];
  let last: Sentence | undefined;
  sentences.forEach((sentence, index) => {
    if (sentence.inNote) return void waiting.push(sentence);
    if (sentence.startsParagraph) {
      for (const note of waiting) append(note);
      waiting = [];
    }
    const before = last && resumes(sentence, index) ? words.slice(last.start, last.end) : [];
    const across = [...before, words[sentence.start]];
    const isOne =
      before.length > 0 && splitSentences(across, { start: 0, end: across.length }).length === 1;
    append((last = sentence), isOne);
  });
  for (const note of waiting) append(note);
  return { ...tokens, isReordered: true };
}

/** A transcript's labels stand in for a corpus's speaker column, which the rankers were trained on. */
function withSpeakers(tokens: Tokens): Tokens {
  const { words } = tokens;
  const paragraphs = paragraphsOf(tokens.sentences);
  const turns = findTurns(words, paragraphs);
  if (turns.size === 0) return tokens;
  let number = 0;
  const sentences = tokens.sentences.map((sentence) => {
    while (paragraphs[number].end < sentence.end) number++;
    const name = turns.get(number)?.name;
    if (!name) return sentence;
    // Spaces part Han characters too, so that the speaker is hashed as a mention of the name is.
    const parts = words.slice(name.start, name.end).map(({ text }) => text);
    const { start, end, startsParagraph } = sentence;
    return { start, end, startsParagraph, speaker: parts.join(" ") };
  });
  return { ...tokens, sentences };
}

/** Corpus words get their ordinary spelling and are split as prose would be. */
export function tokensOf(document: Document): Tokens {
  if (document.layout === "prose") return withSpeakers(withNotesLast(document));
  const words: Word[] = [];
  const origins: WordIndex[] = [];
  const spaced = document.words.some((word) => word.spaceAfter === false);
  const sentences: Sentence[] = [];
  for (const sentence of document.sentences) {
    const start = words.length;
    for (let index = sentence.start; index < sentence.end; index++) {
      const word = document.words[index];
      if (word.empty) continue;
      const text = ordinarySpelling(word.text);
      splitWords(text, 0, text.length).forEach((piece, position, pieces) => {
        const last = position === pieces.length - 1;
        words.push({
          ...piece,
          spaceAfter: spaced ? last && word.spaceAfter !== false : undefined,
        });
        origins.push(index);
      });
    }
    if (words.length > start) sentences.push({ ...sentence, start, end: words.length });
  }
  if (sentences.length !== 1) return { words, sentences, origins };
  const { speaker } = sentences[0];
  const found = splitSentences(words, sentences[0]).map((range) => ({ ...range, speaker }));
  return { words, sentences: found, origins };
}
