/** Finds the mentions of a text's windows, and remembers them by content. */
import { contentKey, Memo, type Store } from "./memo";
import { findMentions, type WindowMentions } from "./mentions";
import type { Networks } from "./networks";
import type { Window, WindowInput } from "./windows";

/** Raise it when a change here gives other results for stored windows or blocks. */
const STORE_VERSION = "3";

/** What follows the focus is on the screen, so it goes twice as fast as what is before. */
function nearestTo(focus: number, missing: Set<number>): number {
  for (let step = 0; ; step++) {
    if (missing.has(focus + step)) return focus + step;
    if (missing.has(focus - (step >> 1))) return focus - (step >> 1);
  }
}

/** The windows of one version of the text. */
export interface KeyedWindows {
  windows: Window[];
  keys: string[];
  scheme: number;
}

export class WindowEncoder {
  /** By key. */
  readonly mentions = new Memo<WindowMentions>();
  private readonly keys = new WeakMap<WindowInput, { settings: string; key: string }>();

  constructor(
    private readonly networks: Networks,
    private readonly store?: Store,
  ) {}

  /** Starts on a new version, and forgets the windows that it lacks. */
  adopt(windows: Window[], scheme: number): KeyedWindows {
    const settings = JSON.stringify([STORE_VERSION, this.networks.identity, scheme]);
    const keys = windows.map(({ input }) => {
      let known = this.keys.get(input);
      if (known?.settings !== settings) {
        known = { settings, key: contentKey(settings, input.subwords, input.words) };
        this.keys.set(input, known);
      }
      return known.key;
    });
    this.mentions.keepOnly(new Set(keys));
    return { windows, keys, scheme };
  }

  /** Reads what the store has. Gives the places of the windows that must be encoded. */
  missing({ keys }: KeyedWindows): Set<number> {
    const missing = new Set<number>();
    for (const [index, key] of keys.entries()) {
      if (this.mentions.has(key)) continue;
      const stored = this.store?.get(key) as WindowMentions | undefined;
      if (stored) this.mentions.set(key, stored);
      else missing.add(index);
    }
    return missing;
  }

  /** Takes a batch out of `missing`, from the window at `focus` outwards. */
  async encodeNear(
    focus: number,
    missing: Set<number>,
    { windows, keys, scheme }: KeyedWindows,
  ): Promise<void> {
    const { networks } = this;
    const batch = new Map<string, WindowInput>();
    while (missing.size > 0 && batch.size < networks.batchSize) {
      const index = nearestTo(focus, missing);
      missing.delete(index);
      if (!this.mentions.has(keys[index])) batch.set(keys[index], windows[index].input);
    }
    if (batch.size === 0) return;
    const encoded = await networks.encode([...batch.values()]);
    for (const [place, [key, input]] of [...batch].entries()) {
      const found = await findMentions(networks, input, encoded[place], scheme);
      this.mentions.set(key, found);
      this.store?.set(key, found);
    }
  }
}
