/** Refuses to measure on text that was trained on. corefer_training/fingerprints.py is the other side. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { ResolveInput } from "../../server/src/resolver/request";

/** Each script is read apart. Of its stretches of `length` letters, one in `sampling` is kept. */
const SCRIPTS = [
  { others: /[^a-z]/g, length: 80, sampling: 64 },
  { others: /[^\u4e00-\u9fff]/g, length: 40, sampling: 32 },
];
/** Fewer can be a quotation that two texts share, or chance. */
const LEAST_SHARED = 3;

export function fingerprints(text: string): Set<number> {
  const found = new Set<number>();
  for (const { others, length, sampling } of SCRIPTS) {
    const letters = text.toLowerCase().replace(others, "");
    for (let start = 0; start + length <= letters.length; start++) {
      const stretch = letters.slice(start, start + length);
      if (crc32(stretch) % sampling === 0) {
        found.add(createHash("sha1").update(stretch).digest().readUInt32BE());
      }
    }
  }
  return found;
}

/** A check that throws for a text that the model in `folder` was trained on. */
export function overlapCheck(folder: string): (input: ResolveInput) => void {
  const file = join(folder, "trained-on.bin");
  if (!existsSync(file)) {
    console.warn(`${folder} does not record its training text, so overlap with it is not checked.`);
    return () => undefined;
  }
  const bytes = readFileSync(file);
  const trained = new Set<number>();
  for (let at = 0; at < bytes.length; at += 4) trained.add(bytes.readUInt32BE(at));
  return (input) => {
    const text =
      input.kind === "prose" ? input.text : input.document.words.map((w) => w.text).join(" ");
    const own = [...fingerprints(text)];
    const shared = own.filter((hash) => trained.has(hash)).length;
    if (shared >= LEAST_SHARED || shared > own.length / 2) {
      const start = text.trim().slice(0, 60).replace(/\s+/g, " ");
      throw new Error(
        `The model was trained on ${shared} of ${own.length} sampled passages of "${start}…".`,
      );
    }
  };
}
