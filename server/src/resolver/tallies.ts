/**
 * Counts over whole clusters, and the small network that adds them to the score of a merge. The
 * pools see a few representatives; these see how large a cluster is, whether it has a name yet, and
 * how all its mentions voted. corefer_training/tallies.py does the same.
 *
 * Every merge changes them, so their scores cannot be batched, and a call to a graph for each would
 * cost far more than this arithmetic.
 */
import type { Member } from "./cluster";
import { probabilities, type Candidate } from "./mention-ranker";
import { attribute, Attribute, KINDS, type WindowMentions } from "./mentions";
import type { Networks } from "./networks";
import { SCHEMES } from "./request";
import { Votes } from "./votes";

export type BlockMember = Member & { table: WindowMentions };

export const TALLY_CUES = 72;
/** Places in a mention's traits, and so in a cluster's sums. */
const [PRONOUN, PROPER, PERSON, NEW] = [0, 2, 3, 6];
const LEAST_VOTE = 0.001;

const log = (share: number): number => Math.log(Math.max(share, 0) + LEAST_VOTE) / 3;

class Tally {
  readonly members: number[];
  readonly sums: number[];
  first: number;
  last: number;
  readonly votes = new Votes();
  /** What pronouns would choose if only nouns were open to them. */
  readonly nounVotes = new Votes();

  constructor(mention: number, traits: number[]) {
    this.members = [mention];
    this.sums = [...traits];
    this.first = this.last = mention;
  }

  cues(): number[] {
    const { sums, members, votes } = this;
    return [
      Math.log(members.length),
      Number(sums[PRONOUN] === members.length),
      ...sums.map((sum) => sum / members.length),
      ...[sums[PRONOUN], sums[PROPER], sums[NEW], Math.max(votes.outward, 0)].map(Math.log1p),
    ];
  }

  nounCues({ nounVotes: other }: Tally): number[] {
    const own = this.nounVotes;
    const total = own.outward + own.inward + 0.1;
    const parts = [own.with(other), own.inward, own.bestRival(other)];
    return [...parts.map((part) => part / total), Math.log1p(Math.max(total, 0))];
  }
}

export class Tallies {
  private readonly units: number[][];
  private readonly scheme: number[];
  /** By mention, in the order of its candidates. */
  private readonly shares: number[][];
  private readonly nounShares: number[][];
  private readonly traits: number[][];
  private readonly of: Tally[];

  /** `candidates` are not pruned. */
  constructor(
    { decoding, labels }: Pick<Networks, "decoding" | "labels">,
    members: BlockMember[],
    private readonly candidates: Candidate[][],
    scheme: number,
  ) {
    this.units = decoding.tallies;
    this.scheme = SCHEMES.map((_, number) => Number(number === scheme));
    this.shares = candidates.map((list) => probabilities(list, decoding.temperature));
    this.traits = members.map(({ table, row }, mention) => {
      const kind = KINDS[attribute(table, row, Attribute.Kind)];
      return [
        ...["pronoun", "nominal", "proper"].map((each) => Number(kind === each)),
        Number(labels.entity_types[table.entityTypes[row]] === "person"),
        attribute(table, row, Attribute.Quoted),
        attribute(table, row, Attribute.Detection),
        this.shares[mention].reduce((rest, share) => rest - share, 1),
      ];
    });
    this.of = this.traits.map((traits, mention) => new Tally(mention, traits));
    const isPronoun = (mention: number): boolean => this.traits[mention][PRONOUN] > 0;
    this.nounShares = candidates.map((list, mention) => {
      const nouns = list.filter(({ antecedent }) => isPronoun(mention) && !isPronoun(antecedent));
      const shares = probabilities(nouns, decoding.temperature);
      return list.map((candidate) => shares[nouns.indexOf(candidate)] ?? 0);
    });
    this.of.forEach((tally, mention) =>
      candidates[mention].forEach(({ antecedent }, place) => {
        const [share, byNouns] = [this.shares[mention][place], this.nounShares[mention][place]];
        if (share > LEAST_VOTE) tally.votes.link(this.of[antecedent].votes, share);
        if (byNouns > LEAST_VOTE) tally.nounVotes.link(this.of[antecedent].nounVotes, byNouns);
      }),
    );
  }

  merge(a: number, b: number): void {
    const [small, large] = [this.of[a], this.of[b]].sort(
      (x, y) => x.members.length - y.members.length,
    );
    if (small === large) return;
    for (const member of small.members) {
      large.members.push(member);
      this.of[member] = large;
    }
    small.sums.forEach((sum, trait) => (large.sums[trait] += sum));
    large.first = Math.min(large.first, small.first);
    large.last = Math.max(large.last, small.last);
    large.votes.absorb(small.votes);
    large.nounVotes.absorb(small.nounVotes);
  }

  /** `lead` is the pools' s_c less s_NA. */
  cues(antecedent: number, mention: number, lead: number): number[] {
    const [a, m] = [this.of[antecedent], this.of[mention]];
    const candidates = this.candidates[mention];
    let own = 0;
    let ownNouns = 0;
    let margin = 0;
    candidates.forEach((candidate, place) => {
      if (this.of[candidate.antecedent] !== a) return;
      own += this.shares[mention][place];
      ownNouns += this.nounShares[mention][place];
      if (candidate.antecedent === antecedent) margin = candidate.margin;
    });
    const votes = m.votes.with(a.votes);
    return [
      ...[lead, margin, candidates[0].margin].map((score) => score / 5),
      own,
      ...[own, votes, votes - own, this.traits[mention][NEW]].map(log),
      votes / (a.votes.outward + 0.1),
      votes / (m.votes.outward + 0.1),
      votes / Math.min(a.members.length, m.members.length),
      Math.abs(a.sums[PERSON] / a.members.length - m.sums[PERSON] / m.members.length),
      Number(m.first === mention),
      Number(a.first > m.first),
      Math.log1p(Math.max(0, Math.min(a.last, m.last) - Math.max(a.first, m.first))) / 3,
      Math.log(mention - antecedent) / 3,
      ...this.traits[antecedent],
      ...this.traits[mention],
      ...a.cues(),
      ...m.cues(),
      ...this.scheme,
      ownNouns,
      log(m.nounVotes.with(a.nounVotes)),
      log(m.votes.bestRival(a.votes)),
      log(a.votes.bestRival(m.votes)),
      ...a.nounCues(m),
      ...m.nounCues(a),
    ];
  }

  /** What to add to `lead`. */
  score(antecedent: number, mention: number, lead: number): number {
    const cues = this.cues(antecedent, mention, lead);
    let score = 0;
    for (const unit of this.units) {
      let sum = unit[1];
      for (let cue = 0; cue < cues.length; cue++) sum += unit[cue + 2] * cues[cue];
      if (sum > 0) score += unit[0] * sum;
    }
    return score;
  }
}
