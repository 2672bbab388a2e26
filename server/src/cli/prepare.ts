/**
 * Gives training the words, windows and quotation features that a text gets at run time.
 *
 *     node dist/prepare.js FOLDER < texts.jsonl > windows.jsonl
 *
 * Of a model folder, only the manifest's `tokenizer` and `windows` and the tokenizer's file are read.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Document, Sentence, Word } from "../document/model";
import { tokensOf } from "../resolver/tokens";
import { Vocabulary } from "../resolver/vocabulary";
import { windowsOf } from "../resolver/windows";
import type { Manifest } from "../runtime/manifest";
import type { Markup } from "../text/markup";
import { readProse } from "../text/prose";

/** Raw text, or a corpus's own words and sentences. */
type Text = { text: string; markup: Markup } | { words: Word[]; sentences: Sentence[] };

function documentOf(text: Text): Document {
  if ("text" in text) return readProse("", text.text, text.markup);
  const range = { start: 0, end: 0 };
  return { id: "", range, layout: "corpus", entities: [], origin: "none", ...text };
}

const read = (file: string) =>
  JSON.parse(readFileSync(join(process.argv[2], file), "utf8")) as object;
const { tokenizer, windows: sizes } = read("manifest.json") as Manifest;
const vocabulary = new Vocabulary(read(tokenizer.file), tokenizer);
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const document = documentOf(JSON.parse(line) as Text);
  const tokens = tokensOf(document);
  const ranges = tokens.words.map((_, token) => {
    const { start, end } = document.words[tokens.origins?.[token] ?? token];
    return [start, end];
  });
  const windows = windowsOf(tokens, vocabulary, sizes).map(({ input, ...window }) => ({
    ...window,
    subwords: Array.from(input.subwords),
    words: Array.from(input.words),
  }));
  process.stdout.write(JSON.stringify({ ranges, windows }) + "\n");
}
