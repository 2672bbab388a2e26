import { expect, test } from "vitest";
import { Partition, rankClusters } from "../../../server/src/resolver/cluster-ranker";
import { calibrate, reachOfName, rivalProbability } from "../../../server/src/resolver/confidence";
import { easyFirstOrder, probabilities, prune } from "../../../server/src/resolver/mention-ranker";
import { Attribute, ATTRIBUTE_COUNT } from "../../../server/src/resolver/mentions";
import type { Merge } from "../../../server/src/resolver/merges";
import type { Decoding } from "../../../server/src/resolver/networks";

const link = (antecedent: number, margin: number) => ({ antecedent, margin });

test("pruning keeps what is near both NA and the best", () => {
  const limits = { near_na: 1, near_best: 3 } as Decoding;
  expect(prune([link(2, 5), link(1, 2.5), link(0, 1)], limits)).toEqual([link(2, 5), link(1, 2.5)]);
  expect(prune([link(1, -0.5), link(0, -1.5)], limits)).toEqual([link(1, -0.5)]);
});

test("the surest mention goes first, and one with no candidate never", () => {
  expect(easyFirstOrder([[], [link(0, 1)], [link(1, 4)], [link(0, 1)]])).toEqual([2, 1, 3]);
});

test("probabilities leave NA its share", () => {
  const [first, second] = probabilities([link(1, Math.log(2)), link(0, 0)], 1);
  expect([first, second]).toEqual([expect.closeTo(0.5), expect.closeTo(0.25)]);
});

test("a merge that the pair alone would make is refused once the cluster shows the clash", async () => {
  // Bill Clinton, Clinton, she: each a wording of its own.
  const attributes = new Float32Array(3 * ATTRIBUTE_COUNT);
  const table = { count: 3, vectors: new Uint16Array(3), attributes };
  const members = [0, 1, 2].map((row) => ({ table, row, order: row }));
  for (const { row } of members) attributes[row * ATTRIBUTE_COUNT + Attribute.TextHash] = row;
  const clashes = ({ antecedents, mentions }: Merge) =>
    [0, 2].every((mention) => [...antecedents, ...mentions].some(({ order }) => order === mention));
  const antecedents = await rankClusters(
    new Partition(members, 0),
    [[], [link(0, 1)], [link(1, 2)]],
    new Float32Array(3),
    (merges) => Promise.resolve(Float32Array.from(merges, (merge) => (clashes(merge) ? -1 : 1))),
  );
  expect([...antecedents]).toEqual([-1, -1, 1]);
});

test("a cluster's latest mentions before the mention represent it too", () => {
  const attributes = new Float32Array(6 * ATTRIBUTE_COUNT);
  const table = { count: 6, vectors: new Uint16Array(6), attributes };
  const members = [0, 1, 2, 3, 4, 5].map((row) => ({ table, row, order: row }));
  const partition = new Partition(members, 2);
  for (const mention of [5, 3, 1, 2]) partition.merge(0, mention);
  const [{ antecedents }] = partition.actions(4, [link(0, 1)]);
  expect(antecedents.map(({ order }) => order)).toEqual([0, 2, 3]);
});

test.each([
  ["keeps its odds against the chosen entity", 0.3, 0.6, 0.4, 0.2],
  ["has only the room that the doubt leaves", 0.3, 0.6, 0.92, 0.06],
  ["never passes the chosen entity", 0.6, 0.3, 0.37, 0.37],
])("a rival %s", (_, share, own, confidence, expected) => {
  expect(rivalProbability(share, own, confidence)).toBeCloseTo(expected);
});

test("a pronoun is no surer than the one that it hangs on, until the name comes again", () => {
  // Each hangs on the one before, except the fourth: the name again, which hangs on the first.
  const shares = [0, 0.5, 0.5, 0.75, 1];
  const { reach, support } = reachOfName(5, 0, {
    forEachAntecedent(place, visit) {
      if (place > 0) visit(place === 3 ? 0 : place - 1, shares[place]);
    },
    direct: () => 0,
    isAnchor: (place) => place === 3,
  });
  expect(reach).toEqual([1, 0.5, 0.25, 0.75, 1]);
  expect(support).toEqual([1, 0.5, 0.5, 0.75, 1]);
});

test("features move a confidence, and a model from before them keeps its own", () => {
  expect(calibrate(0.8, [1, 0], [5, 5])).toBe(0.8);
  expect(calibrate(0.5, [1, 0, Math.log(3), 7], [1, 0])).toBe(0.75);
});
