/**
 * Documents drawn in their text:
 *
 *     [Ada]1 locked [the mill]2. [Sh|e]1 left [[her]1 key]3 in [it]2@0.4.
 *
 * The number after a bracket is the entity, `@` gives the mention a confidence, and `|` is the
 * cursor. A blank line starts a paragraph. speech.ts says how to draw quotations.
 */
import { buildEntities } from "../../server/src/document/entities";
import type {
  Document,
  Mention,
  MentionKind,
  Sentence,
  SourceRange,
  Word,
} from "../../server/src/document/model";
import { drawnQuotations, withoutSpeech } from "./speech";

export interface Fixture {
  /** Without the marks. */
  text: string;
  document: Document;
  /** 0 if none is drawn. */
  cursor: number;
}

interface Span extends SourceRange {
  entity: string;
  confidence?: number;
}

const MARK = /\[|\](\d+)(?:@(\d(?:\.\d+)?))?|\|/g;
const WORD =
  /(?:Mrs?|Ms|Dr)\.|[\p{L}\p{M}]+(?=n['’]t\b)|n['’]t\b|['’](?:s|d|m|ll|re|ve)\b|[\p{L}\p{M}\d]+|\S/giu;
const PRONOUN =
  /^(i|me|mine|we|us|he|him|his|she|its?|they|you|(my|our|your|her|them|their)s?|\w+sel(f|ves))$/i;

function removeMarks(drawing: string) {
  const spans: Span[] = [];
  const open: number[] = [];
  let cursor = 0;
  let removed = 0;
  const text = drawing.replace(
    MARK,
    (mark, entity: string, confidence: string | undefined, index: number) => {
      const offset = index - removed;
      removed += mark.length;
      if (mark === "|") cursor = offset;
      else if (mark === "[") open.push(offset);
      else {
        const start = open.pop();
        if (start === undefined) throw new Error(`Nothing opens ${mark} in: ${drawing}`);
        spans.push({ start, end: offset, entity, ...(confidence && { confidence: +confidence }) });
      }
      return "";
    },
  );
  if (open.length) throw new Error(`A bracket is not closed in: ${drawing}`);
  return { text, spans, cursor };
}

function splitWords(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index: start }) => {
    const end = start + word.length;
    return { text: word, start, end, spaceAfter: !/\S/.test(text.charAt(end)) };
  });
}

function splitSentences(text: string, words: Word[]): Sentence[] {
  const sentences: Sentence[] = [];
  let stopped = false;
  words.forEach((word, i) => {
    const startsParagraph = i === 0 || /\n\s*\n/.test(text.slice(words[i - 1].end, word.start));
    if (startsParagraph || (stopped && words[i - 1].spaceAfter)) {
      sentences.push({ start: i, end: i, startsParagraph });
      stopped = false;
    }
    sentences[sentences.length - 1].end = i + 1;
    stopped ||= /^[.!?]$/.test(word.text);
  });
  return sentences;
}

function kindOf(words: Word[], head: Word): MentionKind {
  if (words.length === 1 && PRONOUN.test(head.text)) return "pronoun";
  if (words.some((word) => word.text === "and")) return "list";
  return /^\p{Lu}/u.test(head.text) ? "proper" : "nominal";
}

function toMention({ start, end, confidence }: Span, words: Word[]): Mention {
  const inside = words.filter((word) => word.start >= start && word.end <= end);
  if (inside[0]?.start !== start || inside.at(-1)?.end !== end) {
    throw new Error(`The mention at offset ${start} does not cover whole words.`);
  }
  const first = words.indexOf(inside[0]);
  const head = inside.findLast((word) => /^[\p{L}\d]/u.test(word.text)) ?? inside[0];
  return {
    ranges: [{ start, end }],
    words: [{ start: first, end: first + inside.length }],
    head: words.indexOf(head),
    kind: kindOf(inside, head),
    ...(confidence !== undefined && { confidence }),
  };
}

/** The head of a mention is its last word, and its kind is guessed from its spelling. */
export function fixture(drawing: string): Fixture {
  const { text, spans, cursor } = removeMarks(withoutSpeech(drawing));
  const words = splitWords(text);
  const document: Document = {
    id: "fixture",
    range: { start: 0, end: text.length },
    layout: "prose",
    words,
    sentences: splitSentences(text, words),
    entities: [],
    origin: "prediction",
  };
  const clusters = [...new Set(spans.map((span) => span.entity))].map((entity) => ({
    entity,
    mentions: spans.filter((span) => span.entity === entity).map((span) => toMention(span, words)),
  }));
  document.entities = buildEntities(document, clusters);
  const mentionsOf = (drawn: string) => clusters.find(({ entity }) => entity === drawn)?.mentions;
  const quotations = drawnQuotations(drawing.replace(MARK, ""), words, mentionsOf);
  if (quotations) document.quotations = quotations;
  return { text, document, cursor };
}

/** The text with each range in brackets, so that an expectation reads like a fixture. */
export function draw(text: string, ranges: SourceRange[]): string {
  const marks = ranges
    .flatMap(({ start, end }) => [
      { offset: start, mark: "[" },
      { offset: end, mark: "]" },
    ])
    .sort((a, b) => b.offset - a.offset || a.mark.charCodeAt(0) - b.mark.charCodeAt(0));
  return marks.reduce(
    (drawn, { offset, mark }) => drawn.slice(0, offset) + mark + drawn.slice(offset),
    text,
  );
}
