/** Cuts a text, or a manuscript's files, into the chapters of the cast sheet's grid. */
import { groupBy } from "../../document/group";
import type { Document, SourceRange, WordIndex, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { shorten } from "../../document/wording";
import { linesOf } from "../../text/lines";
import type { Heading, Markup } from "../../text/markup";
import { headingsOf } from "../../text/readers";
import { readTitle, type Title } from "./chapter-titles";

/** One file. */
export interface CastText {
  /** In a manuscript, the path below its folder. */
  name: string;
  text: string;
  markup: Markup;
  /** Where it lies in the document's text. */
  range: SourceRange;
  /** Where the text itself does not show them. */
  headings?: Heading[];
}

export interface Chapter extends WordRange {
  title: string;
  /** A few characters to head its column: its own number, or else its place. */
  label: string;
  /** It lies before a text's first heading. */
  isOpening?: boolean;
}

/** A heading with the words that it has in the document. */
interface Marker extends WordRange, Partial<Title> {
  title: string;
  level: number;
}

type Section = Omit<Chapter, "label"> & Partial<Title>;

const LONGEST_TITLE = 100;
/** In words: what stands between the heading of a part and that of its first chapter. */
const LONGEST_EPIGRAPH = 40;
const LINE_LEVELS: Record<Title["kind"], number> = { part: 1, chapter: 2, matter: 2, number: 3 };
/** Those of `\part` and `\chapter`, which print the word themselves. */
const LATEX_KINDS: Record<number, Title["kind"]> = { 1: "part", 2: "chapter" };

function wordsIn({ words }: Document, { start, end }: SourceRange, shift = 0): WordRange {
  return {
    start: firstWhere(words, (word) => word.start >= start + shift),
    end: firstWhere(words, (word) => word.start >= end + shift),
  };
}

/** With the spaces that a Chinese title has and its running text would lose. */
const printed = ({ words }: Document, { start, end }: WordRange): string =>
  shorten(
    words
      .slice(start, end)
      .map(({ text, spaceAfter }) => (spaceAfter ? `${text} ` : text))
      .join(""),
    LONGEST_TITLE,
  );

function markedHeadings(document: Document, { text, markup, range, headings }: CastText): Marker[] {
  return (headings ?? headingsOf(text, markup)).map((heading) => {
    const words = wordsIn(document, heading, range.start);
    // A screenplay's sections, and the INT. of a scene, are not among the words.
    const title =
      markup === "fountain"
        ? shorten(text.slice(heading.start, heading.end), LONGEST_TITLE)
        : printed(document, words);
    const kind = markup === "latex" ? LATEX_KINDS[heading.level] : undefined;
    return { ...words, title, level: heading.level, ...readTitle(title), ...(kind && { kind }) };
  });
}

/** The lines that read as titles. A line of a wrapped paragraph is none. */
function titleLines(document: Document, { text, range }: CastText): Marker[] {
  const paragraphs = new Set(
    document.sentences.flatMap((each) => (each.startsParagraph ? each.start : [])),
  );
  const markers = linesOf(text).flatMap((line, index, lines): Marker | [] => {
    if (!line.text || line.text.length > LONGEST_TITLE) return [];
    const words = wordsIn(document, line, range.start);
    const opens = paragraphs.has(words.start) || line.text.startsWith("第");
    if (!opens || words.start === words.end) return [];
    const title = printed(document, words);
    const read = readTitle(title);
    if (!read) return [];
    // In a table of contents, the next line is a title too.
    paragraphs.add(words.end);
    // A numbered list has "1. Buy milk", so a bare number with a title must be in capitals.
    const isListed =
      read.kind === "number" && (/\s.*[\p{Ll}\p{Lo}]/u.test(title) || lines[index + 1]?.text);
    return isListed ? [] : { ...words, title, level: LINE_LEVELS[read.kind], ...read };
  });
  // Bare numbers must count up, or they are years and sums.
  const numbers = markers.filter(({ kind }) => kind === "number");
  const counting = new Set(
    numbers.filter(
      ({ number }, i) =>
        numbers[i - 1]?.number === number! - 1 || numbers[i + 1]?.number === number! + 1,
    ),
  );
  const isOnlyNumbered = counting.size > 0 && !markers.some(({ kind }) => kind === "chapter");
  return markers
    .filter((marker) => marker.kind !== "number" || counting.has(marker))
    .map((marker) =>
      isOnlyNumbered && marker.kind === "matter"
        ? { ...marker, level: LINE_LEVELS.number }
        : marker,
    );
}

const countOfKind = (markers: Marker[], kind: Title["kind"]): number =>
  markers.filter((marker) => marker.kind === kind).length;

/** The level that says "Chapter", or else the highest that recurs and is no part of the book. */
function chapterLevel(markers: Marker[]): number | undefined {
  const levels = [...groupBy(markers, ({ level }) => level).values()]
    .filter((peers) => peers.length > 1)
    .sort((a, b) => a[0].level - b[0].level);
  const chosen =
    levels.find((peers) => countOfKind(peers, "chapter") > 1) ??
    levels.find((peers) => countOfKind(peers, "part") < 2) ??
    levels.at(0);
  return chosen?.[0].level;
}

/** The headings of chapters and of all above them. Empty if the text has no chapters. */
function markersOf(document: Document, text: CastText): Marker[] {
  const [marked, lines] = [markedHeadings(document, text), titleLines(document, text)];
  const isUnmarked =
    countOfKind(lines, "chapter") > Math.max(1, 2 * countOfKind(marked, "chapter"));
  const markers = isUnmarked || chapterLevel(marked) === undefined ? lines : marked;
  const level = chapterLevel(markers) ?? 0;
  return markers.filter((marker) => marker.level <= level);
}

/** A heading with no text of its own, as of a part or in a table of contents, joins the next. */
function sectionsOf(words: WordRange, markers: Marker[]): Section[] {
  const sections: Section[] = [];
  let start = markers[0].start;
  if (start > words.start)
    sections.push({ start: words.start, end: start, title: "Opening", isOpening: true });
  let part: Marker | undefined;
  markers.forEach((marker, index) => {
    const end = markers[index + 1]?.start ?? words.end;
    if (part && (marker.level <= part.level || marker.kind === "matter")) part = undefined;
    const title = [part?.title, marker.title].filter(Boolean).join(" · ");
    if (marker.kind === "part") part = marker;
    const isEmpty =
      end - marker.end <=
      (marker === part && markers[index + 1]?.level > marker.level ? LONGEST_EPIGRAPH : 0);
    if (isEmpty && index + 1 < markers.length) return;
    sections.push({ start, end, title, kind: marker.kind, number: marker.number });
    start = end;
  });
  return sections;
}

/** A file that is one chapter is called by its opening heading, or else by its name. */
function wholeFile(document: Document, text: CastText, words: WordRange): Section {
  const first = [...markedHeadings(document, text), ...titleLines(document, text)].find(
    ({ start, title }) => start === words.start && title,
  );
  return { ...words, title: first?.title ?? text.name, kind: first?.kind, number: first?.number };
}

/** A book's own numbers are kept if they tell its chapters apart, so that a prologue shifts none. */
function labelled(sections: Section[]): Chapter[] {
  const own = sections.map(({ number, kind, title }) =>
    number !== undefined && kind !== "part"
      ? String(number)
      : ([...title.replace(/^the /i, "")][0] ?? ""),
  );
  const isNumbered = 2 * own.filter((label) => /^\d/.test(label)).length > own.length;
  const isOwn = isNumbered && new Set(own).size === own.length;
  return sections.map(({ start, end, title, isOpening }, index) => {
    const label = isOwn ? own[index] : String(index + 1);
    return { start, end, title: title || `Chapter ${label}`, label, isOpening };
  });
}

/**
 * In order. Each file of a manuscript is one, unless it says that it holds several. What stands
 * before the first heading is a chapter only if it has one of the `wanted` words, which are in order.
 */
export function chaptersOf(document: Document, texts: CastText[], wanted: WordIndex[]): Chapter[] {
  const sections = texts.flatMap((text) => {
    const words = wordsIn(document, text.range);
    if (words.start === words.end) return [];
    const markers = markersOf(document, text);
    const isCut = texts.length === 1 ? markers.length > 0 : countOfKind(markers, "chapter") > 1;
    return isCut ? sectionsOf(words, markers) : wholeFile(document, text, words);
  });
  const holdsWanted = ({ start, end }: WordRange): boolean =>
    wanted[firstWhere(wanted, (word) => word >= start)] < end;
  return labelled(sections.filter((section) => !section.isOpening || holdsWanted(section)));
}
