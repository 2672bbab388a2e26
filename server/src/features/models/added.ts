/** Adds, describes and removes the models whose encoders are too large to ship. */
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileSize } from "../../document/wording";
import { reasonOf } from "../../engine/disk";
import { addedFolder, shippedFolder, type AddedModel } from "../../engine/models";
import { InputError, messageOf } from "../../runtime/errors";
import { checksumOf } from "../../runtime/model-folder";
import { assembleWeights } from "./assemble";
import { isOfRecipe, lengthOf, readRecipe, type Recipe, type Source } from "./recipe";

export interface ModelState {
  /** `outdated`: it was added by another release, or its files have changed. */
  state: "absent" | "outdated" | "installed";
  folder: string;
  repository: string;
  /** 0 if the installed weights still serve. */
  downloadBytes: number;
  installedBytes: number;
}

export type Step = "downloading" | "verifying" | "assembling";

export interface Addition {
  /** The published file, or a folder that holds it, in place of a download. */
  from?: string;
  proxy?: string;
  signal?: AbortSignal;
  /** Is called once for each whole percent of a step. */
  onProgress?(step: Step, share: number): void;
}

async function holds(folder: string, files: string[], { manifest }: Recipe): Promise<boolean> {
  for (const file of files) {
    const path = join(folder, file);
    if (!existsSync(path) || (await checksumOf(path)) !== manifest.sha256[file]) return false;
  }
  return true;
}

async function verify(path: string, source: Source, what: string): Promise<void> {
  const { size } = await stat(path);
  const fault =
    size !== source.bytes
      ? `it has ${size.toLocaleString("en")} bytes, not ${source.bytes.toLocaleString("en")}`
      : (await checksumOf(path)) !== source.sha256 && "its checksum differs";
  if (fault) {
    const revision = source.revision.slice(0, 7);
    throw new InputError(
      `${what} is not ${source.file} of ${source.repository} at revision ${revision}: ${fault}.`,
    );
  }
}

async function namedFile(from: string, { file }: Source): Promise<string> {
  if (!existsSync(from)) throw new InputError(`${from} does not exist.`);
  const path = (await stat(from)).isDirectory() ? join(from, file) : from;
  if (!existsSync(path)) throw new InputError(`${from} holds no ${file}.`);
  return path;
}

export class AddableModel {
  readonly folder: string;
  /** Where it is put together. It takes the model's place only when it is whole. */
  private readonly draft: string;

  constructor(
    readonly name: AddedModel,
    private readonly distFolder: string,
    /** Is given each step that moves the model's files, to stop what reads them first. */
    private readonly moving = (move: () => Promise<void>) => move(),
  ) {
    this.folder = addedFolder(name);
    this.draft = `${this.folder}.partial`;
  }

  async state(): Promise<ModelState> {
    const { folder } = this;
    const recipe = await this.recipe();
    const weights = Object.keys(recipe.weights);
    const others = Object.keys(recipe.manifest.sha256).filter((file) => !weights.includes(file));
    const hasWeights = await holds(folder, weights, recipe);
    const manifestIn = (where: string) =>
      readFile(join(where, "manifest.json"), "utf8").catch(() => undefined);
    const isCurrent =
      hasWeights &&
      (await holds(folder, others, recipe)) &&
      (await manifestIn(folder)) === (await manifestIn(recipe.folder));
    const sizes = [
      ...Object.values(recipe.weights).flatMap((parts) => parts.map(lengthOf)),
      ...(await Promise.all(
        others.map(async (file) => (await stat(join(recipe.folder, file))).size),
      )),
    ];
    return {
      state: isCurrent ? "installed" : existsSync(folder) ? "outdated" : "absent",
      folder,
      repository: recipe.source.repository,
      downloadBytes: hasWeights ? 0 : recipe.source.bytes,
      installedBytes: sizes.reduce((sum, size) => sum + size, 0),
    };
  }

