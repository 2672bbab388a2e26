/** Prose has a word for each Han character. The model's `fixed` relation joins them into real words. */
import type { Document, Mention, Word, WordIndex, WordRange } from "./model";
import { spanStart } from "./spans";
import { withAnchors } from "./speech";
import { isHan } from "./unspaced";

function joinsNext({ words, syntax, layout }: Document, word: WordIndex): boolean {
  if (layout !== "prose" || syntax?.relations[word] !== "fixed") return false;
  return isHan(words[word].text) && isHan(words[word + 1]?.text ?? "");
}

/** The whole of the head word, within its mention. */
export function headWord(document: Document, { head, words }: Mention): WordRange {
  let start = head;
  while (start > spanStart(words) && joinsNext(document, start - 1)) start--;
  return { start, end: head + 1 };
}

/** As a corpus file has it. No word reaches over the border of a span. */
export function segmented(document: Document): Document {
  const { syntax, entities, quotations } = document;
  if (!syntax || !document.words.some((_, word) => joinsNext(document, word))) return document;
  const spans = [
    ...document.sentences,
    ...(quotations ?? []),
    ...entities.flatMap(({ mentions }) => mentions.flatMap(({ words }) => words)),
  ];
  const borders = new Set(spans.flatMap(({ start, end }) => [start, end]));
  const words: Word[] = [];
  /** For each new word, its last character. */
  const lasts: WordIndex[] = [];
  const places = document.words.map((word, index) => {
    const first = !borders.has(index) && joinsNext(document, index - 1) ? words.pop() : undefined;
    words.push(first ? { ...word, start: first.start, text: first.text + word.text } : word);
    lasts[words.length - 1] = index;
    return words.length - 1;
  });
  const moved = ({ start, end }: WordRange) => ({ start: places[start], end: places[end - 1] + 1 });
  const parentOf = (last: WordIndex, own: WordIndex) => {
    const parent = places[syntax.parents[last]] ?? -1;
    return parent === own ? -1 : parent;
  };
  const anchor = (word?: WordIndex) => (word === undefined || word < 0 ? word : places[word]);
  return {
    ...document,
    quotations: quotations?.map((each) =>
      withAnchors({ ...each, ...moved(each) }, anchor(each.speaker), anchor(each.addressee)),
    ),
    words,
    sentences: document.sentences.map((sentence) => ({ ...sentence, ...moved(sentence) })),
    entities: entities.map((entity) => ({
      ...entity,
      mentions: entity.mentions.map((mention) => ({
        ...mention,
        words: mention.words.map(moved),
        head: places[mention.head],
      })),
    })),
    syntax: {
      tags: lasts.map((last) => syntax.tags[last]),
      relations: lasts.map((last) => syntax.relations[last]),
      parents: lasts.map(parentOf),
    },
  };
}
