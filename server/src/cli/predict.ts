/** From inputs to predictions, with the user's corrections. */
import { join, resolve } from "node:path";
import { withoutSingletons } from "../document/entities";
import type { Document } from "../document/model";
import { applyCorrections } from "../editing/corrections/apply";
import { absentFrom, describeAbsent } from "../editing/corrections/cast";
import { constraintsOf } from "../editing/corrections/correction";
import { CorrectionStore, type Neighbours } from "../editing/corrections/store";
import { describeCorrection } from "../features/writing/corrections";
import { type Corpus, losesText, readCorpus } from "../formats";
import { inLanguage } from "../languages";
import {
  languageOfProse,
  languageOfWords,
  Models,
  NoModelError,
  singletonsOf,
} from "../library/models";
import { Placement } from "../manuscript/corrections";
import { DESCRIPTION } from "../manuscript/description";
import { Joiner } from "../manuscript/joined";
import { type Ranker, type ResolveInput, type Scheme, usualScheme } from "../resolver/request";
import { messageOf } from "../runtime/errors";
import { ModelError } from "../runtime/inference";
import type { Provider } from "../runtime/providers";
import type { Markup } from "../text/markup";
import { Failure } from "./failure";
import { type Input, isCorpusFormat } from "./inputs";
import type { Terminal } from "./terminal";

/** What every command that runs the model takes. */
export interface PredictOptions {
  from?: string;
  ranker: Ranker;
  scheme?: Scheme;
  /** A language's code, or `auto`. */
  language: string;
  singletons?: "keep" | "drop";
  model?: string;
  provider: Provider;
  threads?: number;
  runtime?: string;
  corrections: boolean;
}

function languageOf({ text, kind }: Input, corpus?: Corpus): string {
  return isCorpusFormat(kind)
    ? languageOfWords(corpus?.documents ?? [])
    : languageOfProse(text, kind);
}

export function inferenceFor(models: Models, language: string) {
  try {
    return models.inferenceFor(language);
  } catch (cause) {
    if (!(cause instanceof NoModelError)) throw cause;
    throw new Failure(
      `${cause.message} --language en reads it as English, and --model DIR names a model of your own.`,
    );
  }
}

export function modelsFor(options: PredictOptions, terminal: Terminal): Models {
  const { model, provider, threads, runtime } = options;
  return new Models({
    distFolder: terminal.host.distFolder,
    model,
    provider,
    threads,
    runtimeFolder: runtime && resolve(runtime),
    onWarning: (message) => terminal.say(`warning: ${message}`),
  });
}

/** For each document of a jsonlines file, its `text` if it is not cut into words. */
function rawTexts({ sections }: Corpus): (string | undefined)[] {
  return sections.flatMap(({ content, text: line }) => {
    if (!content) return [];
    if (content.source.dialect !== "fastcoref") return [undefined];
    const { text, tokens } = JSON.parse(line.trim()) as { text: string; tokens?: unknown };
    return [tokens ? undefined : text];
  });
}

function jobsOf({ name, text, kind }: Input, scheme: Scheme, corpus?: Corpus): ResolveInput[] {
  if (!isCorpusFormat(kind)) return [{ kind: "prose", id: name, text, markup: kind }];
  const raw = corpus && scheme === "prose" ? rawTexts(corpus) : [];
  return (corpus?.documents ?? []).map((document, index) => {
    const text = raw[index];
    return text === undefined
      ? { kind: "corpus", document: { ...document, entities: [], origin: "none" } }
      : { kind: "prose", id: document.id, text, markup: "plain" };
  });
}

