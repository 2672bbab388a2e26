/** From a window to its mentions. models/training/corefer_training/mentions.py does the same. */
import type { MentionKind } from "../document/model";
import { sigmoid } from "./confidence";
import { expand, toHalves, type Halves } from "./half-floats";
import type { Embedding, MentionTable, Networks, Tensors } from "./networks";
import { SCHEMES } from "./request";
import { WORD_COLUMNS, type WindowInput } from "./windows";

/** Columns of a mention table. Those before Order count from the start of a window or block. */
export const Attribute = {
  Start: 0,
  End: 1,
  SpeakerWord: 2,
  Sentence: 3,
  Paragraph: 4,
  Quotation: 5,
  Order: 6,
  Quoted: 7,
  HeadHash: 10,
  TextHash: 12,
  Kind: 13,
  Detection: 16,
  Nouns: 17,
} as const;
export const ATTRIBUTE_COUNT = 21;
export const KINDS: readonly MentionKind[] = ["pronoun", "nominal", "proper", "list"];
export const PRONOUN = KINDS.indexOf("pronoun");
export const PROPER = KINDS.indexOf("proper");

/** Word positions in a window, counted from its context. */
type Span = readonly [start: number, end: number];

/** A table as it is remembered. */
export interface KeptTable extends Omit<MentionTable, "vectors"> {
  vectors: Halves;
}

export interface WindowMentions extends KeptTable, Pick<Embedding, "heads" | "entityTypes"> {
  /** The encoder's choices for each word. */
  choices: Int32Array;
}

interface Candidate {
  span: Span;
  probability: number;
}

const crosses = ([a, b]: Span, [c, d]: Span): boolean =>
  (a < c && c < b && b < d) || (c < a && a < d && d < b);

/** Likeliest first, and none that crosses a likelier one. */
function likelySpans(
  logits: Float32Array,
  words: number,
  scheme: number,
  threshold: number,
): Candidate[] {
  const widths = logits.length / words / SCHEMES.length;
  const least = Math.log(threshold / (1 - threshold));
  const found: Candidate[] = [];
  for (let cell = 0; cell < words * widths; cell++) {
    const logit = logits[cell * SCHEMES.length + scheme];
    if (logit <= least) continue;
    const start = Math.floor(cell / widths);
    const span = [start, start + (cell % widths) + 1] as const;
    found.push({ span, probability: sigmoid(logit) });
  }
  const kept: Candidate[] = [];
  for (const candidate of found.sort((a, b) => b.probability - a.probability)) {
    if (kept.length >= words) break;
    if (!kept.some(({ span }) => crosses(span, candidate.span))) kept.push(candidate);
  }
  return kept;
}

export async function findMentions(
  networks: Networks,
  window: WindowInput,
  encoded: Tensors,
  scheme: number,
): Promise<WindowMentions> {
  const encoding = await networks.scoreWords(window, encoded);
  const words = window.words.length / WORD_COLUMNS.length;
  const spans = likelySpans(encoding.spans, words, scheme, networks.decoding.candidate);
  const embedding = await networks.embed(
    window,
    encoding,
    Int32Array.from(spans.flatMap(({ span }) => span)),
    Float32Array.from(spans, ({ probability }) => probability),
  );

  // Spans with one head are one mention, except that a list shares its first item's head.
  const seen = new Set<number>();
  const rows: number[] = [];
  spans.forEach((_, row) => {
    const list = KINDS[attribute(embedding, row, Attribute.Kind)] === "list";
    const identity = 2 * embedding.heads[row] + Number(list);
    if (!seen.has(identity)) rows.push(row);
    seen.add(identity);
  });
  rows.sort((a, b) => spans[a].span[0] - spans[b].span[0] || spans[b].span[1] - spans[a].span[1]);
  const kept = (cells: Float32Array): Float32Array => {
    const width = cells.length / Math.max(1, embedding.count);
    const chosen = new Float32Array(rows.length * width);
    rows.forEach((row, to) =>
      chosen.set(cells.subarray(row * width, (row + 1) * width), to * width),
    );
    return chosen;
  };
  return {
    count: rows.length,
    vectors: toHalves(kept(embedding.vectors)),
    attributes: kept(embedding.attributes),
    heads: Int32Array.from(rows, (row) => embedding.heads[row]),
    entityTypes: Int32Array.from(rows, (row) => embedding.entityTypes[row]),
    choices: encoding.choices,
  };
}

export function attribute(
  table: Pick<MentionTable, "attributes">,
  row: number,
  column: number,
): number {
  return table.attributes[row * ATTRIBUTE_COUNT + column];
}

/** A row of a table, with what to add to its columns up to Order. */
export interface PlacedRow {
  table: KeptTable;
  row: number;
  shift?: ArrayLike<number>;
}

export function tableOf(rows: readonly PlacedRow[]): MentionTable {
  const size = rows.length > 0 ? rows[0].table.vectors.length / rows[0].table.count : 0;
  const vectors = new Float32Array(rows.length * size);
  const attributes = new Float32Array(rows.length * ATTRIBUTE_COUNT);
  for (let to = 0; to < rows.length; to++) {
    const { table, row, shift = [] } = rows[to];
    expand(table.vectors, row * size, size, vectors, to * size);
    for (let column = 0; column < ATTRIBUTE_COUNT; column++) {
      attributes[to * ATTRIBUTE_COUNT + column] =
        attribute(table, row, column) + (column < shift.length ? shift[column] : 0);
    }
  }
  return { count: rows.length, vectors, attributes };
}
