/** The networks, run by onnxruntime. */
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type * as Ort from "onnxruntime-node";
import { ATTRIBUTE_COUNT } from "../resolver/mentions";
import type * as Model from "../resolver/networks";
import type { Vocabulary } from "../resolver/vocabulary";
import { WORD_COLUMNS, type WindowInput, type WindowSizes } from "../resolver/windows";
import { GRAPHS, type GraphName } from "./manifest";
import { damagedModel, type ModelFolder } from "./model-folder";
import { loadRuntime, type Runtime } from "./onnxruntime";
import type { Device } from "./providers";

export interface SessionOptions {
  provider: Device;
  threads?: number;
  /** A folder with a full onnxruntime-node install, to use in place of the bundled one. */
  runtimeFolder?: string;
  /** Where each graph writes which provider ran each node. */
  profileFolder?: string;
  /** False makes the CPU multiply in floats, as every other provider does. It is half as fast. */
  integers?: boolean;
}

/** One window gains little from more. */
const MOST_THREADS = 4;
/** Windows. On the CPU a batch gains nothing, and padding costs. */
const GPU_BATCH = 8;
/**
 * COREML_FLAG_CREATE_MLPROGRAM and COREML_FLAG_USE_CPU_AND_GPU. The older model format and the
 * Neural Engine both compute in 16 bits.
 */
const COREML_FLAGS = 0x010 | 0x020;

/**
 * A GPU gets the encoder alone, which is most of the work. The other graphs have many short runs,
 * each of which would wait for it. They also hold 23-bit hashes of words as floats, and all names
 * would be equal in the 16 bits that CoreML or DirectML may choose.
 */
export function executionProvider(
  graph: GraphName,
  provider: Runtime["provider"],
): Ort.InferenceSession.ExecutionProviderConfig {
  if (graph !== "encoder" && provider !== "wasm") return "cpu";
  return provider === "coreml" ? { name: provider, coreMlFlags: COREML_FLAGS } : provider;
}

export class OnnxNetworks implements Model.Networks {
  readonly language?: string;
  readonly characters?: Model.Networks["characters"];
  readonly vocabulary: Vocabulary;
  readonly windows: WindowSizes;
  readonly decoding: Model.Decoding;
  readonly labels: Model.Networks["labels"];
  readonly identity: string;
  readonly batchSize: number;

  private constructor(
    readonly runtime: Runtime,
    private readonly sessions: Record<GraphName, Ort.InferenceSession>,
    readonly folder: ModelFolder,
    encoderFile: string,
  ) {
    const { ort, provider } = runtime;
    this.language = folder.language;
    this.characters = folder.characterNetworks;
    this.vocabulary = folder.vocabulary;
    this.windows = folder.windows;
    this.decoding = folder.decoding;
    this.labels = folder.labels;
    this.batchSize = provider === "cpu" || provider === "wasm" ? 1 : GPU_BATCH;
    this.identity = `${folder.identity} ${encoderFile} ${provider} ${ort.env.versions.common}`;
  }

  static async load(folder: ModelFolder, options: SessionOptions): Promise<OnnxNetworks> {
    const threads = options.threads ?? Math.min(MOST_THREADS, availableParallelism());
    const runtime = loadRuntime(options.provider, threads, options.runtimeFolder);
    const { ort, provider } = runtime;
    const sessions = {} as Record<GraphName, Ort.InferenceSession>;
    const { file, int8_file = file } = folder.graphs.encoder;
    const encoderFile = provider === "cpu" && options.integers !== false ? int8_file : file;
    // WebAssembly cannot open the files that a graph names.
    const weights = folder.encoder.weights.map((path) => ({ path, data: join(folder.path, path) }));
    for (const graph of GRAPHS) {
      const path = join(folder.path, graph === "encoder" ? encoderFile : folder.graphs[graph].file);
      sessions[graph] = await ort.InferenceSession.create(path, {
        ...(graph === "encoder" && provider === "wasm" && { externalData: weights }),
        executionProviders: [executionProvider(graph, provider)],
        // The cluster ranker's runs are too short to share.
        intraOpNumThreads: graph === "cluster-ranker" ? 1 : threads,
        logSeverityLevel: 4,
        // Every input has another shape, and DirectML does not allow the pattern.
        enableMemPattern: false,
        enableProfiling: Boolean(options.profileFolder),
        profileFilePrefix: options.profileFolder && join(options.profileFolder, graph),
        // Expand the int8 weights once, at load; and let no thread spin, in a run or after it.
        extra: { session: { disable_quant_qdq: "1", intra_op: { allow_spinning: "0" } } },
      });
    }
    return new OnnxNetworks(runtime, sessions, folder, encoderFile);
  }

