/** Makes a paragraph of each turn where only a line break parts it from the last, in any markup. */
import { cached } from "../../document/group";
import type { Offset } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { disjoint, type Mask } from "../markup";
import { splitWords } from "../words";
import { opensWithDash, splitAtBreaks } from "./dashes";
import { labelAt } from "./labels";

const LINE_END = /\r\n?|\n|<br ?\/?>(?:[ \t]*\r?\n)?|\\\\(?:[ \t]*\r?\n)?/gi;
/** A dash, or a colon that no three words in small letters come before, outside brackets. */
const MAY_BE_TURN =
  /[ \t>]{0,40}(?:<[^<>\n]{1,80}>)?(?:[—–―-]|&[mn]dash;|(?:(?! [a-z]+ [a-z]+ [a-z])[^\n:：(]){1,80}(?:\([^\n:：]{1,60})?[:：])/y;
const DASHED = /^(?:——?|[–―]|-{1,3})\s?(?:[\p{Lu}\p{Lo}…¿¡*_]|\.\.)/u;
const FINISHED = /[.!?:…。！？：—–)\]）"'”’»」*_]$|--$/;
/** Lines. A line with a turn's form is left in its paragraph unless another is this near. */
const REACH = 20;
/** Code units. No one wraps lines at fewer columns than the first, or at more than the second. */
const WRAP = { min: 50, max: 120 };

interface Turn {
  line: number;
  kind: "dash" | "label";
  /** Of a label. */
  name?: string;
}

/** What a stretch prints, and where the first of it stands. */
function shown(text: string, masks: Mask[], start: Offset, end: Offset) {
  let printed = "";
  let first = start;
  let at = start;
  let index = firstWhere(masks, (mask) => mask.end > start);
  for (; index < masks.length && masks[index].start < end; index++) {
    const mask = masks[index];
    printed += text.slice(at, Math.max(at, mask.start));
    if (mask.start < start) first = mask.end;
    printed += mask.kind === "opaque" ? "`" : (mask.prints ?? "");
    at = mask.end;
  }
  return { first, printed: (printed + text.slice(at, Math.max(at, end))).trim() };
}

/** The name in the label that a line starts with, or nothing. */
function nameIn(line: string): string {
  const words = splitWords(line, 0, line.length);
  const name = labelAt(words, { start: 0, end: words.length })?.name;
  return name ? line.slice(words[name.start].start, words[name.end - 1].end) : "";
}

function isTagged(line: string): boolean {
  const words = splitWords(line, 0, line.length);
  const range = { start: 0, end: words.length };
  return opensWithDash(words, range) && splitAtBreaks(words, range).isTagged;
}

export function withTurnBreaks(text: string, masks: Mask[]): Mask[] {
  const starts = [0];
  for (LINE_END.lastIndex = 0; LINE_END.test(text);) starts.push(LINE_END.lastIndex);
  const lineAt = (line: number, longest = Infinity) => {
    const start = starts[line] ?? text.length;
    return shown(text, masks, start, Math.min(starts[line + 1] ?? text.length, start + longest));
  };

  const turns: Turn[] = [];
  const names = new Map<string, string>();
  starts.forEach((start, line) => {
    MAY_BE_TURN.lastIndex = start;
    if (!MAY_BE_TURN.test(text)) return;
    const { printed } = lineAt(line, 2 * WRAP.max);
    if (DASHED.test(printed)) return void turns.push({ line, kind: "dash" });
    const colon = printed.search(/：|:(?![\d:/])/);
    const opening = colon < 0 ? printed : printed.slice(0, colon + 1);
    const name = cached(names, opening, () => nameIn(opening));
    if (name) turns.push({ line, kind: "label", name });
  });

  const breaks: Mask[] = [];
  const breakBefore = (line: number): void => {
    const { first } = lineAt(line, 0);
    breaks.push({ start: first, end: first, kind: "block" });
  };
  turns.forEach(({ line, kind, name }, index) => {
    const [last, next] = [index > 0 ? turns[index - 1] : undefined, turns.at(index + 1)];
    const isNear = (other?: Turn) => other?.kind === kind && Math.abs(other.line - line) <= REACH;
    const isAlone = !isNear(last) && !isNear(next);
    if (isAlone && (kind === "label" || !isTagged(lineAt(line, 2 * WRAP.max).printed))) return;
    // A wrapped line may happen to start with a word and a colon.
    const isLikeIt = (other: Turn) =>
      isNear(other) &&
      (Math.abs(other.line - line) === 1 || (other.name === name && other.line !== line));
    const near = () => turns.slice(Math.max(0, index - REACH / 2), index + REACH / 2);
    if (isNear(last) && last?.line === line - 1) breakBefore(line);
    else if (line > 0 && (!name || !/\p{Ll}/u.test(name) || near().some(isLikeIt))) {
      const before = lineAt(line - 1).printed;
      if (before && (before.length < WRAP.min || FINISHED.test(before))) breakBefore(line);
    }
    if (kind === "label" || next?.line === line + 1) return;
    // Narration may follow on the next line.
    const [own, after] = [lineAt(line).printed, lineAt(line + 1).printed];
    const isWrapped =
      own.length >= WRAP.min && own.length <= WRAP.max && after.length <= 1.3 * own.length;
    if (FINISHED.test(own) && /^[\p{Lu}\p{Lo}]/u.test(after) && !isWrapped) breakBefore(line + 1);
  });
  return breaks.length > 0 ? disjoint([...masks, ...breaks]) : masks;
}
