/** Which of the mentions around a quotation stand for its speaker and its addressee. */
import type { WordIndex, WordRange } from "../../document/model";
import type { SpeechSpan } from "../../text/speech";
import { KINDS } from "../mentions";
import { Person, type LinkedText } from "./linked-text";
import type { LocalKey, LocalMemo } from "./local-memo";
import { bin, type Network } from "./network";
import { setting, shapeAt, spanAt } from "./speech";

export interface Nearby {
  mention: number;
  /** Each sums to at most 1 over a quotation's mentions. */
  speaker: number;
  addressee: number;
  /** It stands outside speech, in the quotation's own paragraph or one that leads into it. */
  isBeside: boolean;
}

/** A quotation's mentions, and the number of its own first then. */
export type NearbyMemo = LocalMemo<{ first: number; mentions: Nearby[] }>;

type Side = "before" | "after" | "inside" | "in last" | "in next";
interface Candidate {
  mention: number;
  side: Side;
  rank: number;
  /** Quotations between it and this one. */
  between: number;
}

/** In words, and in mentions. */
const REACH = { before: 160, after: 70 };
const MOST = { before: 8, after: 5, vocatives: 2 };

const reachOf = ({ start, end }: WordRange, scope: WordRange): WordRange => ({
  start: Math.max(scope.start, start - REACH.before),
  end: Math.min(scope.end, end + REACH.after),
});

/** Adds the candidates before or after a span. */
function gather(
  text: LinkedText,
  spans: SpeechSpan[],
  index: number,
  scope: WordRange,
  step: 1 | -1,
  candidates: Candidate[],
): void {
  const { starts, heads, count } = text.mentions;
  const { start, end } = spans[index];
  const { start: low, end: high } = reachOf(spans[index], scope);
  const side = step < 0 ? "before" : "after";
  const most = MOST[side];
  let rank = 0;
  let vocatives = 0;
  let between = 0;
  let other = spanAt(spans, index + step);
  const from = step < 0 ? text.mentionFrom(start) - 1 : text.mentionFrom(end);
  for (let mention = from; mention >= 0 && mention < count; mention += step) {
    const word = starts[mention];
    if (word < low || word >= high || rank === most) break;
    while (other && (step < 0 ? other.start > word : other.end <= word)) {
      other = spanAt(spans, index + step * (++between + 1));
    }
    if (other && other.start <= word && word < other.end) {
      if (between > 0 || vocatives === MOST.vocatives || !text.mayBeVocative(mention)) continue;
      const within = step < 0 ? "in last" : "in next";
      candidates.push({ mention, side: within, rank: vocatives++, between });
    } else if (text.isAnimate(mention)) candidates.push({ mention, side, rank: rank++, between });
    // Things and institutions speak too, where a tag says so.
    else if (text.paragraphs[word] === text.paragraphs[start] && rank < 2) {
      const isSubject = text.relation(heads[mention]) === "nsubj";
      if (isSubject) candidates.push({ mention, side, rank: rank++, between });
    }
  }
}

function candidatesOf(text: LinkedText, spans: SpeechSpan[], index: number, scope: WordRange) {
  const candidates: Candidate[] = [];
  gather(text, spans, index, scope, -1, candidates);
  gather(text, spans, index, scope, 1, candidates);
  const first = text.mentionFrom(spans[index].start);
  const after = text.mentionFrom(spans[index].end);
  for (let mention = first, rank = 0; mention < after && rank < MOST.vocatives; mention++) {
    if (text.mayBeVocative(mention)) {
      candidates.push({ mention, side: "inside", rank: rank++, between: 0 });
    }
  }
  return candidates;
}

function addMention(text: LinkedText, span: SpeechSpan, candidate: Candidate, net: Network): void {
  const { mention, side, rank, between } = candidate;
  const { starts, ends, heads, kinds } = text.mentions;
  const [start, end, head] = [starts[mention], ends[mention], heads[mention]];
  const [parent, relation, paragraph] = [
    text.parent(head),
    text.relation(head),
    text.paragraphs[head],
  ];
  const away = (word: WordIndex) =>
    Math.round(Math.max(span.start - word, word - span.end + 1, 0) / text.rules.unit.perWord);
  const apart = Math.min(3, Math.abs(paragraph - text.paragraphs[span.start]));
  const edge = head < span.start ? span.start : span.end - 1;
  const place = `${side} ${apart}`;
  net.add(place);
  net.add(`${side} rank ${rank}`);
  net.add(`${side} quotations ${Math.min(between, 3)}`);
  net.add(`${place} words ${bin(Math.min(away(start), away(end - 1)), 10)}`);
  net.add(
    `${place} sentences ${Math.min(4, Math.abs(text.sentences[head] - text.sentences[edge]))}`,
  );
  net.add(`${place} ${relation}`);
  net.add(`relation ${relation}`);
  net.add(`kind ${KINDS[kinds[mention]]} ${Person[text.persons[mention]]}`);
  net.add("a thing", !text.isAnimate(mention));
  net.add("plural", text.isPlural(mention));
  net.add("nested", mention > 0 && ends[mention - 1] >= end);
  net.add(`left ${shapeAt(text, start - 1, paragraph)}`);
  net.add(`right ${shapeAt(text, end, paragraph)}`);
  net.add(`left word ${text.word(start - 1)}`, !text.isMark(start - 1));
  net.add(`right word ${text.word(end)}`, !text.isMark(end));
  if (text.persons[mention] !== Person.None) net.add(`pronoun ${text.word(head)}`);
  if (parent >= 0) {
    net.add(`parent ${text.word(parent)}`);
    net.add(`parent is ${text.relation(parent)}`);
    net.add(`${place} parent words ${bin(away(parent), 8)}`);
    net.add("parent first", parent < head);
  }
}

