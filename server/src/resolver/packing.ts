/**
 * A prediction as a few typed arrays. Cloning a novel's objects between processes would stop the
 * server for half a second; this is rebuilt in slices between which requests are answered.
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
  Sentence,
  Syntax,
  Word,
} from "../document/model";
import { proseDocument } from "../text/prose";
import { KINDS } from "./mentions";

const SLICE = 8192;
const [SPACE_AFTER, OPAQUE, AFTER_MARKUP, STARTS_LINE, ENDS_CUE] = [1, 2, 4, 8, 16];
const [STARTS_PARAGRAPH, IN_NOTE] = [1, 2];

export interface PackedProse {
  /** [words, 3]: start, end and flags. */
  words: Int32Array;
  /** [sentences, 2]: start and flags. */
  sentences: Int32Array;
  /** By word, where its text is not its source. */
  spellings: Map<number, string>;
}

export interface PackedPrediction {
  labels: { tags: string[]; relations: string[]; types: string[] };
  /** One entry for each word. Tags and relations index their labels. */
  syntax: { tags: Uint8Array; relations: Uint8Array; parents: Int32Array };
  /**
   * For each entity its type, its size and the place of the mention that names it. Then for each of
   * its mentions: start, end, head, kind, confidence or -1, and the number of alternatives, each of
   * which is an entity and a probability. Probabilities are in thousandths.
   */
  entities: Int32Array;
  quotations?: Quotation[];
  antecedents?: Antecedents;
}

const flagsOf = ({ spaceAfter, opaque, afterMarkup, startsLine, endsCue }: Word): number =>
  (spaceAfter ? SPACE_AFTER : 0) |
  (opaque ? OPAQUE : 0) |
  (afterMarkup ? AFTER_MARKUP : 0) |
  (startsLine ? STARTS_LINE : 0) |
  (endsCue ? ENDS_CUE : 0);

export function packProse(document: Document, text: string): PackedProse {
  const spellings = new Map<number, string>();
  const words = new Int32Array(3 * document.words.length);
  for (let index = 0; index < document.words.length; index++) {
    const word = document.words[index];
    words[3 * index] = word.start;
    words[3 * index + 1] = word.end;
    words[3 * index + 2] = flagsOf(word);
    const isSource =
      word.text.length === word.end - word.start && text.startsWith(word.text, word.start);
    if (!isSource) spellings.set(index, word.text);
  }
  const sentences = new Int32Array(2 * document.sentences.length);
  document.sentences.forEach(({ start, startsParagraph, inNote }, index) => {
    sentences[2 * index] = start;
    sentences[2 * index + 1] = (startsParagraph ? STARTS_PARAGRAPH : 0) | (inNote ? IN_NOTE : 0);
  });
  return { words, sentences, spellings };
}

/** From this length on, V8 keeps the whole text alive for as long as a slice of it lives. */
const SHARED_SLICE = 13;

/** What is unchanged in `earlier`, the result for the last version, is shared with it. */
export async function unpackProse(
  id: string,
  text: string,
  packed: PackedProse,
  earlier?: Document,
): Promise<Document> {
  const count = packed.words.length / 3;
  const old = earlier?.words ?? [];
  const words: Word[] = [];
  for (let index = 0; index < count; index++) {
    const start = packed.words[3 * index];
    const end = packed.words[3 * index + 1];
    const flags = packed.words[3 * index + 2];
    const inPlace = index < old.length && old[index].start === start;
    const place = inPlace ? index : index + old.length - count;
    const previous = place >= 0 ? old[place] : undefined;
    const printed = packed.spellings.get(index);
    const isSame =
      !printed && previous?.text.length === end - start && text.startsWith(previous.text, start);
    if (isSame && inPlace && previous.end === end && flagsOf(previous) === flags)
      words.push(previous);
    else {
      let spelling = isSame ? previous.text : (printed ?? text.slice(start, end));
      if (!isSame && spelling.length >= SHARED_SLICE) spelling = structuredClone(spelling);
      const word: Word = { text: spelling, start, end, spaceAfter: !!(flags & SPACE_AFTER) };
      if (flags & OPAQUE) word.opaque = true;
      if (flags & ENDS_CUE) word.endsCue = true;
      if (flags & AFTER_MARKUP) word.afterMarkup = true;
      if (flags & STARTS_LINE) word.startsLine = true;
      words.push(word);
    }
    if (words.length % (4 * SLICE) === 0) await yieldToEvents();
  }
  const sentences: Sentence[] = [];
  for (let cell = 0; cell < packed.sentences.length; cell += 2) {
    const [start, end] = [packed.sentences[cell], packed.sentences.at(cell + 2) ?? words.length];
    const flags = packed.sentences[cell + 1];
    const sentence: Sentence = { start, end, startsParagraph: !!(flags & STARTS_PARAGRAPH) };
    if (flags & IN_NOTE) sentence.inNote = true;
    sentences.push(sentence);
  }
  return proseDocument(id, text, { words, sentences });
}

