/** Gives each word its lexeme, again and again as a text changes, reading only around an edit. */
import { sharedEnds, sharedWords } from "../document/difference";
import type { WordRange } from "../document/model";
import { firstWhere } from "../document/spans";
import type { QuotedRange } from "../text/quotations";
import { paragraphFrom } from "../text/reread";
import type { Tokens } from "./tokens";
import type { Lexeme, Vocabulary } from "./vocabulary";

interface Version extends Pick<Tokens, "words" | "sentences"> {
  quotations: QuotedRange[];
}

/** The words of the new version outside which it has the same words, sentences and quotations. */
function changeOf(old: Version, now: Version): WordRange {
  const count = now.words.length;
  const by = count - old.words.length;
  const words = sharedWords(old.words, now.words);
  const change = { start: words.head, end: count - words.tail };
  const widen = <T extends WordRange>(before: T[], after: T[], flag: keyof T): void => {
    const same = (a: T, b: T, shift: number) =>
      a.start + shift === b.start && a.end + shift === b.end && a[flag] === b[flag];
    const { head, tail } = sharedEnds(
      before.length,
      after.length,
      (at) => before[at].end <= words.head && same(before[at], after[at], 0),
      (a, b) => after[b].start >= count - words.tail && same(before[a], after[b], by),
    );
    for (const [ranges, shift] of [
      [before, by],
      [after, 0],
    ] as const) {
      if (head + tail === ranges.length) continue;
      change.start = Math.min(change.start, ranges[head].start);
      change.end = Math.max(change.end, ranges[ranges.length - 1 - tail].end + shift);
    }
  };
  widen(old.sentences, now.sentences, "startsParagraph");
  widen(old.quotations, now.quotations, "isDashed");
  return change;
}

export class LexemeReader {
  private last: { version: Version; lexemes: Lexeme[] } | undefined;

  constructor(private readonly vocabulary: Vocabulary) {}

  /** The same as `Vocabulary.read`. */
  read({ words, sentences }: Tokens, quotations: QuotedRange[]): Lexeme[] {
    const version = { words, sentences, quotations };
    const lexemes = this.last
      ? this.reread(version, changeOf(this.last.version, version), this.last.lexemes)
      : this.vocabulary.read(version, quotations);
    this.last = { version, lexemes };
    return lexemes;
  }

  /**
   * A lexeme depends on its paragraph, and on whether that is the first. So the changed paragraphs
   * are read with the one before them, which is dropped.
   */
  private reread(now: Version, change: WordRange, old: Lexeme[]): Lexeme[] {
    const { words, sentences } = now;
    const holding = (word: number) => firstWhere(sentences, ({ end }) => end > word);
    const first = paragraphFrom(sentences, holding(change.start), -1);
    const last = paragraphFrom(sentences, holding(change.end), 1);
    const margin = paragraphFrom(sentences, first, -1);
    const [from, start, end] = [margin, first, last].map(
      (sentence) => sentences.at(sentence)?.start ?? words.length,
    );
    const moved = <T extends WordRange>(range: T): T => ({
      ...range,
      start: range.start - from,
      end: range.end - from,
    });
    const fresh = this.vocabulary.read(
      { words: words.slice(from, end), sentences: sentences.slice(margin, last).map(moved) },
      now.quotations.filter((each) => from <= each.start && each.end <= end).map(moved),
    );
    const after = old.slice(end + old.length - words.length);
    return old.slice(0, start).concat(fresh.slice(start - from), after);
  }
}
