/** Tells speech from the titles and terms that quotation marks also set off. */
import { cached } from "../../document/group";
import type { WordIndex } from "../../document/model";
import { isCapitalised } from "../../languages/spelling";
import type { SpeechSpan } from "../../text/speech";
import { Person, type LinkedText } from "./linked-text";
import type { LocalMemo } from "./local-memo";
import { bin, type Network } from "./network";

const SAME_MARKS = new Map(Object.entries({ "。": ".", "-": "—", "'": '"' }));

/** A mark as English writes it, or a word's tag, which says the same in any language. */
export function shapeAt(text: LinkedText, word: WordIndex, paragraph: number): string {
  if (text.paragraphs[word] !== paragraph) return "¶";
  if (!text.isMark(word)) return text.tag(word).slice(0, 2);
  const mark = text.word(word);
  return SAME_MARKS.get(mark) ?? mark;
}

/** To ask an array for a negative index is very slow. */
export const spanAt = (spans: SpeechSpan[], index: number): SpeechSpan | undefined =>
  index >= 0 && index < spans.length ? spans[index] : undefined;

/** How a span stands in its paragraph. */
export const setting = (text: LinkedText, span: SpeechSpan): string[] =>
  cached(text.settings, span, () => readSetting(text, span));

function readSetting(text: LinkedText, span: SpeechSpan): string[] {
  const { start, end, isOpen } = span;
  const at = (word: WordIndex) => shapeAt(text, word, text.paragraphs[start]);
  const last = at(end - 1) === '"' ? end - 2 : end - 1;
  return [
    `before ${at(start - 1)}`,
    `ends ${text.isMark(last) ? at(last) : "in a word"}`,
    `after ${at(end)}`,
    `length ${bin(Math.round((end - start) / text.rules.unit.perWord), 12)}`,
    isOpen ? "open" : "closed",
  ];
}

export function isSpeech(
  text: LinkedText,
  span: SpeechSpan,
  net: Network,
  memo: LocalMemo<boolean>,
): boolean {
  if (span.setting !== "marks") return true;
  return memo.get(text.keys.of(span).add(span.isOpen ? 1 : 0), () => judge(text, span, net));
}

function judge(text: LinkedText, span: SpeechSpan, net: Network): boolean {
  const { start, end } = span;
  for (const feature of setting(text, span)) net.add(feature);
  net.add("capital", isCapitalised(text.document.words[start + 1]?.text ?? ""));
  net.add(`first ${text.tag(start + 1)}`);
  net.add(`word before ${text.word(start - 1)}`, !text.isMark(start - 1));
  let [hasVerb, pointed, participants] = [false, 0, 0];
  for (let word = start; word < end; word++) {
    hasVerb ||= text.tag(word).startsWith("VB");
    pointed += Number(text.ranked.pointers[word] !== word);
  }
  const { starts } = text.mentions;
  for (let mention = text.mentionFrom(start); starts[mention] < end; mention++) {
    participants += Number(text.persons[mention] >= Person.First);
  }
  net.add("verb", hasVerb);
  net.add("pointed", pointed / (end - start));
  net.add("I or you", participants > 0);
  return net.outputs(start, end)[0] > 0;
}
