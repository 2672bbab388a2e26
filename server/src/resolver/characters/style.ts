/** How like a character's tagged lines the words of another line are: dialect, pet words, names. */
import { ranked } from "../../document/group";
import type { WordRange } from "../../document/model";
import type { LinkedText } from "./linked-text";

/** A speaker starts with this many words of the text's speech at large. */
const PRIOR_WORDS = 1500;
/** A rarer word tells more of the subject than of the speaker. */
const LEAST_USES = 5;
/** Only so many are compared, which bounds the tables. */
const MOST_SPEAKERS = 24;

export class Styles {
  /** A number for each word of all the spans, and for each span where its words start there. */
  private readonly words: Int32Array;
  private readonly starts = [0];
  /** By number: the count of all words over its uses, or 0 if it is rare. */
  private readonly rarities: number[];
  private readonly speakers = new Map<number, { counts: Int32Array; total: number }>();

  /** `tagged` is by span: the entity that its tag surely names. */
  constructor(
    { spellings, lexicon }: LinkedText,
    spans: WordRange[],
    private readonly tagged: (number | undefined)[],
  ) {
    const totals = new Map<number, number>();
    spans.forEach(({ start, end }, index) => {
      this.starts.push(this.starts[index] + end - start);
      const speaker = tagged[index];
      if (speaker !== undefined) totals.set(speaker, (totals.get(speaker) ?? 0) + end - start);
    });
    const words = (this.words = new Int32Array(this.starts[spans.length]));
    const numbers = new Map(["'", '"'].map((mark) => [lexicon.numberOf(mark), 0]));
    const uses = [0];
    let place = 0;
    for (const { start, end } of spans) {
      for (let word = start; word < end; word++) {
        let number = numbers.get(spellings[word]);
        if (number === undefined) numbers.set(spellings[word], (number = uses.push(0) - 1));
        uses[(words[place++] = number)]++;
      }
    }
    this.rarities = uses.map((count) => (count < LEAST_USES ? 0 : words.length / count));
    for (const speaker of ranked(totals).slice(0, MOST_SPEAKERS)) {
      const counts = new Int32Array(uses.length);
      this.speakers.set(speaker, { counts, total: totals.get(speaker)! });
    }
    spans.forEach((_, index) => this.count(index, 1));
  }

  private count(index: number, step: number): void {
    const { words, starts } = this;
    const counts = this.speakers.get(this.tagged[index] ?? -1)?.counts;
    if (!counts) return;
    for (let place = starts[index]; place < starts[index + 1]; place++)
      counts[words[place]] += step;
  }

  /** The log of how much likelier the span's words are as the entity's, over the root of their number. */
  likeness(index: number, entity: number): number {
    const speaker = this.speakers.get(entity);
    if (!speaker) return 0;
    const { words, rarities } = this;
    const { counts, total } = speaker;
    const start = this.starts[index];
    const end = this.starts[index + 1];
    // A line is no evidence for itself.
    const isOwn = this.tagged[index] === entity;
    if (isOwn) this.count(index, -1);
    const perWord = 1 / (total - (isOwn ? end - start : 0) + PRIOR_WORDS);
    let sum = 0;
    // One logarithm serves many words, as long as their product stays in range.
    for (let from = start; from < end; from += 32) {
      let product = 1;
      for (let place = from, to = Math.min(end, from + 32); place < to; place++) {
        const rarity = rarities[words[place]];
        if (rarity > 0) product *= (counts[words[place]] * rarity + PRIOR_WORDS) * perWord;
      }
      sum += Math.log(product);
    }
    if (isOwn) this.count(index, 1);
    return sum / Math.sqrt(end - start);
  }
}
