/** Turns an input and options into entities, for the editor, the command line and the library. */
import { join } from "node:path";
import { withoutSingletons } from "../document/entities";
import type { Document, Offset } from "../document/model";
import type { CorpusFormat } from "../formats";
import { inLanguage, languageCalled, languageOfProse, languageOfWords } from "../languages";
import { withoutFalsePronouns } from "../languages/false-pronouns";
import { idOf, type ResolveInput } from "../resolver/request";
import { ModelError } from "../runtime/errors";
import { Inference, type InferenceOptions, type Job } from "../runtime/inference";
import { checkFormat, checkInput } from "../runtime/input-limits";
import { definesTerms, withTerms } from "../terms/entities";
import { modelFolderFor, ownModelAt, withRemedy, type ModelChoice, type OwnModel } from "./models";
import { firstLinesOf } from "./first-lines";
import { withDefaults, type AnalysisOptions } from "./options";
import { ProcessQueue } from "./process-queue";

export interface EngineSettings
  extends ModelChoice, Omit<InferenceOptions, "script" | "modelFolder"> {
  /** The folder that holds inference.js. */
  distFolder: string;
  options: AnalysisOptions;
  onModelError?: (message: string) => void;
}

/** Applies what the user has said about a text. */
export type Amend = (prediction: Document) => Document;

export interface Task extends Job {
  /** In place of the engine's own. */
  options?: AnalysisOptions;
  /** Of the corpus file that the document is from. */
  format?: CorpusFormat;
  /** Used if the input's own words show no language that has a model. */
  fallbackLanguage?: string;
  amend?: Amend;
  focus?: Offset;
}

export type Predictor = Pick<Engine, "predict" | "focus" | "forget" | "readsAnyLanguage">;

interface Process {
  inference: Inference;
  /** Kept, so that each keystroke does not start a process that can only fail. */
  fault?: ModelError;
}

/** It has an inference process for each model in use, which all texts share. */
export class Engine {
  /** By model folder. */
  private readonly processes = new Map<string, Process>();
  /** The model folder that last read each text. */
  private readonly readers = new Map<string, string>();
  /** The texts that have been seen to define terms. */
  private readonly defining = new Set<string>();
  private readonly queue = new ProcessQueue();
  private active: { id: string; offset: Offset } | undefined;
  private knownModel: OwnModel | undefined;
  private calls = 0;

  /** After changing more of `settings` than its options, call `dispose`. */
  constructor(public settings: EngineSettings) {}

  /** Whether the settings name a model for a text in which no language is recognised. */
  get readsAnyLanguage(): boolean {
    return (this.settings.options.language ?? "auto") !== "auto" || this.ownModel !== undefined;
  }

  /** Throws `NoModelError` if there is none. */
  modelFor(language: string): string {
    const { distFolder, added } = this.settings;
    return modelFolderFor(language, distFolder, this.ownModel, added);
  }

