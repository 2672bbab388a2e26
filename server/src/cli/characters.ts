/**
 * Gives training the examples that the third level's networks see.
 *
 *     node dist/characters.js MODEL CACHE WEIGHTS NETWORK... < texts.jsonl > examples.jsonl
 *
 * WEIGHTS has the networks that are trained so far. What the rankers make of a text is kept in CACHE.
 */
import { readFileSync } from "node:fs";
import { cached } from "../document/group";
import type { SourceRange } from "../document/model";
import { CharacterResolver } from "../resolver/characters";
import type { RankedText } from "../resolver/characters/linked-text";
import * as Net from "../resolver/characters/network";
import { contentKey } from "../resolver/memo";
import { Resolver } from "../resolver/resolver";
import { DiskCache, TRAINING_LIMIT_MB } from "../runtime/cache";
import { readModelFolder } from "../runtime/model-folder";
import { OnnxNetworks } from "../runtime/onnx-networks";
import type { Markup } from "../text/markup";

interface Request {
  text: string;
  markup: Markup;
  /** By network: where it has labels, unless that is everywhere. */
  within: Partial<Record<Net.NetworkName, [number, number][]>>;
}

/** Scores as the trained network does, or with zeros, and keeps what it was asked. */
class Recorder implements Net.Network {
  readonly names = new Map<string, number>();
  private readonly added: [feature: number, value: number][] = [];
  private shared = { count: 0, features: 0 };
  readonly examples = {
    features: [] as number[],
    values: [] as number[],
    ends: [] as number[],
    about: [] as number[][],
  };

  constructor(
    private readonly trained: Net.Network,
    private readonly isWanted: (word: number) => boolean,
  ) {}

  add(name: string, value: number | boolean = 1): void {
    this.trained.add(name, value);
    if (value) this.added.push([cached(this.names, name, () => this.names.size), Number(value)]);
  }

  share(count: number): void {
    this.trained.share(count);
    this.shared = { count, features: this.added.length };
  }

  outputs(at: number, ...about: number[]): Float32Array {
    const { examples, added, shared } = this;
    if (this.isWanted(at)) {
      for (const [feature, value] of added) {
        examples.features.push(feature);
        examples.values.push(Math.round(1000 * value) / 1000);
      }
      examples.ends.push(examples.features.length);
      examples.about.push([at, ...about]);
    }
    added.length = --shared.count > 0 ? shared.features : 0;
    return this.trained.outputs(at);
  }
}

async function rank(networks: OnnxNetworks, cache: DiskCache, { text, markup }: Request) {
  const key = contentKey("ranked", networks.identity, markup, text);
  const stored = cache.get(key) as RankedText | undefined;
  if (stored) return stored;
  let ranked!: RankedText;
  const input = { kind: "prose", id: "", text, markup } as const;
  await new Resolver(networks, cache).resolve(
    { input, ranker: "cluster", scheme: "prose", singletons: "keep" },
    { turn: () => Promise.resolve(), focus: () => 0, onRanked: (each) => (ranked = each) },
  );
  cache.set(key, ranked);
  return ranked;
}

function examplesOf(
  ranked: RankedText,
  trained: Net.CharacterNetworks,
  names: Net.NetworkName[],
  { within }: Request,
) {
  const { words } = ranked.document;
  const recorders = names.map((name) => {
    const holds = ({ start }: SourceRange) =>
      within[name]?.some(([low, high]) => low <= start && start < high) ?? true;
    return [name, new Recorder(trained[name], (word) => holds(words[word]))] as const;
  });
  const networks = { ...trained, ...Object.fromEntries(recorders) };
  const { forms, byNames } = new CharacterResolver(networks).resolve(ranked);
  const { starts, ends, heads, kinds, antecedents } = ranked.mentions;
  return {
    starts: words.map(({ start }) => start),
    ends: words.map(({ end }) => end),
    mentions: Array.from(starts, (start, n) => [
      start,
      ends[n],
      heads[n],
      kinds[n],
      byNames[n],
      antecedents[n],
    ]),
    forms: forms.map(({ text, kind, uses }) => ({ text, kind, uses })),
    networks: Object.fromEntries(
      recorders.map(([name, { names, examples }]) => [
        name,
        { names: [...names.keys()], ...examples },
      ]),
    ),
  };
}

async function main(): Promise<void> {
  const [folder, cacheFolder, weights, ...names] = process.argv.slice(2);
  const networks = await OnnxNetworks.load(await readModelFolder(folder), {
    provider: "cpu",
    threads: 1,
  });
  const cache = new DiskCache(cacheFolder, TRAINING_LIMIT_MB);
  const trained = Net.trainedNetworks(JSON.parse(readFileSync(weights, "utf8")));
  for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const request = JSON.parse(line) as Request;
    const examples = examplesOf(
      await rank(networks, cache, request),
      trained,
      names as Net.NetworkName[],
      request,
    );
    process.stdout.write(JSON.stringify(examples) + "\n");
  }
}

void main();
