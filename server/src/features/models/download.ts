/** Fetches published weights from the model hub. No other code opens a connection. */
import { downloadFile, HUB_URL } from "@huggingface/hub";
import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { getProxyForUrl } from "proxy-from-env";
import { Agent, fetch, ProxyAgent, type Dispatcher } from "undici";
import { reasonOf } from "../../engine/disk";
import { InputError } from "../../runtime/errors";
import type { Source } from "./recipe";

export interface Download {
  /** In place of the one that `HTTPS_PROXY` and its like name. */
  proxy?: string;
  signal?: AbortSignal;
  onProgress(share: number): void;
}

/** It may hold a password, so no message repeats it. */
function address(value: string, what: string): URL {
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value);
  throw new InputError(`${what} must be an address that starts with http:// or https://.`);
}

/** Node says only "fetch failed" or "terminated", and keeps the reason some causes down. */
function deepestCause(error: unknown): string {
  const { cause, errors } = error as AggregateError;
  const inner: unknown = cause ?? errors?.[0];
  return inner instanceof Error ? deepestCause(inner) : reasonOf(error);
}

async function fetchInto(
  path: string,
  source: Source,
  url: string,
  via: Dispatcher,
  job: Download,
) {
  const { signal, onProgress } = job;
  // The hub's client passes on only the message of a failure, which does not give its cause.
  let failure: unknown;
  const request = async (target: string) => {
    try {
      const response = await fetch(target, { dispatcher: via, signal });
      if (response.ok) return response;
      throw new Error(`it answered ${response.status} ${response.statusText}`.trim());
    } catch (error) {
      throw (failure = error);
    }
  };
  const file = await downloadFile({
    repo: source.repository,
    revision: source.revision,
    path: source.file,
    // The recipe has what the client would ask for first, which not every mirror tells.
    downloadInfo: { url, size: source.bytes, etag: source.sha256 },
    fetch: request as unknown as typeof globalThis.fetch,
  });
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > source.bytes) throw new Error("it sent more than the file should hold");
      onProgress(bytes / source.bytes);
      yield chunk;
    }
  }
  await pipeline(Readable.from(counted(file!.stream())), createWriteStream(path), { signal }).catch(
    (error: unknown) => Promise.reject(failure ?? error),
  );
}

export async function download(source: Source, path: string, job: Download): Promise<void> {
  const hub = address(process.env.HF_ENDPOINT || HUB_URL, "HF_ENDPOINT");
  const base = hub.origin + hub.pathname.replace(/\/+$/, "");
  const url = `${base}/${source.repository}/resolve/${source.revision}/${source.file}`;
  const named = job.proxy || getProxyForUrl(url);
  const proxy = named ? address(named, "The proxy") : undefined;
  const dispatcher = proxy ? new ProxyAgent(proxy.href) : new Agent();
  try {
    await fetchInto(path, source, url, dispatcher, job);
  } catch (error) {
    job.signal?.throwIfAborted();
    if ((error as NodeJS.ErrnoException).syscall === "write") throw error;
    const through = proxy ? ` through the proxy ${proxy.host}` : "";
    throw new InputError(`The download from ${hub.host}${through} failed: ${deepestCause(error)}.`);
  } finally {
    await dispatcher.destroy();
  }
}