/** Cells of a mention, before its alternatives. */
export const MENTION_CELLS = 6;

function unpackMention(document: Document, cells: Int32Array, at: number): Mention {
  const words = [{ start: cells[at], end: cells[at + 1] }];
  const ranges = mentionRanges(document, words);
  const head = cells[at + 2];
  const kind = KINDS[cells[at + 3]];
  const confidence = cells[at + 4] / 1000;
  const mention: Mention =
    confidence < 0 ? { ranges, words, head, kind } : { ranges, words, head, kind, confidence };
  const count = cells[at + 5];
  if (count === 0) return mention;
  mention.alternatives = new Array<Alternative>(count);
  for (let place = 0, cell = at + MENTION_CELLS; place < count; place++, cell += 2) {
    mention.alternatives[place] = { entity: cells[cell], probability: cells[cell + 1] / 1000 };
  }
  return mention;
}

/** Whether the cells would unpack to the mention, given the same words. */
function unpacksTo(cells: Int32Array, at: number, mention: Mention): boolean {
  const { words, head, kind, confidence = -1 / 1000, alternatives = [] } = mention;
  return (
    cells[at] === words[0].start &&
    cells[at + 1] === words[0].end &&
    cells[at + 2] === head &&
    KINDS[cells[at + 3]] === kind &&
    cells[at + 4] / 1000 === confidence &&
    cells[at + 5] === alternatives.length &&
    alternatives.every(({ entity, probability }, place) => {
      const cell = at + MENTION_CELLS + 2 * place;
      return cells[cell] === entity && cells[cell + 1] / 1000 === probability;
    })
  );
}

function unpackSyntax({ labels, syntax }: PackedPrediction): Syntax {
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

/**
 * `document` has the words that the prediction is of. The mentions before the first changed word
 * that are as they were in `earlier` are shared with it.
 */
export async function unpack(
  packed: PackedPrediction,
  document: Document,
  earlier?: Document,
): Promise<Document> {
  const [old, { words }] = [earlier?.words ?? [], document];
  let unchanged = 0;
  while (unchanged < words.length && old[unchanged] === words[unchanged]) unchanged++;

  const cells = packed.entities;
  const entities: Entity[] = [];
  for (let cell = 0, unpacked = 0; cell < cells.length;) {
    const id = entities.length;
    const type = packed.labels.types[cells[cell++]];
    const mentions = new Array<Mention>(cells[cell++]);
    const named = cells[cell++];
    const before = earlier?.entities.at(id);
    for (let place = 0; place < mentions.length; place++) {
      const previous = cells[cell + 1] <= unchanged ? before?.mentions.at(place) : undefined;
      mentions[place] =
        previous && unpacksTo(cells, cell, previous)
          ? previous
          : unpackMention(document, cells, cell);
      cell += MENTION_CELLS + 2 * cells[cell + 5];
      if (++unpacked % SLICE === 0) await yieldToEvents();
    }
    entities.push({ id, name: mentionText(document, mentions[named]), mentions, type });
  }
  const { antecedents, quotations } = packed;
  const syntax = unpackSyntax(packed);
  return withFields(document, { entities, origin: "prediction", syntax, quotations, antecedents });
}
