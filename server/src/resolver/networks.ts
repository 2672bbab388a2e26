/** What the resolver needs of a model. `runtime` supplies it; graphs.py defines the graphs. */
import type { MentionKind, Offset, SourceRange } from "../document/model";
import type { CharacterNetworks } from "./characters/network";
import type { Calibration } from "./confidence";
import type { Vocabulary } from "./vocabulary";
import type { WindowInput, WindowSizes } from "./windows";

/** Chosen on dev: `Decoding` in models/training/corefer_training/decoding.py says what each is. */
export interface Decoding {
  candidate: number;
  singleton: number;
  near_na: number;
  near_best: number;
  temperature: number;
  /**
   * `personal` is for the pronouns of people, which are far more often right than others, and
   * `character` for the third-person pronouns of someone whom the third level has named.
   */
  calibration: Record<MentionKind | "personal", Calibration> & { character?: Calibration };
  /** The language's words for a speaker and a hearer, in lower case. */
  participants: string[];
  recent: number;
  /**
   * The small networks over cluster features, each for some schemes. They have a row for each hidden
   * unit: its weight in the sum, its bias, and a weight for each feature.
   */
  feature_networks: { schemes: string[]; units: number[][] }[];
}

export type PlacedMention = SourceRange & { kind: MentionKind; headEnd: Offset };

/** A link as calibration sees it. */
export interface CalibrationLink {
  group: keyof Decoding["calibration"];
  mention: PlacedMention;
  name: PlacedMention;
  /** Of its entity, in mentions. */
  size: number;
  reach: number;
  features: number[];
}

/** The last dimension is what remains. */
export type Tensor = [data: Float32Array | Int32Array, ...leadingDimensions: number[]];
export type Tensors = Record<string, Tensor>;

export interface Encoding {
  /** What one graph hands to the next. The resolver reads none of it. */
  tensors: Tensors;
  /** Logits: [words, widths, schemes]. */
  spans: Float32Array;
  /** [words, 4]: tag, relation, parent, speaker. */
  choices: Int32Array;
}

export interface MentionTable {
  count: number;
  /** [count, vector size] */
  vectors: Float32Array;
  /** [count, ATTRIBUTE_COUNT] */
  attributes: Float32Array;
}

export interface Embedding extends MentionTable {
  heads: Int32Array;
  entityTypes: Int32Array;
}

export interface Ranking {
  /** [mentions, candidates]: rows of the table. */
  candidates: Int32Array;
  /** s_m(a, m), in the same shape; IMPOSSIBLE where there is no candidate. */
  links: Float32Array;
  /** s_NA(m) of the mention ranker, and of the cluster ranker. */
  noAntecedent: Float32Array;
  pass: Float32Array;
}

export const IMPOSSIBLE = -1e4;

export interface MergeBatch {
  /** [pairs, 2]: the earlier row, then the later. */
  pairs: Int32Array;
  /** [merges, width]: each merge's pairs, the proposing one first, padded with -1. */
  members: Int32Array;
  width: number;
  /** [merges, 2]: the rows of the two clusters' main names, the earlier first; or twice -1. */
  names: Int32Array;
}

export interface Networks {
  /** Changes with anything that can change a score: the files, and the provider. */
  readonly identity: string;
  readonly language?: string;
  /** Those of the third level, which a model need not have. */
  readonly characters?: CharacterNetworks;
  readonly vocabulary: Vocabulary;
  readonly windows: WindowSizes;
  readonly decoding: Decoding;
  readonly labels: { tags: string[]; relations: string[]; entity_types: string[] };
  /** How many windows the encoder is best given at once. */
  readonly batchSize: number;
  /** Training listens here. */
  onLink?: (link: CalibrationLink) => void;
  /** The encoder's output for each window. It does not depend on the batch. */
  encode(windows: WindowInput[]): Promise<Tensors[]>;
  scoreWords(window: WindowInput, encoded: Tensors): Promise<Encoding>;
  embed(
    window: WindowInput,
    encoding: Encoding,
    spans: Int32Array,
    detection: Float32Array,
  ): Promise<Embedding>;
  rankMentions(table: MentionTable, scheme: number): Promise<Ranking>;
  /** s_c of each merge, and s_m of the pair that proposed it. */
  scoreMerges(
    table: MentionTable,
    scheme: number,
    batch: MergeBatch,
  ): Promise<{ merges: Float32Array; links: Float32Array }>;
}
