import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { clearCache, DiskCache } from "../../../server/src/runtime/cache";
import { fastestProvider } from "../../../server/src/runtime/provider-choice";
import type { Device } from "../../../server/src/runtime/providers";
import { Dropped, Scheduler } from "../../../server/src/runtime/scheduler";

describe("the disk cache", () => {
  let folder: string;
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "corefer-cache-"))));
  afterEach(() => rmSync(folder, { recursive: true }));
  const value = { vectors: Float32Array.of(1.5, 2) };

  test("gives back what it was given, and nothing once that is damaged", () => {
    new DiskCache(folder).set("a", value);
    expect(new DiskCache(folder).get("a")).toEqual(value);
    writeFileSync(join(folder, "results/a"), "x", { flag: "a" });
    expect(new DiskCache(folder).get("a")).toBeUndefined();
  });

  test("gives arrays that keep no other bytes alive", () => {
    new DiskCache(folder).set("a", [new Uint8Array(3), new Int32Array(1000)]);
    const arrays = new DiskCache(folder).get("a") as Uint8Array[];
    expect(arrays.map(({ buffer }) => buffer.byteLength)).toEqual([3, 4000]);
  });

  test("only misses where it cannot write", () => {
    writeFileSync(join(folder, "results"), "");
    const cache = new DiskCache(folder);
    cache.set("a", value);
    expect(cache.get("a")).toBeUndefined();
  });

  test("keeps to its limit", () => {
    const cache = new DiskCache(folder, 1);
    for (let key = 0; key < 30; key++) cache.set(String(key), new Uint8Array(100_000));
    expect(readdirSync(join(folder, "results")).length).toBeLessThanOrEqual(10);
  });

  test("is cleared without touching other files", async () => {
    new DiskCache(folder).set("a", value);
    writeFileSync(join(folder, "other"), "");
    await clearCache(folder);
    expect(new DiskCache(folder).get("a")).toBeUndefined();
    expect(existsSync(join(folder, "other"))).toBe(true);
  });
});

test.each([
  [{ cpu: 100, cuda: 20, webgpu: 40 }, "cuda"],
  [{ cpu: 100, cuda: Infinity, webgpu: 40 }, "webgpu"],
  [{ cpu: 100, cuda: Infinity, webgpu: 90 }, "cpu"],
  [{ cpu: 100, cuda: Infinity, webgpu: Infinity }, "cpu"],
])("of %o, auto keeps %s", async (times: Partial<Record<Device, number>>, expected) => {
  const time = (provider: Device) => Promise.resolve(times[provider] ?? Infinity);
  expect(await fastestProvider(time, ["cuda", "webgpu"])).toBe(expected);
});

test("the active text goes first, and a removed job is dropped", async () => {
  const scheduler = new Scheduler();
  const steps: string[] = [];
  const work = async (job: number, id: string) => {
    scheduler.add(job, id);
    for (let step = 0; step < 2; step++) await scheduler.turn(job).then(() => steps.push(id));
    scheduler.remove(job);
  };
  scheduler.activate("c");
  const jobs = Promise.allSettled([work(0, "a"), work(1, "b"), work(2, "c")]);
  scheduler.remove(1);
  expect((await jobs)[1]).toMatchObject({ reason: expect.any(Dropped) });
  expect(steps.join("")).toBe("ccaa");
});
