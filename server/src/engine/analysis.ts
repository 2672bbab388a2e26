import { cached } from "../document/group";
import { wordCount } from "../document/mentions";
import type { Document, Entity, Mention, Offset, SourceRange } from "../document/model";
import { lastWhere } from "../document/spans";
import { quotationIndexAt, speechesOf, type Speech } from "../document/speech";

/** A mention with all that it belongs to. */
export interface Occurrence {
  document: Document;
  entity: Entity;
  mention: Mention;
  /** The mention's position in `entity.mentions`. */
  rank: number;
}

/** A quotation with all that it belongs to. */
export interface SpeechOccurrence extends Speech {
  document: Document;
  /** Its position in `document.quotations`. */
  index: number;
}

export function occurrencesOf(document: Document, entity: Entity): Occurrence[] {
  return entity.mentions.map((mention, rank) => ({ document, entity, mention, rank }));
}

export function allOccurrences(document: Document, entities: Entity[]): Occurrence[] {
  const all: Occurrence[] = [];
  for (const entity of entities)
    entity.mentions.forEach((mention, rank) => all.push({ document, entity, mention, rank }));
  return all;
}

class Innermost {
  /** By word: the place that the first of the shortest mentions over it was added with, or -1. */
  readonly places: Int32Array;
  private readonly lengths: Uint32Array;

  constructor({ words }: Document) {
    this.places = new Int32Array(words.length).fill(-1);
    this.lengths = new Uint32Array(words.length);
  }

  add(mention: Mention, place: number): void {
    const { places, lengths } = this;
    const length = wordCount(mention);
    for (const { start, end } of mention.words) {
      for (let word = start; word < end; word++) {
        if (lengths[word] && lengths[word] <= length) continue;
        places[word] = place;
        lengths[word] = length;
      }
    }
  }
}

/** For each word of the document, the shortest of the given mentions that holds it. */
export function innermostByWord<T extends { mention: Mention }>(
  document: Document,
  candidates: T[],
): (T | undefined)[] {
  const innermost = new Innermost(document);
  candidates.forEach(({ mention }, place) => innermost.add(mention, place));
  const byWord = new Array<T | undefined>(document.words.length).fill(undefined);
  innermost.places.forEach((place, word) => place >= 0 && (byWord[word] = candidates[place]));
  return byWord;
}

/** A mention is known by its place among those of all entities, since objects for all cost much. */
class Index {
  /** By word: the shortest mention that holds it, or -1. */
  readonly byWord: Int32Array;
  /** In order. */
  readonly markers: (SourceRange & { place: number })[] = [];
  /** By entity: the place of its first mention. */
  private readonly firsts: number[] = [];

  constructor(private readonly document: Document) {
    const innermost = new Innermost(document);
    let place = 0;
    for (const { mentions } of document.entities) {
      this.firsts.push(place);
      for (const mention of mentions) {
        innermost.add(mention, place);
        if (mention.markers)
          for (const { start, end } of mention.markers) this.markers.push({ start, end, place });
        place++;
      }
    }
    this.byWord = innermost.places;
    this.markers.sort((a, b) => a.start - b.start);
  }

  occurrence(place: number): Occurrence {
    const { document, firsts } = this;
    const position = lastWhere(firsts, (first) => first <= place);
    const [entity, rank] = [document.entities[position], place - firsts[position]];
    return { document, entity, mention: entity.mentions[rank], rank };
  }
}

/** Partial results of a corpus file share the documents that are already done. */
const indexes = new WeakMap<Document, Index>();

const indexOf = (document: Document): Index => cached(indexes, document, () => new Index(document));

/** The ranges, which are in order, that hold the offset or end at it; the one that holds it first. */
function touching(ranges: readonly SourceRange[], offset: Offset): number[] {
  const last = lastWhere(ranges, (range) => range.start <= offset);
  return [last, last - 1].filter((i) => i >= 0 && offset <= ranges[i].end);
}

/** The entities of one version of a file, indexed so that no look-up reads the whole text. */
export class Analysis {
  constructor(
    readonly text: string,
    /** In order. Prose has one. */
    readonly documents: Document[],
    /** False for a partial result. */
    readonly complete = true,
  ) {
    // A corpus file has many short documents, each indexed when first looked at.
    documents.filter(({ layout }) => layout === "prose").forEach(indexOf);
  }

  documentAt(offset: Offset): Document | undefined {
    return this.documents[lastWhere(this.documents, ({ range }) => range.start <= offset)];
  }

  /** The documents that touch a range. */
  documentsIn({ start, end }: SourceRange): Document[] {
    const { documents } = this;
    const first = lastWhere(documents, ({ range }) => range.end < start) + 1;
    return documents.slice(first, lastWhere(documents, ({ range }) => range.start <= end) + 1);
  }

  /** The mention whose bracket is at the offset, or else the innermost one over the word there. */
  occurrenceAt(offset: Offset): Occurrence | undefined {
    const document = this.documentAt(offset);
    if (!document) return undefined;
    const index = indexOf(document);
    const place = [
      ...touching(index.markers, offset).map((marker) => index.markers[marker].place),
      ...touching(document.words, offset).map((word) => index.byWord[word]),
    ].find((each) => each >= 0);
    return place === undefined ? place : index.occurrence(place);
  }

  /** The innermost quotation over the word at the offset, or around the space there. */
  quotationAt(offset: Offset): SpeechOccurrence | undefined {
    const document = this.documentAt(offset);
    if (!document?.quotations) return undefined;
    const { words, quotations } = document;
    const last = lastWhere(words, ({ start }) => start <= offset);
    const index = [last, last - 1]
      .map((word) => quotationIndexAt(document, word))
      .find((each) => each >= 0 && offset <= words[quotations[each].end - 1].end);
    return index === undefined ? index : { ...speechesOf(document)[index], document, index };
  }

  /** The innermost mentions of the words that touch a range, in order. */
  occurrencesIn({ start, end }: SourceRange): Occurrence[] {
    return this.documentsIn({ start, end }).flatMap((document) => {
      const first = lastWhere(document.words, (word) => word.end < start) + 1;
      const last = lastWhere(document.words, (word) => word.start <= end);
      const index = indexOf(document);
      const places = new Set(index.byWord.subarray(first, last + 1));
      places.delete(-1);
      return Array.from(places, (place) => index.occurrence(place));
    });
  }
}
