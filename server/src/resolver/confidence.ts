/** How sure it is that a mention belongs with the name of its entity. */

export type Calibration = [slope: number, intercept: number, ...features: number[]];

export const UNCALIBRATED: Calibration = [1, 0];

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** Of an entity's mentions, by their places in text order. */
export interface Evidence {
  /** Its likeliest antecedents in the same entity. */
  forEachAntecedent(place: number, visit: (antecedent: number, probability: number) => void): void;
  /** The probability of a link that the second or the third level made; else 0. */
  direct(place: number): number;
  /** It is a name, worded as the entity's main one. */
  isAnchor(place: number): boolean;
  /** Its direct link has replaced those to its antecedents. */
  isSettled?(place: number): boolean;
}

/**
 * For each mention, the chance that following antecedents from it leads to the name. A pronoun is
 * no surer than the pronouns that it depends on. `named` is a place. `support` is the chance of the
 * first step alone.
 */
export function reachOfName(
  count: number,
  named: number,
  evidence: Evidence,
): { reach: number[]; support: number[] } {
  const reach: number[] = [];
  const support: number[] = [];
  const passedOn: number[] = [];
  let first = named;
  let sum = 0;
  let step = 0;
  const add = (antecedent: number, probability: number) => {
    sum += probability * passedOn[antecedent];
    step += probability;
  };
  for (let place = 0; place < count; place++) {
    sum = step = 0;
    if (!evidence.isSettled?.(place)) evidence.forEachAntecedent(place, add);
    const least = place === 0 ? 1 : evidence.direct(place);
    reach.push(Math.max(sum, least));
    support.push(Math.max(step, least));
    const names = place === named || evidence.isAnchor(place);
    passedOn.push(names ? 1 : reach[place]);
    if (names) first = Math.min(first, place);
  }
  // What comes before the first naming reaches it only by that naming's own link back.
  for (let place = 0; place < first; place++) reach[place] *= reach[first];
  return { reach, support };
}

const SUREST = 0.999;

export function logit(probability: number): number {
  const bounded = Math.min(SUREST, Math.max(1 - SUREST, probability));
  return Math.log(bounded / (1 - bounded));
}

/** A logistic regression, rounded to three places. With no weights for features it is Platt scaling. */
export function calibrate(
  reach: number,
  weights: Calibration,
  features: ArrayLike<number>,
): number {
  let sum = weights[0] * logit(reach) + weights[1];
  for (let at = 2; at < weights.length; at++) sum += weights[at] * (features[at - 2] ?? 0);
  return Math.round(1000 * Math.min(SUREST, sigmoid(sum))) / 1000;
}

/**
 * Puts a rival entity's share of the mention ranker's probability on the scale of the confidence.
 * `own` is the chosen entity's share. The rivals keep their odds against it, as far as the doubt
 * leaves room, and none passes the entity that the cluster ranker preferred.
 */
export function rivalProbability(share: number, own: number, confidence: number): number {
  const byOdds = (share * confidence) / Math.max(own, share);
  return Math.min(byOdds, (share * (1 - confidence)) / Math.max(1 - own, share));
}
