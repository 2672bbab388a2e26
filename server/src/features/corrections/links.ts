/**
 * Applies what the user says of who is who. The model is not run again, so a correction changes
 * only its own mention and the pronouns that hang on it.
 */
import { hasName, isCorrected } from "../../document/mentions";
import { ANTECEDENTS, type Mention } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { setOf } from "../../languages/pronouns";
import type { Group, Regrouping } from "./regrouping";

/** A pronoun moves with the mention that it hangs on if it does so with this probability. */
const FOLLOWS = 0.5;
/** A weaker dependence changes nothing. */
const LEAST_DEPENDENCE = 0.05;
/** In words. No pronoun has its antecedent further back. */
const REACH = 600;
/** Only the user's own word is certain. */
export const SUREST = 0.99;

/** The later pronouns, each with the probability that its antecedents lead back to the mention. */
function dependants(regrouping: Regrouping, mention: Mention): Map<Mention, number> {
  const { pronouns = [], heads = [], probabilities = [] } = regrouping.document.antecedents ?? {};
  const byHead = new Map([[mention.kind === "list" ? ~mention.head : mention.head, 1]]);
  const found = new Map<Mention, number>();
  let last = mention.head;
  for (let row = firstWhere(pronouns, (head) => head > last); pronouns[row] < last + REACH; row++) {
    const pronoun = regrouping.withHead(pronouns[row]);
    if (!pronoun || !regrouping.groupOf.has(pronoun) || regrouping.stated.has(pronoun)) continue;
    let dependence = 0;
    for (let cell = row * ANTECEDENTS; cell < (row + 1) * ANTECEDENTS; cell++)
      dependence += probabilities[cell] * (byHead.get(heads[cell]) ?? 0);
    if (dependence < LEAST_DEPENDENCE || isCorrected(pronoun)) continue;
    byHead.set((last = pronoun.head), dependence);
    found.set(pronoun, Math.min(SUREST, dependence));
  }
  return found;
}

export class Links {
  /** The entities that corrections have been about. They lose nothing but what the user takes. */
  private readonly corrected = new Set<Group>();

  constructor(private readonly regrouping: Regrouping) {}

  /** The mention is that entity. */
  link(mention: Mention, to: Group): void {
    const { regrouping } = this;
    const { document, groupOf } = regrouping;
    const from = groupOf.get(mention)!;
    const set = setOf(document, mention);
    const isNameless = !hasName({ mentions: regrouping.members(from) });
    to.type ??= from.type;
    regrouping.state(mention, to);
    mention.confidence = 1;
    delete mention.byCast;
    this.corrected.add(to);
    for (const [pronoun, dependence] of dependants(regrouping, mention)) {
      const own = groupOf.get(pronoun)!;
      const rest = (1 - dependence) * (pronoun.confidence ?? 1);
      const rivals = regrouping.rivalsOf(pronoun);
      if (rivals.get(to) === 0 || (set && (setOf(document, pronoun) ?? set) !== set)) continue;
      const mayLeave = own === from && (isNameless || !this.corrected.has(from));
      if (own === to) pronoun.confidence = Math.min(SUREST, dependence + rest);
      else if (mayLeave && dependence >= FOLLOWS) {
        regrouping.move([pronoun], to);
        pronoun.confidence = dependence;
        rivals.set(from, rest || Number.MIN_VALUE);
      } else {
        if (own === from) pronoun.confidence = rest;
        rivals.set(to, Math.max(dependence, rivals.get(to) ?? 0));
      }
    }
  }

  /** The mention is not that entity. What hangs on it there stays, but is no longer sure. */
  part(mention: Mention, from: Group): void {
    const { regrouping } = this;
    this.corrected.add(from);
    regrouping.rivalsOf(mention).set(from, 0);
    const hanging = dependants(regrouping, mention);
    for (const [pronoun, dependence] of hanging) {
      const rivals = regrouping.rivalsOf(pronoun);
      const before = rivals.get(from) ?? 1 - (pronoun.confidence ?? 1);
      if (regrouping.groupOf.get(pronoun) === from)
        pronoun.confidence = (1 - dependence) * (pronoun.confidence ?? 1);
      else if (dependence >= FOLLOWS) rivals.set(from, (1 - dependence) * before);
    }
    if (regrouping.groupOf.get(mention) !== from) return;
    regrouping.state(mention, { mentions: [], type: from.type });
    // The user has said who it is not, and no more.
    regrouping.stated.delete(mention);
    delete mention.confidence;
  }

  /** Of two entities that the user calls one, the mention's joins the other. */
  merge(from: Group, into: Group): void {
    this.regrouping.merge(from, into);
    this.corrected.add(into);
  }
}
