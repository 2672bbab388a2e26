/**
 * A model that ships without its encoder's weights. Its recipe says how to make them, byte for
 * byte, from the published ones. models/training/corefer_training/recipe.py writes it.
 */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { parseManifest, type Manifest } from "../../runtime/manifest";

/** What is not published: each file's index, and the scales of the 8-bit weights. */
export const OWN_BYTES = "recipe.bin";
const RECIPE = "recipe.json";

const count = z.int().check(z.gte(0));
/** `at` and the scales are offsets in bytes. */
const PART = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["own", "published"]), at: count, bytes: count }),
  z.object({
    /** Published floats, which are divided by own scales and rounded to 8 bits. */
    kind: z.literal("matrix"),
    at: count,
    rows: count,
    columns: count,
    row_scales: count,
    /** A linear layer has these too, and is stored transposed. */
    column_scales: z.optional(count),
  }),
]);

const SCHEMA = z.object({
  version: z.literal(1),
  source: z.object({
    repository: z.string(),
    revision: z.string(),
    file: z.string(),
    bytes: count,
    sha256: z.string(),
  }),
  /** By file of the encoder: its parts, in order. */
  weights: z.record(z.string(), z.array(PART)),
});

export type Part = z.infer<typeof PART>;
export type Source = z.infer<typeof SCHEMA>["source"];

export interface Recipe extends z.infer<typeof SCHEMA> {
  folder: string;
  manifest: Manifest;
}

export async function readRecipe(folder: string): Promise<Recipe> {
  const read = (name: string) => readFile(join(folder, name), "utf8");
  const recipe = SCHEMA.parse(JSON.parse(await read(RECIPE)));
  return { ...recipe, folder, manifest: parseManifest(await read("manifest.json")) };
}

export const lengthOf = (part: Part): number =>
  part.kind === "matrix" ? part.rows * part.columns : part.bytes;

export const isOfRecipe = (file: string): boolean => file === RECIPE || file === OWN_BYTES;
