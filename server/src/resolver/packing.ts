/**
 * A prediction as a few typed arrays, for the same reason as in packed-prose.ts. It has two parts,
 * so that the server can rebuild the mentions while their entities are still being found.
 */
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { mentionRanges, mentionText } from "../document/entities";
import { withFields } from "../document/fields";
import type {
  Alternative,
  Antecedents,
  Document,
  Entity,
  Mention,
  Quotation,
  Syntax,
} from "../document/model";
import { KINDS } from "./mentions";

const SLICE = 8192;

export interface PackedMentions {
  labels: { tags: string[]; relations: string[]; types: string[] };
  /** One entry for each word. Tags and relations index their labels. */
  syntax: { tags: Uint8Array; relations: Uint8Array; parents: Int32Array };
  /** One entry for each mention, whose number is its place here. */
  starts: Int32Array;
  ends: Int32Array;
  heads: Int32Array;
  kinds: Uint8Array;
}

export interface PackedEntities {
  /**
   * For each entity its type, its size and the place of the mention that names it. Then for each of
   * its mentions: its number, its confidence or -1, and the count of its alternatives, each of which
   * is an entity and a probability. Probabilities are in thousandths.
   */
  cells: Int32Array;
  quotations?: Quotation[];
  antecedents?: Antecedents;
}

export interface PackedPrediction {
  mentions: PackedMentions;
  entities: PackedEntities;
}

/** Cells of a mention, before its alternatives. */
export const MENTION_CELLS = 3;

/** A text's words and mentions, with no entities yet. */
export interface Unlinked {
  document: Document;
  types: string[];
  /** By number: each mention, and how it reads. */
  mentions: Mention[];
  texts: string[];
}

function unpackSyntax({ labels, syntax }: PackedMentions): Syntax {
  const { length } = syntax.parents;
  const tags = new Array<string>(length);
  const relations = new Array<string>(length);
  const parents = new Array<number>(length);
  for (let word = 0; word < length; word++) {
    tags[word] = labels.tags[syntax.tags[word]];
    relations[word] = labels.relations[syntax.relations[word]];
    parents[word] = syntax.parents[word];
  }
  return { tags, parents, relations };
}

function isPackedAt(packed: PackedMentions, number: number, { words, head, kind }: Mention) {
  return (
    packed.starts[number] === words[0].start &&
    packed.ends[number] === words[0].end &&
    packed.heads[number] === head &&
    KINDS[packed.kinds[number]] === kind
  );
}

/**
 * `document` has the words that the prediction is of. The mentions before the first changed word
 * that are as they were in `earlier` are shared with it.
 */
export async function unpackMentions(
  packed: PackedMentions,
  document: Document,
  earlier?: Unlinked,
): Promise<Unlinked> {
  const old = earlier?.document.words ?? [];
  let unchanged = 0;
  while (unchanged < old.length && old[unchanged] === document.words[unchanged]) unchanged++;

  const { starts, ends, heads, kinds } = packed;
  const mentions = new Array<Mention>(starts.length);
  const texts = new Array<string>(starts.length);
  for (let number = 0; number < starts.length; number++) {
    const previous = ends[number] <= unchanged ? earlier?.mentions.at(number) : undefined;
    if (earlier && previous && isPackedAt(packed, number, previous)) {
      mentions[number] = previous;
      texts[number] = earlier.texts[number];
    } else {
      const words = [{ start: starts[number], end: ends[number] }];
      const ranges = mentionRanges(document, words);
      mentions[number] = { ranges, words, head: heads[number], kind: KINDS[kinds[number]] };
      texts[number] = mentionText(document, mentions[number]);
    }
    if ((number + 1) % SLICE === 0) await yieldToEvents();
  }
  const syntax = unpackSyntax(packed);
  const { types } = packed.labels;
  return { document: withFields(document, { syntax }), types, mentions, texts };
}

function linkedMention(cells: Int32Array, at: number, unlinked: Mention): Mention {
  const confidence = cells[at + 1] / 1000;
  const count = cells[at + 2];
  if (confidence < 0 && count === 0) return unlinked;
  const { ranges, words, head, kind } = unlinked;
  if (count === 0) return { ranges, words, head, kind, confidence };
  const alternatives = new Array<Alternative>(count);
  for (let place = 0, cell = at + MENTION_CELLS; place < count; place++, cell += 2) {
    alternatives[place] = { entity: cells[cell], probability: cells[cell + 1] / 1000 };
  }
  return confidence < 0
    ? { ranges, words, head, kind, alternatives }
    : { ranges, words, head, kind, confidence, alternatives };
}

export async function unpackEntities(
  packed: PackedEntities,
  unlinked: Unlinked,
): Promise<Document> {
  const { cells, antecedents, quotations } = packed;
  const entities: Entity[] = [];
  for (let cell = 0, unpacked = 0; cell < cells.length;) {
    const type = unlinked.types[cells[cell++]];
    const mentions = new Array<Mention>(cells[cell++]);
    const named = cells[cell++];
    let name = "";
    for (let place = 0; place < mentions.length; place++) {
      if (place === named) name = unlinked.texts[cells[cell]];
      mentions[place] = linkedMention(cells, cell, unlinked.mentions[cells[cell]]);
      cell += MENTION_CELLS + 2 * cells[cell + 2];
      if (++unpacked % SLICE === 0) await yieldToEvents();
    }
    entities.push({ id: entities.length, name, mentions, type });
  }
  return withFields(unlinked.document, { entities, origin: "prediction", quotations, antecedents });
}

/** Both parts at once. */
export async function unpack(packed: PackedPrediction, document: Document): Promise<Document> {
  return unpackEntities(packed.entities, await unpackMentions(packed.mentions, document));
}
