/** Gives each stretch of speech its speaker and its addressee. */
import type { WordRange } from "../../document/model";
import type { SpeechSpan } from "../../text/speech";
import type { Entities } from "./entities";
import type { LinkedText } from "./linked-text";
import type { LocalKey, LocalMemo } from "./local-memo";
import type { Nearby } from "./nearby";
import { bin, type CharacterNetworks, type Network } from "./network";
import { NOBODY, scoreRoles } from "./roles";
import { setting } from "./speech";
import { marginals, sidesOf } from "./turns";

/** An entity or NOBODY, with its probability. */
export interface Chosen {
  entity: number;
  probability: number;
}

export interface Attribution {
  span: SpeechSpan;
  speaker: Chosen;
  addressee: Chosen;
  /** The mention beside it that says who speaks. */
  tag?: number;
  turn?: "same" | "reply";
}

/** After more words of narration than this, a conversation starts anew. */
const LONGEST_PAUSE = 120;

function tagOf(nearby: Nearby[]): Nearby | undefined {
  let [best, total] = [undefined as Nearby | undefined, 0];
  for (const each of nearby) {
    if (!each.isBeside) continue;
    total += each.speaker;
    if (!best || each.speaker > best.speaker) best = each;
  }
  return total > 0.5 ? best : undefined;
}

const verbOf = (text: LinkedText, { mention }: Nearby) => text.parent(text.mentions.heads[mention]);

/** The log odds of each Turn from the span before. */
function scoreTurn(
  text: LinkedText,
  spans: SpeechSpan[],
  tags: (Nearby | undefined)[],
  index: number,
  net: Network,
): number[] {
  const { start, end } = spans[index];
  if (index > 0) {
    const last = spans[index - 1];
    const lastSetting = setting(text, last);
    const paragraphs = Math.min(4, text.paragraphs[start] - text.paragraphs[last.end - 1]);
    const words = Math.round((start - last.end) / text.rules.unit.perWord);
    net.add(`paragraphs ${paragraphs}`);
    net.add(`paragraphs ${Math.min(paragraphs, 2)} words ${bin(words, 18)}`);
    net.add(`paragraphs ${Math.min(paragraphs, 2)} ${lastSetting.at(-1)}`);
    net.add(`first ${text.word(start + 1)}`);
    for (const feature of setting(text, spans[index])) net.add(feature);
    for (const feature of lastSetting) net.add(`last ${feature}`);
    const [tag, lastTag] = [tags[index], tags[index - 1]];
    net.add("tagged", tag !== undefined);
    net.add("last tagged", lastTag !== undefined);
    net.add("one tag", tag !== undefined && tag.mention === lastTag?.mention);
    if (tag) net.add(`verb ${text.word(verbOf(text, tag))}`);
  }
  const odds = [];
  for (const score of net.outputs(start, end)) odds.push(score);
  return odds;
}

/** All that `scoreTurn` reads. */
function keyOf(
  text: LinkedText,
  spans: SpeechSpan[],
  tags: (Nearby | undefined)[],
  index: number,
): LocalKey {
  const key = text.keys.of({ start: spans[Math.max(0, index - 1)].start, end: spans[index].end });
  for (let at = Math.max(0, index - 1); at <= index; at++) {
    key.addRange(spans[at]).add(spans[at].isOpen ? 1 : 0);
    const tag = tags[at];
    if (tag) key.addRange(text.range(tag.mention)).add(text.spelling(verbOf(text, tag)));
  }
  return key;
}

function likeliest(entities: number[], probabilities: number[]): Chosen {
  let best = 0;
  for (let place = 1; place < entities.length; place++) {
    if (probabilities[place] > probabilities[best]) best = place;
  }
  return { entity: entities[best], probability: probabilities[best] };
}

export function attribute(
  text: LinkedText,
  entities: Entities,
  { spans, nearby, scope }: { spans: SpeechSpan[]; nearby: Nearby[][]; scope: WordRange },
  networks: CharacterNetworks,
  memo: LocalMemo<number[]>,
): Attribution[] {
  const roles = scoreRoles(text, entities, spans, nearby, scope, networks.role);
  const tags = nearby.map(tagOf);
  const turns = spans.map((_, index) =>
    memo.get(keyOf(text, spans, tags, index), () =>
      scoreTurn(text, spans, tags, index, networks.turn),
    ),
  );
  const states = marginals(roles, turns);
  const attributions: Attribution[] = [];
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    const candidates = roles[index].entities;
    const { speaks, hears } = sidesOf(states[index], candidates.length);
    const speaker = likeliest(candidates, speaks);
    if (speaker.entity !== NOBODY) hears[candidates.indexOf(speaker.entity)] = 0;
    const addressee = likeliest(candidates, hears);
    const last = attributions.at(-1);
    let turn: Attribution["turn"];
    if (last && span.start - last.span.end <= LONGEST_PAUSE * text.rules.unit.perWord) {
      if (speaker.entity === last.speaker.entity) turn = "same";
      else if (speaker.entity === last.addressee.entity) turn = "reply";
    }
    attributions.push({ span, speaker, addressee, tag: tags[index]?.mention, turn });
  }
  return attributions;
}
