/** Resolves one text, again and again as it changes, redoing only what an edit touches. */
import type { Document, Offset, WordIndex, WordRange } from "../document/model";
import { ProseReader } from "../text/reread";
import { blocksOf, linkBlock, membersOf, type Block, type BlockLinks } from "./blocks";
import { CharacterResolver } from "./characters";
import type { RankedText } from "./characters/linked-text";
import { windowKey } from "./characters/local-memo";
import { groupBlock, type LinkedBlock } from "./groups";
import { BlockJoiner } from "./joiner";
import { contentKey, Memo, type Store } from "./memo";
import type { MentionColumns, PlacedBlock } from "./mention-columns";
import { scoreMerges } from "./merges";
import type { Networks } from "./networks";
import { unpack, type PackedPrediction } from "./packing";
import { predictionOf, type Resolution } from "./prediction";
import { SCHEMES, type ResolveRequest } from "./request";
import { tokensOf, type Tokens } from "./tokens";
import { WindowEncoder, type KeyedWindows } from "./window-encoder";
import { WindowCutter } from "./windows";

/** A job with more windows to encode than this sends partial results, the first after one window. */
const LONG_JOB = 5;
/** The pause between partial results doubles from the first to the last, unless they are slow to make. */
const PAUSE_MS = { first: 400, last: 2000 };

export interface Control {
  /** Awaited between steps. It rejects to drop the work, and waits while other texts go first. */
  turn(): Promise<void>;
  /** Where the user is looking now. */
  focus(): Offset;
  onProgress?(share: number): void;
  /** The graphs wait for this. What needs only the words is done meanwhile. */
  pause?: Promise<void>;
  /** Gets the words, during the pause. */
  onRead?(document: Document): void;
  /**
   * Gets the first part of each prediction, partial or not. By then the graphs have run, and the rest
   * leaves a core free for what the caller does with it.
   */
  onFound?: Resolution["onFound"];
  /** Shows an evaluation every mention, with its likely antecedents. */
  onMentions?(columns: MentionColumns): void;
  /** Gives training what the third level reads. */
  onRanked?(ranked: RankedText): void;
  onPartial?(prediction: PackedPrediction): void;
}

const UNCONTROLLED: Control = { turn: () => Promise.resolve(), focus: () => 0 };

interface Memory {
  networks: Networks;
  reader: ProseReader;
  cutter: WindowCutter;
  encoder: WindowEncoder;
  blocks: Memo<LinkedBlock>;
  characters?: CharacterResolver;
  store?: Store;
}

type KeyedBlock = Block & { key: string };
type Joined = Pick<Resolution, "joiner" | "blocks">;

export class Resolver {
  private readonly memory: Memory;

  constructor(networks: Networks, store?: Store) {
    this.memory = {
      networks,
      store,
      reader: new ProseReader(),
      cutter: new WindowCutter(networks.vocabulary, networks.windows),
      encoder: new WindowEncoder(networks, store),
      blocks: new Memo(),
      characters: networks.characters && new CharacterResolver(networks.characters),
    };
  }

  async resolve(request: ResolveRequest, control = UNCONTROLLED): Promise<Document> {
    const run = new Run(this.memory, request, control);
    return unpack(await run.complete(), run.document);
  }

  /** For a result that goes to another process. */
  resolvePacked(request: ResolveRequest, control = UNCONTROLLED): Promise<PackedPrediction> {
    return new Run(this.memory, request, control).complete();
  }
}

/** One version of the text. */
class Run {
  readonly document: Document;
  private readonly tokens: Tokens;
  private readonly keyed: KeyedWindows;
  /** The third level, if the model has one and the scheme takes it. */
  private readonly characters: CharacterResolver | undefined;

  constructor(
    private readonly memory: Memory,
    private readonly request: ResolveRequest,
    private readonly control: Control,
  ) {
    const { input } = request;
    this.document =
      input.kind === "prose"
        ? memory.reader.read(input.id, input.text, input.markup)
        : input.document;
    this.characters = request.scheme === "prose" ? memory.characters : undefined;
    this.tokens = tokensOf(this.document);
    const windows = memory.cutter.cut(this.tokens);
    this.keyed = memory.encoder.adopt(windows, SCHEMES.indexOf(request.scheme));
  }

  private isEncoded(window: number): boolean {
    return this.memory.encoder.mentions.has(this.keyed.keys[window]);
  }

  /** The document's word that a window starts with. */
  private startOf({ start }: WordRange): WordIndex {
    return this.tokens.origins?.[start] ?? start;
  }

