/** Gives each stretch of speech its speaker and its addressee. */
import type { WordRange } from "../../document/model";
import type { SpeechSpan } from "../../text/speech";
import type { Entities } from "./entities";
import type { LinkedText } from "./linked-text";
import type { Nearby } from "./nearby";
import { bin, type CharacterNetworks, type Network } from "./network";
import { NOBODY, scoreRoles } from "./roles";
import { setting } from "./speech";
import { marginals } from "./turns";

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

function scoreTurns(text: LinkedText, spans: SpeechSpan[], nearby: Nearby[][], net: Network) {
  const settings = spans.map((span) => setting(text, span));
  return spans.map(({ start, end }, index) => {
    const last = spans[index - 1];
    if (last) {
      const paragraphs = Math.min(4, text.paragraphs[start] - text.paragraphs[last.end - 1]);
      const words = Math.round((start - last.end) / text.rules.unit.perWord);
      net.add(`paragraphs ${paragraphs}`);
      net.add(`paragraphs ${Math.min(paragraphs, 2)} words ${bin(words, 18)}`);
      net.add(`paragraphs ${Math.min(paragraphs, 2)} ${settings[index - 1].at(-1)}`);
      net.add(`first ${text.word(start + 1)}`);
      for (const feature of settings[index]) net.add(feature);
      for (const feature of settings[index - 1]) net.add(`last ${feature}`);
      const [tag, lastTag] = [tagOf(nearby[index]), tagOf(nearby[index - 1])];
      net.add("tagged", tag !== undefined);
      net.add("last tagged", lastTag !== undefined);
      net.add("one tag", tag !== undefined && tag.mention === lastTag?.mention);
      if (tag) net.add(`verb ${text.word(text.parent(text.mentions.heads[tag.mention]))}`);
    }
    return Array.from(net.outputs(start, end));
  });
}

function likeliest(entities: number[], probabilities: ArrayLike<number>): Chosen {
  let best = 0;
  entities.forEach((_, place) => probabilities[place] > probabilities[best] && (best = place));
  return { entity: entities[best], probability: probabilities[best] };
}

export function attribute(
  text: LinkedText,
  entities: Entities,
  { spans, nearby, scope }: { spans: SpeechSpan[]; nearby: Nearby[][]; scope: WordRange },
  networks: CharacterNetworks,
): Attribution[] {
  const roles = scoreRoles(text, entities, spans, nearby, scope, networks.role);
  let last: Attribution | undefined;
  return marginals(roles, scoreTurns(text, spans, nearby, networks.turn)).map((states, index) => {
    const candidates = roles[index].entities;
    const { length } = candidates;
    const [speaks, hears] = [new Float64Array(length), new Float64Array(length)];
    for (let state = 0; state < states.length; state++) {
      speaks[Math.floor(state / length)] += states[state];
      hears[state % length] += states[state];
    }
    const speaker = likeliest(candidates, speaks);
    if (speaker.entity !== NOBODY) hears[candidates.indexOf(speaker.entity)] = 0;
    const span = spans[index];
    const found: Attribution = { span, speaker, addressee: likeliest(candidates, hears) };
    found.tag = tagOf(nearby[index])?.mention;
    if (last && span.start - last.span.end <= LONGEST_PAUSE * text.rules.unit.perWord) {
      if (speaker.entity === last.speaker.entity) found.turn = "same";
      else if (speaker.entity === last.addressee.entity) found.turn = "reply";
    }
    return (last = found);
  });
}