/** Those of the file beside the text that still fit it. The file is never written here. */
function correctionsOf({ path, name, text, kind }: Input, terminal: Terminal, others: Neighbours) {
  if (path === "-" || isCorpusFormat(kind)) return [];
  const store = new CorrectionStore(path);
  store.neighbours = others;
  const listed = store.list(text);
  if (store.fault)
    terminal.fail(`${name}: error: ${store.fault.message} No correction is applied.`);
  for (const { correction } of listed.filter(({ placed }) => !placed)) {
    const what = `${describeCorrection(correction)} (line ${correction.mention?.line})`;
    terminal.say(`${name}: warning: A correction no longer fits the text: ${what}.`);
  }
  return listed.flatMap(({ placed }) => placed ?? []);
}

function joined(inputs: Input[]): ResolveInput {
  const chapters = inputs.map(({ text, kind }) => ({ text, markup: kind as Markup }));
  return new Joiner().inputOf(inputs[0].chapter!.manuscript.folder, chapters);
}

/**
 * Takes one file, or the chapters of one manuscript. Prose gives one document, of the joined text,
 * in which the inputs lie at `ranges`.
 */
export async function predict(
  inputs: Input[],
  options: PredictOptions,
  models: Models,
  terminal: Terminal,
  progress: (share: number) => void,
) {
  // A title page says little of a book's language.
  const input = inputs.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const { manuscript } = input.chapter ?? {};
  const corpus = isCorpusFormat(input.kind) ? readCorpus(input.text, input.kind) : undefined;
  if (corpus) terminal.problems(input.name, corpus, corpus.problems.filter(losesText), losesText);
  if (corpus?.documents.length === 0) throw new Failure("It holds no document.");
  const language = options.language === "auto" ? languageOf(input, corpus) : options.language;
  /** A corpus file may hold documents in several languages. */
  function languageFor(job: ResolveInput): string {
    if (!corpus || options.language !== "auto") return language;
    const own =
      job.kind === "prose"
        ? languageOfProse(job.text, job.markup)
        : languageOfWords([job.document]);
    return own === "other" ? language : own;
  }
  const scheme = options.scheme ?? usualScheme(corpus?.format);
  const singletons = options.singletons ?? singletonsOf(scheme);
  const placement = new Placement(
    inputs.map(({ text, chapter }) => ({ text, relative: chapter?.relative ?? "" })),
  );
  const corrections = (options.corrections ? inputs : []).flatMap((each, index) =>
    correctionsOf(each, terminal, placement.neighboursOf(index)).flatMap(
      (correction) => placement.toWhole(index, correction) ?? [],
    ),
  );
  const cast = options.corrections ? manuscript?.cast : undefined;
  // A correction may join a mention that the model left alone.
  const dropsLater = singletons === "drop" && (corrections.length > 0 || cast !== undefined);
  const settings = {
    ranker: options.ranker,
    scheme,
    singletons: dropsLater ? "keep" : singletons,
    constraints: constraintsOf(corrections),
  } as const;
  const jobs = manuscript ? [joined(inputs)] : jobsOf(input, scheme, corpus);
  const documents: Document[] = [];
  for (const job of jobs) {
    const onProgress = (share: number) => progress((documents.length + share) / jobs.length);
    const own = languageFor(job);
    const inference = inferenceFor(models, own);
    onProgress(0);
    try {
      const prediction = await inference.resolve({ input: job, ...settings }, { onProgress });
      const corrected = applyCorrections(inLanguage(prediction, own), corrections, cast);
      for (const member of cast ? absentFrom(corrected, cast) : [])
        terminal.say(
          `${join(manuscript!.folder, DESCRIPTION)}: warning: ${describeAbsent(member)}`,
        );
      documents.push(dropsLater ? withoutSingletons(corrected) : corrected);
    } catch (cause) {
      // Unless the model is damaged, the next text may fare better.
      throw cause instanceof ModelError ? cause : new Failure(messageOf(cause));
    } finally {
      inference.forget(job.kind === "prose" ? job.id : job.document.id);
    }
  }
  const texts = corpus && jobs.map((job) => (job.kind === "prose" ? job.text : undefined));
  return { corpus, documents, texts, language, corrections, ranges: placement.ranges };
}
