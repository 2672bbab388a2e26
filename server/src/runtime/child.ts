/** The inference process. It holds the model, and ends when its parent goes away. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Offset } from "../document/model";
import { packProse, type PackedProse } from "../resolver/packed-prose";
import { Resolver } from "../resolver/resolver";
import { DiskCache } from "./cache";
import { markCoreMlFiles, removeCoreMlFiles } from "./coreml-files";
import { messageOf, ModelError } from "./errors";
import { keepHeapSmall, withoutCollecting } from "./heap";
import type { ChildOptions, FromChild, ToChild } from "./messages";
import { damagedModel, readModelFolder } from "./model-folder";
import { OnnxNetworks } from "./onnx-networks";
import { Probe } from "./probe";
import { Dropped, Scheduler } from "./scheduler";

const scheduler = new Scheduler();
const resolvers = new Map<string, Resolver>();
const focuses = new Map<string, Offset>();
let newResolver: Promise<(() => Resolver) | undefined>;
let usesCoreMl = false;

function send(message: FromChild): void {
  if (process.connected) process.send?.(message);
}

/** A long message goes out only while this thread is free, which it is not while the model runs. */
function sendWhole(message: FromChild): Promise<void> {
  return new Promise((sent) => process.send?.(message, () => sent()));
}

/** This is also the first real run, in which a GPU that lacks a feature fails. */
async function checkAgainstCpu(networks: OnnxNetworks, options: ChildOptions): Promise<void> {
  const { folder } = networks;
  // In floats, as on a GPU: integers decide a few close calls the other way.
  const cpu = await OnnxNetworks.load(folder, { ...options, provider: "cpu", integers: false });
  const agree = await new Probe(folder.language).agree(networks, cpu);
  await cpu.release();
  if (!agree) throw new Error("on a test text, its clusters differ from the CPU's");
}

/** Gives the result of `first`, or tells the parent what is broken. */
async function load<T>(
  options: ChildOptions,
  first: (networks: OnnxNetworks) => T | Promise<T>,
): Promise<T | undefined> {
  const onCpu = options.provider === "cpu";
  if (options.provider === "coreml") {
    usesCoreMl = true;
    removeCoreMlFiles();
    markCoreMlFiles();
  }
  try {
    const networks = await OnnxNetworks.load(await readModelFolder(options.modelFolder), options);
    const result = await first(networks);
    if (!onCpu && !options.checked) await checkAgainstCpu(networks, options);
    return result;
  } catch (cause) {
    const error =
      cause instanceof ModelError || !onCpu
        ? cause
        : damagedModel(options.modelFolder, messageOf(cause));
    const fault = error instanceof ModelError ? "model" : "provider";
    send({ type: "broken", fault, message: messageOf(error) });
    return undefined;
  }
}

async function start(options: ChildOptions): typeof newResolver {
  const networks = await load(options, (loaded) => loaded);
  if (!networks) return undefined;
  const { cacheFolder, cacheLimitMb } = options;
  const cache = cacheFolder ? new DiskCache(cacheFolder, cacheLimitMb) : undefined;
  send({ type: "ready", warning: networks.runtime.warning });
  return () => new Resolver(networks, cache);
}

async function trial(options: ChildOptions): Promise<void> {
  // Timed before it is checked, while every shape is new to it.
  const milliseconds = await load(options, (networks) =>
    new Probe(networks.folder.language).time(networks),
  );
  if (milliseconds !== undefined) send({ type: "timed", milliseconds });
}

async function resolve({
  job,
  id,
  request,
  partials,
  delayMs,
}: ToChild & { type: "resolve" }): Promise<void> {
  const pause = delayMs ? sleep(delayMs) : undefined;
  scheduler.add(job, id);
  if (request.focus !== undefined) focuses.set(id, request.focus);
  try {
    const create = await newResolver;
    if (!create) return;
    await scheduler.turn(job);
    const resolver = resolvers.get(id) ?? create();
    resolvers.set(id, resolver);
    const { input } = request;
    let unsent: PackedProse | undefined;
    const work = resolver.resolvePacked(request, {
      turn: () => scheduler.turn(job),
      focus: () => focuses.get(id) ?? 0,
      pause,
      onRead: (document) => {
        if (input.kind === "prose") unsent = packProse(document, input.text);
      },
      onFound: (mentions) => {
        const prose = unsent;
        unsent = undefined;
        return sendWhole({ type: "found", job, mentions, prose });
      },
      onProgress: (share) => send({ type: "progress", job, share }),
      onPartial: partials
        ? (partial) => send({ type: "partial", job, entities: partial.entities })
        : undefined,
    });
    if (pause) void pause.then(() => withoutCollecting(() => Promise.allSettled([work])));
    else keepHeapSmall();
    send({ type: "done", job, entities: (await work).entities });
  } catch (error) {
    if (!(error instanceof Dropped)) send({ type: "failed", job, message: messageOf(error) });
  } finally {
    scheduler.remove(job);
  }
}

keepHeapSmall();
process.on("disconnect", () => {
  if (usesCoreMl) removeCoreMlFiles();
  process.kill(process.pid, "SIGKILL");
});
process.on("message", (message: ToChild) => {
  switch (message.type) {
    case "start":
      newResolver = start(message.options);
      break;
    case "trial":
      void trial(message.options);
      break;
    case "resolve":
      void resolve(message);
      break;
    case "abort":
      scheduler.remove(message.job);
      break;
    case "focus":
      focuses.set(message.id, message.offset);
      scheduler.activate(message.id);
      break;
    case "forget":
      resolvers.delete(message.id);
      focuses.delete(message.id);
  }
});
