/** `corefer model list`, `add` and `remove`. */
import { resolve } from "node:path";
import { fileSize } from "../document/wording";
import { ADDED_MODELS, shippedFolder, type AddedModel } from "../engine/models";
import { AddableModel, costOf, type ModelState } from "../features/models/added";
import { LANGUAGE_CODES, languageCalled } from "../languages";
import { interruptible } from "./signals";
import type { Terminal } from "./terminal";

export interface AddModelOptions {
  from?: string;
}

function describe(name: AddedModel, model: ModelState): string {
  const add = `"corefer model add ${name}"`;
  if (model.state === "absent")
    return `not installed; ${add} downloads ${fileSize(model.downloadBytes)}`;
  const advice = model.state === "outdated" ? `, but out of date or damaged; ${add} mends it` : "";
  return `installed in ${model.folder}${advice}`;
}

export async function listModels(terminal: Terminal): Promise<void> {
  const { distFolder } = terminal.host;
  const row = (name: string, language: string, state: string) =>
    `${name.padEnd(7)}${languageCalled(language)!.name.padEnd(9)}${state}\n`;
  const rows = LANGUAGE_CODES.map((code) =>
    row(code, code, `shipped in ${shippedFolder(code, distFolder)}`),
  );
  for (const [name, language] of Object.entries(ADDED_MODELS) as [AddedModel, string][])
    rows.push(
      row(name, language, describe(name, await new AddableModel(name, distFolder).state())),
    );
  await terminal.print(rows.join(""));
}

export async function addModel(
  name: AddedModel,
  { from }: AddModelOptions,
  terminal: Terminal,
): Promise<void> {
  const model = new AddableModel(name, terminal.host.distFolder);
  const before = await model.state();
  if (before.state !== "installed") {
    terminal.say(`${costOf(from ? { ...before, downloadBytes: 0 } : before)} Ctrl+C cancels.`);
    await interruptible((signal) =>
      model
        .add({
          from: from && resolve(from),
          signal,
          onProgress: (step, share) => terminal.progress(step, share),
        })
        .finally(() => terminal.clearProgress()),
    );
  }
  terminal.say(`The ${name} model is in ${model.folder}. --model ${name} uses it.`);
}

export async function removeModel(name: AddedModel, terminal: Terminal): Promise<void> {
  const wasThere = await new AddableModel(name, terminal.host.distFolder).remove();
  terminal.say(`The ${name} model ${wasThere ? "is removed" : "was not installed"}.`);
}
