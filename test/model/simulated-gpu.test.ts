/** The inference process on an onnxruntime whose GPUs are the CPU, with their faults added. */
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { thisTarget, UNIVERSAL } from "../../scripts/runtime.mjs";
import type { InferenceOptions } from "../../server/src/runtime/inference";
import { readModelFolder } from "../../server/src/runtime/model-folder";
import { OnnxNetworks } from "../../server/src/runtime/onnx-networks";
import { Probe } from "../../server/src/runtime/probe";
import * as model from "../support/model";
import { folderWith } from "../unit/cli/harness";

/**
 * Its GPUs take floats in 16 bits, where all above 65,504 is one value. CoreML leaves a file, and
 * WebGPU gives zeros.
 */
const RUNTIME = `
  const ort = require(${JSON.stringify(resolve("node_modules/onnxruntime-node"))});
  const half = (x) => Math.min(x, 65504);
  async function create(path, options) {
    const [provider] = options.executionProviders;
    const session = await ort.InferenceSession.create(path, { ...options, executionProviders: ["cpu"] });
    if (provider === "cpu") return session;
    if (provider.name === "coreml") {
      const name = "onnxruntime-" + crypto.randomUUID() + "-" + process.pid + "-00AF.mlmodelc";
      require("fs").mkdirSync(require("os").tmpdir() + "/" + name);
    }
    const narrow = ([name, { type, data, dims }]) =>
      [name, new ort.Tensor(type, type === "float32" ? data.map(half) : data, dims)];
    async function run(feeds) {
      const outputs = await session.run(Object.fromEntries(Object.entries(feeds).map(narrow)));
      if (provider === "webgpu") for (const { data } of Object.values(outputs)) data.fill(0);
      return outputs;
    }
    return { run };
  }
  module.exports = { env: ort.env, Tensor: ort.Tensor, InferenceSession: { create } };`;

const SHORT = model.prose("Mary locked the door. She left.");
const hasNativeRuntime = (await thisTarget()) !== UNIVERSAL;

function simulated(options: Partial<InferenceOptions>) {
  const path = folderWith({ "onnxruntime-node/index.js": RUNTIME, "tmp/other": "" });
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, path("tmp"));
  const said: string[] = [];
  const note = (text: string) => void said.push(text);
  const inference = model.startInference({
    runtimeFolder: path("onnxruntime-node"),
    onProvider: note,
    onWarning: note,
    ...options,
  });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await inference.dispose();
  });
  return { inference, said, path };
}

test.runIf(hasNativeRuntime)("a provider with wrong results gives way to the CPU", async () => {
  const { inference, said } = simulated({ provider: "webgpu" });
  expect(model.clustersOf(await inference.resolve(SHORT))).toContainEqual(["Mary", "She"]);
  expect(said).toEqual([expect.stringContaining("its clusters differ from the CPU's"), "cpu"]);
});

test.runIf(hasNativeRuntime)("CoreML is given no hashes, and leaves no files", async () => {
  const { inference, said, path } = simulated({ provider: "coreml" });
  expect(model.clustersOf(await inference.resolve(SHORT))).toContainEqual(["Mary", "She"]);
  expect(said).toEqual(["coreml"]);
  expect(readdirSync(path("tmp")).join()).toContain(".mlmodelc");
  await inference.dispose();
  expect(readdirSync(path("tmp"))).toEqual(["other"]);
});

test.each([
  ["English", model.MODEL_FOLDER],
  ["Chinese", model.CHINESE_MODEL_FOLDER],
])("the %s trial repeats no shape, and its check notices fused hashes", async (_, path) => {
  const folder = await readModelFolder(path);
  const networks = await OnnxNetworks.load(folder, { provider: "cpu" });
  const probe = new Probe(folder.language);
  const encode = vi.spyOn(networks, "encode");
  await probe.time(networks);
  const lengths = encode.mock.calls.map(([[window]]) => window.subwords.length);
  expect(lengths.length).toBeGreaterThan(5);
  expect(new Set(lengths).size).toBe(lengths.length);

  const fusing = Object.create(networks) as OnnxNetworks;
  fusing.embed = async (...inputs) => {
    const embedding = await networks.embed(...inputs);
    return { ...embedding, attributes: embedding.attributes.map((x) => Math.min(x, 65504)) };
  };
  expect(await probe.agree(networks, fusing)).toBe(false);
});