  /** Call it again after an edit: only what changed is redone, until `forget` is called. */
  async predict(input: ResolveInput, task: Task = {}): Promise<Document> {
    const { amend, focus, delayMs, onProgress } = task;
    const options = withDefaults({ ...this.settings.options, ...task.options }, task.format);
    if (input.kind === "prose" && !task.format) checkFormat(input.text);
    const language = this.languageOf(input, task.fallbackLanguage);
    const [id, folder] = [idOf(input), this.modelFor(language)];
    const isNew = this.readers.get(id) !== folder;
    if (isNew) this.forget(id);
    this.readers.set(id, folder);
    const process = this.processes.get(folder) ?? this.start(folder, language);
    if (process.fault) throw process.fault;

    // The other schemes are the rules of corpora, which have no place for definitions.
    const readsTerms = !task.format && options.scheme === "prose";
    // A term or a correction may join a mention that the model left alone, so those are dropped last.
    let singletons = amend || this.defining.has(id) ? "keep" : options.singletons;
    const request = { input, ...options, focus, antecedents: !!amend };
    const finish = (raw: Document): Document => {
      const mended = withoutFalsePronouns(raw, language);
      const prediction = inLanguage(readsTerms ? withTerms(mended) : mended, language);
      const amended = amend?.(prediction) ?? prediction;
      const mayHaveLone = singletons === "keep" || mended !== raw;
      return mayHaveLone && options.singletons !== "keep" ? withoutSingletons(amended) : amended;
    };
    const onPartial = task.onPartial && ((raw: Document) => task.onPartial?.(finish(raw)));
    const onRead = (words: Document): void => {
      // The glossary is remembered, so it can be read ahead of the prediction.
      if (readsTerms) definesTerms(words);
      task.onRead?.(words);
    };
    const job = { delayMs, onProgress, onPartial, onRead };
    try {
      const work = async (signal: AbortSignal) => {
        const resolve = () =>
          process.inference.resolve({ ...request, singletons }, { ...job, signal });
        const firstLines = isNew && onPartial && firstLinesOf(input, focus);
        if (firstLines) {
          checkInput(input);
          const short = { ...request, singletons, input: firstLines };
          onPartial(await process.inference.resolve(short, { signal }));
        }
        const raw = await resolve();
        if (singletons === "keep" || !readsTerms || !definesTerms(raw)) return raw;
        // Lone mentions cost time to send, so they are asked for only now. The model's work is kept.
        this.defining.add(id);
        singletons = "keep";
        return resolve();
      };
      return finish(await this.queue.run(folder, id, task.signal, work));
    } catch (error) {
      if (!(error instanceof ModelError) || process !== this.processes.get(folder)) throw error;
      process.fault = withRemedy(error, folder, this.settings.added);
      this.settings.onModelError?.(process.fault.message);
      throw process.fault;
    }
  }

  /** For a text that will not be edited. Its id need not be unique. */
  async predictOnce(input: ResolveInput, task?: Task): Promise<Document> {
    const id = String(this.calls++);
    const renamed =
      input.kind === "prose" ? { ...input, id } : { ...input, document: { ...input.document, id } };
    try {
      return { ...(await this.predict(renamed, task)), id: idOf(input) };
    } finally {
      this.forget(id);
    }
  }

  /** That text goes first, from that offset outwards. */
  focus(id: string, offset: Offset): void {
    this.active = { id, offset };
    for (const { inference } of this.processes.values()) inference.focus(id, offset);
    this.queue.prioritise(id);
  }

  forget(id: string): void {
    this.processes.get(this.readers.get(id) ?? "")?.inference.forget(id);
    this.readers.delete(id);
    this.defining.delete(id);
  }

  /** A model's files may have been mended since they failed to load. */
  retry(): void {
    for (const [folder, { inference, fault }] of this.processes) {
      if (!fault) continue;
      this.processes.delete(folder);
      this.knownModel = undefined;
      this.queue.drop(fault, folder);
      void inference.dispose();
    }
  }

  /** Ends the processes. A later call starts them again. */
  async dispose(): Promise<void> {
    const processes = [...this.processes.values()];
    this.processes.clear();
    this.knownModel = undefined;
    this.queue.drop(new Error("The resolver was shut down."));
    await Promise.all(processes.map(({ inference }) => inference.dispose()));
  }

  private get ownModel(): OwnModel | undefined {
    const { model } = this.settings;
    return model ? (this.knownModel ??= ownModelAt(model)) : undefined;
  }

  private languageOf(input: ResolveInput, fallback?: string): string {
    const { language = "auto" } = this.settings.options;
    if (language !== "auto") return language;
    const found =
      input.kind === "prose"
        ? languageOfProse(input.text, input.markup)
        : languageOfWords(input.document.words);
    return found?.code ?? fallback ?? "other";
  }

  private start(modelFolder: string, language: string): Process {
    const { settings } = this;
    if (settings.model && modelFolder !== settings.model) {
      const name = languageCalled(language)?.name;
      settings.onWarning?.(
        `${settings.model} is no model for ${name}, so the shipped one reads ${name}.`,
      );
    }
    const script = join(settings.distFolder, "inference.js");
    const process = { inference: new Inference({ ...settings, script, modelFolder }) };
    if (this.active) process.inference.focus(this.active.id, this.active.offset);
    this.processes.set(modelFolder, process);
    return process;
  }
}
