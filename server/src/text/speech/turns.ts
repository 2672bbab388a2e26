/**
 * The turns of a transcript, a script or an interview. "Note:" and "From:" have a label's form too,
 * so a name counts as a speaker's only near a place where it takes part in an exchange.
 */
import type { Word, WordRange } from "../../document/model";
import { opensWithDash } from "./dashes";
import { labelAt, pastBrackets, type Label } from "./labels";
import { isMark } from "./marks";
import { endsWithStop, talkIn, type Talk } from "./talk";

/** Words. A label's effect reaches no further. */
const REACH = 1000;

/** What one speaker says in one paragraph. It is empty where a label stands alone. */
export interface TurnPart extends WordRange {
  name: WordRange;
}

interface Candidate extends Label, Talk {
  /** Its paragraph's number, and that of the paragraph where its speech starts. */
  number: number;
  spokenIn: number;
  key: string;
  inCapitals: boolean;
  startsSmall: boolean;
  /** It reads as something said, and not as a field's value or a quotation. */
  isSaid: boolean;
  recurs: boolean;
  inExchange: boolean;
  isSpeaker: boolean;
}

const spell = (words: readonly Word[], { start, end }: WordRange): string =>
  end - start === 1
    ? words[start].text
    : words
        .slice(start, end)
        .map(({ text }) => text)
        .join(" ");

function candidatesIn(words: readonly Word[], paragraphs: WordRange[]): Candidate[] {
  const candidates: Candidate[] = [];
  paragraphs.forEach((paragraph, number) => {
    const label = labelAt(words, paragraph);
    if (!label) return;
    const next = label.end === paragraph.end ? paragraphs.at(number + 1) : undefined;
    const spokenIn = next && !label.isCue && !labelAt(words, next) ? number + 1 : number;
    const said = { start: label.end, end: paragraphs[spokenIn].end };
    const { hasI, hasYou, isLively } = talkIn(words, said);
    const name = spell(words, label.name);
    candidates.push({
      name: label.name,
      end: label.end,
      isCue: label.isCue,
      hasI,
      hasYou,
      isLively,
      number,
      spokenIn,
      key: name.toLowerCase(),
      inCapitals: /^\p{Lu}\P{Ll}*$|^[问問答]$/u.test(name),
      startsSmall: /^\p{Ll}/u.test(name),
      isSaid: (hasI || hasYou || endsWithStop(words, said)) && !isMark(words[said.start]),
      recurs: false,
      inExchange: false,
      isSpeaker: Boolean(label.isCue),
    });
  });
  return candidates;
}

/** Visits each candidate that has another of its name nearby, for which `counts` holds. */
function withNamesake(
  candidates: Candidate[],
  counts: (other: Candidate) => boolean,
  visit: (candidate: Candidate) => void,
): void {
  for (const ordered of [candidates, candidates.toReversed()]) {
    const last = new Map<string, Candidate>();
    for (const candidate of ordered) {
      const other = last.get(candidate.key);
      if (other && Math.abs(other.end - candidate.end) <= REACH) visit(candidate);
      if (counts(candidate)) last.set(candidate.key, candidate);
    }
  }
}

/** The more a pair's names recur, the less their words need to show. */
function isExchange(a: Candidate, b: Candidate): boolean {
  if (b.number !== a.spokenIn + 1 || a.key === b.key || !a.isSaid || !b.isSaid) return false;
  const inCapitals = a.inCapitals && b.inCapitals;
  const isTalk = a.hasI || a.isLively || b.hasI || b.isLively;
  if (a.recurs && b.recurs) return isTalk || inCapitals;
  if (a.recurs || b.recurs) return isTalk;
  if (a.startsSmall || b.startsSmall || /\d/.test(a.key + b.key)) return a.isLively && b.hasI;
  const areBothPersonal = (a.hasI || a.hasYou) && (b.hasI || b.hasYou);
  if (inCapitals) return a.isLively || (isTalk && areBothPersonal);
  return (a.hasI || a.isLively) && b.hasI;
}

function speakersAmong(candidates: Candidate[]): Candidate[] {
  withNamesake(
    candidates,
    () => true,
    (each) => (each.recurs = true),
  );
  candidates.forEach((b, index) => {
    const a = candidates[index - 1];
    if (index > 0 && isExchange(a, b)) a.inExchange = b.inExchange = true;
  });
  for (const each of candidates) each.isSpeaker ||= each.inExchange;
  withNamesake(
    candidates,
    (other) => other.inExchange,
    (each) => (each.isSpeaker = true),
  );
  // Someone who puts in one word.
  return candidates.filter((each, index) => {
    if (each.isSpeaker || !each.isSaid) return each.isSpeaker;
    const [before, after] = [
      index > 0 ? candidates[index - 1] : undefined,
      candidates.at(index + 1),
    ];
    const follows = before?.isSpeaker && before.spokenIn + 1 === each.number;
    const precedes = after?.isSpeaker && each.spokenIn + 1 === after.number;
    if (each.hasI || each.isLively) return Boolean(follows) || precedes;
    return follows && precedes && (each.recurs || (each.inCapitals && before.inCapitals));
  });
}

/** By the paragraph's number. */
export function findTurns(words: readonly Word[], paragraphs: WordRange[]): Map<number, TurnPart> {
  const parts = new Map<number, TurnPart>();
  const speakers = speakersAmong(candidatesIn(words, paragraphs));
  /** Where a turn last went on for more than a paragraph. */
  let lastLongTurn = -Infinity;
  speakers.forEach(({ name, end, number, spokenIn, isCue }, index) => {
    parts.set(number, { start: end, end: paragraphs[number].end, name });
    if (spokenIn > number) parts.set(spokenIn, { ...paragraphs[spokenIn], name });
    const next = speakers.at(index + 1);
    const isAnswered = next !== undefined && next.end - end <= REACH;
    // What follows the last turn is narration, unless turns are long here.
    if (isCue || (!isAnswered && end - lastLongTurn > REACH)) return;
    const limit = next?.number ?? paragraphs.length;
    if (limit === spokenIn + 1) return;
    const names = speakers.slice(Math.max(0, index - 2), index + 3).map((each) => each.name);
    for (let later = spokenIn + 1; later < limit; later++) {
      const paragraph = paragraphs[later];
      if (pastBrackets(words, paragraph) === paragraph.end) continue;
      if (paragraph.start - end > REACH || !goesOn(words, paragraph, names)) break;
      parts.set(later, { ...paragraph, name });
      if (isAnswered) lastLongTurn = paragraph.end;
    }
  });
  return parts;
}

/** A heading, other dialogue, and a direction such as "Mara leaves" all end a turn. */
function goesOn(words: readonly Word[], paragraph: WordRange, names: WordRange[]): boolean {
  const [first, last] = [words[paragraph.start], words[paragraph.end - 1]];
  if (isMark(first) || /^[[(_*]$/.test(first.text) || opensWithDash(words, paragraph)) return false;
  if (!endsWithStop(words, paragraph) && !/^[:：,;]$/.test(last.text)) return false;
  const startsWith = (name: WordRange): boolean => {
    const end = Math.min(paragraph.end, paragraph.start + name.end - name.start);
    const opening = spell(words, { start: paragraph.start, end }).toLowerCase();
    const isAddress = /^[,，]$/.test(words[end]?.text ?? "");
    return opening.length > 1 && opening === spell(words, name).toLowerCase() && !isAddress;
  };
  return !names.some(startsWith);
}
