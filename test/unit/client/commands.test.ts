import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contributes } from "../../../package.json";

const { commands, configuration, keybindings, menus } = contributes;

const APPLY_EVERYWHERE = [
  "corefer.addLargeModel",
  "corefer.clearCache",
  "corefer.openSampleCorpus",
  "corefer.openSampleStory",
  "corefer.openWordCopy",
  "corefer.removeLargeModel",
  "corefer.restart",
  "corefer.showLog",
];

/** What is left of a title without its small words, punctuation and word order. */
function gist(title: string): string {
  const words = title.toLowerCase().match(/[a-z]+/g)!;
  const small = /^(a|an|another|the|this|of|to|with|in|for)$/;
  return words
    .filter((word) => !small.test(word))
    .sort()
    .join(" ");
}

test("no two commands have the same title, or titles that differ only in small words", () => {
  const alike = commands.filter((command) =>
    commands.some((other) => other !== command && gist(other.title) === gist(command.title)),
  );
  expect(alike).toEqual([]);
});

test("the palette says where each command applies, unless it applies everywhere", () => {
  const unconditional = commands
    .map(({ command }) => command)
    .filter((id) => !menus.commandPalette.some(({ command, when }) => command === id && when));
  expect(unconditional.sort()).toEqual(APPLY_EVERYWHERE);
});

test("every context key that a clause reads is set by the client", () => {
  const source = readdirSync("client/src", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(join("client/src", name), "utf8"))
    .flatMap((text) => text.match(/setContexts\(\{[^]*?\}\);/g) ?? [])
    .join();
  const clauses = JSON.stringify(contributes).match(/(?<="when":")[^"]*/g)!;
  const keys = clauses.join(" ").match(/(?<=(?<!config\.|== )corefer\.)\w+/g)!;
  expect(keys.filter((key) => !new RegExp(`\\b${key}\\b`).test(source))).toEqual([]);
});

test("the editor's keys for redo also redo a rejection", () => {
  const when =
    "editorTextFocus && editorLangId =~ /^(conll|conllu|coref-jsonlines)$/ && corefer.hasRejectionHistory";
  expect(keybindings.filter(({ command }) => command === "corefer.redo")).toMatchObject([
    { key: "ctrl+y", mac: "cmd+shift+z", when },
    { key: "ctrl+shift+z", mac: "cmd+shift+z", when },
  ]);
});

test("the settings that few need come last, under Advanced", () => {
  const last = configuration.toSorted((a, b) => a.order - b.order).at(-1)!;
  expect(last.title).toBe("Advanced");
  expect(Object.keys(last.properties)).toEqual(
    ["ranker", "provider", "threads", "cudaRuntimeFolder"].map((name) => `corefer.${name}`),
  );
});
