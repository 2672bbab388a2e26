import { expect, test } from "vitest";
import {
  CLUSTER_FEATURE_COUNT,
  ClusterFeatures,
} from "../../../server/src/resolver/cluster-features";
import { Partition, rankClusters } from "../../../server/src/resolver/cluster-ranker";
import type { Candidate } from "../../../server/src/resolver/mention-ranker";
import { Attribute, ATTRIBUTE_COUNT, KINDS } from "../../../server/src/resolver/mentions";
import type { Decoding } from "../../../server/src/resolver/networks";

/** Places among the features. */
const OWN_LINK = 3;
const LINKS_PER_MENTION = 10;
const HAS_NO_NOUN = 44;
const OWN_NOUN_LINK = 60;

/** "Ada ... she ... her", where each link has odds of 1 against NA. */
function block(units: number[][] = []) {
  const kinds = ["proper", "pronoun", "pronoun"] as const;
  const attributes = new Float32Array(3 * ATTRIBUTE_COUNT);
  kinds.forEach((kind, row) => {
    attributes[row * ATTRIBUTE_COUNT + Attribute.Kind] = KINDS.indexOf(kind);
  });
  const zeros = new Int32Array(3);
  const vectors = new Uint16Array(3);
  const table = { count: 3, vectors, attributes, heads: zeros, entityTypes: zeros, choices: zeros };
  const members = [0, 1, 2].map((row) => ({ table, row, order: row }));
  const candidates: Candidate[][] = [[], [0], [1, 0]].map((antecedents) =>
    antecedents.map((antecedent) => ({ antecedent, margin: 0 })),
  );
  const decoding = { temperature: 1 } as Decoding;
  const labels = { tags: [], relations: [], entity_types: ["person"] };
  return {
    members,
    candidates,
    clusterFeatures: new ClusterFeatures({ decoding, labels }, members, candidates, 0, units),
  };
}

test("a cluster's links are those of all its mentions, counted once however often it is merged", () => {
  const { clusterFeatures } = block();
  expect(clusterFeatures.features(0, 1, 0)).toHaveLength(CLUSTER_FEATURE_COUNT);
  expect(clusterFeatures.features(0, 1, 0)[LINKS_PER_MENTION]).toBeCloseTo(1 / 2);
  clusterFeatures.merge(1, 2);
  clusterFeatures.merge(1, 2);
  const features = clusterFeatures.features(0, 1, 0);
  expect(features[OWN_LINK]).toBeCloseTo(1 / 2);
  expect(features[LINKS_PER_MENTION]).toBeCloseTo(1 / 2 + 1 / 3);
});

test("a pronoun's choice among nouns alone is counted beside its choice among all", () => {
  const { clusterFeatures } = block();
  expect(clusterFeatures.features(0, 2, 0)[OWN_LINK]).toBeCloseTo(1 / 3);
  expect(clusterFeatures.features(0, 2, 0)[OWN_NOUN_LINK]).toBeCloseTo(1 / 2);
  expect(clusterFeatures.features(1, 2, 0)[OWN_NOUN_LINK]).toBe(0);
});

test("cluster features can make a merge that the pools refuse, and without units they change nothing", async () => {
  const antecedentsWith = async (units: number[][]) => {
    const { members, candidates, clusterFeatures } = block(units);
    const refuse = (merges: unknown[]) => Promise.resolve(new Float32Array(merges.length).fill(-1));
    const pass = new Float32Array(3);
    return [
      ...(await rankClusters(new Partition(members, 0, clusterFeatures), candidates, pass, refuse)),
    ];
  };
  const unit = [2, 0, ...new Array<number>(CLUSTER_FEATURE_COUNT).fill(0).with(HAS_NO_NOUN, 1)];
  expect(await antecedentsWith([unit])).toEqual([-1, 0, 1]);
  expect(await antecedentsWith([])).toEqual([-1, -1, -1]);
});
