/** Reads and checks a model folder. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { trainedNetworks, type CharacterNetworks } from "../resolver/characters/network";
import { Vocabulary } from "../resolver/vocabulary";
import { messageOf, ModelError } from "./errors";
import { filesOf, parseManifest, type Manifest } from "./manifest";
import { wordPieceTokenizer } from "./manifest-migration";

export interface ModelFolder extends Manifest {
  path: string;
  /** A hash of all in the manifest that a stored window or block depends on. */
  identity: string;
  vocabulary: Vocabulary;
  characterNetworks?: CharacterNetworks;
}

export function damagedModel(folder: string, cause: string): ModelError {
  return new ModelError(`The model in ${folder} cannot be used: ${cause}.`);
}

export async function checksumOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash);
  return hash.digest("hex");
}

async function checkFile(folder: string, name: string, { sha256 }: Manifest): Promise<void> {
  if ((await checksumOf(join(folder, name))) !== sha256[name]) {
    throw new Error(`${name} is damaged (its checksum is not the manifest's)`);
  }
}

async function readVocabulary(folder: string, { tokenizer }: Manifest): Promise<Vocabulary> {
  const text = await readFile(join(folder, tokenizer.file), "utf8");
  const definition = tokenizer.file.endsWith(".json")
    ? (JSON.parse(text) as object)
    : wordPieceTokenizer(text, tokenizer.unknown);
  return new Vocabulary(definition, tokenizer);
}

function identityOf({ characters = "", sha256, decoding, ...rest }: Manifest): string {
  const parts = [
    rest,
    { ...decoding, calibration: undefined },
    { ...sha256, [characters]: undefined },
  ];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

export async function readModelFolder(path: string): Promise<ModelFolder> {
  try {
    const text = await readFile(join(path, "manifest.json"), "utf8");
    const manifest = parseManifest(text);
    for (const name of filesOf(manifest)) await checkFile(path, name, manifest);
    const identity = identityOf(manifest);
    const vocabulary = await readVocabulary(path, manifest);
    const weights =
      manifest.characters && (await readFile(join(path, manifest.characters), "utf8"));
    const characterNetworks = weights ? trainedNetworks(JSON.parse(weights)) : undefined;
    return { ...manifest, path, identity, vocabulary, characterNetworks };
  } catch (error) {
    const { code, path: missing } = error as NodeJS.ErrnoException;
    throw damagedModel(path, code === "ENOENT" ? `${missing} is missing` : messageOf(error));
  }
}
