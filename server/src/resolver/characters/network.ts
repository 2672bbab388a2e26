/** A small network over named features: one hidden layer of ReLU units. */
import { cached } from "../../document/group";
import type { WordIndex } from "../../document/model";

export const NETWORKS = [
  "form",
  "speech",
  "nearby",
  "alias",
  "reunion",
  "role",
  "turn",
  "link",
] as const;
export type NetworkName = (typeof NETWORKS)[number];

/** As characters.json holds them. The feature "" is always 1, and the last column is a bias. */
export interface Weights {
  features: Record<string, number[]>;
  outputs: number[][];
}

export interface Network {
  /** Adds a feature to the example. One that training never saw counts for nothing. */
  add(name: string, value?: number | boolean): void;
  /** The features added so far are also those of the next `count` - 1 examples. */
  share(count: number): void;
  /**
   * Ends the example. The array is used again for the next one. Training labels the example by
   * where it stands and what it is `about`.
   */
  outputs(at: WordIndex, ...about: number[]): Float32Array;
}

export type CharacterNetworks = Record<NetworkName, Network>;

interface Feature {
  name: string;
  /** Where its weights start. */
  row: number;
  /** The one that was last added after it. Most come in a fixed order, which saves looking them up. */
  next: Feature | undefined;
}

export class TrainedNetwork implements Network {
  private readonly features: Map<string, Feature>;
  private latest: Feature;
  private readonly weights: Float64Array;
  private readonly columns: Float64Array[];
  private readonly bias: Float64Array;
  private readonly hidden: Float64Array;
  private readonly shared: Float64Array;
  private sharing = 0;
  /** The features that are not yet summed. Summing them all at once keeps the sums in registers. */
  private readonly added: number[] = [];
  private readonly values: number[] = [];
  private count = 0;
  private readonly results: Float32Array;

  constructor({ features, outputs }: Weights) {
    this.bias = Float64Array.from(features[""]);
    const units = this.bias.length;
    this.features = new Map(
      Object.keys(features).map((name, row) => [name, { name, row: row * units, next: undefined }]),
    );
    this.latest = this.features.get("")!;
    this.weights = Float64Array.from(Object.values(features).flat());
    this.columns = outputs.map((column) => Float64Array.from(column));
    this.hidden = this.bias.slice();
    this.shared = this.bias.slice();
    this.results = new Float32Array(outputs.length);
  }

  add(name: string, value: number | boolean = 1): void {
    const { latest } = this;
    const feature = latest.next?.name === name ? latest.next : this.features.get(name);
    if (!feature) return;
    this.latest = latest.next = feature;
    if (!value) return;
    this.added[this.count] = feature.row;
    this.values[this.count++] = value === true ? 1 : (value as number);
  }

  share(count: number): void {
    this.sumInto(this.shared);
    this.sharing = count;
  }

  outputs(): Float32Array {
    const { hidden, columns, results } = this;
    this.sumInto(hidden);
    if (this.sharing > 0) this.sharing--;
    for (let output = 0; output < columns.length; output++) {
      const column = columns[output];
      let sum = column[hidden.length];
      for (let unit = 0; unit < hidden.length; unit++) {
        // ReLU, with no branch for the processor to guess wrong.
        sum += ((hidden[unit] + Math.abs(hidden[unit])) / 2) * column[unit];
      }
      results[output] = sum;
    }
    return results;
  }

  private sumInto(sums: Float64Array): void {
    const { weights, added, values, count } = this;
    const start = this.sharing > 0 ? this.shared : this.bias;
    // Training gives a multiple of four units.
    for (let unit = 0; unit < sums.length; unit += 4) {
      let a = start[unit];
      let b = start[unit + 1];
      let c = start[unit + 2];
      let d = start[unit + 3];
      for (let feature = 0; feature < count; feature++) {
        const at = added[feature] + unit;
        const value = values[feature];
        a += value * weights[at];
        b += value * weights[at + 1];
        c += value * weights[at + 2];
        d += value * weights[at + 3];
      }
      sums[unit] = a;
      sums[unit + 1] = b;
      sums[unit + 2] = c;
      sums[unit + 3] = d;
    }
    this.count = 0;
  }
}

const MOST_OUTPUTS = 7;
const UNTRAINED = { features: { "": [] }, outputs: new Array<number[]>(MOST_OUTPUTS).fill([0]) };

/** Training adds the networks one by one. Until then, one scores every example 0. */
export function trainedNetworks(weights: Partial<Record<NetworkName, Weights>>): CharacterNetworks {
  const networks = NETWORKS.map((name) => [name, new TrainedNetwork(weights[name] ?? UNTRAINED)]);
  return Object.fromEntries(networks) as CharacterNetworks;
}

const sidedNames = new Map<string, Map<string, string>>();

/** Adds features whose names start with `side`. Joining the two for every example is slow. */
export function adderFor(net: Network, side: string): Network["add"] {
  const names = cached(sidedNames, side, () => new Map());
  return (name, value) =>
    net.add(
      cached(names, name, () => `${side} ${name}`),
      value,
    );
}

/** 0, 1, 2, 3, 4-5, 6-7, 8-11, 12-15, 16-23 and so on, as 0, 1, 2, 3, 4, 5, 6, 7, 8. */
export function bin(count: number, most = 14): number {
  if (count < 4) return Math.max(0, count);
  const power = 31 - Math.clz32(count);
  return Math.min(most, 2 * power + ((count >> (power - 1)) & 1));
}

/** A count as a feature: 0 for none, and about 1 for twenty. */
export const logCount = (count: number): number => Math.log1p(count) / 3;
