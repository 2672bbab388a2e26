/** What a whole text tells of each name form, and of each pair of them. */
import { cached } from "../../document/group";
import type { SpeechSpan } from "../../text/speech";
import { forEachLikely } from "../mention-columns";
import type { NameForm } from "./forms";
import { Person, type LinkedText } from "./linked-text";
import type { Nearby } from "./nearby";

/** Counts, or sums of probabilities, for one form towards another. */
export class PairEvidence {
  /** The mention ranker's probability that its uses have an antecedent of the other. */
  linked = 0;
  /** Its uses that closely follow one of the other. */
  near = 0;
  sameSentence = 0;
  adjacent = 0;
  /** Its uses in the entity that holds most of the other's. */
  joined = 0;
  /** It is said by the other. */
  saidBy = 0;
  /** It is a vocative, and the other is addressed, or speaks just before or after. */
  calls = 0;
  answeredBy = 0;
  /** It is a vocative, and the other tags a line an odd or an even number of turns away. */
  facing = 0;
  calledBy = 0;
  /** It tags the turn after one of the other's, or the next but one. */
  replies = 0;
  resumes = 0;
  /** It is an argument of the same verb. */
  sameVerb = 0;
}

export const NO_EVIDENCE: Readonly<PairEvidence> = new PairEvidence();

export class FormEvidence {
  he = 0;
  she = 0;
  quoted = 0;
  vocative = 0;
  /** Quotations that it tags. */
  speaks = 0;
  readonly towards = new Map<number, PairEvidence>();
}

export interface FormUses {
  forms: NameForm[];
  /** By mention: the form that it is a use of, and that which its chain leads to; or -1. */
  formOf: Int32Array;
  chained: Int32Array;
}

/** How many uses back, and how many words, count as close. */
const NEAR = { uses: 8, words: 250, turns: 8 };
/** What a tag counts for with each turn between it and a vocative. */
const FADING = 0.8;
const UNLIKELY = 0.05;

export function aliasEvidence(
  text: LinkedText,
  { forms, formOf, chained }: FormUses,
  spans: SpeechSpan[],
  nearby: Nearby[][],
): FormEvidence[] {
  const { starts, ends, count } = text.mentions;
  const evidence = forms.map(() => new FormEvidence());
  const pair = (form: number, other: number) =>
    cached(evidence[form].towards, other, () => new PairEvidence());

  const recent: number[] = [];
  for (let mention = 0; mention < count; mention++) {
    const form = formOf[mention];
    if (chained[mention] >= 0 && text.isThirdPerson(mention)) {
      evidence[chained[mention]][text.persons[mention] === Person.He ? "he" : "she"]++;
    }
    if (form < 0) continue;
    forEachLikely(text.mentions, mention, (antecedent, probability) => {
      const other = chained[antecedent];
      if (other >= 0 && other !== form && probability > UNLIKELY)
        pair(form, other).linked += probability;
    });
    const same = recent.findIndex((use) => formOf[use] === form);
    if (same >= 0) recent.splice(same, 1);
    for (const use of recent) {
      if (starts[mention] - starts[use] > NEAR.words) continue;
      const both = pair(form, formOf[use]);
      both.near++;
      both.sameSentence += Number(text.sentences[starts[use]] === text.sentences[starts[mention]]);
      const verb = text.parent(text.mentions.heads[use]);
      both.sameVerb += Number(verb >= 0 && verb === text.parent(text.mentions.heads[mention]));
      both.adjacent += Number(starts[mention] - ends[use] <= 1);
    }
    if (recent.push(mention) > NEAR.uses) recent.shift();
  }

  const held = new Map<number, Map<number, number>>();
  forms.forEach(({ uses }, form) => {
    for (const use of uses) {
      const counts = cached(held, text.ranked.owners[use], () => new Map<number, number>());
      counts.set(form, (counts.get(form) ?? 0) + 1);
    }
  });
  for (const counts of held.values()) {
    const holds = [...counts].filter(([form, uses]) => 2 * uses >= forms[form].uses.length);
    for (const [other] of holds.slice(0, NEAR.uses)) {
      for (const [form, uses] of counts) if (form !== other) pair(form, other).joined += uses;
    }
  }

  spans.forEach(({ start, end }, index) => {
    const forEachSpeaker = (at: number, visit: (form: number, share: number) => void): void => {
      for (const { mention, speaker, isBeside } of nearby[at] ?? []) {
        if (isBeside && speaker > UNLIKELY && chained[mention] >= 0)
          visit(chained[mention], speaker);
      }
    };
    forEachSpeaker(index, (form, share) => {
      evidence[form].speaks += share;
      for (let at = index - 1; at >= Math.max(0, index - NEAR.uses); at--) {
        const back = text.paragraphs[start] - text.paragraphs[spans[at].start];
        if (back !== 1 && back !== 2) continue;
        forEachSpeaker(at, (other, theirs) => {
          if (other !== form)
            pair(form, other)[back === 1 ? "replies" : "resumes"] += share * theirs;
        });
      }
    });
    for (let mention = text.mentionFrom(start); starts[mention] < end; mention++) {
      const form = formOf[mention];
      if (form < 0) continue;
      evidence[form].quoted++;
      forEachSpeaker(index, (other, share) => (pair(form, other).saidBy += share));
      if (!text.mayBeVocative(mention)) continue;
      evidence[form].vocative++;
      for (const { mention: each, addressee } of nearby[index]) {
        const other = chained[each];
        if (other >= 0 && other !== form && addressee > UNLIKELY)
          pair(form, other).calls += addressee;
      }
      const paragraphOf = (at: number) =>
        text.paragraphs[spans[at]?.start] - text.paragraphs[start];
      for (const step of [-1, 1]) {
        let at = index + step;
        while (paragraphOf(at) === 0 && Math.abs(at - index) < NEAR.uses) at += step;
        if (paragraphOf(at) !== step) continue;
        forEachSpeaker(at, (other, share) => (pair(form, other).answeredBy += share));
      }
      for (const step of [-1, 1]) {
        for (
          let at = index + (step + 1) / 2, turns = 0;
          turns <= NEAR.turns && spans[at];
          at += step
        ) {
          const apart = step * paragraphOf(at);
          if (apart > turns + 1 || Math.abs(at - index) > 2 * NEAR.turns) break;
          turns = apart;
          const [side, weight] = [turns % 2 ? "facing" : "calledBy", FADING ** turns] as const;
          forEachSpeaker(at, (other, share) => (pair(form, other)[side] += weight * share));
        }
      }
    }
  });
  return evidence;
}