/** For each candidate, the probabilities that it is the speaker and the addressee. */
function score(
  text: LinkedText,
  span: SpeechSpan,
  candidates: Candidate[],
  isInner: boolean,
  net: Network,
) {
  const { starts, ends } = text.mentions;
  const { pointers } = text.ranked;
  const targets = pointers.subarray(span.start, span.end);
  const share = (test: (target: WordIndex, place: number) => boolean) =>
    targets.filter(test).length / targets.length;
  const unpointed = share((target, place) => target === span.start + place);
  const lead = shapeAt(text, span.start - 1, text.paragraphs[span.start - 1]);
  const features = [...setting(text, span), `led by ${lead}`];
  const odds = new Float32Array(2 * candidates.length);
  const totals = [1, 1];
  candidates.forEach((candidate, place) => {
    const { mention, side } = candidate;
    for (const feature of features) net.add(feature);
    addMention(text, span, candidate, net);
    const holds = (target: WordIndex) => starts[mention] <= target && target < ends[mention];
    // The speaker head points from inner speech to the one who quotes it.
    net.add("pointed at", !isInner && side !== "inside" && share(holds));
    net.add("none pointed at", !isInner && unpointed);
    net.add("no pointer", isInner);
    const scores = net.outputs(span.start, span.end, mention);
    for (const role of [0, 1]) totals[role] += odds[2 * place + role] = Math.exp(scores[role]);
  });
  return odds.map((each, cell) => each / totals[cell % 2]);
}

/** The windows that the features can read, and where the spans within reach stand in them. */
function keyOf(text: LinkedText, spans: SpeechSpan[], index: number, scope: WordRange): LocalKey {
  const span = spans[index];
  const reach = reachOf(span, scope);
  const key = text.keys.of(reach).addRange(span);
  let at = index;
  while (at > 0 && spans[at - 1].end > reach.start) at--;
  for (; at < spans.length && spans[at].start < reach.end; at++) key.addRange(spans[at]);
  return key.add(span.isOpen ? 1 : 0).add("setting" in scope ? 1 : 0);
}

/** What a label, a signature or a salutation states. */
function stated(text: LinkedText, { speakerName, addresseeName }: SpeechSpan): Nearby[] {
  return [speakerName, addresseeName].flatMap((name, role) => {
    const mention = text.mentionOfName(name);
    return mention === undefined
      ? []
      : { mention, speaker: 1 - role, addressee: role, isBeside: true };
  });
}

function read(
  text: LinkedText,
  spans: SpeechSpan[],
  index: number,
  scope: WordRange,
  network: Network,
): Nearby[] {
  const span = spans[index];
  const candidates = candidatesOf(text, spans, index, scope);
  const shares = score(text, span, candidates, "setting" in scope, network);
  const { paragraphs } = text;
  // "She said:" may end the paragraph before.
  const leadsIn = /^[,:—]$/.test(shapeAt(text, span.start - 1, paragraphs[span.start - 1]));
  return candidates.map(({ mention, side }, place) => {
    const paragraph = paragraphs[text.mentions.starts[mention]];
    const isNear =
      paragraph === paragraphs[span.start] || (leadsIn && paragraph === paragraphs[span.start - 1]);
    const isBeside = isNear && (side === "before" || side === "after");
    return { mention, speaker: shares[2 * place], addressee: shares[2 * place + 1], isBeside };
  });
}

/** `scope` is the text or the speech around the spans. */
export function nearbyMentions(
  text: LinkedText,
  spans: SpeechSpan[],
  index: number,
  scope: WordRange | SpeechSpan,
  network: Network,
  memo: NearbyMemo,
): Nearby[] {
  const span = spans[index];
  if (span.speakerName ?? span.addresseeName) return stated(text, span);
  const first = text.mentionFrom(span.start);
  const known = memo.get(keyOf(text, spans, index, scope), () => ({
    first,
    mentions: read(text, spans, index, scope, network),
  }));
  for (const each of known.mentions) each.mention += first - known.first;
  known.first = first;
  return known.mentions;
}
