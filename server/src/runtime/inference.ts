/** The way to the model. It starts the inference process, and starts it again when it fails. */
import type { Document, Offset } from "../document/model";
import { Assembly } from "../resolver/assembly";
import type { Unlinked } from "../resolver/packing";
import { idOf, type ResolveRequest } from "../resolver/request";
import { defaultCacheFolder, providerFile } from "./cache";
import { Child } from "./child-process";
import { ModelError } from "./errors";
import { checkInput } from "./input-limits";
import type { ChildOptions, FromChild } from "./messages";
import { ProviderChoice } from "./provider-choice";
import type { Device, Provider } from "./providers";

export interface InferenceOptions extends Omit<ChildOptions, "provider" | "checked"> {
  /** The path of dist/inference.js. */
  script: string;
  provider: Provider;
  /** The process ends after this long with no work, and starts again on demand. */
  idleMs?: number;
  onProvider?: (provider: Device) => void;
  onWarning?: (message: string) => void;
  /** Hears once that the native runtime does not load. By default `onWarning` does. */
  onSlowRuntime?: (message: string) => void;
}

export interface Job {
  /** Aborting drops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The text is read at once, but the model, which cannot be interrupted, waits this long. */
  delayMs?: number;
  onProgress?: (share: number) => void;
  /** Gets the words of prose ahead of their prediction, for work that needs no more than those. */
  onRead?: (document: Document) => void;
  /** A long job sends usable results on its way, if this is given. */
  onPartial?: (document: Document) => void;
}

interface Pending extends Job {
  id: string;
  request: ResolveRequest;
  crashes: number;
  assembly: Assembly;
  resolve(document: Promise<Document>): void;
  reject(error: unknown): void;
}

/** A job that the process has died under this often is given up. */
const MOST_CRASHES = 3;
/** The first answers go before the trial of GPUs. */
const TRIAL_DELAY_MS = 4000;
/** Each language has a process, which may start many times, and every start gives the same warning. */
const toldOfSlowRuntime = new WeakSet<object>();

