import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { removeCoreMlFiles } from "../../../server/src/runtime/coreml-files";
import { GRAPHS } from "../../../server/src/runtime/manifest";
import { executionProvider } from "../../../server/src/runtime/onnx-networks";
import { fallbackWarning } from "../../../server/src/runtime/onnxruntime";
import { ProviderChoice } from "../../../server/src/runtime/provider-choice";
import { gpuProviders } from "../../../server/src/runtime/providers";
import { folderWith } from "../cli/harness";

test.each([
  ["linux", "x64", ["cuda", "webgpu"]],
  ["linux", "arm64", ["webgpu"]],
  ["win32", "x64", ["dml", "webgpu"]],
  ["darwin", "arm64", ["coreml", "webgpu"]],
] as const)("on %s %s, auto tries %j", (platform, arch, expected) => {
  expect(gpuProviders({ platform, arch })).toEqual(expected);
});

test.each([
  ["coreml", { name: "coreml", coreMlFlags: 0x30 }],
  ["dml", "dml"],
  ["webgpu", "webgpu"],
  ["cuda", "cuda"],
] as const)("%s gets the encoder alone", (provider, expected) => {
  const [encoder, ...others] = GRAPHS.map((graph) => executionProvider(graph, provider));
  expect(encoder).toEqual(expected);
  expect(new Set(others)).toEqual(new Set(["cpu"]));
});

test("a choice holds for one model", () => {
  const path = folderWith({ "a/manifest.json": "1", "b/manifest.json": "2" });
  const choice = (model: string) =>
    new ProviderChoice(path("provider.json"), "inference.js", { modelFolder: path(model) });
  choice("a").remember("webgpu");
  choice("b").remember("cpu");
  expect([choice("a").remembered(), choice("b").remembered()]).toEqual(["webgpu", "cpu"]);
  writeFileSync(path("a/manifest.json"), "retrained");
  expect(choice("a").remembered()).toBeUndefined();
});

test("a library that does not load on Windows is put down to the Visual C++ runtime", () => {
  const message = "Das angegebene Modul wurde nicht gefunden.\r\nonnxruntime_binding.node";
  const error = Object.assign(new Error(message), { code: "ERR_DLOPEN_FAILED" });
  const windows = { platform: "win32", arch: "arm64" } as const;
  expect(fallbackWarning(error, windows)).toMatch(/Visual C\+\+.*redist\.arm64.*gefunden\.\)$/);
  expect(fallbackWarning(error, { platform: "linux", arch: "x64" })).not.toContain("Visual");
  expect(fallbackWarning(new Error("Cannot find module 'x.node'"), windows)).not.toContain(
    "Visual",
  );
});

test("CoreML's files are removed only for our own processes that have ended", () => {
  const [ours, foreign] = [0, 1].map(() => spawnSync(process.execPath, ["-v"]).pid);
  const copy = (pid: number) => `onnxruntime-0A1B2C3D-0A1B-2C3D-4E5F-0A1B2C3D4E5F-${pid}-00AF`;
  const kept = [copy(foreign), copy(process.ppid), `corefer-coreml-${process.ppid}`];
  const gone = [`${copy(ours)}/Data`, `${copy(ours)}.mlmodelc/a`, `corefer-coreml-${ours}`];
  const path = folderWith(Object.fromEntries([...kept, ...gone].map((name) => [name, ""])));
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, path());
  onTestFinished(() => void vi.unstubAllEnvs());
  removeCoreMlFiles();
  expect(readdirSync(path()).sort()).toEqual(kept.sort());
});
