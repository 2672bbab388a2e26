/** The shipped model on WebGPU, through the software adapter that COREFER_VULKAN_ICD names. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Resolver } from "../../server/src/resolver/resolver";
import { GRAPHS } from "../../server/src/runtime/manifest";
import { clustersOf, loadNetworks, prose } from "../support/model";
import { story } from "../support/story";

const adapter = process.env.COREFER_VULKAN_ICD;
if (!adapter && process.env.CI)
  throw new Error("CI may not skip the GPU test: set COREFER_VULKAN_ICD.");
if (!adapter) console.warn("Skipped the GPU test: COREFER_VULKAN_ICD is not set.");

interface Event {
  args?: { op_name?: string; provider?: string };
}

test.runIf(adapter)(
  "the encoder's products run there, and the clusters are the CPU's in floats",
  { timeout: 400_000 },
  async () => {
    process.env.VK_ICD_FILENAMES = adapter;
    const profileFolder = mkdtempSync(join(tmpdir(), "corefer-profile-"));
    const request = prose(story(13));
    const gpu = await loadNetworks({ provider: "webgpu", profileFolder });
    const encode = vi.spyOn(gpu, "encode");
    const onGpu = await new Resolver(gpu).resolve(request);
    await gpu.release();

    expect(encode.mock.calls.map(([windows]) => windows.length)).toEqual([2]);
    expect(clustersOf(onGpu)).toEqual(
      clustersOf(await new Resolver(await loadNetworks({ integers: false })).resolve(request)),
    );
    for (const graph of GRAPHS) {
      const file = readdirSync(profileFolder).find((name) => name.startsWith(`${graph}_`)) ?? graph;
      const events = JSON.parse(readFileSync(join(profileFolder, file), "utf8")) as Event[];
      const products = events.filter(({ args }) => /MatMul|Gemm/.test(args?.op_name ?? ""));
      expect([...new Set(products.map(({ args }) => args?.provider))], graph).toEqual([
        graph === "encoder" ? "WebGpuExecutionProvider" : "CPUExecutionProvider",
      ]);
    }
    rmSync(profileFolder, { recursive: true });
  },
);
