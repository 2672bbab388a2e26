import { expect, test } from "vitest";
import { Partition, rankClusters } from "../../../server/src/resolver/cluster-ranker";
import type { Candidate } from "../../../server/src/resolver/mention-ranker";
import { Attribute, ATTRIBUTE_COUNT, KINDS } from "../../../server/src/resolver/mentions";
import type { Decoding } from "../../../server/src/resolver/networks";
import { Tallies, TALLY_CUES } from "../../../server/src/resolver/tallies";

/** Places among the cues. */
const OWN_VOTE = 3;
const VOTES_PER_MENTION = 10;
const HAS_NO_NOUN = 44;
const OWN_NOUN_VOTE = 60;

/** "Ada ... she ... her", where each link has odds of 1 against NA. */
function block(units: number[][] = []) {
  const kinds = ["proper", "pronoun", "pronoun"] as const;
  const attributes = new Float32Array(3 * ATTRIBUTE_COUNT);
  kinds.forEach((kind, row) => {
    attributes[row * ATTRIBUTE_COUNT + Attribute.Kind] = KINDS.indexOf(kind);
  });
  const zeros = new Int32Array(3);
  const vectors = new Float32Array(3);
  const table = { count: 3, vectors, attributes, heads: zeros, entityTypes: zeros, choices: zeros };
  const members = [0, 1, 2].map((row) => ({ table, row, order: row }));
  const candidates: Candidate[][] = [[], [0], [1, 0]].map((antecedents) =>
    antecedents.map((antecedent) => ({ antecedent, margin: 0 })),
  );
  const decoding = { temperature: 1, tallies: units } as Decoding;
  const labels = { tags: [], relations: [], entity_types: ["person"] };
  return {
    members,
    candidates,
    tallies: new Tallies({ decoding, labels }, members, candidates, 0),
  };
}

test("a cluster's votes are those of all its mentions, counted once however often it is merged", () => {
  const { tallies } = block();
  expect(tallies.cues(0, 1, 0)).toHaveLength(TALLY_CUES);
  expect(tallies.cues(0, 1, 0)[VOTES_PER_MENTION]).toBeCloseTo(1 / 2);
  tallies.merge(1, 2);
  tallies.merge(1, 2);
  const cues = tallies.cues(0, 1, 0);
  expect(cues[OWN_VOTE]).toBeCloseTo(1 / 2);
  expect(cues[VOTES_PER_MENTION]).toBeCloseTo(1 / 2 + 1 / 3);
});

test("a pronoun's choice among nouns alone is counted beside its choice among all", () => {
  const { tallies } = block();
  expect(tallies.cues(0, 2, 0)[OWN_VOTE]).toBeCloseTo(1 / 3);
  expect(tallies.cues(0, 2, 0)[OWN_NOUN_VOTE]).toBeCloseTo(1 / 2);
  expect(tallies.cues(1, 2, 0)[OWN_NOUN_VOTE]).toBe(0);
});

test("tallies can make a merge that the pools refuse, and without units they change nothing", async () => {
  const antecedentsWith = async (units: number[][]) => {
    const { members, candidates, tallies } = block(units);
    const refuse = (merges: unknown[]) => Promise.resolve(new Float32Array(merges.length).fill(-1));
    const pass = new Float32Array(3);
    return [...(await rankClusters(new Partition(members, 0, tallies), candidates, pass, refuse))];
  };
  const unit = [2, 0, ...new Array<number>(TALLY_CUES).fill(0).with(HAS_NO_NOUN, 1)];
  expect(await antecedentsWith([unit])).toEqual([-1, 0, 1]);
  expect(await antecedentsWith([])).toEqual([-1, -1, -1]);
});
