// The licences of all that a package holds beside Corefer's own code.
import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { modelFolders } from "./models.mjs";

const ROOT = join(import.meta.dirname, "..");
export const NOTICES = "THIRD-PARTY-NOTICES.txt";

const read = (...path) => readFile(join(ROOT, ...path), "utf8");
const manifestOf = async (folder) => JSON.parse(await read(folder, "package.json"));
const section = (title, text) => `${"=".repeat(80)}\n${title}\n\n${text.trim()}\n`;

async function packageSection(folder) {
  const { name, version, license } = await manifestOf(folder);
  const files = (await readdir(join(ROOT, folder))).filter((file) =>
    /^(licen[cs]e|notice|third-?party-?notices)/i.test(file),
  );
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  const texts = await Promise.all(files.map((file) => read(folder, file)));
  return section(`${name} ${version} (${license})`, texts.join("\n"));
}

/** Its npm packages hold no notices. These are from its Python package of the same version. */
async function runtimeSection() {
  const { version } = await manifestOf("node_modules/onnxruntime-node");
  const folder = `scripts/notices/onnxruntime-${version}`;
  if (!existsSync(join(ROOT, folder))) {
    throw new Error(
      `${folder} is missing. Copy LICENSE and ThirdPartyNotices.txt there from the Python package onnxruntime ${version}.`,
    );
  }
  const text = [
    await read(folder, "LICENSE"),
    await read(folder, "ThirdPartyNotices.txt"),
    "On Windows it comes with Microsoft's DirectML and DirectX Shader Compiler, under their own terms:\n" +
      "https://www.nuget.org/packages/Microsoft.AI.DirectML\n" +
      "https://github.com/microsoft/DirectXShaderCompiler/blob/main/LICENSE.TXT",
  ];
  return section(`ONNX Runtime ${version}, native and WebAssembly (MIT)`, text.join("\n\n"));
}

async function modelSection() {
  const cards = (await modelFolders()).map((folder) => `${folder}/README.md`).join(", ");
  // TypeScript's licence file is the Apache License and nothing else.
  const apache = await read("node_modules/typescript/LICENSE.txt");
  const credit = `The encoders and corpora that they were made from, with their licences: see ${cards}.`;
  return section("The models (Apache-2.0)", `${credit}\n\n${apache}`);
}

async function encoderSection() {
  const licence = await read("LICENSE");
  const terms = licence.slice(licence.indexOf("Permission is hereby granted")).trim();
  const text = `Copyright (c) Facebook, Inc. and its affiliates.\n\n${terms}`;
  return section("RoBERTa and XLM-RoBERTa, the models' encoders (MIT)", text);
}

/** `inputs` are the files that went into the bundles, as esbuild names them. */
export async function writeNotices(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packages = [...new Set(folders)].sort().map(packageSection);
  const sections = await Promise.all([
    runtimeSection(),
    ...packages,
    modelSection(),
    encoderSection(),
  ]);
  const text = ["Corefer includes the work of others.\n", ...new Set(sections)].join("\n");
  await writeFile(join(ROOT, "dist", NOTICES), text.replaceAll("\r\n", "\n"));
}
