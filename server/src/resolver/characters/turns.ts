/**
 * Takes the turns of a conversation together: a conditional random field, whose state is a
 * quotation's speaker and addressee. models/training/corefer_training/characters/turns.py trains it.
 */
import type { Roles } from "./roles";

/** How a quotation's speaker and addressee follow from those of the one before. */
export enum Turn {
  /** Both stay. */
  Same,
  /** They change places. */
  Reply,
  /** The speaker turns to someone else. */
  TurnsAway,
  /** The addressee speaks to someone else. */
  PassesOn,
  /** Someone else speaks to the last speaker. */
  BreaksIn,
  /** Someone else speaks to the same addressee. */
  JoinsIn,
  New,
}

/** The same step, seen from the later quotation. */
const REVERSED = [
  Turn.Same,
  Turn.Reply,
  Turn.TurnsAway,
  Turn.BreaksIn,
  Turn.PassesOn,
  Turn.JoinsIn,
  Turn.New,
];

/** [speakers, addressees], summing to 1. Nobody speaks to themselves. */
type States = number[];

function normalised(states: States): States {
  let total = 0;
  for (let state = 0; state < states.length; state++) total += states[state];
  for (let state = 0; state < states.length; state++) states[state] /= total;
  return states;
}

function times(a: States, b: States): States {
  for (let state = 0; state < a.length; state++) a[state] *= b[state];
  return normalised(a);
}

function potentials({ speaker, addressee }: Roles): States {
  const size = speaker.length;
  const hears = addressee.map(Math.exp);
  const states = new Array<number>(size * size);
  for (let s = 0; s < size; s++) {
    const speaks = Math.exp(speaker[s]);
    for (let a = 0; a < size; a++)
      states[s * size + a] = s === a && size > 1 ? 0 : speaks * hears[a];
  }
  return states;
}

/** By candidate: the probability that it speaks, and that it is addressed. */
export function sidesOf(states: States, size: number): { speaks: number[]; hears: number[] } {
  const sides = { speaks: new Array<number>(size), hears: new Array<number>(size) };
  for (let one = 0; one < size; one++) {
    let speaks = 0;
    let hears = 0;
    for (let other = 0; other < size; other++) {
      speaks += states[one * size + other];
      hears += states[other * size + one];
    }
    sides.speaks[one] = speaks;
    sides.hears[one] = hears;
  }
  return sides;
}

/** Each kind of turn sums over a row, a column or the rest, so a step costs no more than its states. */
function carry(states: States, from: number[], to: number[], odds: number[]): States {
  const size = from.length;
  const { speaks, hears } = sidesOf(states, size);
  const places = to.map((entity) => from.indexOf(entity));
  const next = new Array<number>(to.length * to.length);
  for (let speaker = 0; speaker < to.length; speaker++) {
    for (let addressee = 0; addressee < to.length; addressee++) {
      const s = places[speaker];
      const a = places[addressee];
      const areBoth = s >= 0 && a >= 0 && s !== a;
      const same = areBoth ? states[s * size + a] : 0;
      const reply = areBoth ? states[a * size + s] : 0;
      const turnsAway = s < 0 ? 0 : speaks[s] - same;
      const passesOn = s < 0 ? 0 : hears[s] - reply;
      const breaksIn = a < 0 ? 0 : speaks[a] - reply;
      const joinsIn = a < 0 ? 0 : hears[a] - same;
      const rest = 1 - same - reply - turnsAway - passesOn - breaksIn - joinsIn;
      const sum =
        same * odds[Turn.Same] +
        reply * odds[Turn.Reply] +
        turnsAway * odds[Turn.TurnsAway] +
        passesOn * odds[Turn.PassesOn] +
        breaksIn * odds[Turn.BreaksIn] +
        joinsIn * odds[Turn.JoinsIn] +
        rest * odds[Turn.New];
      next[speaker * to.length + addressee] = Math.max(sum, 1e-30);
    }
  }
  return next;
}

/** The probability of each state of each quotation. `turns` has each one's log odds for each Turn. */
export function marginals(roles: Roles[], turns: number[][]): States[] {
  const own = roles.map(potentials);
  const odds = turns.map((scores) => scores.map(Math.exp));
  const forward: States[] = [];
  roles.forEach(({ entities }, at) => {
    if (at === 0) forward.push(normalised(own[at].slice()));
    else
      forward.push(
        times(carry(forward[at - 1], roles[at - 1].entities, entities, odds[at]), own[at]),
      );
  });
  let later = roles.length > 0 ? normalised(own[roles.length - 1]) : undefined;
  for (let at = roles.length - 2; later && at >= 0; at--) {
    const reversed = REVERSED.map((turn) => odds[at + 1][turn]);
    later = carry(later, roles[at + 1].entities, roles[at].entities, reversed);
    times(forward[at], later);
    times(later, own[at]);
  }
  return forward;
}
