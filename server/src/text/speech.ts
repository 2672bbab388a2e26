/** Finds what may be speech, by how it is set. Who speaks is read only where the text states it. */
import type { Sentence, Word, WordRange } from "../document/model";
import { findDashSpeech } from "./speech/dashes";
import { findLetters, type Letter } from "./speech/letters";
import { closingMarkIn, pairMarks } from "./speech/marks";
import { paragraphsOf, sentenceStartsOf } from "./speech/paragraphs";
import type { SpeechSpan } from "./speech/span";
import { findTurns } from "./speech/turns";

export type { SpeechSpan };

/** Paragraphs. A speech whose later paragraphs have no opening mark must close within so many. */
const LONGEST_UNMARKED = 8;

/** In order, and none overlaps another. */
export function findSpeech(words: readonly Word[], sentences: Sentence[]): SpeechSpan[] {
  const paragraphs = paragraphsOf(sentences);
  const sentenceStarts = sentenceStartsOf(sentences);
  const quoted = (range: WordRange) => pairMarks(words, range, sentenceStarts);
  const spanOf = ({ start, end }: WordRange, setting: SpeechSpan["setting"]) =>
    holding({ start, end, setting }, quoted({ start, end }));

  const turns = findTurns(words, paragraphs);
  const dashed = findDashSpeech(words, paragraphs);
  const speech = paragraphs.map((paragraph, number): SpeechSpan[] => {
    const turn = turns.get(number);
    if (!turn) return dashed.get(number)?.map((part) => spanOf(part, "dash")) ?? quoted(paragraph);
    const span = spanOf(turn, "label");
    span.speakerName = turn.name;
    return turn.start < turn.end ? [span] : [];
  });

  // Only the first paragraph may have an opening mark, as in `\enquote` over several.
  speech.forEach((spans, number) => {
    const last = spans.at(-1);
    if (!last?.isOpen || last.end < paragraphs[number].end) return;
    const limit = Math.min(paragraphs.length, number + 1 + LONGEST_UNMARKED);
    for (let later = number + 1; later < limit; later++) {
      const { start, end } = paragraphs[later];
      const mark = closingMarkIn(words, paragraphs[later], last.start);
      if (mark === "none" && speech[later].every(({ setting }) => setting === "marks")) continue;
      if (typeof mark !== "number" || turns.has(later) || dashed.has(later)) return;
      for (let between = number + 1; between < later; between++) {
        speech[between] = [{ ...spanOf(paragraphs[between], "marks"), isOpen: true }];
      }
      const closed = { ...spanOf({ start, end: mark + 1 }, "marks"), isOpen: false };
      speech[later] = [closed, ...quoted({ start: mark + 1, end })];
      return;
    }
  });

  for (const letter of findLetters(words, paragraphs, speech)) {
    for (let number = letter.first; number <= letter.last; number++) {
      speech[number] = inLetter(letter, paragraphs[number], speech[number]);
    }
  }
  const all: SpeechSpan[] = [];
  for (const spans of speech) for (const span of spans) all.push(span);
  return all;
}

function holding(span: SpeechSpan, inner: SpeechSpan[]): SpeechSpan {
  if (inner.length > 0) span.inner = inner;
  return span;
}

function inLetter(letter: Letter, paragraph: WordRange, spans: SpeechSpan[]): SpeechSpan[] {
  const { speakerName, addresseeName, isQuoted } = letter;
  const own = {
    setting: "letter" as const,
    ...(speakerName && { speakerName }),
    ...(addresseeName && { addresseeName }),
  };
  if (isQuoted && spans.length > 0) return spans.map((span) => ({ ...span, ...own }));
  return [holding({ ...paragraph, ...own }, spans)];
}
