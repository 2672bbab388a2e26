/** Gathers name forms into characters. */
import { sigmoid } from "../confidence";
import type { AliasScorer } from "./alias-features";
import type { NameForm } from "./forms";

export interface Cast {
  /** By form: the commonest form of its character. */
  leaders: number[];
  /** By form: the probability that it is that character's. */
  probabilities: number[];
}

/** A character's commonest forms stand for it. */
const REPRESENTATIVES = 5;

/** Average linkage, the likeliest pair first. `forms` are ordered by their uses. */
export function gatherCast(forms: NameForm[], scorer: AliasScorer): Cast {
  const pairs: { first: number; second: number; score: number }[] = [];
  forms.forEach((_, first) => {
    for (const second of scorer.candidates(first)) {
      const score = scorer.score(first, second);
      if (score > 0) pairs.push({ first, second, score });
    }
  });
  pairs.sort((a, b) => b.score - a.score);

  const groups = forms.map((_, form) => [form]);
  const probabilities = forms.map(({ stability }) => stability);
  for (const { first, second } of pairs) {
    const [kept, joining] = [groups[first], groups[second]].sort((a, b) => a[0] - b[0]);
    if (kept === joining) continue;
    if (kept.some((a) => joining.some((b) => scorer.areTwo(a, b)))) continue;
    let [sum, weights] = [0, 0];
    for (const a of kept.slice(0, REPRESENTATIVES)) {
      for (const b of joining.slice(0, REPRESENTATIVES)) {
        const weight = Math.sqrt(forms[a].uses.length * forms[b].uses.length);
        sum += weight * scorer.score(a, b);
        weights += weight;
      }
    }
    if (sum <= 0) continue;
    for (const form of joining) {
      groups[form] = kept;
      probabilities[form] *= sigmoid(sum / weights);
    }
    kept.push(...joining);
    kept.sort((a, b) => a - b);
  }
  return { leaders: groups.map((group) => group[0]), probabilities };
}
