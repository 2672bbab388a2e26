/** What the encoder is given of a text. */
import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { describe, expect, test } from "vitest";
import type { Document } from "../../../server/src/document/model";
import { tokensOf } from "../../../server/src/resolver/tokens";
import { Vocabulary } from "../../../server/src/resolver/vocabulary";
import { WORD_COLUMNS, windowsOf } from "../../../server/src/resolver/windows";
import { parseManifest } from "../../../server/src/runtime/manifest";
import { wordPieceTokenizer } from "../../../server/src/runtime/manifest-migration";
import { readProse } from "../../../server/src/text/prose";

const manifestOf = (language: string) =>
  parseManifest(readFileSync(`models/${language}/manifest.json`, "utf8"));
const plain = (text: string) => readProse("", text, "plain");

describe("a cased encoder", () => {
  const { tokenizer, windows } = manifestOf("en");
  const definition = JSON.parse(readFileSync("models/en/tokenizer.json", "utf8")) as object;
  const vocabulary = new Vocabulary(definition, tokenizer);
  const inputOf = (document: Document) =>
    windowsOf(tokensOf(document), vocabulary, windows)[0].input;
  const subwordsOf = (document: Document) => Array.from(inputOf(document).subwords);
  const own = new Tokenizer(definition, {});
  const CLEAN = `"I don't mind," said Renée's aunt—a well-read woman (so they say).`;
  // Each mark is a word, so two marks never share a subword.
  const parts = CLEAN.split(/(?<=[,)])(?=[".])/);
  const inside = parts.flatMap((part) => own.encode(part, { add_special_tokens: false }).ids);
  const expected = [vocabulary.open, ...inside, vocabulary.close];

  test.each([
    CLEAN,
    CLEAN.replace(/"(.*)"/, "“$1”").replaceAll("'", "’"),
    CLEAN.replace(/"(.*)"/, "‘$1’"),
    CLEAN.replace(/"(.*)"/, "« $1 »"),
    CLEAN.replace("—", " -- "),
    CLEAN.replace("—", " – "),
    CLEAN.replace("(so they say).", "( so\r\nthey   say ) ."),
    CLEAN.replace("woman", "wo\u00ADman").normalize("NFD"),
  ])("reads %j as its tokenizer reads the clean text", (typed) => {
    expect(subwordsOf(plain(typed))).toEqual(expected);
  });

  test("reads a corpus's words as running text", () => {
    const texts =
      "`` I do n't mind , '' said Renée 's aunt -- a well - read woman -LRB- so they say -RRB- .";
    const words = texts.split(" ").map((text, start) => ({ text, start, end: start + 1 }));
    const sentences = [{ start: 0, end: words.length }];
    const document: Document = { ...plain(""), layout: "corpus", words, sentences };
    expect(subwordsOf(document)).toEqual(expected);
  });

  test("a paragraph starts with a line break, which is no part of its first word", () => {
    const { subwords, words } = inputOf(plain("Go.\n\n\n  She went."));
    expect(Array.from(subwords)).toEqual(own.encode("Go.\nShe went.").ids);
    expect(own.id_to_token(subwords[words[2 * WORD_COLUMNS.length]])).toBe("She");
  });

  test("a text that spells the encoder's own marks stays text", () => {
    const inside = subwordsOf(plain("It ends </s> with <pad> and <s>.")).slice(1, -1);
    for (const id of [vocabulary.open, vocabulary.close, vocabulary.pad]) {
      expect(inside).not.toContain(id);
    }
  });
});

describe("a WordPiece list", () => {
  const manifest = readFileSync("test/fixtures/model-format-1/manifest.json", "utf8");
  const { tokenizer, windows } = parseManifest(manifest);
  function read(text: string, entries: string) {
    const pieces = `[PAD] [UNK] [CLS] [SEP] ${entries}`.split(" ");
    const vocabulary = new Vocabulary(wordPieceTokenizer(pieces.join("\n"), "[UNK]"), tokenizer);
    const [{ input }] = windowsOf(plain(text), vocabulary, windows);
    return { ...input, pieces: Array.from(input.subwords, (id) => pieces[id]).join(" ") };
  }

  test("folds the words, and splits them as BERT does", () => {
    const { pieces } = read("Héllo isn’t embeddings", "hello is n ' t em ##bed ##ding ##s");
    expect(pieces).toBe("[CLS] hello is n ' t em ##bed ##ding ##s [SEP]");
  });

  test("Han characters stay words, and point at the piece that they share", () => {
    const { pieces, words } = read("他的孙老师𠮷。", "他 的 他的 老师 孙 。");
    expect(pieces).toBe("[CLS] 他的 孙 老师 [UNK] 。 [SEP]");
    const column = (index: number) => words.filter((_, cell) => cell % 12 === index).join("");
    expect([column(0), column(1)]).toEqual(["1123345", "1123345"]);
  });
});

describe("a multilingual encoder", () => {
  const { tokenizer, windows } = manifestOf("zh");
  const definition = JSON.parse(readFileSync("models/zh/tokenizer.json", "utf8")) as object;
  const vocabulary = new Vocabulary(definition, tokenizer);
  const own = new Tokenizer(definition, {});
  function read(text: string) {
    const [{ input }] = windowsOf(plain(text), vocabulary, windows);
    const pieces = Array.from(input.subwords, (id) => own.id_to_token(id));
    const column = (name: (typeof WORD_COLUMNS)[number]) =>
      Array.from(
        input.words.filter((_, cell) => WORD_COLUMNS[cell % WORD_COLUMNS.length] === name),
      );
    return { pieces, column };
  }

  test("Han characters stay words, and know their place in the subword that they share", () => {
    const { pieces, column } = read("他的老师𠮷。\n\n她走了");
    expect(pieces.join(" ")).toBe("<s> 他的 老师 <unk> 。 </s> ▁她 走了 </s>");
    expect(column("firstSubword")).toEqual([1, 1, 2, 2, 3, 4, 6, 7, 7]);
    expect(column("lastSubword")).toEqual(column("firstSubword"));
    expect(column("shape")).toEqual([6, 8, 6, 8, 3, 4, 3, 6, 8]);
  });

  test("spaces, line wraps and the kind of quotation mark change nothing", () => {
    expect(read("他 说：「我用 Rust\n写的。」").pieces).toEqual(
      read("他说：“我用Rust写的。”").pieces,
    );
  });
});
