// Usage: node scripts/package.mjs [TARGET...]   (after a build; the default is every target)
import { createVSIX } from "@vscode/vsce";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { modelFolders } from "./models.mjs";
import { NOTICES } from "./notices.mjs";
import { allTargets, checkTarget, copyRuntime, thisTarget, UNIVERSAL } from "./runtime.mjs";
import { storePage } from "./store-page.mjs";

const ROOT = join(import.meta.dirname, "..");
const SHIPPED = [
  ".vscodeignore",
  "LICENSE",
  "client/media",
  "docs",
  "samples",
  "syntaxes",
  ...["extension", "server", "inference", "cli", "page", "panel", "cast"].map(
    (bundle) => `dist/${bundle}.js`,
  ),
];

/**
 * Packs from a copy, since dist/ in the checkout holds this platform's runtime.
 * @param {string} [target] by default this platform's
 */
export async function packageExtension(target) {
  target ??= await thisTarget();
  const manifest = JSON.parse(await readFile(join(ROOT, "package.json"), "utf8"));
  // These describe the npm package, and vsce would take `files` for its own.
  for (const key of ["files", "exports", "types"]) delete manifest[key];
  const packagePath = join(ROOT, `${manifest.name}-${target}-${manifest.version}.vsix`);
  const stage = await mkdtemp(join(tmpdir(), "corefer-package-"));
  const copy = (from, to = from) => cp(join(ROOT, from), join(stage, to), { recursive: true });
  try {
    await writeFile(join(stage, "package.json"), JSON.stringify(manifest, null, 2));
    const readme = await readFile(join(ROOT, "README.md"), "utf8");
    await writeFile(join(stage, "README.md"), storePage(readme, manifest));
    for (const path of [...SHIPPED, ...(await modelFolders())]) await copy(path);
    await copy(`dist/${NOTICES}`, NOTICES);
    await copyRuntime(join(stage, "dist"), target);
    await createVSIX({
      cwd: stage,
      packagePath,
      // A package with no target serves every platform that has none of its own.
      target: target === UNIVERSAL ? undefined : target,
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
  return packagePath;
}

if (process.argv[1] === import.meta.filename) {
  const targets = process.argv.length > 2 ? process.argv.slice(2) : await allTargets();
  try {
    await Promise.all(targets.map(checkTarget));
    for (const target of targets) await packageExtension(target);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
