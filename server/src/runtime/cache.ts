/** The disk cache. Every failure here is a miss: a damaged or unwritable cache costs only time. */
import envPaths from "env-paths";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Deserializer, Serializer } from "node:v8";
import type { Store } from "../resolver/memo";

const DEFAULT_LIMIT_MB = 500;
export const TRAINING_LIMIT_MB = 20_000;
const CHECKSUM_BYTES = 20;
/** Pruning goes down to this share of the limit, so that it is seldom needed. */
const AFTER_PRUNING = 0.8;

export const defaultCacheFolder = (): string => envPaths("corefer", { suffix: "" }).cache;

export const providerFile = (folder: string): string => join(folder, "provider.json");
const resultsFolder = (folder: string): string => join(folder, "results");

/** Removes only what Corefer put there. */
export async function clearCache(folder: string): Promise<void> {
  await rm(resultsFolder(folder), { recursive: true, force: true });
  await rm(providerFile(folder), { force: true });
}

const checksum = (bytes: Buffer): Buffer => createHash("sha1").update(bytes).digest();

function serialize(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** With `v8.deserialize`, some typed arrays are copies and the others keep all the bytes alive. */
function deserialize(bytes: Buffer): unknown {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

export class DiskCache implements Store {
  private readonly folder: string;
  private readonly limit: number;
  /** Unknown until the first write. */
  private bytes = Infinity;

  constructor(folder: string, limitMb = DEFAULT_LIMIT_MB) {
    this.folder = resultsFolder(folder);
    this.limit = limitMb * 2 ** 20;
  }

  get(key: string): unknown {
    const path = join(this.folder, key);
    let value: unknown;
    try {
      const bytes = fs.readFileSync(path);
      const body = bytes.subarray(CHECKSUM_BYTES);
      if (checksum(body).equals(bytes.subarray(0, CHECKSUM_BYTES))) value = deserialize(body);
      fs.utimesSync(path, new Date(), new Date());
    } catch {
      // A miss; or a hit in a cache that is read-only.
    }
    return value;
  }

  /** A write that is cut short fails its checksum, so none needs to be atomic. */
  set(key: string, value: unknown): void {
    try {
      const body = serialize(value);
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(join(this.folder, key), Buffer.concat([checksum(body), body]));
      this.bytes += CHECKSUM_BYTES + body.length;
      if (this.bytes > this.limit) this.prune();
    } catch {
      // The result will be computed again.
    }
  }

  /** The least recently used go first. */
  private prune(): void {
    const entries = fs.readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? [{ path, size: stats.size, used: stats.mtimeMs }] : [];
    });
    this.bytes = entries.reduce((sum, { size }) => sum + size, 0);
    if (this.bytes <= this.limit) return;
    for (const { path, size } of entries.sort((a, b) => a.used - b.used)) {
      if (this.bytes <= AFTER_PRUNING * this.limit) break;
      fs.rmSync(path, { force: true });
      this.bytes -= size;
    }
  }
}