  async complete(): Promise<PackedPrediction> {
    const { memory, control } = this;
    const blocks = blocksOf(this.keyed.windows).map((block) => this.withKey(block));
    // A version that was dropped midway has made the memory forget windows, but no block.
    const changed = blocks.findIndex(
      ({ start, end, key }) =>
        !memory.blocks.has(key) ||
        this.keyed.keys.slice(start, end).some((each) => !memory.encoder.mentions.has(each)),
    );
    // None of this needs the model, so it is done during the pause.
    control.onRead?.(this.document);
    this.characters?.read(this.document);
    const joined = await this.join(changed < 0 ? blocks : blocks.slice(0, changed));
    await control.pause;
    await control.turn();

    await this.encodeAll();
    await this.join(blocks.slice(joined.blocks.length), joined);
    memory.blocks.keepOnly(new Set(blocks.map(({ key }) => key)));
    return this.predict(joined);
  }

  /** Encodes the windows that are not remembered, from the focus outwards. */
  private async encodeAll(): Promise<void> {
    const { memory, control, keyed } = this;
    const missing = memory.encoder.missing(keyed);
    const total = missing.size;
    let nextPartial = 0;
    let pause = PAUSE_MS.first;
    while (missing.size > 0) {
      await control.turn();
      const focus = control.focus();
      const { words } = this.document;
      const looked = keyed.windows.findLastIndex(
        (each) => words[this.startOf(each)].start <= focus,
      );
      await memory.encoder.encodeNear(looked, missing, keyed);
      control.onProgress?.(1 - missing.size / total);

      const due = performance.now() >= nextPartial;
      if (control.onPartial && total > LONG_JOB && missing.size > 1 && due) {
        const started = performance.now();
        control.onPartial(await this.predict(await this.join(this.readyBlocks())));
        nextPartial = performance.now() + Math.max(pause, 5 * (performance.now() - started));
        pause = Math.min(2 * pause, PAUSE_MS.last);
      }
    }
  }

  /** The blocks; where windows are not encoded yet, the runs of those that are. */
  private readyBlocks(): KeyedBlock[] {
    const blocks: KeyedBlock[] = [];
    for (const block of blocksOf(this.keyed.windows)) {
      for (let start = block.start, end = start; start < block.end; start = ++end) {
        while (end < block.end && this.isEncoded(end)) end++;
        let contextStart = start;
        while (contextStart > block.contextStart && this.isEncoded(contextStart - 1))
          contextStart--;
        if (end > start) blocks.push(this.withKey({ contextStart, start, end }));
      }
    }
    return blocks;
  }

  /** Adds blocks to those that are joined so far. */
  private async join(blocks: KeyedBlock[], joined = this.noneJoined()): Promise<Joined> {
    for (const block of blocks) {
      const placed = await this.link(block);
      await joined.joiner.add(placed.linked);
      joined.blocks.push(placed);
    }
    return joined;
  }

  private noneJoined(): Joined {
    const joiner = new BlockJoiner(async (merges) => {
      const scores = await scoreMerges(this.memory.networks, this.keyed.scheme, merges);
      return this.request.ranker === "cluster" ? scores.merges : scores.links;
    });
    return { joiner, blocks: [] };
  }

  private predict({ joiner, blocks }: Joined): Promise<PackedPrediction> {
    const { networks } = this.memory;
    const { document, tokens } = this;
    const { onMentions, onFound } = this.control;
    const windows = this.keyed.windows.map((window, index) =>
      windowKey(tokens, window, this.isEncoded(index) ? this.keyed.keys[index] : ""),
    );
    const findCharacters = (ranked: RankedText) => {
      this.control.onRanked?.(ranked);
      return this.characters?.resolve(ranked);
    };
    return predictionOf(
      { document, tokens, blocks, joiner, windows, findCharacters, onMentions, onFound },
      networks,
      this.request,
    );
  }

  private withKey({ contextStart, start, end }: Block): KeyedBlock {
    const keys = this.keyed.keys.slice(contextStart, end);
    const key = contentKey(JSON.stringify([this.request.ranker, start - contextStart, keys]));
    return { contextStart, start, end, key };
  }

  private async link({ contextStart, start, end, key }: KeyedBlock): Promise<PlacedBlock> {
    const { memory } = this;
    const { scheme } = this.keyed;
    const { ranker } = this.request;
    const windows = this.keyed.windows.slice(contextStart, end);
    const keys = this.keyed.keys.slice(contextStart, end);
    const mentions = keys.flatMap((each) => memory.encoder.mentions.get(each) ?? []);
    const context = start - contextStart;

    let linked = memory.blocks.get(key);
    if (!linked) {
      await this.control.turn();
      const members = membersOf(windows, mentions);
      let links = memory.store?.get(key) as BlockLinks | undefined;
      if (!links) {
        links = await linkBlock(memory.networks, members, { ranker, scheme });
        memory.store?.set(key, links);
      }
      const contextCount = mentions.slice(0, context).reduce((sum, { count }) => sum + count, 0);
      memory.blocks.set(key, (linked = groupBlock(members, contextCount, links)));
    }
    return { linked, windows: windows.slice(context), mentions: mentions.slice(context) };
  }
}