  async encode(windows: WindowInput[]): Promise<Model.Tensors[]> {
    const columns = WORD_COLUMNS.length;
    const length = Math.max(...windows.map(({ subwords }) => subwords.length));
    const rows = Math.max(...windows.map(({ words }) => words.length / columns));
    const subwords = new Int32Array(windows.length * length).fill(this.vocabulary.pad);
    // A word whose first subword is after its last is padding.
    const words = new Int32Array(windows.length * rows * columns);
    for (let cell = 0; cell < words.length; cell += columns) words[cell] = 1;
    windows.forEach((window, place) => {
      subwords.set(window.subwords, place * length);
      words.set(window.words, place * rows * columns);
    });
    const outputs = await this.run("encoder", {
      subwords: [subwords, windows.length],
      words: [words, windows.length, rows],
    });
    return windows.map((window, place) => {
      const own = { subwords: window.subwords.length, words: window.words.length / columns };
      const tensors: Model.Tensors = {};
      for (const [name, unit] of Object.entries(this.folder.graphs.encoder.rows)) {
        const [data, , padded] = outputs[name];
        const width = data.length / windows.length / padded;
        const start = place * padded * width;
        tensors[`encoder.${name}`] = [data.subarray(start, start + own[unit] * width), own[unit]];
      }
      return tensors;
    });
  }

  async scoreWords(window: WindowInput, encoded: Model.Tensors): Promise<Model.Encoding> {
    const words = window.words.length / WORD_COLUMNS.length;
    const outputs = await this.run("words", { ...encoded, words: [window.words, words] });
    const tensors = { ...encoded };
    for (const [name, tensor] of Object.entries(outputs)) tensors[`words.${name}`] = tensor;
    return { ...dataOf<Model.Encoding>(outputs), tensors };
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
    const outputs = await this.run("mentions", {
      ...encoding.tensors,
      words: [window.words, words],
      spans: [spans, count],
      detection: [detection],
    });
    return { count, ...dataOf<Omit<Model.Embedding, "count">>(outputs) };
  }

  async rankMentions(table: Model.MentionTable, scheme: number): Promise<Model.Ranking> {
    if (table.count > 0) return dataOf(await this.run("mention-ranker", tableFeeds(table, scheme)));
    const none = new Float32Array();
    return { candidates: new Int32Array(), links: none, noAntecedent: none, pass: none };
  }

  async scoreMerges(
    table: Model.MentionTable,
    scheme: number,
    { pairs, members, width, names }: Model.MergeBatch,
  ): ReturnType<Model.Networks["scoreMerges"]> {
    const outputs = await this.run("cluster-ranker", {
      ...tableFeeds(table, scheme),
      pairs: [pairs, pairs.length / 2],
      members: [members, members.length / width],
      names: [names, names.length / 2],
    });
    return dataOf(outputs);
  }

  /** Also writes the profiles, if they were asked for. */
  async release(): Promise<void> {
    for (const session of Object.values(this.sessions)) {
      session.endProfiling();
      await session.release();
    }
  }

  /** Gives the graph those of `sources` that the manifest names for it. */
  private async run(graph: GraphName, sources: Model.Tensors): Promise<Model.Tensors> {
    const feeds = Object.entries(this.folder.graphs[graph].inputs).map(([name, source]) => {
      if (!Object.hasOwn(sources, source)) {
        throw damagedModel(this.folder.path, `its ${graph} graph asks for an unknown ${source}`);
      }
      const [data, ...leading] = sources[source];
      const shape = [...leading, leading.reduce((rest, size) => rest / size, data.length)];
      const type = data instanceof Float32Array ? "float32" : "int32";
      return [name, new this.runtime.ort.Tensor(type, data, shape)] as const;
    });
    const results = await this.sessions[graph].run(Object.fromEntries(feeds));
    return Object.fromEntries(
      Object.entries(results).map(([name, { data, dims }]) => [
        name,
        [data as Model.Tensor[0], ...dims.slice(0, -1)],
      ]),
    );
  }
}

/** The outputs flat, under camel-case names. */
function dataOf<Outputs>(tensors: Model.Tensors): Outputs {
  const outputs = Object.entries(tensors).map(([name, [data]]) => [
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    data,
  ]);
  return Object.fromEntries(outputs) as Outputs;
}

function tableFeeds({ vectors, attributes }: Model.MentionTable, scheme: number): Model.Tensors {
  const rows = attributes.length / ATTRIBUTE_COUNT;
  return {
    vectors: [vectors, rows],
    attributes: [attributes, rows],
    scheme: [Int32Array.of(scheme)],
  };
}
