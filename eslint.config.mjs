import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

/** A folder of server/src may import from the rows below its own, and from its own row. */
const LAYERS = [
  ["lsp", "cli"],
  ["library"],
  ["features"],
  ["engine"],
  ["runtime"],
  ["resolver"],
  ["terms"],
  ["languages"],
  ["text", "formats", "metrics"],
  ["document"],
];

/** The same for the folders of server/src/features, each of which is a row. */
const FEATURES = [
  ...["annotation", "corpus-folder", "comparison", "checks", "rewriting", "rename", "pronouns"],
  ...["cast", "dialogue", "manuscript", "corrections", "navigation", "reading", "colours"],
  "models",
];

/** Packages that one folder alone may know. */
const OWNERS = {
  runtime: "^onnxruntime",
  lsp: "^vscode-(languageserver(/|$)|jsonrpc/)",
  client: "^vscode(-languageclient(/.*)?)?$",
};

function restrictImports(files, owner, ...patterns) {
  const packages = Object.entries(OWNERS)
    .filter(([name]) => name !== owner)
    .map(([name, regex]) => ({ regex, message: `Only ${name} may import this.` }));
  return {
    files: [files],
    rules: { "no-restricted-imports": ["error", { patterns: [...packages, ...patterns] }] },
  };
}

const notFrom = (above, order) => ({
  regex: `^(\\.\\./)+(${["client", ...above].join("|")})(/|$)`,
  message: `Imports run one way: ${order.join(" > ")}.`,
});
const layersAbove = (depth) => notFrom(LAYERS.slice(0, depth).flat(), LAYERS);

const layerRules = [
  ...LAYERS.flatMap((row, depth) =>
    row.map((folder) => restrictImports(`server/src/${folder}/**`, folder, layersAbove(depth))),
  ),
  ...FEATURES.map((folder, depth) =>
    restrictImports(
      `server/src/features/${folder}/**`,
      "features",
      layersAbove(LAYERS.findIndex((row) => row.includes("features"))),
      notFrom(FEATURES.slice(0, depth), FEATURES),
    ),
  ),
];

export default defineConfig(
  globalIgnores(["dist", "out", "runs", ".cache", ".vscode-test", "**/.venv"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
  layerRules,
  restrictImports("client/**", "client", {
    regex: "/server/src/(?!lsp/protocol/|document/wording)",
    allowTypeImports: true,
    message: "The client knows the server by its protocol alone.",
  }),
);
