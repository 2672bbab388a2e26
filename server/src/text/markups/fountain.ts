/**
 * What is not prose in a Fountain screenplay. A speech is read as in a transcript, "MARA: I know",
 * which tells the model who is speaking.
 */
import { linesOf, withLineFeeds, type Line } from "../lines";
import { disjoint, matches, type Heading, type Mask } from "../markup";

const TITLE_KEY =
  /^(?:title|credit|authors?|source|draft date|date|contact(?: info)?|notes|copyright|revision):/i;
const SCENE = /^(?:(?:INT\.?\/EXT|EXT\.?\/INT|INT|EXT|EST|I\/E)[. ]|\.(?=[\p{L}\p{N}]))/iu;
const SCENE_LEVEL = 7;
/** Sections, synopses, page breaks and forced transitions. */
const UNPRINTED = /^(?:[#=]|>(?!.*<$))/;
const TRANSITION = /^(?:\P{Ll}*TO:|FADE (?:IN:|OUT\.))$/u;
/** Emphasis, escapes, centred text, lyrics, forced action and scene numbers. */
const MARKS =
  /\\(?=[*_])|(?<!\\)(?:\*{1,3}|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}]))|^[>~!]|<$|#[\w.-]{1,20}#$/gu;
/** Stands for each code unit of a note or of the boneyard. */
const HOLE = "\0";

/** Notes end with their paragraph. Neither hides anything until it is closed. */
function commentsOf(text: string): Mask[] {
  const comments: Mask[] = [];
  const lastClose = text.lastIndexOf("*/");
  const opener = /\/\*|\[\[(?:[^[\]\n]|\[(?!\[)|\](?!\])|\n(?!\r?\n)){0,2000}\]\]/g;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    if (match[0] === "/*") {
      if (opener.lastIndex > lastClose) continue;
      opener.lastIndex = text.indexOf("*/", opener.lastIndex) + "*/".length;
    }
    comments.push({ start: match.index, end: opener.lastIndex, kind: "inline", spaced: false });
  }
  return comments;
}

function withHoles(text: string, comments: Mask[]): string {
  const pieces = comments.map(
    ({ start, end }, index) =>
      text.slice(comments[index - 1]?.end ?? 0, start) + HOLE.repeat(end - start),
  );
  return pieces.join("") + text.slice(comments.at(-1)?.end ?? 0);
}

/** The lines without the comments at their ends. A line that is all comment is left out. */
function printedLines(text: string): Line[] {
  return linesOf(text).flatMap((line) => {
    if (!line.text.includes(HOLE)) return line;
    const spaced = line.text.replaceAll(HOLE, " ");
    const start = line.end - spaced.trimStart().length;
    const shown = spaced.trim();
    return shown ? { ...line, text: shown, start, end: start + shown.length } : [];
  });
}

/** Where the name lies in a line that gives a speech its speaker, as in `@McCoy (V.O.) ^`. */
function nameIn(text: string): { from: number; to: number } | undefined {
  const from = text[0] === "@" ? 1 : 0;
  const name = text
    .slice(from)
    .split(/[(（^]/, 1)[0]
    .trimEnd();
  const isName = from > 0 || (/\p{Lu}/u.test(name) && !/^[!>~]|[\p{Ll}\p{Lo}]/u.test(name));
  return name && isName ? { from, to: from + name.length } : undefined;
}

/** The first line past the title page, or 0. Any key may open one, but so may "FADE IN:". */
function titlePageEnd(lines: Line[]): number {
  const first = lines.findIndex(({ text }) => text);
  const blank = lines.findIndex(({ text }, index) => index > first && !text);
  const page = lines.slice(first, blank < 0 ? undefined : blank);
  const isKeyed = /^[\p{L} ]{1,40}:/u.test(page.at(0)?.text ?? "");
  return isKeyed && page.some(({ text }) => TITLE_KEY.test(text)) ? first + page.length : 0;
}

/** The sections, and below them all the scenes. */
export function fountainHeadings(source: string): Heading[] {
  const text = withLineFeeds(source);
  const lines = printedLines(withHoles(text, commentsOf(text)));
  return lines.flatMap(({ text: line, start, end }, index) => {
    const section = /^(#{1,6})\s*(?=[^\s#])/.exec(line);
    if (section) return { start: start + section[0].length, end, level: section[1].length };
    return !lines[index - 1]?.text && SCENE.test(line) ? { start, end, level: SCENE_LEVEL } : [];
  });
}

export function fountainMasks(source: string): Mask[] {
  const text = withLineFeeds(source);
  const masks = commentsOf(text);
  const lines = printedLines(withHoles(text, masks));
  const block = (start: number, end: number) => masks.push({ start, end, kind: "block" });

  let inSpeech = false;
  const pastTitlePage = titlePageEnd(lines);
  lines.forEach(({ text: line, start, end }, index) => {
    if (!line) {
      // A line of two spaces keeps a speech going.
      inSpeech &&= /^ {2}\r?\n/.test(text.slice(start, start + 4));
      if (inSpeech) masks.push({ start, end: text.indexOf("\n", start) + 1, kind: "inline" });
      return;
    }
    const opens = !lines[index - 1]?.text && !inSpeech;
    const isAlone = opens && !lines[index + 1]?.text;
    const inTitlePage = index < pastTitlePage;
    if (inTitlePage || (!inSpeech && UNPRINTED.test(line)) || (isAlone && TRANSITION.test(line))) {
      return block(start, end);
    }
    const scene = opens ? SCENE.exec(line) : null;
    const named = opens && !isAlone && !scene ? nameIn(line) : undefined;
    if (named) {
      inSpeech = true;
      const speech = lines[index + 1].start;
      block(start, start + named.from);
      masks.push({
        start: start + named.to,
        end: speech,
        kind: "text",
        prints: ":",
        endsCue: true,
      });
      masks.push({ start: speech, end: speech, kind: "inline", spaced: true });
    } else if (scene) {
      block(start, start + scene[0].length);
      block(end, end);
    }
    for (const mark of matches(MARKS, line, start)) masks.push(mark);
  });
  return disjoint(masks);
}
