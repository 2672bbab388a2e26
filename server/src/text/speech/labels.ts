/** Reads what has the form of a speaker's label: `[00:12] Dr. Lind (laughing):`. */
import type { Word, WordIndex, WordRange } from "../../document/model";
import { isCapital, isSmall } from "./characters";

export interface Label {
  name: WordRange;
  /** Past the colon, and past a direction in brackets that follows it. */
  end: WordIndex;
  /** A screenplay's cue, which is surely a speaker's. */
  isCue?: boolean;
}

/** In words, which in Chinese are characters. */
const LONGEST = { label: 28, name: 8, small: 3, direction: 20 };
const TIME = /^\d{1,2}:\d\d/;
const AROUND_TIME = /^(?:[[\]()（）【】/,–—-]|\d[\d.]*|[AaPp]\.?[Mm]\.?)$/;
/** Emphasis and quoting, as plain text has them. */
const DECORATION = /^[*_>]$/;
const NAME_PART = /^(?:\p{Lu}|\p{Lo}|\d+$|[-.·#&]$|['’]s$)/u;
const PARTICLE = /^(?:of|the|and|van|von|der?|da|di|la|al|bin)$/;
/** A clause that leads into speech, as 他说： does, has a pronoun or a verb of saying. */
const CHINESE_CLAUSE = /^[他她它我你您].|.[说說道问問答曰想喊是]$/;
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "（": "）", "【": "】" }));

const isColon = (text: string): boolean => text === ":" || text === "：";

/** Past the brackets that open at `start`, if they do. */
export function pastBrackets(words: readonly Word[], { start, end }: WordRange): WordIndex {
  const closer = start < end && CLOSERS.get(words[start].text);
  if (!closer) return start;
  for (let index = start + 1; index < Math.min(end, start + LONGEST.direction); index++) {
    if (words[index].text === closer) return index + 1;
  }
  return start;
}

function isName(words: readonly Word[], { start, end }: WordRange): boolean {
  if (end === start || end - start > LONGEST.name) return false;
  const parts = words.slice(start, end).map(({ text }) => text);
  if (words[start].opaque || !/^\p{L}/u.test(parts[0])) return false;
  // One word may be in small letters, as in a chat.
  if (parts.length === 1) return true;
  const fits = (part: string, place: number) =>
    NAME_PART.test(part) || (place > 0 && place + 1 < parts.length && PARTICLE.test(part));
  return parts.every(fits) && !CHINESE_CLAUSE.test(parts.join(""));
}

/** The label that starts a paragraph or a line. */
export function labelAt(words: readonly Word[], { start, end }: WordRange): Label | undefined {
  const limit = Math.min(end, start + LONGEST.label);
  // Most paragraphs end here.
  let sign = start;
  for (let small = 0, inBrackets = false; sign < limit; sign++) {
    const { text } = words[sign];
    if (!isSmall(text)) {
      if (isColon(text) || isTime(text)) break;
      inBrackets ||= text === "(" || text === "[";
    } else if (!inBrackets && ++small > LONGEST.small) return undefined;
  }
  if (sign === limit) return undefined;
  if (words[sign].endsCue) {
    const spoken = pastBrackets(words, { start: sign + 1, end });
    return { name: { start, end: sign }, end: spoken, isCue: true };
  }

  if (isColon(words[sign].text) && sign === start + 1 && isCapital(words[start].text)) {
    // The commonest form needs none of what follows.
    const next = sign + 1 < end ? words[sign + 1].text : "";
    if (!words[start].opaque && isCapital(next))
      return { name: { start, end: sign }, end: sign + 1 };
  }

  let at = start;
  const textAt = (index: WordIndex): string => (index < end ? words[index].text : "");
  const skip = (pattern: RegExp): void => {
    while (at < limit && pattern.test(textAt(at))) at++;
  };
  const skipTime = (): boolean => {
    const from = at;
    let hasTime = false;
    for (; at < limit && (TIME.test(textAt(at)) || AROUND_TIME.test(textAt(at))); at++) {
      if (hasTime && words[at].startsLine && from > start) break;
      hasTime ||= TIME.test(textAt(at));
    }
    if (!hasTime) at = from;
    return hasTime;
  };
  skip(DECORATION);
  skipTime();
  skip(DECORATION);
  const name = { start: at, end: at };
  while (at < limit && /^(?:[\p{L}\p{N}.·#&'’-]+)$/u.test(textAt(at))) {
    if (at > name.start && words[at].startsLine) return undefined;
    at++;
  }
  name.end = at;
  if (at > name.start && textAt(at - 1) === "-") at = --name.end;
  if (!isName(words, name)) return undefined;
  skip(DECORATION);
  const isTimed = skipTime();
  at = pastBrackets(words, { start: at, end });
  skip(DECORATION);
  // A name and a time need no colon on a line of their own.
  if (isColon(textAt(at)) && !isColon(textAt(at + 1))) at++;
  else if (!isTimed || (at < end && !words[at].startsLine)) return undefined;
  if (words[at - 1].spaceAfter === false) skip(DECORATION);
  return { name, end: pastBrackets(words, { start: at, end }) };
}

const isTime = (text: string): boolean => text.charCodeAt(0) <= 0x39 && TIME.test(text);
