/** Reads and checks a model folder. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import * as z from "zod/mini";
import { TALLY_CUES } from "../resolver/tallies";
import { MOST_CONTEXT } from "../resolver/windows";
import { messageOf, ModelError } from "./errors";

const FORMAT_VERSION = 1;
export const GRAPHS = ["encoder", "words", "mentions", "mention-ranker", "cluster-ranker"] as const;
export type GraphName = (typeof GRAPHS)[number];

const line = z.tuple([z.number(), z.number()], z.number());
const names = z.array(z.string());
const MANIFEST = z.object({
  sizes: z.optional(
    z.object({ context: z.optional(z.int().check(z.gte(0), z.lte(MOST_CONTEXT))) }),
  ),
  decoding: z.object({
    candidate: z.number().check(z.gt(0), z.lt(1)),
    singleton: z.number(),
    near_na: z.number(),
    near_best: z.number(),
    temperature: z.number().check(z.gt(0)),
    calibration: z.object({
      personal: line,
      pronoun: line,
      nominal: line,
      proper: line,
      list: line,
    }),
    participants: z.optional(names),
    tallies: z.optional(z.array(z.array(z.number()).check(z.length(2 + TALLY_CUES)))),
  }),
  labels: z.object({ tags: names, relations: names, entity_types: names }),
  sha256: z.record(z.string(), z.string()),
});

export interface ModelFolder extends z.infer<typeof MANIFEST> {
  path: string;
  /** A hash of the manifest, and so of every file. */
  identity: string;
  vocabulary: string;
}

export function damagedModel(folder: string, cause: string): ModelError {
  return new ModelError(
    `The model in ${folder} cannot be used: ${cause}. Reinstall Corefer, or name another model folder.`,
  );
}

async function readManifest(folder: string): Promise<Omit<ModelFolder, "vocabulary">> {
  const text = await readFile(join(folder, "manifest.json"), "utf8");
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw new Error("manifest.json is damaged (it is not JSON)");
  }
  if (json?.version !== FORMAT_VERSION) {
    throw new Error(
      `its format is ${String(json?.version)}, and this release reads ${FORMAT_VERSION}`,
    );
  }
  const { data, error } = MANIFEST.safeParse(json);
  if (!data) throw new Error(`manifest.json is damaged at ${error.issues[0].path.join(".")}`);
  return { ...data, path: folder, identity: createHash("sha256").update(text).digest("hex") };
}

export async function readModelFolder(folder: string): Promise<ModelFolder> {
  try {
    const manifest = await readManifest(folder);
    for (const name of ["vocab.txt", ...GRAPHS.map((graph) => `${graph}.onnx`)]) {
      const hash = createHash("sha256");
      await pipeline(createReadStream(join(folder, name), { highWaterMark: 2 ** 20 }), hash);
      if (hash.digest("hex") !== manifest.sha256[name]) {
        throw new Error(`${name} is damaged (its checksum is not the manifest's)`);
      }
    }
    return { ...manifest, vocabulary: await readFile(join(folder, "vocab.txt"), "utf8") };
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    throw damagedModel(folder, code === "ENOENT" ? `${path} is missing` : messageOf(error));
  }
}
