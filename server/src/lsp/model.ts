import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Emitter, MessageType, type Connection } from "vscode-languageserver";
import type { Document, Offset } from "../document/model";
import type { CorpusFormat } from "../formats";
import {
  FALLBACK,
  inLanguage,
  languageCalled,
  languageOfProse,
  languageOfWords,
} from "../languages";
import { usualScheme, type Constraints, type ResolveInput } from "../resolver/request";
import { defaultCacheFolder } from "../runtime/cache";
import { Inference, ModelError, type Job } from "../runtime/inference";
import { standInAt, type StandIn } from "../runtime/stand-in";
import type { Configuration } from "./configuration";
import { showMessage } from "./messages";
import type { Settings } from "./settings";
import { Turns } from "./turns";

/** `format` is that of the corpus file that the document is from. */
type FileJob = Job & { format?: CorpusFormat };

/** What an open file needs of the model. */
export interface Predictor {
  predict(
    input: ResolveInput,
    focus: Offset,
    job: FileJob,
    constraints?: Constraints,
  ): Promise<Document>;
  focus(id: string, offset: Offset): void;
  forget(id: string): void;
  /** The settings name a model for texts in which no language of ours is found. */
  readonly readsAnyLanguage?: boolean;
}

/** An inference process ends after this long without work. */
const IDLE_MS = 5 * 60_000;

const PROCESS_SETTINGS: (keyof Settings)[] = [
  "provider",
  "threads",
  "modelFolder",
  "cudaRuntimeFolder",
  "cache.enabled",
  "cache.sizeMb",
];

const RESULT_SETTINGS: (keyof Settings)[] = ["language", "ranker", "scheme"];

interface Loaded {
  inference: Inference;
  /** Kept, so that each keystroke does not start a process that can only fail. */
  fault?: ModelError;
}

/** An inference process for each language that is met, which all files share. */
export class Model implements Predictor {
  provider: string | undefined;
  private readonly providerChanged = new Emitter<void>();
  readonly onDidChangeProvider = this.providerChanged.event;
  private readonly changed = new Emitter<void>();
  /** Fires when predictions, done or under way, no longer hold. */
  readonly onDidChange = this.changed.event;

