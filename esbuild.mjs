// Usage: node esbuild.mjs [--watch] [BUNDLE...]
// COREFER_TARGET, such as linux-arm64, puts another platform's runtime into dist/.
import { context } from "esbuild";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { writeContributes } from "./scripts/contributes.mjs";
import { writeNotices } from "./scripts/notices.mjs";
import { copyRuntime, thisTarget } from "./scripts/runtime.mjs";

/** Each becomes dist/NAME.js. */
const BUNDLES = {
  extension: "client/src/extension.ts",
  server: "server/src/lsp/main.ts",
  cli: "server/src/cli/main.ts",
  library: "server/src/library/index.ts",
  inference: "server/src/runtime/child.ts",
  prepare: "server/src/cli/prepare.ts",
  links: "server/src/cli/links.ts",
  characters: "server/src/cli/characters.ts",
  page: "client/webview/page.ts",
  panel: "client/webview/panel.ts",
  cast: "client/webview/cast/main.ts",
};

const BROWSER = {
  platform: "browser",
  format: "iife",
  target: "es2022",
  minify: true,
  sourcemap: false,
};

const ROOT = import.meta.dirname;
const watch = process.argv.includes("--watch");
const named = process.argv.slice(2).filter((argument) => argument !== "--watch");

/** Gives the files that went into the bundle, or undefined if it failed. */
async function build(name) {
  if (!(name in BUNDLES)) {
    console.error(`There is no bundle "${name}". Choose from ${Object.keys(BUNDLES).join(", ")}.`);
    return undefined;
  }
  const bundle = await context({
    absWorkingDir: ROOT,
    entryPoints: [BUNDLES[name]],
    outfile: `dist/${name}.js`,
    bundle: true,
    platform: "node",
    target: "node20",
    // Every Node 20 has them. Else each use of a literal with \p{...} would construct it anew.
    supported: { "regexp-unicode-property-escapes": true },
    format: "cjs",
    // The UMD build of jsonc-parser hides its imports from a bundler.
    mainFields: ["module", "main"],
    alias: {
      // jszip, below mammoth, would bring an old copy of Node's streams.
      "readable-stream": "node:stream",
      // The hub's client needs it only to upload, and a package below it has no licence file.
      "@huggingface/xetchunk-wasm": "./scripts/left-out.cjs",
    },
    external: ["vscode"],
    sourcemap: true,
    metafile: true,
    // These are written into a page.
    ...(BUNDLES[name].includes("/webview/") && BROWSER),
    logLevel: watch ? "info" : "warning",
  });
  if (watch) return bundle.watch().then(() => []);
  try {
    return Object.keys((await bundle.rebuild()).metafile.inputs);
  } catch {
    console.error(`dist/${name}.js was not built.`); // esbuild has already printed the cause
    return undefined;
  } finally {
    await bundle.dispose();
  }
}

// Under CI, package.json is left as committed, for a test to compare.
if (!process.env.CI) await writeContributes();
await copyRuntime(join(ROOT, "dist"), process.env.COREFER_TARGET || (await thisTarget()));
await copyFile(join(ROOT, "server/src/library/api.d.ts"), join(ROOT, "dist/library.d.ts"));
const inputs = await Promise.all((named.length ? named : Object.keys(BUNDLES)).map(build));
if (inputs.includes(undefined)) process.exitCode = 1;
else if (named.length === 0 && !watch) await writeNotices(inputs.flat());
