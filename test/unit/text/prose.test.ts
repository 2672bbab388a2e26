import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { WordRange } from "../../../server/src/document/model";
import type { Markup } from "../../../server/src/text/markup";
import { readProse } from "../../../server/src/text/prose";
import { findQuotations } from "../../../server/src/text/quotations";

/** Words parted by spaces, sentences by " / " and paragraphs by " // ". */
function read(text: string, markup: Markup = "plain"): string {
  const { words, sentences } = readProse("", text, markup);
  const spell = ({ start, end }: WordRange) =>
    words
      .slice(start, end)
      .map((w) => w.text)
      .join(" ");
  return sentences
    .map((s, i) => (i ? (s.startsParagraph ? " // " : " / ") : "") + spell(s))
    .join("");
}

function quotations(text: string): string[] {
  const { words, sentences } = readProse("", text, "plain");
  return findQuotations(words, sentences).map((q) =>
    text.slice(words[q.start].start, words[q.end - 1].end),
  );
}

describe("words and sentences", () => {
  test.each([
    ["I can't, she’d say.", "I ca n't , she ’d say ."],
    ["\x1B[1;31mAda\x1B[0m left 👩🏽‍🚀", "Ada left 👩🏽‍🚀"],
    ["O'Hara's well-known dog", "O'Hara 's well - known dog"],
    [
      "Dr. J. Oake paid 3.50 in the U.S. today. He left.",
      "Dr. J. Oake paid 3.50 in the U.S. today . / He left .",
    ],
    ['"Go!" she said. "Now." He went.', '" Go ! " she said . / " Now . " / He went .'],
    ["See https://example.org/a?b=1.", "See https://example.org/a?b=1 ."],
    ["\uFEFFRene\u0301e\u00A0left", "Rene\u0301e left"],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));
});

describe("paragraphs", () => {
  test.each([
    ["a blank line", "One\r\n \r\nTwo", "One // Two"],
    [
      "a wrapped line is none",
      "She shut the old door.\nHe opened it once more.",
      "She shut the old door . / He opened it once more .",
    ],
    [
      "a short last line",
      "He left.\nShe sat down by the cold fire and waited.",
      "He left . // She sat down by the cold fire and waited .",
    ],
    ["a wrapped speech tag", '"Is it far?"\n asked Ada.', '" Is it far ? " asked Ada .'],
    ["one that starts with a name", '"Go,"\n Ada said.', '" Go , " Ada said .'],
    ["a turn in a dialogue", '"No."\n"Yes."', '" No . " // " Yes . "'],
  ])("%s", (_, text, expected) => expect(read(text)).toBe(expected));
});

describe("Markdown", () => {
  test.each([
    ["front matter", "---\ntitle: She\n---\nAda ran.", "Ada ran ."],
    ["code blocks", "Ada\n\n```js\nshe()\n```\n\n    he()\n\nran", "Ada // ran"],
    ["link targets", 'See [her map](http://x.y/she "It") and ![he](a.png).', "See her map and ."],
    ["HTML", "<div class='she'>\nAda <!-- he --> ran\n</div>\n\nA <b>b</b>", "Ada ran // A b"],
    ["template tags", "Ada {{ she }} {% if he %}ran[^1]", "Ada ran"],
    ["inline code", "**Nerys**'s `it is` ran", "Nerys 's `it is` ran"],
    ["headings and lists", "# Ada\nShe ran\n- one\n- two", "Ada // She ran // one // two"],
    ["CRLF", "---\r\na: b\r\n---\r\n# Ada\r\n```\r\nhe\r\n```\r\nShe\r\nran", "Ada // She ran"],
  ])("%s", (_, text, expected) => expect(read(text, "markdown")).toBe(expected));
});

describe("quotations", () => {
  test.each([
    ['"A," he said, "b."', ['"A,"', '"b."']],
    ["“A ‘b’ c”", ["“A ‘b’ c”"]],
    ["‘The boys’ dog won’t,’ he said.", ["‘The boys’ dog won’t,’"]],
    ["The boys' dog ate 'em all.", []],
    ['"Unclosed.\n\nAda said "b".', ['"Unclosed.', '"b"']],
  ])("%s", (text, expected) => expect(quotations(text)).toEqual(expected));
});

test.each(["plain", "markdown", "latex"] as const)(
  "any %s gives ordered words inside the text",
  (markup) => {
    const piece = fc.constantFrom(
      ..."a B . \" ' ` * [ ]( ) <b> {{ }} \\ $ % # - \ud83d 他 n't".split(" "),
      " ",
      "\n",
      "\r\n",
    );
    const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      const { words, sentences } = readProse("", text, markup);
      words.forEach((word, index) => {
        expect(word.text).toBe(text.slice(word.start, word.end));
        expect(word.start).toBeGreaterThanOrEqual(words[index - 1]?.end ?? 0);
      });
      expect([0, ...sentences.map((s) => s.end)]).toEqual([
        ...sentences.map((s) => s.start),
        words.length,
      ]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  },
);
