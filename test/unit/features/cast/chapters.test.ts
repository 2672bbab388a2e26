import { expect, test } from "vitest";
import { chaptersOf } from "../../../../server/src/features/cast/chapters";
import { joinTexts, rangesOf } from "../../../../server/src/features/manuscript/joined";
import type { Markup } from "../../../../server/src/text/markup";
import { readProse } from "../../../../server/src/text/prose";

/** Each chapter as "label=title". "Ada" is the only character. */
function chaptersIn(markup: Markup, ...files: string[]): string[] {
  const document = readProse("", joinTexts(files), markup);
  const texts = rangesOf(files).map((range, index) => {
    return { name: `file${index + 1}`, text: files[index], markup, range };
  });
  const wanted = document.words.flatMap(({ text }, word) => (text === "Ada" ? word : []));
  return chaptersOf(document, texts, wanted).map(({ label, title }) => `${label}=${title}`);
}

/** With a sentence under each. */
const under = (...headings: string[]): string =>
  headings.map((heading) => `${heading}\n\nAda sat down.\n\n`).join("");

test.each<[Markup, string]>([
  ["markdown", `# The Book\n\n${under("## The *Mill*", "### A scene", "## The Ford")}`],
  ["markdown", `\`\`\`\n# code\n\`\`\`\n\n${under("The Mill\n========", "The Ford\n========")}`],
  [
    "latex",
    under(
      "\\chapter[Short]{The \\emph{Mill}}",
      "\\section{A}",
      "\\section{B}",
      "\\chapter*{The Ford}",
    ),
  ],
  [
    "html",
    `<h1>Book</h1>${under('<h2 id="a">The <i>Mill</i></h2>', "<h3>A</h3>", "<H2>The Ford</H2>")}`,
  ],
  [
    "rst",
    `====\nBook\n====\n\n${under("The Mill\n========", "Aside\n-----", "The Ford\n========")}`,
  ],
  ["asciidoc", `= Book\n\n${under("== The Mill", ".A block", "=== Aside", "== The Ford")}`],
  ["fountain", under("# The Mill", "INT. MILL - DAY", "EXT. LANE - DAY", "# The Ford")],
])("the highest headings that recur are the chapters of %s", (markup, text) => {
  expect(chaptersIn(markup, text)).toEqual(["1=The Mill", "2=The Ford"]);
  expect(chaptersIn(markup, text.replaceAll("\n", "\r\n"))).toEqual(["1=The Mill", "2=The Ford"]);
});

test.each([
  [
    ["CHAPTER IV. The Mill", "CHAPTER V"],
    ["4", "5"],
  ],
  [
    ["Prologue", "Chapter Twenty-One", "Chapter 22: Home", "Chapter the Thirtieth", "Epilogue"],
    ["P", "21", "22", "30", "E"],
  ],
  [
    ["I", "II.", "III"],
    ["1", "2", "3"],
  ],
  [
    ["楔子", "第十一章 过河", "第12章回家", "第一百零五回 夜渡江，晨归家"],
    ["楔", "11", "12", "105"],
  ],
])("plain text has the chapters %j", (titles, labels) => {
  expect(chaptersIn("plain", under(...titles))).toEqual(
    titles.map((title, i) => `${labels[i]}=${title}`),
  );
});

test.each([
  under("Chapter 3 shows how.", "Chapter 4 says why."),
  under("第三章讲的是另一件事。", "第四章也是，你看"),
  under("1914", "1918"),
  under("1. Buy milk", "2. Feed the cat"),
  "Ada had read as far as the end of the long and dull\nChapter 2. Then she went back to the very start of\nChapter 1. Nothing in it had changed since the day before.",
])("no line is a title in %j", (text) => {
  expect(chaptersIn("plain", text)).toEqual(["1=file1"]);
});

test("Markdown may have its chapters in bold, and a screenplay has scenes", () => {
  expect(chaptersIn("markdown", `# Book\n\n${under("**Chapter 1**", "**Chapter 2**")}`)).toEqual([
    "1=Chapter 1",
    "2=Chapter 2",
  ]);
  expect(chaptersIn("fountain", under("INT. MILL - DAY", "EXT. LANE - DAY"))).toEqual([
    "1=INT. MILL - DAY",
    "2=EXT. LANE - DAY",
  ]);
});

test("chapters that are numbered anew in each part are called by both", () => {
  const text = `Part One\n\n${under("I", "II")}Part Two\n\n${under("I", "II")}`;
  expect(chaptersIn("plain", text)).toEqual([
    "1=Part One · I",
    "2=Part One · II",
    "3=Part Two · I",
    "4=Part Two · II",
  ]);
});

test("a table of contents is no chapters, and an opening is one only with a character", () => {
  const chapters = under("Chapter 1", "Chapter 2");
  const expected = ["1=Chapter 1", "2=Chapter 2"];
  expect(chaptersIn("plain", `A novel\n\nChapter 1\nChapter 2\n\n${chapters}`)).toEqual(expected);
  expect(chaptersIn("plain", `Ada woke.\n\n${chapters}`)).toEqual(["O=Opening", ...expected]);
});

test("a manuscript's file is one chapter, unless it says that it holds several", () => {
  const files = [
    under("# The Mill", "## A", "## B"),
    "Ada ran.",
    "",
    under("# Chapter 3", "# Chapter 4"),
  ];
  expect(chaptersIn("markdown", ...files)).toEqual([
    "1=The Mill",
    "2=file2",
    "3=Chapter 3",
    "4=Chapter 4",
  ]);
});
