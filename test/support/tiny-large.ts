/** A copy of the built program whose large model is a tiny one, and a hub that serves its weights. */
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { folderWith } from "../unit/cli/harness";
import { cacheEnvironment } from "./cache-home";

const TINY = "test/fixtures/model-format-1";
const REVISION = "0123456789abcdef0123456789abcdef01234567";
export const PUBLISHED_PATH = `/tiny/encoder/resolve/${REVISION}/model.safetensors`;

const encoder = readFileSync(join(TINY, "encoder.onnx"));
const OWN = 100;
export const PUBLISHED = Buffer.concat([Buffer.from("an index"), encoder.subarray(OWN)]);

/** Gives its address. It is closed when the test ends. */
export async function listening(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function startHub(answer: RequestListener = (_, response) => response.end(PUBLISHED)) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    answer(request, response);
  });
  return { requests, address: await listening(server) };
}

export function installation(hub: string) {
  const path = folderWith({
    "story.txt": "Mary ran. She sat. John sat. He ran.",
    "home/.keep": "",
  });
  for (const bundle of ["cli.js", "inference.js", "library.js"])
    cpSync(join("dist", bundle), path(`dist/${bundle}`));
  symlinkSync(resolve("dist/node_modules"), path("dist/node_modules"), "junction");
  cpSync(TINY, path("models/large"), { recursive: true });
  rmSync(path("models/large/encoder.onnx"));
  writeFileSync(path("models/large/recipe.bin"), encoder.subarray(0, OWN));
  const source = {
    repository: "tiny/encoder",
    revision: REVISION,
    file: "model.safetensors",
    bytes: PUBLISHED.length,
    sha256: createHash("sha256").update(PUBLISHED).digest("hex"),
  };
  const parts = [
    { kind: "own", at: 0, bytes: OWN },
    { kind: "published", at: "an index".length, bytes: encoder.length - OWN },
  ];
  const recipe = { version: 1, source, weights: { "encoder.onnx": parts } };
  writeFileSync(path("models/large/recipe.json"), JSON.stringify(recipe));
  for (const language of ["en", "zh"])
    symlinkSync(resolve("models", language), path(`models/${language}`), "junction");

  const inherited = Object.entries(process.env).filter(([name]) => !/proxy/i.test(name));
  const env = { ...Object.fromEntries(inherited), ...cacheEnvironment(path("home")) };
  return {
    path,
    env: { ...env, HF_ENDPOINT: hub },
    /** The files of added models, each with the folder that it is in. */
    stored: () =>
      readdirSync(path("home"), { recursive: true, encoding: "utf8" })
        .map((file) => /[\\/]models[\\/](.*)/.exec(file)?.[1].replaceAll("\\", "/"))
        .filter((file) => file !== undefined)
        .sort(),
  };
}
