/** From inputs to predictions, with the user's corrections. */
import { join, resolve } from "node:path";
import type { Document } from "../document/model";
import { corpusInput, predictCorpus } from "../engine/corpus-prediction";
import { Engine, type Task } from "../engine/engine";
import { modelNamed, NoModelError } from "../engine/models";
import { describeOptions, withDefaults, type AnalysisOptions } from "../engine/options";
import { CorrectionStore } from "../features/corrections/store";
import { amendmentFor } from "../features/manuscript/amendment";
import { DESCRIPTION } from "../features/manuscript/description";
import { Joiner, rangesOf, type ChapterText } from "../features/manuscript/joined";
import { reasonsToLeave } from "../features/manuscript/languages";
import { losesText, type Corpus } from "../formats";
import type { CorpusFormat } from "../formats/corpus";
import type { ResolveInput } from "../resolver/request";
import { messageOf, ModelError } from "../runtime/errors";
import type { Provider } from "../runtime/providers";
import type { Markup } from "../text/markup";
import { Failure } from "./failure";
import { corpusOf, type Input, type InputOptions } from "./inputs";
import type { Terminal } from "./terminal";

/** What every command that runs the model takes. */
export interface PredictOptions extends AnalysisOptions, InputOptions {
  model?: string;
  provider: Provider;
  threads?: number;
  runtime?: string;
  corrections: boolean;
}

/** For each document of a jsonlines file, its `text` if it is not cut into words. */
const rawTexts = ({ format, sources }: Corpus) =>
  sources.map(({ standoff }) => (format === "jsonlines" ? standoff?.text : undefined));

/** Unless the model is damaged, the next text may fare better. */
function asFailure(cause: unknown): unknown {
  if (cause instanceof ModelError) return cause;
  const help = " --language en reads it as English, and --model DIR names a model of your own.";
  return new Failure(messageOf(cause) + (cause instanceof NoModelError ? help : ""));
}

/** Runs a command's predictions on one engine. */
export class Predictions {
  private readonly engine: Engine;
  private readonly used = new Set<string>();

  constructor(
    private readonly options: PredictOptions,
    private readonly terminal: Terminal,
  ) {
    const { model, provider, threads, runtime, language = "auto" } = options;
    this.engine = new Engine({
      distFolder: terminal.host.distFolder,
      ...modelNamed(model),
      provider,
      threads,
      runtimeFolder: runtime && resolve(runtime),
      options,
      onWarning: (message) => terminal.say(`warning: ${message}`),
    });
    // A missing model is reported now, and not once for each file.
    try {
      if (language !== "auto") this.engine.modelFor(language);
    } catch (cause) {
      throw asFailure(cause);
    }
  }

  /** Prose gives one document, of the joined text, in which the inputs lie at `ranges`. */
  async ofProse(inputs: Input[], onProgress: (share: number) => void) {
    const { options, terminal } = this;
    const [{ name, text, kind, chapter }] = inputs;
    const chapters = this.chaptersOf(inputs);
    // The file of corrections beside a text is never written here.
    const texts = inputs.map(({ path, text, chapter }, index) => ({
      text,
      relative: chapter?.relative ?? "",
      corrections:
        options.corrections && path !== "-" && !chapters[index].leftAlone
          ? new CorrectionStore(path)
          : undefined,
    }));
    const { folder = "", cast } = (options.corrections && chapter?.manuscript) || {};
    const input: ResolveInput = chapter
      ? new Joiner().inputOf(folder, chapters)
      : { kind: "prose", id: name, text, markup: kind as Markup };
    const amend = amendmentFor(texts, cast, (message, index) => {
      const file = index === undefined ? join(folder, DESCRIPTION) : inputs[index].name;
      terminal.say(`${file}: warning: ${message}`);
    });
    texts.forEach(({ corrections }, index) => {
      const fault = corrections?.fault?.message;
      if (fault) terminal.fail(`${inputs[index].name}: error: ${fault} No correction is applied.`);
    });
    onProgress(0);
    const document = await this.predict(input, { onProgress, amend });
    return { document, ranges: rangesOf(texts.map(({ text }) => text)) };
  }

  async ofCorpus(input: Input, format: CorpusFormat, onProgress: (share: number) => void) {
    const corpus = corpusOf(input);
    this.terminal.problems(input.name, corpus, corpus.problems.filter(losesText), losesText);
    if (corpus.documents.length === 0) throw new Failure("It holds no document.");
    const options = withDefaults(this.options, format);
    this.used.add(describeOptions(options));
    const texts = options.scheme === "prose" ? rawTexts(corpus) : [];
    const inputOf = (document: Document, text?: string): ResolveInput =>
      text === undefined
        ? corpusInput(document)
        : { kind: "prose", id: document.id, text, markup: "plain" };
    onProgress(0);
    const documents = await predictCorpus(corpus.documents, {
      predict: (at, task) =>
        this.predict(inputOf(corpus.documents[at], texts[at]), { ...task, format }),
      onProgress,
    });
    return { corpus, documents, texts };
  }

  /** A corpus format has no place for this, and a score means little without it. */
  reportOptions(): void {
    for (const options of this.used) this.terminal.say(`Predicted with ${options}.`);
  }

  dispose(): Promise<void> {
    return this.engine.dispose();
  }

  private chaptersOf(inputs: Input[]): ChapterText[] {
    const chapters = inputs.map(({ text, kind }) => ({ text, markup: kind as Markup }));
    if (inputs.length === 1 || this.engine.readsAnyLanguage) return chapters;
    return reasonsToLeave(chapters).map((leftAlone, index) => {
      if (leftAlone) this.terminal.say(`${inputs[index].name}: warning: ${leftAlone}`);
      return { ...chapters[index], leftAlone };
    });
  }

  private predict(input: ResolveInput, task: Task): Promise<Document> {
    return this.engine.predictOnce(input, task).catch((cause: unknown) => {
      throw asFailure(cause);
    });
  }
}
