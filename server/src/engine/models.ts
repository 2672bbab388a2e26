/** Which model folder reads a language. */
import envPaths from "env-paths";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { languageCalled } from "../languages";
import { InputError, ModelError } from "../runtime/errors";

/** The message says what is missing; the caller adds how to choose another model. */
export class NoModelError extends InputError {}

/** The models that a user can add, each with the language that it reads. */
export const ADDED_MODELS = { large: "en" } as const;
export type AddedModel = keyof typeof ADDED_MODELS;

export const isAddedModel = (name: string): name is AddedModel => Object.hasOwn(ADDED_MODELS, name);

/** Apart from the program's files, so that it outlasts an update. */
export const addedFolder = (name: AddedModel): string =>
  join(envPaths("corefer", { suffix: "" }).data, "models", name);

export const shippedFolder = (name: string, distFolder: string): string =>
  join(distFolder, "..", "models", name);

export interface ModelChoice {
  /** The absolute path of the user's own model. */
  model?: string;
  /** It reads its language in place of the shipped model. */
  added?: AddedModel;
}

/** What `--model` names. A model folder that has an added model's name goes first. */
export function modelNamed(name: string | undefined): ModelChoice {
  if (!name) return {};
  const isFolder = existsSync(join(name, "manifest.json"));
  return isAddedModel(name) && !isFolder ? { added: name } : { model: resolve(name) };
}

/** The runtime's complaint about a model, with what the user can do. */
export function withRemedy(error: ModelError, folder: string, added?: AddedModel): ModelError {
  if (!added || folder !== addedFolder(added))
    return new ModelError(`${error.message} Reinstall Corefer, or name another model folder.`);
  const fault = existsSync(folder) ? error.message : `The ${added} model is not installed.`;
  return new ModelError(
    `${fault} Run "corefer model add ${added}", or Corefer: Add the Large Model in VS Code.`,
  );
}

/** A model folder that the user names. */
export interface OwnModel {
  folder: string;
  /** Unknown if the manifest cannot be read. */
  language?: string;
}

export function ownModelAt(folder: string): OwnModel {
  try {
    const manifest = readFileSync(join(folder, "manifest.json"), "utf8");
    const { language = "en" } = JSON.parse(manifest) as { language?: unknown };
    return { folder, language: String(language) };
  } catch {
    // It is then used for every language, and loading it tells the user what is wrong.
    return { folder };
  }
}

/** The user's model reads its own language, and those that have no shipped model. */
export function modelFolderFor(
  language: string,
  distFolder: string,
  own?: OwnModel,
  added?: AddedModel,
): string {
  const name = languageCalled(language)?.name;
  if (own && (!name || (own.language ?? language) === language)) return own.folder;
  if (added && ADDED_MODELS[added] === language) return addedFolder(added);
  const folder = shippedFolder(language, distFolder);
  // Where English is missing, the runtime says what is wrong with the installation.
  if (language === "en" || existsSync(folder)) return folder;
  throw new NoModelError(
    name
      ? `There is no model for ${name}.`
      : "This does not look like English or Chinese, and there is no model for other languages.",
  );
}
