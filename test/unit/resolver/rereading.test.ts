/** What is kept from a text's last version gives the same as reading it afresh. */
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Lexicon } from "../../../server/src/resolver/characters/lexicon";
import { LexemeReader } from "../../../server/src/resolver/lexeme-reader";
import { tokensOf } from "../../../server/src/resolver/tokens";
import { Vocabulary } from "../../../server/src/resolver/vocabulary";
import { parseManifest } from "../../../server/src/runtime/manifest";
import { readProse } from "../../../server/src/text/prose";
import { findQuotations } from "../../../server/src/text/quotations";
import { story } from "../../support/story";

const PIECES = [
  ...["\n\n", "\n\n", "\n\n—", " — said Piet—. ", '"', "“", "”", "'", "«", "»", ". ", ", ", " "],
  ...["She didn't go", "Ada left", "n't", "`code`", "\n\nADA: Yes.\nTOM: No.\n", "[^1]", "-"],
  ...["她说：“你好。”", "林晓梅", "走了", "\\footnote{He ran.}", "\n\n# Two\n\n"],
];
const piece = fc.array(fc.constantFrom(...PIECES), { maxLength: 3 }).map((all) => all.join(""));
const edit = fc.record({
  share: fc.nat(1000),
  cut: fc.constantFrom(0, 0, 0, 1, 2, 9, 20),
  added: piece,
});

/** Each follows from the one before by an edit. The last two are empty, and not. */
function versions(seed: number): string[] {
  let text = fc.sample(piece, { seed, numRuns: 30 }).join("");
  const edited = fc.sample(edit, { seed, numRuns: 250 }).map(({ share, cut, added }) => {
    const at = Math.floor((share / 1000) * text.length);
    return (text = text.slice(0, at) + added + text.slice(at + cut));
  });
  return [...edited, "", text];
}

function vocabularyOf(language: string): Vocabulary {
  const read = (name: string) => readFileSync(`models/${language}/${name}`, "utf8");
  const { tokenizer } = parseManifest(read("manifest.json"));
  return new Vocabulary(JSON.parse(read("tokenizer.json")) as object, tokenizer);
}

function reading(text: string, markup: "markdown" | "latex") {
  const tokens = tokensOf(readProse("", text, markup));
  return [tokens, findQuotations(tokens.words, tokens.sentences)] as const;
}

test.each(["en", "zh"])(
  "the lexemes of %s are a fresh start's",
  { timeout: 60_000 },
  (language) => {
    const vocabulary = vocabularyOf(language);
    for (const [seed, markup] of (["markdown", "latex"] as const).entries()) {
      const reader = new LexemeReader(vocabulary);
      const wrong = versions(seed).filter((text) => {
        const given = reading(text, markup);
        return !isDeepStrictEqual(reader.read(...given), vocabulary.read(...given));
      });
      expect(wrong).toEqual([]);
    }
  },
);

test("only the paragraphs around an edit get their lexemes again", () => {
  const vocabulary = vocabularyOf("en");
  const reader = new LexemeReader(vocabulary);
  const text = story(300);
  const { length } = reader.read(...reading(text, "markdown"));
  const read = vi.spyOn(vocabulary, "read");
  const at = text.indexOf(". ", text.length / 2) + 2;
  reader.read(...reading(`${text.slice(0, at)}Nobody came. ${text.slice(at)}`, "markdown"));
  expect(read.mock.calls[0][0].words.length).toBeLessThan(length / 10);
});

test("the lexicon's numbers spell each version's words", () => {
  const spelt = (lexicon: Lexicon, text: string) =>
    Array.from(lexicon.read(readProse("", text, "plain").words), (n) => lexicon.spellings[n]);
  const kept = new Lexicon();
  for (const text of versions(2)) expect(spelt(kept, text)).toEqual(spelt(new Lexicon(), text));
  expect(spelt(kept, "“Ada”")).toEqual(['"', "ada", '"']);
  expect([kept.marks[kept.numberOf("”")], kept.marks[kept.numberOf("Ada")]]).toEqual([true, false]);
});
