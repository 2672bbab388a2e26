/** One chapter's share of the whole manuscript's prediction. */
import { shiftRange } from "../../document/edit";
import type { Document, Entity, Mention, SourceRange, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { listedSpeeches, speechesOf } from "../../document/speech";
import { shiftWords } from "./joined";

/** Entities keep the ids and the names that they have in the whole, so the ids have gaps. */
export function project(whole: Document, range: SourceRange, id: string): Document {
  const first = firstWhere(whole.words, ({ start }) => start >= range.start);
  const end = firstWhere(whole.words, ({ start }) => start >= range.end);
  const isInside = (words: WordRange) => first <= words.start && words.end <= end;
  const local = ({ alternatives: _, ...mention }: Mention): Mention => ({
    ...mention,
    ranges: mention.ranges.map((each) => shiftRange(each, -range.start)),
    words: mention.words.map((each) => shiftWords(each, -first)),
    head: mention.head - first,
  });
  const shares = whole.entities.map((entity) => ({
    ...entity,
    mentions: entity.mentions.filter(({ words }) => words.every(isInside)).map(local),
  }));
  const shareOf = (entity?: Entity) => entity && shares[entity.id];
  const speeches = speechesOf(whole).flatMap(({ quotation, speaker, addressee }) => {
    const words = { start: Math.max(first, quotation.start), end: Math.min(end, quotation.end) };
    if (words.start >= words.end) return [];
    return {
      quotation: { ...quotation, ...shiftWords(words, -first) },
      speaker: shareOf(speaker),
      addressee: shareOf(addressee),
    };
  });
  const { syntax } = whole;
  return {
    id,
    range: shiftRange(range, -range.start),
    layout: "prose",
    origin: whole.origin,
    // A chapter that was left alone has no words, and is in another.
    language: end > first ? whole.language : undefined,
    words: whole.words
      .slice(first, end)
      .map((word) => ({ ...word, ...shiftRange(word, -range.start) })),
    sentences: whole.sentences
      .filter(isInside)
      .map((sentence) => ({ ...sentence, ...shiftWords(sentence, -first) })),
    entities: shares.filter(({ mentions }) => mentions.length > 0),
    ...(whole.quotations && listedSpeeches(speeches)),
    syntax: syntax && {
      tags: syntax.tags.slice(first, end),
      relations: syntax.relations.slice(first, end),
      parents: syntax.parents
        .slice(first, end)
        .map((parent) => (first <= parent && parent < end ? parent - first : -1)),
    },
  };
}

/** Those that lie in a chapter, with offsets from its start. */
export function within<T extends { range: SourceRange }>(items: T[], range: SourceRange): T[] {
  return items
    .filter((item) => range.start <= item.range.start && item.range.end <= range.end)
    .map((item) => ({ ...item, range: shiftRange(item.range, -range.start) }));
}