  /** If it fails or is aborted, the model that was there stays as it was. */
  async add(addition: Addition = {}): Promise<void> {
    const { folder, draft } = this;
    const recipe = await this.recipe();
    await this.exclusively(async () => {
      await mkdir(draft);
      const weights = Object.keys(recipe.weights);
      if (await holds(folder, weights, recipe))
        for (const file of weights) await copyFile(join(folder, file), join(draft, file));
      else await this.makeWeights(recipe, addition);
      for (const file of await readdir(recipe.folder))
        if (!isOfRecipe(file)) await copyFile(join(recipe.folder, file), join(draft, file));
      if (!(await holds(draft, Object.keys(recipe.manifest.sha256), recipe)))
        throw this.damaged("what it makes has other checksums than its manifest");
      addition.signal?.throwIfAborted();
      await this.moving(async () => {
        await this.retire();
        await rename(draft, folder);
      });
    });
  }

  /** Gives false if it was not there. */
  async remove(): Promise<boolean> {
    const wasThere = existsSync(this.folder);
    if (existsSync(dirname(this.folder)))
      await this.exclusively(() => this.moving(() => this.retire()));
    return wasThere;
  }

  private get retired(): string {
    return `${this.folder}.old`;
  }

  /** One step, so that no folder with half of its files is ever in the model's place. */
  private async retire(): Promise<void> {
    if (existsSync(this.folder)) await rename(this.folder, this.retired);
  }

  private async makeWeights(recipe: Recipe, { from, proxy, signal, onProgress }: Addition) {
    const { source } = recipe;
    const step = (name: Step) => {
      let told = -1;
      const tell = (share: number) => {
        const percent = Math.floor(100 * share);
        if (percent !== told) onProgress?.(name, share);
        told = percent;
      };
      return { signal, onProgress: tell };
    };
    const path = from ? await namedFile(from, source) : join(this.draft, source.file);
    if (!from) {
      const { download } = await import("./download");
      await download(source, path, { proxy, ...step("downloading") });
    }
    onProgress?.("verifying", 0);
    await verify(path, source, from ? path : "The download");
    await assembleWeights(recipe, path, this.draft, step("assembling"));
    if (!from) await rm(path);
  }

  /** Also clears away what a process that was killed has left. */
  private async exclusively(work: () => Promise<void>): Promise<void> {
    const home = dirname(this.folder);
    const tidy = async () => {
      for (const path of [this.draft, this.retired])
        await rm(path, { recursive: true, force: true });
    };
    // Loading it hooks every signal, which no other command should pay for.
    const { lock } = await import("proper-lockfile");
    try {
      await mkdir(home, { recursive: true });
      // A machine that sleeps during a download lets the lock go stale, which is no reason to stop.
      const release = await lock(this.folder, { realpath: false, onCompromised: () => undefined });
      try {
        await tidy();
        await work();
      } finally {
        await tidy();
        await release().catch(() => undefined);
      }
    } catch (error) {
      const { code, syscall, path = home } = error as NodeJS.ErrnoException;
      if (code === "ELOCKED")
        throw new InputError(`Another process is adding or removing the ${this.name} model.`);
      throw syscall ? new InputError(`${path}: ${reasonOf(error)}.`) : error;
    }
  }

  private recipe(): Promise<Recipe> {
    return readRecipe(shippedFolder(this.name, this.distFolder)).catch((error: unknown) => {
      throw this.damaged(messageOf(error));
    });
  }

  private damaged(cause: string): InputError {
    return new InputError(
      `The recipe of the ${this.name} model is damaged (${cause}). Reinstall Corefer.`,
    );
  }
}

/** What the user is told before anything is fetched. */
export function costOf({ repository, downloadBytes, installedBytes }: ModelState): string {
  const kept = `The model takes ${fileSize(installedBytes)} of disk space`;
  if (downloadBytes === 0) return `Nothing need be downloaded. ${kept}.`;
  const peak = fileSize(downloadBytes + installedBytes);
  return `This downloads ${fileSize(downloadBytes)}, the weights of ${repository}. ${kept}, and ${peak} while it is put together.`;
}
