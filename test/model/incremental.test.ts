/** Once ready, the result is a fresh start's, whatever the edits, the focus or the cache. */
import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { blocksOf } from "../../server/src/resolver/blocks";
import type { Networks } from "../../server/src/resolver/networks";
import { unpack, type PackedPrediction } from "../../server/src/resolver/packing";
import { Resolver } from "../../server/src/resolver/resolver";
import { windowsOf } from "../../server/src/resolver/windows";
import { readProse } from "../../server/src/text/prose";
import { clustersOf, loadNetworks, prose } from "../support/model";
import { story } from "../support/story";

const TEXT = story(135);
let networks: Networks;
beforeAll(async () => void (networks = await loadNetworks()));

test("incremental equals fresh, over random edits", { timeout: 300_000 }, async () => {
  expect(
    blocksOf(windowsOf(readProse("", TEXT, "plain"), networks.vocabulary, networks.windows)).length,
  ).toBeGreaterThan(1);
  const resolver = new Resolver(networks);
  const edit = fc.record({
    share: fc.nat(1000),
    cut: fc.constantFrom(0, 0, 7, 300),
    added: fc.constantFrom("", '"', "\n\n", " Mary saw him. ", story(6, 2)),
    focus: fc.nat(TEXT.length),
  });
  let text = TEXT;
  for (const edits of fc.sample(fc.array(edit, { minLength: 3, maxLength: 3 }), {
    seed: 1,
    numRuns: 3,
  })) {
    let last;
    for (const { share, cut, added, focus } of edits) {
      const at = Math.floor((share / 1000) * text.length);
      text = text.slice(0, at) + added + text.slice(at + cut);
      const control = {
        turn: () => Promise.resolve(),
        focus: () => focus,
        onPartial: () => undefined,
      };
      last = await resolver.resolve(prose(text), control);
    }
    expect(last).toEqual(await new Resolver(networks).resolve(prose(text)));
  }
});

test(
  "speakers and characters are a fresh start's after every edit",
  { timeout: 300_000 },
  async () => {
    // With one store, a fresh start runs no graph but the one that joins blocks.
    const store = new Map<string, unknown>();
    const resolver = new Resolver(networks, store);
    const line = '\n\n"Did you ask her, Thomas?" said Mary.\n\n"I did."\n\n';
    let text = [1, 2, 3, 4].map((seed) => story(8, seed)).join(line);
    const edit = fc.tuple(
      fc.nat(1000),
      fc.constantFrom(line, '" ', "She sat. ", "Mr. Birch nodded. "),
    );
    for (const [share, added] of fc.sample(edit, { seed: 1, numRuns: 8 })) {
      const at = text.lastIndexOf(" ", (share / 1000) * text.length) + 1;
      text = text.slice(0, at) + added + text.slice(at);
      const edited = await resolver.resolve(prose(text));
      expect(edited.quotations?.length).toBeGreaterThan(3);
      expect(edited).toEqual(await new Resolver(networks, store).resolve(prose(text)));
    }
  },
);

test("a change of markup, scheme or what is asked for leaves nothing stale", async () => {
  const text = `${story(5)}\n\n\`\`\`\n${story(3, 2)}\n\`\`\`\n\n${story(5, 3)}`;
  const resolver = new Resolver(networks);
  for (const request of [
    prose(text),
    prose(text, { antecedents: true }),
    prose(text, { markup: "markdown" }),
    prose(text.replace("```", ""), { markup: "markdown" }),
    prose(text, { scheme: "ontonotes" }),
  ]) {
    expect(await resolver.resolve(request)).toEqual(await new Resolver(networks).resolve(request));
  }
});

test("an edit redoes only what it touches, and a stored text needs no encoder", async () => {
  const store = new Map<string, unknown>();
  const resolver = new Resolver(networks, store);
  const first = await resolver.resolve(prose(TEXT));
  const [encode, rank] = [vi.spyOn(networks, "encode"), vi.spyOn(networks, "rankMentions")];

  expect(await new Resolver(networks, store).resolve(prose(TEXT))).toEqual(first);
  expect([encode.mock.calls.length, rank.mock.calls.length]).toEqual([0, 0]);
  await resolver.resolve(prose(`${TEXT} Nobody heard.`));
  expect([encode.mock.calls.length, rank.mock.calls.length]).toEqual([1, 1]);

  // No border of a window or a block cuts an entity in two. The ranker may leave a use alone.
  for (const name of ["Mary", "Thomas", "Mrs. Alder", "Mr. Birch"]) {
    const holders = clustersOf(first).map((cluster) => cluster.filter((text) => text === name));
    const [most, ...others] = holders.map(({ length }) => length).sort((a, b) => b - a);
    expect(most, name).toBeGreaterThan(25);
    expect(others[0] + others[1], name).toBeLessThanOrEqual(1);
  }
});

test("no graph runs in the pause, and a version that is dropped there leaves no trace", async () => {
  const resolver = new Resolver(networks, new Map());
  const first = await resolver.resolve(prose(TEXT));
  const graphs = [vi.spyOn(networks, "encode"), vi.spyOn(networks, "rankMentions")];
  for (const graph of graphs) graph.mockClear();
  const pause = Promise.reject(new Error("typed on"));
  pause.catch(() => undefined);
  const control = { turn: () => Promise.resolve(), focus: () => 0, pause };

  await expect(resolver.resolve(prose(`Oh. ${TEXT}`), control)).rejects.toThrow("typed on");
  expect(graphs.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  expect(await resolver.resolve(prose(TEXT))).toEqual(first);
});

test("work starts where the user is looking", async () => {
  const focus = Math.floor(0.7 * TEXT.length);
  const partials: PackedPrediction[] = [];
  const work = new Resolver(networks).resolve(prose(TEXT), {
    turn: () => (partials.length > 0 ? Promise.reject(new Error("stale")) : Promise.resolve()),
    focus: () => focus,
    onPartial: (partial) => void partials.push(partial),
  });
  await expect(work).rejects.toThrow("stale");
  const { entities } = await unpack(partials[0], readProse("", TEXT, "plain"));
  const starts = entities.flatMap(({ mentions }) => mentions.map(({ ranges }) => ranges[0].start));
  expect(Math.min(...starts)).toBeGreaterThan(TEXT.length / 2);
  expect(starts.some((start) => Math.abs(start - focus) < 100)).toBe(true);
});
