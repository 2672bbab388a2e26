/** Keeps from one version of a text to the next what depends on a few windows alone. */
import { randomBytes } from "node:crypto";
import type { WordIndex, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { mix } from "../hash";
import type { Tokens } from "../tokens";

/** Where a window starts, and the key of its content in hexadecimal digits. */
export interface WindowKey {
  start: WordIndex;
  key: string;
}

/**
 * A note is read after its paragraph, so there a window's content does not tell what stands in its
 * place in the text. Such a window gets a key that never comes again.
 */
export function windowKey(tokens: Tokens, { start, end }: WordRange, key: string): WindowKey {
  const { origins, isReordered } = tokens;
  if (!isReordered) return { start: origins?.[start] ?? start, key };
  const isMoved = origins!.slice(start, end).some((word, place) => word !== start + place);
  return { start, key: isMoved ? randomBytes(8).toString("hex") : key };
}

/** A key of 53 bits, made of two hashes. Joining strings for every line of a novel is slow. */
export class LocalKey {
  private high = 1;
  private low = 2;

  /** `base` is the word that places are counted from. */
  constructor(private readonly base: WordIndex) {}

  add(value: number, other = value): this {
    this.high = mix(this.high, value);
    this.low = mix(this.low, other);
    return this;
  }

  addRange({ start, end }: WordRange): this {
    return this.add(start - this.base).add(end - this.base);
  }

  get value(): number {
    return (this.high >>> 11) * 2 ** 32 + this.low;
  }
}

/** The windows of one version. */
export class LocalKeys {
  private readonly starts: Int32Array;
  /** Two for each window. */
  private readonly hashes: Int32Array;

  constructor(windows: WindowKey[]) {
    this.starts = Int32Array.from(windows, ({ start }) => start);
    this.hashes = Int32Array.from(
      windows.flatMap(({ key }) => [key.slice(0, 8), key.slice(8, 16)]),
      (digits) => parseInt(digits, 16),
    );
  }

  /** For the range, and all that the networks found in it and beside it. */
  of(range: WordRange): LocalKey {
    const { starts, hashes } = this;
    // A mention's end and its parent can lie in the next window.
    const first = Math.max(0, firstWhere(starts, (start) => start > range.start) - 2);
    const last = firstWhere(starts, (start) => start >= range.end);
    const key = new LocalKey(starts[first]).addRange(range);
    for (let window = first; window <= last && window < starts.length; window++)
      key.add(hashes[2 * window], hashes[2 * window + 1]);
    return key;
  }
}

export class LocalMemo<T> {
  private last = new Map<number, T>();
  private next = new Map<number, T>();

  startVersion(): void {
    this.last = this.next;
    this.next = new Map();
  }

  /** A value of the last version serves only once, so it may be changed in place. */
  get({ value: key }: LocalKey, make: () => T): T {
    const value = this.last.get(key) ?? make();
    this.last.delete(key);
    this.next.set(key, value);
    return value;
  }
}
