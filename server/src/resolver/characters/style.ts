/** How like a character's tagged lines the words of another line are: dialect, pet words, names. */
import { cached } from "../../document/group";
import type { WordRange } from "../../document/model";
import type { LinkedText } from "./linked-text";

/** A speaker starts with this many words of the text's speech at large. */
const PRIOR_WORDS = 1500;
/** A rarer word tells more of the subject than of the speaker. */
const LEAST_USES = 5;
/** Only so many are compared, which bounds the tables. */
const MOST_SPEAKERS = 24;

export class Styles {
  /** By span: a number for each word. */
  private readonly words: Int32Array[];
  private readonly uses: number[] = [];
  private readonly total: number;
  private readonly speakers = new Map<number, { counts: Float32Array; total: number }>();

  /** `tagged` is by span: the entity that its tag surely names. */
  constructor(
    text: LinkedText,
    spans: WordRange[],
    private readonly tagged: (number | undefined)[],
  ) {
    const numbers = new Map<string, number>();
    const plain = new Map<string, number>();
    const totals = new Map<number, number>();
    this.words = spans.map(({ start, end }, index) => {
      const words = new Int32Array(end - start);
      for (let word = start; word < end; word++) {
        const written = text.document.words[word].text;
        words[word - start] =
          numbers.get(written) ??
          cached(numbers, written, () =>
            cached(plain, text.word(word).replace(/^'$/, '"'), () => this.uses.push(0) - 1),
          );
        this.uses[words[word - start]]++;
      }
      const speaker = tagged[index];
      if (speaker !== undefined) totals.set(speaker, (totals.get(speaker) ?? 0) + words.length);
      return words;
    });
    this.total = this.words.reduce((sum, { length }) => sum + length, 0);
    for (const [speaker, total] of [...totals]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_SPEAKERS)) {
      this.speakers.set(speaker, { counts: new Float32Array(this.uses.length), total });
    }
    this.words.forEach((_, index) => this.count(index, 1));
  }

  private count(index: number, step: number): void {
    const counts = this.speakers.get(this.tagged[index] ?? -1)?.counts;
    if (counts) for (const word of this.words[index]) counts[word] += step;
  }

  /** The log of how much likelier the span's words are as the entity's, over the root of their number. */
  likeness(index: number, entity: number): number {
    const speaker = this.speakers.get(entity);
    if (!speaker) return 0;
    const words = this.words[index];
    // A line is no evidence for itself.
    const isOwn = this.tagged[index] === entity;
    if (isOwn) this.count(index, -1);
    const size = speaker.total - (isOwn ? words.length : 0) + PRIOR_WORDS;
    let [sum, product] = [0, 1];
    for (let place = 0; place < words.length; place++) {
      const uses = this.uses[words[place]];
      if (uses >= LEAST_USES)
        product *= ((speaker.counts[words[place]] * this.total) / uses + PRIOR_WORDS) / size;
      // One logarithm serves many words, as long as their product stays in range.
      if (place % 32 === 31 || place === words.length - 1)
        [sum, product] = [sum + Math.log(product), 1];
    }
    if (isOwn) this.count(index, 1);
    return sum / Math.sqrt(words.length);
  }
}
