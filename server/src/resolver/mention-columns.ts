/** The mentions of a whole text, in columns: an object for each would slow down every edit. */
import { ANTECEDENTS, type Antecedents, type Document, type WordIndex } from "../document/model";
import { LIKELY } from "./blocks";
import { formKey } from "./cluster";
import type { LinkedBlock } from "./groups";
import { attribute, Attribute, KINDS, PRONOUN, type WindowMentions } from "./mentions";
import type { PlacedMention } from "./networks";
import type { Tokens } from "./tokens";
import type { Window } from "./windows";

/** A block with the windows that are its own. */
export interface PlacedBlock {
  linked: LinkedBlock;
  windows: Window[];
  mentions: WindowMentions[];
}

type Origins = Pick<Tokens, "origins" | "isReordered">;

/** The columns alone. */
export type LinkedMentions = Omit<MentionColumns, "bySpan" | "inSource" | "ofPronouns">;

/** Those above the `least` probability, the likeliest first. */
export function forEachLikely(
  { likely, probabilities }: LinkedMentions,
  number: number,
  visit: (antecedent: number, probability: number) => void,
  least = 0,
): void {
  for (let cell = number * LIKELY, end = cell + LIKELY; cell < end; cell++) {
    if (probabilities[cell] <= least) break;
    visit(likely[cell], probabilities[cell]);
  }
}

/** How many entities there are, given each mention's. */
export function countOf(owners: Int32Array): number {
  let most = -1;
  for (let number = 0; number < owners.length; number++) most = Math.max(most, owners[number]);
  return most + 1;
}

/** Each column is indexed by a mention's number, which counts through the whole text. */
export class MentionColumns {
  readonly count: number;
  /** In the document's words. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly heads: Int32Array;
  readonly kinds: Uint8Array;
  readonly types: Uint8Array;
  readonly forms: Int32Array;
  readonly detection: Float32Array;
  /** The one that the first level chose, or -1. */
  readonly antecedents: Int32Array;
  /** [mentions, LIKELY] */
  readonly likely: Int32Array;
  readonly probabilities: Float32Array;

  constructor(blocks: PlacedBlock[], tokens: Origins = {}) {
    const count = blocks.reduce((sum, { linked }) => sum + linked.groupOf.length, 0);
    this.count = count;
    this.starts = new Int32Array(count);
    this.ends = new Int32Array(count);
    this.heads = new Int32Array(count);
    this.kinds = new Uint8Array(count);
    this.types = new Uint8Array(count);
    this.forms = new Int32Array(count);
    this.detection = new Float32Array(count);
    this.antecedents = new Int32Array(count);
    this.likely = new Int32Array(count * LIKELY);
    this.probabilities = new Float32Array(count * LIKELY);

    let number = 0;
    for (const { linked, windows, mentions } of blocks) {
      this.addLinks(linked, number);
      mentions.forEach((table, index) => {
        this.addWindow(table, windows[index].contextStart, number, tokens);
        number += table.count;
      });
    }
  }

  /** `shift` is the token that the table counts from, and `first` the number of its first mention. */
  private addWindow(table: WindowMentions, shift: number, first: number, tokens: Origins): void {
    const { origins, isReordered } = tokens;
    const word = (token: number): WordIndex => (origins ? origins[token] : token);
    for (let row = 0, number = first; row < table.count; row++, number++) {
      let start = shift + attribute(table, row, Attribute.Start);
      let end = shift + attribute(table, row, Attribute.End);
      // Of a mention that a note cuts in two, the piece with the head is kept.
      for (let token = start + 1; isReordered && token < end; token++) {
        if (word(token) === word(token - 1) + 1) continue;
        if (token <= shift + table.heads[row]) start = token;
        else end = token;
      }
      this.starts[number] = word(start);
      this.ends[number] = word(end - 1) + 1;
      this.heads[number] = word(shift + table.heads[row]);
      this.kinds[number] = attribute(table, row, Attribute.Kind);
      this.types[number] = table.entityTypes[row];
      this.forms[number] = formKey({ table, row });
      this.detection[number] = attribute(table, row, Attribute.Detection);
    }
  }

  /** `first` is the number of the block's first mention of its own. */
  private addLinks({ links, contextCount }: LinkedBlock, first: number): void {
    const base = first - contextCount;
    for (let own = contextCount; own < links.antecedents.length; own++) {
      this.antecedents[base + own] =
        links.antecedents[own] < 0 ? -1 : base + links.antecedents[own];
    }
    this.probabilities.set(links.probabilities.subarray(contextCount * LIKELY), first * LIKELY);
    const { likely } = this;
    likely.set(links.likely.subarray(contextCount * LIKELY), first * LIKELY);
    const end = base * LIKELY + links.likely.length;
    for (let cell = first * LIKELY; cell < end; cell++) likely[cell] += base;
  }

  /** By start, and the longer first. */
  bySpan(a: number, b: number): number {
    return this.starts[a] - this.starts[b] || this.ends[b] - this.ends[a];
  }

  inSource({ words }: Document, number: number): PlacedMention {
    return {
      start: words[this.starts[number]].start,
      end: words[this.ends[number] - 1].end,
      headEnd: words[this.heads[number]].end,
      kind: KINDS[this.kinds[number]],
    };
  }

  ofPronouns(): Antecedents {
    const { heads, kinds } = this;
    const numbers = Array.from(kinds.keys())
      .filter((number) => kinds[number] === PRONOUN)
      .sort((a, b) => heads[a] - heads[b]);
    const table = {
      pronouns: Int32Array.from(numbers, (number) => heads[number]),
      heads: new Int32Array(numbers.length * ANTECEDENTS),
      probabilities: new Float32Array(numbers.length * ANTECEDENTS),
    };
    numbers.forEach((number, row) => {
      let cell = row * ANTECEDENTS;
      forEachLikely(this, number, (earlier, probability) => {
        if (cell === (row + 1) * ANTECEDENTS) return;
        table.heads[cell] = KINDS[kinds[earlier]] === "list" ? ~heads[earlier] : heads[earlier];
        table.probabilities[cell++] = probability;
      });
    });
    return table;
  }
}
