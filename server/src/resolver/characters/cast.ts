/** Gathers name forms into characters: first by pairs of forms, and then by whole groups of them. */
import { sigmoid } from "../confidence";
import type { FormEvidence } from "./alias-evidence";
import { AliasScorer, Apart } from "./alias-features";
import { figuresOf, type Figure } from "./figures";
import type { NameForm } from "./forms";
import type { LinkedText } from "./linked-text";
import type { CharacterNetworks } from "./network";
import { reunionsOf } from "./reunion";

export interface Cast {
  /** By form: the commonest form of its character. */
  leaders: number[];
  /** By form: the probability that it is that character's. */
  probabilities: number[];
}

/** A character's commonest forms stand for it. */
const REPRESENTATIVES = 5;
/** The logit from which pairs of forms decide alone. */
const SURE = 2;
/** Of reunions. The last takes all that are left, which by then are rare names. */
const ROUNDS = 3;

class Groups {
  /** By form: its group, the commonest first. */
  readonly of: number[][];
  readonly probabilities: number[];

  constructor(
    forms: NameForm[],
    private readonly scorer: AliasScorer,
  ) {
    this.of = forms.map((_, form) => [form]);
    this.probabilities = forms.map(({ stability }) => stability);
  }

  /** `chance` gives 0 to keep the two apart. */
  join(first: number, second: number, chance: (a: number[], b: number[]) => number): void {
    const [kept, joining] = [this.of[first], this.of[second]].sort((a, b) => a[0] - b[0]);
    if (kept === joining || this.scorer.apartness(kept, joining) === Apart.Surely) return;
    const probability = chance(kept, joining);
    if (probability === 0) return;
    for (const form of joining) {
      this.of[form] = kept;
      this.probabilities[form] *= probability;
    }
    kept.push(...joining);
    kept.sort((a, b) => a - b);
  }
}

/** Average linkage, the likeliest pair first. */
function joinByPairs(forms: NameForm[], scorer: AliasScorer, groups: Groups): void {
  const pairs: { first: number; second: number; score: number }[] = [];
  forms.forEach((_, first) => {
    for (const second of scorer.candidates(first)) {
      const score = scorer.score(first, second);
      if (score > SURE) pairs.push({ first, second, score });
    }
  });
  for (const { first, second } of pairs.sort((a, b) => b.score - a.score)) {
    groups.join(first, second, (kept, joining) => {
      if (scorer.apartness(kept, joining) === Apart.Likely) return 0;
      let [sum, weights] = [0, 0];
      for (const a of kept.slice(0, REPRESENTATIVES)) {
        for (const b of joining.slice(0, REPRESENTATIVES)) {
          const weight = Math.sqrt(forms[a].uses.length * forms[b].uses.length);
          sum += weight * scorer.score(a, b);
          weights += weight;
        }
      }
      return sum / weights > SURE ? sigmoid(sum / weights) : 0;
    });
  }
}

/** `forms` are ordered by their uses. */
export function gatherCast(
  text: LinkedText,
  forms: NameForm[],
  evidence: FormEvidence[],
  networks: CharacterNetworks,
): Cast {
  const scorer = new AliasScorer(text, forms, evidence, networks.alias);
  const groups = new Groups(forms, scorer);
  joinByPairs(forms, scorer, groups);
  // A figure that has just grown may no longer fit another, so that one is asked again.
  let asked = new Set(forms.keys());
  for (let round = 1; asked.size > 0; round++) {
    const figures = figuresOf(text, forms, evidence, [...new Set(groups.of)]);
    const isAsked = ({ members }: Figure) => asked.has(members[0]);
    const reunions = reunionsOf(isAsked, text, figures, scorer, networks.reunion);
    const grown = new Set<Figure>();
    asked = new Set();
    for (const { small, large, probability } of reunions) {
      const [first, second] = [small.members[0], large.members[0]];
      if (round < ROUNDS && (grown.has(small) || grown.has(large))) asked.add(first);
      else {
        groups.join(first, second, () => probability);
        grown.add(small).add(large);
      }
    }
  }
  return { leaders: groups.of.map((group) => group[0]), probabilities: groups.probabilities };
}
