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

/** For each word of the document, the shortest of the given mentions that holds it. */
export function innermostByWord<T extends { mention: Mention }>(
  document: Document,
  candidates: T[],
): (T | undefined)[] {
  const innermost = new Array<T | undefined>(document.words.length).fill(undefined);
  const lengths = new Uint32Array(document.words.length);
  for (const candidate of candidates) {
    const length = wordCount(candidate.mention);
    for (const { start, end } of candidate.mention.words) {
      for (let word = start; word < end; word++) {
        if (lengths[word] && lengths[word] <= length) continue;
        innermost[word] = candidate;
        lengths[word] = length;
      }
    }
  }
  return innermost;
}

interface Index {
  byWord: (Occurrence | undefined)[];
  /** In order. */
  markers: (SourceRange & { occurrence: Occurrence })[];
}

/** Partial results of a corpus file share the documents that are already done. */
const indexes = new WeakMap<Document, Index>();

const indexOf = (document: Document): Index =>
  cached(indexes, document, () => {
    const all = allOccurrences(document, document.entities);
    const markers = all
      .filter(({ mention }) => mention.markers)
      .flatMap((occurrence) =>
        occurrence.mention.markers!.map(({ start, end }) => ({ start, end, occurrence })),
      );
    markers.sort((a, b) => a.start - b.start);
    return { byWord: innermostByWord(document, all), markers };
  });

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
    const { byWord, markers } = indexOf(document);
    const [marker] = touching(markers, offset);
    if (marker !== undefined) return markers[marker].occurrence;
    return touching(document.words, offset)
      .map((word) => byWord[word])
      .find((occurrence) => occurrence !== undefined);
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
    const found = new Set<Occurrence>();
    for (const document of this.documentsIn({ start, end })) {
      const first = lastWhere(document.words, (word) => word.end < start) + 1;
      const last = lastWhere(document.words, (word) => word.start <= end);
      for (const occurrence of indexOf(document).byWord.slice(first, last + 1)) {
        if (occurrence) found.add(occurrence);
      }
    }
    return [...found];
  }
}
