/** Which model a text needs, and one inference process for each. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Document } from "../document/model";
import * as languages from "../languages";
import type { Scheme } from "../resolver/request";
import { Inference, type InferenceOptions } from "../runtime/inference";
import { standInAt, type StandIn } from "../runtime/stand-in";
import type { Markup } from "../text/markup";

export const LANGUAGES = ["auto", ...languages.LANGUAGE_CODES];
export const SINGLETONS = ["keep", "drop"] as const;

/** The message says what is missing; the caller adds how to choose another model. */
export class NoModelError extends Error {}

/** As the scheme's own corpus has them. */
export const singletonsOf = (scheme: Scheme) =>
  scheme === "gum" || scheme === "litbank" ? "keep" : "drop";

/** Judged from the words alone, since markup and columns are in no language. */
export function languageOfWords(documents: Document[]): string {
  return languages.languageOfWords(documents.flatMap(({ words }) => words))?.code ?? "other";
}

export function languageOfProse(text: string, markup: Markup): string {
  return languages.languageOfProse(text, markup)?.code ?? "other";
}

export interface ModelOptions extends Pick<
  InferenceOptions,
  "provider" | "threads" | "runtimeFolder" | "onWarning"
> {
  /** The folder that holds inference.js. */
  distFolder: string;
  /** A model folder for its own language, and for those that have no model. */
  model?: string;
}

export class Models {
  private readonly running = new Map<string, Inference>();

  private readonly standIn: StandIn | undefined;

  constructor(private readonly options: ModelOptions) {
    this.standIn = options.model ? standInAt(resolve(options.model)) : undefined;
  }

  folderFor(language: string): string {
    const { standIn } = this;
    const folder = join(this.options.distFolder, "..", "models", language);
    const isOwn = (standIn?.language ?? language) === language;
    if (standIn && (isOwn || !languages.languageCalled(language))) return standIn.folder;
    // Where English is missing, the runtime says what is wrong with the installation.
    if (language === "en" || existsSync(folder)) return folder;
    const name = languages.languageCalled(language)?.name;
    throw new NoModelError(
      name
        ? `There is no model for ${name}.`
        : "This does not look like English or Chinese, and there is no model for other languages.",
    );
  }

  inferenceFor(language: string): Inference {
    const { distFolder, model, ...options } = this.options;
    const modelFolder = this.folderFor(language);
    if (model && modelFolder !== this.standIn?.folder && !this.running.has(modelFolder)) {
      const name = languages.languageCalled(language)?.name;
      options.onWarning?.(`${model} is no model for ${name}, so the shipped one reads ${name}.`);
    }
    const inference =
      this.running.get(modelFolder) ??
      new Inference({ ...options, script: join(distFolder, "inference.js"), modelFolder });
    this.running.set(modelFolder, inference);
    return inference;
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.running.values()].map((inference) => inference.dispose()));
  }
}