  /** By model folder. */
  private readonly loaded = new Map<string, Loaded>();
  /** The folder of the model that last read each text. */
  private readonly readers = new Map<string, string>();
  private readonly turns = new Turns();
  private active: { id: string; offset: Offset } | undefined;
  private knownStandIn: StandIn | undefined;
  private readonly shown = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly configuration: Configuration,
    /** Relative paths in settings start here. */
    private readonly workspaceFolder: string,
  ) {
    configuration.onDidChange((names) => {
      const restart = names.some((name) => PROCESS_SETTINGS.includes(name));
      if (restart) {
        this.shown.clear();
        void this.dispose();
      }
      if (restart || names.some((name) => RESULT_SETTINGS.includes(name))) this.changed.fire();
    });
  }

  get readsAnyLanguage(): boolean {
    return this.configuration.current.language !== "auto" || this.foreignLanguage !== undefined;
  }

  async predict(
    input: ResolveInput,
    focus: Offset,
    job: FileJob,
    constraints?: Constraints,
  ): Promise<Document> {
    const id = input.kind === "prose" ? input.id : input.document.id;
    const language = this.languageOf(input);
    const folder = this.folderFor(language);
    if (this.readers.get(id) !== folder) this.forget(id);
    this.readers.set(id, folder);
    const model = this.loaded.get(folder) ?? this.load(folder);
    if (model.fault) throw model.fault;

    const { ranker, scheme: chosen } = this.configuration.current;
    const scheme = chosen === "auto" ? usualScheme(job.format) : chosen;
    const request = { input, constraints, focus, ranker, scheme, singletons: "keep" } as const;
    const onPartial =
      job.onPartial && ((partial: Document) => job.onPartial?.(inLanguage(partial, language)));
    try {
      const prediction = await this.turns.run(folder, id, job.signal, (signal) =>
        model.inference.resolve(request, { ...job, signal, onPartial }),
      );
      return inLanguage(prediction, language);
    } catch (error) {
      if (error instanceof ModelError && model === this.loaded.get(folder)) {
        model.fault = error;
        this.showOnce(MessageType.Error, error.message);
      }
      throw error;
    }
  }

  focus(id: string, offset: Offset): void {
    this.active = { id, offset };
    for (const { inference } of this.loaded.values()) inference.focus(id, offset);
    this.turns.urge(id);
  }

  forget(id: string): void {
    this.loaded.get(this.readers.get(id) ?? "")?.inference.forget(id);
    this.readers.delete(id);
  }

  hasShown(message: string): boolean {
    return this.shown.has(message);
  }

  /** A model's files may have been mended since they failed to load. */
  retry(): void {
    for (const [folder, { inference, fault }] of this.loaded) {
      if (!fault) continue;
      this.loaded.delete(folder);
      this.knownStandIn = undefined;
      this.turns.drop(fault, folder);
      void inference.dispose();
    }
  }

  async dispose(): Promise<void> {
    const models = [...this.loaded.values()];
    this.loaded.clear();
    this.knownStandIn = this.provider = undefined;
    this.turns.drop(new Error("The resolver was shut down."));
    await Promise.all(models.map(({ inference }) => inference.dispose()));
  }

  private get standIn(): StandIn | undefined {
    const folder = this.folder(this.configuration.current.modelFolder);
    return folder ? (this.knownStandIn ??= standInAt(folder)) : undefined;
  }

  /** That of the user's own model, if Corefer has no rules for it. */
  private get foreignLanguage(): string | undefined {
    const language = this.standIn?.language;
    return languageCalled(language) ? undefined : language;
  }

  private languageOf(input: ResolveInput): string {
    const { language } = this.configuration.current;
    if (language !== "auto") return language;
    const found =
      input.kind === "prose"
        ? languageOfProse(input.text, input.markup)
        : languageOfWords(input.document.words);
    return found?.code ?? this.foreignLanguage ?? FALLBACK.code;
  }

  private folderFor(language: string): string {
    const { standIn } = this;
    if (standIn && (standIn.language ?? language) === language) return standIn.folder;
    return join(__dirname, "..", "models", language);
  }

  private load(folder: string): Loaded {
    const model = { inference: this.start(folder) };
    if (this.active) model.inference.focus(this.active.id, this.active.offset);
    this.loaded.set(folder, model);
    return model;
  }

  private start(modelFolder: string): Inference {
    const settings = this.configuration.current;
    // Every bundle lies in dist/, beside inference.js.
    return new Inference({
      script: join(__dirname, "inference.js"),
      modelFolder,
      provider: settings.provider,
      threads: settings.threads || undefined,
      cacheFolder: settings["cache.enabled"] ? defaultCacheFolder() : undefined,
      cacheLimitMb: settings["cache.sizeMb"],
      runtimeFolder: this.folder(settings.cudaRuntimeFolder),
      idleMs: IDLE_MS,
      onProvider: (provider) => {
        if (provider === this.provider) return;
        this.provider = provider;
        this.connection.console.info(`The model runs on ${provider}.`);
        this.providerChanged.fire();
      },
      onWarning: (message) => {
        // Who has named no provider has no need to hear that a GPU is missing.
        if (settings.provider === "auto") this.connection.console.warn(message);
        else this.showOnce(MessageType.Warning, message);
      },
    });
  }

  private folder(setting: string): string | undefined {
    if (!setting.trim()) return undefined;
    return resolve(this.workspaceFolder, setting.trim().replace(/^~(?=$|[\\/])/, homedir()));
  }

  private showOnce(type: MessageType, message: string): void {
    if (!this.shown.has(message)) showMessage(this.connection, type, message);
    this.shown.add(message);
  }
}
