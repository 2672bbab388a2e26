/** A model's manifest.json: all that the runtime must know of it. */
import * as z from "zod/mini";
import { CLUSTER_FEATURE_COUNT } from "../resolver/cluster-features";
import { SENTENCE } from "../resolver/windows";
import { fromFormat1 } from "./manifest-migration";

const FORMAT_VERSION = 2;
const POSITIONS = 512;
export const GRAPHS = ["encoder", "words", "mentions", "mention-ranker", "cluster-ranker"] as const;
export type GraphName = (typeof GRAPHS)[number];

const line = z.tuple([z.number(), z.number()], z.number());
const names = z.array(z.string());
const unit = z.array(z.number()).check(z.length(2 + CLUSTER_FEATURE_COUNT));
const count = z.int().check(z.gte(0));
/** In the folder itself. */
const fileName = z.string().check(z.regex(/^\w[\w.-]*$/));
const graph = z.object({
  file: fileName,
  /** Each input's source: a table that the resolver makes, or GRAPH.OUTPUT. */
  inputs: z.record(z.string(), z.string()),
});

const MANIFEST = z.object({
  language: z.optional(z.string()),
  tokenizer: z.object({
    /** A Hugging Face tokenizer.json, or a list of WordPiece entries. */
    file: fileName,
    spelling: z.enum(["typeset", "folded"]),
    han_runs: z.optional(z.boolean()),
    open: z.string(),
    close: z.string(),
    pad: z.string(),
    unknown: z.string(),
  }),
  windows: z
    .object({ min: count, max: z.int().check(z.gte(SENTENCE.max)), before: count, after: count })
    .check(z.refine(({ max, before, after }) => before + max + after + 2 <= POSITIONS)),
  /** The files that the encoder's graphs read their weights from. */
  encoder: z.object({ weights: z.array(fileName) }),
  graphs: z.object({
    encoder: z.extend(graph, {
      /** The same graph with integer arithmetic, for one window at a time on a CPU. */
      int8_file: z.optional(fileName),
      /** What each output has a row for. */
      rows: z.record(z.string(), z.enum(["words", "subwords"])),
    }),
    words: graph,
    mentions: graph,
    "mention-ranker": graph,
    "cluster-ranker": graph,
  }),
  decoding: z.object({
    candidate: z.number().check(z.gt(0), z.lt(1)),
    singleton: z.number(),
    near_na: z.number(),
    near_best: z.number(),
    temperature: z.number().check(z.gt(0)),
    calibration: z.object({
      personal: line,
      character: z.optional(line),
      pronoun: line,
      nominal: line,
      proper: line,
      list: line,
    }),
    participants: names,
    recent: count,
    feature_networks: z.array(z.object({ schemes: names, units: z.array(unit) })),
  }),
  /** The file of the third level's networks. */
  characters: z.optional(fileName),
  labels: z.object({ tags: names, relations: names, entity_types: names }),
  sha256: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof MANIFEST>;

export function parseManifest(text: string): Manifest {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw new Error("manifest.json is damaged (it is not JSON)");
  }
  if (json?.version !== 1 && json?.version !== FORMAT_VERSION) {
    const version = String(json?.version);
    throw new Error(`its format is ${version}, and this release reads up to ${FORMAT_VERSION}`);
  }
  try {
    return MANIFEST.parse(json.version === 1 ? fromFormat1(json) : json);
  } catch (error) {
    if (!(error instanceof z.core.$ZodError)) throw error;
    const place = error.issues[0].path.join(".");
    throw new Error(`manifest.json is damaged at ${place}`, { cause: error });
  }
}

export function filesOf({ tokenizer, encoder, graphs, characters }: Manifest): string[] {
  const optional = [graphs.encoder.int8_file ?? [], characters ?? []].flat();
  const files = GRAPHS.map((name) => graphs[name].file);
  return [tokenizer.file, ...files, ...optional, ...encoder.weights];
}