export class Inference {
  private readonly childOptions: Omit<ChildOptions, "provider">;
  private readonly choice: ProviderChoice | undefined;
  private readonly pending = new Map<number, Pending>();
  /** From the last result for each text of prose, with which the next shares what is unchanged. */
  private readonly results = new Map<string, Unlinked>();
  private readonly stopping = new Set<Promise<void>>();
  private child: Child | undefined;
  /** What the next process will use; undefined while `auto` has not chosen. */
  private provider: Device | undefined;
  private running: Device = "cpu";
  /** A provider that the user names is compared with the CPU at its first start. */
  private startedBefore = false;
  private active: { id: string; offset: Offset } | undefined;
  private nextJob = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private trialTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: InferenceOptions) {
    const { modelFolder, threads, cacheFolder, cacheLimitMb, runtimeFolder } = options;
    this.childOptions = { modelFolder, threads, cacheFolder, cacheLimitMb, runtimeFolder };
    if (options.provider === "auto") {
      const file = providerFile(cacheFolder ?? defaultCacheFolder());
      this.choice = new ProviderChoice(file, options.script, this.childOptions);
    }
    this.provider = options.provider === "auto" ? this.choice?.remembered() : options.provider;
  }

  /** After an edit, call it again with the whole text: the process redoes only what changed. */
  async resolve(request: ResolveRequest, job: Job = {}): Promise<Document> {
    const { input } = request;
    job.signal?.throwIfAborted();
    checkInput(input);
    const number = this.nextJob++;
    const id = idOf(input);
    const abort = (): void => {
      this.child?.send({ type: "abort", job: number });
      this.finish(number)?.reject(job.signal?.reason);
    };
    job.signal?.addEventListener("abort", abort);
    const assembly = new Assembly(input, this.results.get(id));
    try {
      const document = await new Promise<Document>((resolve, reject) => {
        this.pending.set(number, { ...job, id, request, crashes: 0, assembly, resolve, reject });
        clearTimeout(this.idleTimer);
        this.child?.keepParentAlive(true);
        if (this.child) this.submit(number);
        else this.start();
      });
      job.signal?.throwIfAborted();
      if (input.kind === "prose" && assembly.last) this.results.set(id, assembly.last);
      return document;
    } finally {
      job.signal?.removeEventListener("abort", abort);
    }
  }

  /** That text goes first, from that offset outwards. */
  focus(id: string, offset: Offset): void {
    this.active = { id, offset };
    this.child?.send({ type: "focus", id, offset });
  }

  /** Frees what is remembered of a text. */
  forget(id: string): void {
    this.results.delete(id);
    this.child?.send({ type: "forget", id });
  }

  async dispose(): Promise<void> {
    clearTimeout(this.trialTimer);
    this.stop();
    this.rejectAll(new Error("The resolver was shut down."));
    clearTimeout(this.idleTimer);
    await Promise.all([...this.stopping, this.choice?.stop()]);
  }

  private start(): void {
    this.running = this.provider ?? "cpu";
    this.child = new Child(
      this.options.script,
      (message) => this.receive(message),
      (cause) => this.recover(cause),
    );
    const checked = this.options.provider === "auto" || this.startedBefore;
    const options = { ...this.childOptions, provider: this.running, checked };
    this.child.send({ type: "start", options });
    if (this.active) this.child.send({ type: "focus", ...this.active });
    for (const number of this.pending.keys()) this.submit(number);
  }

  private stop(): void {
    const stopped = this.child?.stop();
    this.child = undefined;
    this.results.clear();
    if (!stopped) return;
    this.stopping.add(stopped);
    void stopped.then(() => this.stopping.delete(stopped));
  }

  private submit(job: number): void {
    const pending = this.pending.get(job);
    if (!pending) return;
    const { id, request, onPartial, delayMs } = pending;
    this.child?.send({ type: "resolve", job, id, request, partials: Boolean(onPartial), delayMs });
  }

  private finish(job: number): Pending | undefined {
    const pending = this.pending.get(job);
    if (this.pending.delete(job) && this.pending.size === 0) this.rest();
    return pending;
  }

  /** With no work left, change to the provider that the trial chose, or wait to unload. */
  private rest(): void {
    const { idleMs } = this.options;
    this.child?.keepParentAlive(false);
    clearTimeout(this.idleTimer);
    if (this.running !== (this.provider ?? "cpu")) this.stop();
    else if (idleMs !== undefined) this.idleTimer = setTimeout(() => this.stop(), idleMs).unref();
  }

  private rejectAll(error: Error): void {
    for (const job of [...this.pending.keys()]) this.finish(job)?.reject(error);
  }

  private receive(message: FromChild): void {
    if (message.type === "ready") {
      this.options.onProvider?.(this.running);
      this.startedBefore = true;
      if (message.warning) this.tellOfSlowRuntime(message.warning);
      if (!this.provider)
        this.trialTimer ??= setTimeout(() => void this.tryGpus(), TRIAL_DELAY_MS).unref();
    } else if (message.type === "broken" && message.fault === "model") {
      this.stop();
      this.rejectAll(new ModelError(message.message));
    } else if (message.type === "broken" || (message.type === "failed" && this.running !== "cpu")) {
      this.recover(message.message);
    } else if (message.type === "failed") {
      this.finish(message.job)?.reject(new Error(message.message));
    } else if (message.type !== "timed") this.advance(message);
  }

  private advance(message: FromChild & { job: number }): void {
    const pending = this.pending.get(message.job);
    if (!pending) return;
    const { assembly, signal } = pending;
    if (message.type === "progress") pending.onProgress?.(message.share);
    else if (message.type === "found") {
      if (message.prose)
        assembly.addWords(message.prose, (words) => signal?.aborted || pending.onRead?.(words));
      assembly.addMentions(message.mentions);
    } else if (message.type === "partial")
      assembly.addPartial(message.entities, (each) => signal?.aborted || pending.onPartial?.(each));
    else if (message.type === "done")
      this.finish(message.job)?.resolve(assembly.withEntities(message.entities));
  }

  private tellOfSlowRuntime(warning: string): void {
    const listener = this.options.onSlowRuntime ?? this.options.onWarning;
    if (!listener || toldOfSlowRuntime.has(listener)) return;
    toldOfSlowRuntime.add(listener);
    listener(warning);
  }

  private async tryGpus(): Promise<void> {
    this.provider = await this.choice?.choose();
    if (this.child && this.pending.size === 0) this.rest();
  }

  /** The process died, or its GPU failed. What was under way is taken up on the CPU. */
  private recover(cause: string): void {
    this.stop();
    if (this.running !== "cpu") {
      this.options.onWarning?.(`The ${this.running} provider failed, so the CPU is used: ${cause}`);
      this.provider = "cpu";
      this.choice?.remember("cpu");
    }
    for (const [job, pending] of [...this.pending]) {
      if (++pending.crashes < MOST_CRASHES) continue;
      this.finish(job)?.reject(new Error(`The model failed ${MOST_CRASHES} times: ${cause}`));
    }
    if (this.pending.size > 0) this.start();
  }
}
