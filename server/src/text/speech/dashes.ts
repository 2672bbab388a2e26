/** Dialogue that opens with a dash: — I sold it — said Piet. — I had no choice. */
import type { Word, WordIndex, WordRange } from "../../document/model";
import { isHan, isSmall } from "./characters";
import { tagAt } from "./tags";
import { endsWithStop, talkIn } from "./talk";

/** Words. A line that could be a list's item is speech if a sure line is this near. */
const REACH = 300;
const DASHES = new Set(["—", "–", "―", "--", "---", "-"]);
const OPENS_SPEECH = /^[\p{Lu}\p{Lo}…¿¡*_]|^\.{2,}/u;
const STOP = /^(?:[.!?…。！？]|\.{2,})$/;
const BEFORE_TAG = /^(?:[,!?…，！？]|\.{2,})$/;

export const isDash = ({ text }: Word): boolean =>
  (text.charCodeAt(0) === 0x2d || text.charCodeAt(0) >> 3 === 0x2010 >> 3) && DASHES.has(text);

/** Chinese doubles its dash. */
const pastDash = (words: readonly Word[], index: WordIndex, end: WordIndex): WordIndex =>
  index + (index + 1 < end && words[index].text === "—" && words[index + 1].text === "—" ? 2 : 1);

export function opensWithDash(words: readonly Word[], { start, end }: WordRange): boolean {
  if (start >= end || !isDash(words[start])) return false;
  const first = pastDash(words, start, end);
  return first < end && OPENS_SPEECH.test(words[first].text);
}

interface DashLine {
  /** What is spoken, with the dashes around it. */
  parts: WordRange[];
  isTagged: boolean;
}

/** Parts a paragraph that opens with a dash at the narrator's breaks. */
export function splitAtBreaks(words: readonly Word[], paragraph: WordRange): DashLine {
  const { end } = paragraph;
  const line: DashLine = { parts: [], isTagged: false };
  let start: WordIndex | undefined = paragraph.start;
  for (let index = pastDash(words, start, end) + 1; index < end; index++) {
    if (!isDash(words[index])) continue;
    const dash = index;
    const next = pastDash(words, dash, end);
    index = next - 1;
    const before = words[dash - 1];
    const isSetOff = before.spaceAfter !== false || /^\P{L}+$/u.test(before.text);
    if (next === end || (words[dash].text === "-" && !before.spaceAfter)) continue;
    if (start === undefined) {
      start = dash;
      continue;
    }
    const tag = tagAt(words, { start: next, end });
    const endsClause = STOP.test(before.text) || before.text === ",";
    const isNarrated = endsClause && !/^(?:I|[Yy]ou|[Ww]e|[我你您])$/.test(words[next].text);
    if (tag !== "sure" && !(isSetOff && (tag ?? isNarrated))) continue;
    line.parts.push({ start, end: next });
    line.isTagged ||= tag === "sure";
    start = undefined;
  }
  if (line.parts.length === 0) return splitAtTags(words, paragraph);
  if (start !== undefined) line.parts.push({ start, end });
  return line;
}

/** Joyce's way has no second dash: —I sold it, said Piet. I had no choice. */
function splitAtTags(words: readonly Word[], { start, end }: WordRange): DashLine {
  const line: DashLine = { parts: [], isTagged: false };
  const endsTag = (index: WordIndex): boolean =>
    STOP.test(words[index].text) ||
    (/^[,，:：]$/.test(words[index].text) &&
      !/^(?:\p{Ll}{2,}(?:ing|ly)|with|as|his|her)$/u.test(words[index + 1]?.text ?? ""));
  let from = start;
  for (let index = start + 1; index + 1 < end; index++) {
    const { text } = words[index];
    if (isSmall(text) || isHan(text) || !BEFORE_TAG.test(text)) continue;
    if (tagAt(words, { start: index + 1, end }) !== "sure") continue;
    line.parts.push({ start: from, end: ++index });
    line.isTagged = true;
    while (index < end && !endsTag(index)) index++;
    from = index + 1;
  }
  if (from < end) line.parts.push({ start: from, end });
  return line;
}

function isTalk(words: readonly Word[], { start, end }: WordRange, followsLine: boolean): boolean {
  const { hasI, isLively } = talkIn(words, { start, end });
  if (!hasI && !isLively) return false;
  // The source of an epigraph is all names and titles.
  const isPlain = ({ text }: Word) => (isSmall(text) && text.length > 2) || isHan(text);
  return followsLine || words.slice(start, end).some(isPlain);
}

/** The spoken parts of each paragraph of dash dialogue, by the paragraph's number. */
export function findDashSpeech(
  words: readonly Word[],
  paragraphs: WordRange[],
): Map<number, WordRange[]> {
  const lines: (WordRange & {
    parts: WordRange[];
    number: number;
    dash: string;
    isSure: boolean;
  })[] = [];
  paragraphs.forEach((paragraph, number) => {
    if (!opensWithDash(words, paragraph)) return;
    const { start, end } = paragraph;
    const line = splitAtBreaks(words, paragraph);
    if (!line.isTagged && !endsWithStop(words, paragraph)) return;
    const dash = words[start].text;
    const followsLine = lines.at(-1)?.number === number - 1;
    // Lists are typed with hyphens too.
    const isSure = line.isTagged || (dash !== "-" && isTalk(words, paragraph, followsLine));
    lines.push({ parts: line.parts, start, end, number, dash, isSure });
  });

  const speech = new Map<number, WordRange[]>();
  for (const ordered of [lines, lines.toReversed()]) {
    let sure: (typeof lines)[number] | undefined;
    for (const line of ordered) {
      if (line.isSure) sure = line;
      if (sure?.dash !== line.dash) continue;
      const distance = Math.max(line.start - sure.end, sure.start - line.end);
      if (distance <= REACH) speech.set(line.number, line.parts);
    }
  }
  return speech;
}
