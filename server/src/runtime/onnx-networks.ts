/** The networks, run by onnxruntime. */
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type * as Ort from "onnxruntime-node";
import { ATTRIBUTE_COUNT } from "../resolver/mentions";
import type * as Model from "../resolver/networks";
import { Vocabulary } from "../resolver/vocabulary";
import { DEFAULT_CONTEXT, WORD_COLUMNS, type WindowInput } from "../resolver/windows";
import { GRAPHS, type GraphName, type ModelFolder } from "./model-folder";
import { loadRuntime, type Runtime } from "./onnxruntime";
import type { Device } from "./providers";

export interface SessionOptions {
  provider: Device;
  threads?: number;
  /** A folder with a full onnxruntime-node install, to use in place of the bundled one. */
  runtimeFolder?: string;
  /** Where each graph writes which provider ran each node. */
  profileFolder?: string;
}

/** One window gains little from more. */
const MOST_THREADS = 4;
/** Windows. On the CPU a batch gains nothing, and padding costs. */
const GPU_BATCH = 8;

type Data = Float32Array | Int32Array;
type Feeds = Record<string, [data: Data, ...leadingDimensions: number[]]>;

export class OnnxNetworks implements Model.Networks {
  readonly vocabulary: Vocabulary;
  readonly context: number;
  readonly decoding: Model.Decoding;
  readonly labels: Model.Networks["labels"];
  readonly identity: string;
  readonly batchSize: number;

  private constructor(
    readonly runtime: Runtime,
    private readonly sessions: Record<GraphName, Ort.InferenceSession>,
    folder: ModelFolder,
  ) {
    const { ort, provider } = runtime;
    this.vocabulary = new Vocabulary(folder.vocabulary);
    this.context = folder.sizes?.context ?? DEFAULT_CONTEXT;
    this.decoding = folder.decoding;
    this.labels = folder.labels;
    this.batchSize = provider === "cpu" || provider === "wasm" ? 1 : GPU_BATCH;
    this.identity = `${folder.identity} ${provider} ${ort.env.versions.common}`;
  }

  static async load(folder: ModelFolder, options: SessionOptions): Promise<OnnxNetworks> {
    const threads = options.threads ?? Math.min(MOST_THREADS, availableParallelism());
    const runtime = loadRuntime(options.provider, threads, options.runtimeFolder);
    const { ort, provider } = runtime;
    const sessions = {} as Record<GraphName, Ort.InferenceSession>;
    for (const graph of GRAPHS) {
      sessions[graph] = await ort.InferenceSession.create(join(folder.path, `${graph}.onnx`), {
        executionProviders: [provider],
        intraOpNumThreads: threads,
        logSeverityLevel: 4,
        // Every input has another shape, and DirectML does not allow the pattern.
        enableMemPattern: false,
        // An arena keeps its peak for good, which is not worth 40 MB for one run a block.
        enableCpuMemArena: graph !== "mention-ranker",
        enableProfiling: Boolean(options.profileFolder),
        profileFilePrefix: options.profileFolder && join(options.profileFolder, graph),
        // Expand the int8 weights once, at load; and let no thread spin, in a run or after it.
        extra: { session: { disable_quant_qdq: "1", intra_op: { allow_spinning: "0" } } },
      });
    }
    return new OnnxNetworks(runtime, sessions, folder);
  }

  async encode(windows: WindowInput[]): Promise<Float32Array[]> {
    const columns = WORD_COLUMNS.length;
    const length = Math.max(...windows.map(({ subwords }) => subwords.length));
    const rows = Math.max(...windows.map(({ words }) => words.length / columns));
    const subwords = new Int32Array(windows.length * length);
    // A word whose first subword is after its last is padding.
    const words = new Int32Array(windows.length * rows * columns);
    for (let cell = 0; cell < words.length; cell += columns) words[cell] = 1;
    windows.forEach((window, place) => {
      subwords.set(window.subwords, place * length);
      words.set(window.words, place * rows * columns);
    });
    const { vectors } = await this.run<{ vectors: Float32Array }>("encoder", {
      subwords: [subwords, windows.length],
      words: [words, windows.length, rows],
    });
    const width = vectors.length / windows.length / rows;
    return windows.map((window, place) =>
      vectors.subarray(
        place * rows * width,
        (place * rows + window.words.length / columns) * width,
      ),
    );
  }

  async scoreWords(window: WindowInput, vectors: Float32Array): Promise<Model.Encoding> {
    const words = window.words.length / WORD_COLUMNS.length;
    const feeds: Feeds = { vectors: [vectors, words], words: [window.words, words] };
    return { ...(await this.run<Model.Encoding>("words", feeds)), vectors };
  }

  async embed(
    window: WindowInput,
    encoding: Model.Encoding,
    spans: Int32Array,
    detection: Float32Array,
  ): Promise<Model.Embedding> {
    const count = detection.length;
    if (count === 0) {
      return { count, vectors: detection, attributes: detection, heads: spans, entityTypes: spans };
    }
    const words = window.words.length / WORD_COLUMNS.length;
    const outputs = await this.run<Omit<Model.Embedding, "count">>("mentions", {
      word_vectors: [encoding.vectors, words],
      words: [window.words, words],
      choices: [encoding.choices, words],
      spans: [spans, count],
      detection: [detection],
    });
    return { count, ...outputs };
  }

  async rankMentions(table: Model.MentionTable, scheme: number): Promise<Model.Ranking> {
    if (table.count > 0) return this.run("mention-ranker", tableFeeds(table, scheme));
    const none = new Float32Array();
    return { candidates: new Int32Array(), links: none, noAntecedent: none, pass: none };
  }

  scoreMerges(
    table: Model.MentionTable,
    scheme: number,
    { pairs, members, width, names }: Model.MergeBatch,
  ): ReturnType<Model.Networks["scoreMerges"]> {
    return this.run("cluster-ranker", {
      ...tableFeeds(table, scheme),
      pairs: [pairs, pairs.length / 2],
      members: [members, members.length / width],
      names: [names, names.length / 2],
    });
  }

  /** Also writes the profiles, if they were asked for. */
  async release(): Promise<void> {
    for (const session of Object.values(this.sessions)) {
      session.endProfiling();
      await session.release();
    }
  }

  /** The outputs come flat, under camel-case names. */
  private async run<Outputs>(graph: GraphName, feeds: Feeds): Promise<Outputs> {
    const tensors = Object.entries(feeds).map(([name, [data, ...leading]]) => {
      const shape = [...leading, leading.reduce((rest, size) => rest / size, data.length)];
      const type = data instanceof Float32Array ? "float32" : "int32";
      return [name, new this.runtime.ort.Tensor(type, data, shape)] as const;
    });
    const results = await this.sessions[graph].run(Object.fromEntries(tensors));
    const outputs = Object.entries(results).map(([name, { data }]) => [
      name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      data,
    ]);
    return Object.fromEntries(outputs) as Outputs;
  }
}

function tableFeeds({ vectors, attributes }: Model.MentionTable, scheme: number): Feeds {
  const rows = attributes.length / ATTRIBUTE_COUNT;
  return {
    vectors: [vectors, rows],
    attributes: [attributes, rows],
    scheme: [Int32Array.of(scheme)],
  };
}
