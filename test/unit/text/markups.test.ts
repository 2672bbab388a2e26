import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Document } from "../../../server/src/document/model";
import { Joiner } from "../../../server/src/features/manuscript/joined";
import { packProse, unpackProse } from "../../../server/src/resolver/packed-prose";
import { tokensOf } from "../../../server/src/resolver/tokens";
import { MARKUPS, type Markup } from "../../../server/src/text/markup";
import { readProse } from "../../../server/src/text/prose";
import { asidesOf, masksOf, unknownOf } from "../../../server/src/text/readers";
import { ProseReader } from "../../../server/src/text/reread";
import { FILES } from "../../support/markups";
import { drawParagraphs } from "../../support/paragraphs";

const tex = String.raw;

/** As the model reads it. */
const shown = (document: Document) => drawParagraphs(tokensOf(document));

const read = (text: string, markup: Markup) => shown(readProse("", text, markup));
const cases = (markup: Markup, rows: [text: string, prose: string][]) =>
  test.each(rows)(`${markup}: %j`, (text, prose) => expect(read(text, markup)).toBe(prose));

cases("plain", [
  [FILES.plain, `Late in the day Rosalind shut the mill by herself. ¶ "Go," she said.`],
  ["a well-\nknown Oslo-\nbased mother-in-\nlaw", "a well-known Oslo-based mother-in-law"],
  ["Vane-\nSmith left the ha\u00AD\nllway", "Vane-Smith left the hallway"],
  ["the drawing-\nroom, a bed-\nroom, blue-\neyed", "the drawing-room, a bedroom, blue-eyed"],
  ["ill-\nness in-\nto Pilking-\nton, un-\nlike Mc-\nCoy", "illness into Pilkington, unlike McCoy"],
  ["pre-\nand post-war bread-\nand-butter", "pre- and post-war bread-and-butter"],
  ["I was-\nShe left", "I was- She left"],
  [`${"Rain. ".repeat(30)}Ro-\nsalind left.`, `${"Rain. ".repeat(30)}Rosalind left.`],
]);

cases("markdown", [
  ["Let $h*e*r$ be $2 x$, the $n$th.", "Let «$h*e*r$» be «$2 x$», the «$n$»th."],
  ["Ada paid $5, Bo $6-$7.", "Ada paid $5, Bo $6-$7."],
  ["Ada paid $5 for it in US$ too", "Ada paid $5 for it in US$ too"],
  ["Ke$ha met A$AP", "Ke$ha met A$AP"],
  ["- $a\n- b$\n\n[Ada](x/$y) c$ `$d` e$", "$a ¶ b$ ¶ Ada c$ «`$d`» e$"],
  [FILES.markdown, "The mill ¶ Rosa shut the mill. She’s tired. Bo waits. ¶ Bo ran."],
  ["Ada %% he\n\nlies %% left. ![[her map.png]] ==Bo== ran. ^a1b2c3", "Ada left. Bo ran."],
  ["`%%` Ada `%%` left 100%% sure %%", "«`%%`» Ada «`%%`» left 100%% sure %%"],
  ["```\n%%time\n```\nAda\n```\n%%time\n```", "Ada"],
  ["It cost $$ then.\n\nAda has $$ now.", "It cost $$ then. ¶ Ada has $$ now."],
  ["export const it = 1\n\nexport duties rose\n\n<Map of={{ he: 1 }} />", "export duties rose"],
  ["```{r}\nhe <- 1\n```\n::: {.callout-tip}\nAda ran `r he`.\n:::", "Ada ran «`r he`»."],
  ["Ren&eacute;e&nbsp;Vane &amp; Bo &zzz;", "Renée Vane & Bo"],
  ["\tAda left.\n\tBo ran.\n\n    “Go,” she said.", "Ada left. ¶ Bo ran. ¶ “Go,” she said."],
  ["\tAda left the old mill.\n\tIt was $5.", "Ada left the old mill. ¶ It was $5."],
  ["\tAda left. She was", "Ada left. She was"],
  ["    Ada left the\nmill. She ran.\n\n    Bo *sat*.", "Ada left the mill. She ran. ¶ Bo sat."],
  ["    Ada left the\n    mill at noon.", "Ada left the mill at noon."],
  ["Run:\n\n    Ada.leave();\n\n    // She ran.\n\nor:\n\n    make it", "Run: ¶ or:"],
  ["??? tip\n    one\n\n    !!! note\n\n        two\n\n            he()\n\nend", "one ¶ two ¶ end"],
]);

cases("latex", [
  [
    FILES.latex,
    tex`Rosa Vane shut the mill. “Go ‘now’,” said Ren\'ee to «\rival{}» and «$x$». ¶ Bo denies it. ¶ He lies. ¶ Her mill ¶ She left.`,
  ],
  [tex`Ada left.\footnote{Bo lies.} She ran.`, "Ada left. She ran. ¶ Bo lies."],
  [tex`Ada\footnote{Bo lies`, "Ada ¶ Bo lies"],
  ["Ada.\n\n\\begin{table}\\caption{Bo}\\end{table}\n\nShe ran.", "Ada. ¶ Bo ¶ She ran."],
  [tex`\def\av{\textsc{Ada van Vane}\xspace}\av's hat`, "Ada van Vane's hat"],
  [tex`\newcommand{\gap}{\quad} Ada \gap{} left \eg{} now \ldots{} and`, "Ada left now and"],
  ["% \\def\\hero{Bo}\n\\def\\hero{Ada}\\hero", "Ada"],
]);

cases("html", [
  [FILES.html, "The mill ¶ Renée shut the «<code>mill</code>». She’s tired. ¶ One ¶ two"],
  [`"<a href="a b">Ada</a>"<br><br>Bo`, `"Ada" ¶ Bo`],
  ["<p>Ada <code>it<p>Bo <svg><svg/><title>he</title></svg>ran", "Ada «<code>it» ¶ Bo ¶ ran"],
  ["<ruby>林<rt>lín</rt>梅<rt>méi</ruby>来了", "林梅来了"],
  ["---\ntitle: he\n---\n<P>Ada <?php if ($he > 1) ?> ran", "Ada ran"],
]);

cases("rst", [
  ["Press ` and then SHIFT-` twice.", "Press ` and then SHIFT-` twice."],
  ["She read `The Long Road` and `git log`.", "She read The Long Road and «`git log`»."],
  ["Ada\n  __ he.html\n\n  A cook.\n\nBo\n  :Born: Oslo", "Ada ¶ A cook. ¶ Bo ¶ Oslo"],
  ["- .. he lies\n     a lot\n- .. image:: he.png\n- Ada", "Ada"],
  ["A. One\nB. Two\n\nA. Vane went\nhome.", "One ¶ Two ¶ A. Vane went home."],
  ["-a, --all=HE  Ada rows.\n\n--she said", "Ada rows. ¶ --she said"],
  [":Status: draft\n\nAda rows.\n\n:Status: She is tired.", "Ada rows. ¶ She is tired."],
  [
    '.. csv-table:: Crew\n   :widths: 1\n\n   "Ada", "rows, then"\n\nBo',
    "Crew ¶ Ada ¶ rows, then ¶ Bo",
  ],
  ["Ask ada@mill.example or ftp://he/it now", "Ask «ada@mill.example» or «ftp://he/it» now"],
  [FILES.rst, "Title ¶ Rosa met Bo at «``mill``» : ¶ She left. ¶ One ¶ Two ¶ Bo ran. ¶ He ¶ It"],
  [".. code-block:: py\n   :linenos:\n\n   he = 1\n\nAda", "Ada"],
  [".. figure:: he.png\n   :alt: he\n\n   Ada rows.\n\n..\n\n   Bo", "Ada rows. ¶ Bo"],
  ["- Ada ::\n\n    he()\n\n  She ran.\n\n>>> he\nit", "Ada ¶ She ran."],
  ["Ada\n  a cook\n\n:Born: Oslo\n\n| one\n| two", "Ada ¶ a cook ¶ Oslo ¶ one ¶ two"],
  ["`Ada <http://he>`_, `Bo`_, :func:`he`, 2 * 3", "Ada, Bo, «:func:`he`», 2 * 3"],
  [".. _he: http://it\n.. |it| replace:: he\n\n|it| ran", "«|it|» ran"],
]);

cases("asciidoc", [
  ["Use `'he'` for it, or `she`.", "Use «`'he'`» for it, or «`she`»."],
  ["See {site}/he/it[her page].", "See her page."],
  ["* Ada\n\n  he()\n+\nShe ran.", "Ada ¶ She ran."],
  ["She knew C++ and he knew C++ too.", "She knew C++ and he knew C++ too."],
  ["[red big]#Ada# wrote _it [sic]_ so", "Ada wrote it [sic] so"],
  ["[verse, Bo]\n____\n  Ada rows\n\n  far.\n____\n\n  he()", "Ada rows ¶ far."],
  ["Ada::\n\n  A cook.\n\n[normal]\n  She rows.\n\n  he()", "Ada ¶ A cook. ¶ She rows."],
  ["a. One\nb. Two\n\nAda left in\n1999. She ran.", "One ¶ Two ¶ Ada left in 1999. She ran."],
  [
    FILES.asciidoc,
    "Title ¶ Rosa met Bo at «`mill`». “Go,” she said. ¶ Bo lies. ¶ She left. ¶ He ¶ It",
  ],
  ["Ada\n// he\nleft.\n\n////\nhe\n\nit\n////\n\n he()\n\nBo", "Ada left. ¶ Bo"],
  [".On _Ada_\n[quote,he]\n____\nShe ran.\n____\n* one\n. two", "On Ada ¶ She ran. ¶ one ¶ two"],
  ["Ada:: a cook\n\n[source]\nhe()\n\ninclude::he.adoc[]", "Ada ¶ a cook"],
  [
    "https://he[Ada^] and {hero}, <<he>>, Bo`'s image:he.png[he]",
    "Ada and «{hero}», «<<he>>», Bo’s",
  ],
  ["On Ada\n------\n\nShe ran.", "On Ada ¶ She ran."],
]);

cases("fountain", [
  ["Episode: Her Mill\nAuthor: Bo\n\nAda rows [[he [sic] lies]] home.", "Ada rows home."],
  ["Morning: Ada rows.", "Morning: Ada rows."],
  [
    FILES.fountain,
    "MILL - NIGHT ¶ ROSA enters. She waits. ¶ ROSA: (tired) I lost it. All of it. ¶ McCoy: You did. ¶ THE END",
  ],
  ["ADA\nOne.\n  \nTwo.\n\nThree.", "ADA: One. Two. ¶ Three."],
  ["!BANG\nAda falls.\n\nSILENCE\n\n= He wins.\n\n.ROOF", "BANG Ada falls. ¶ SILENCE ¶ ROOF"],
  ["@林梅\n我来了。", "林梅:我来了。"],
]);

test.each([
  ["markdown", "Ada %% left.", "Bo %% he %% ran."],
  ["fountain", "Ada /* left.", "Bo /* he */ ran."],
  ["latex", "Ada\n\\begin{figure}\nBo\n\\end{figure}", "\\begin{figure}\nCy\n\\end{figure}\nDi"],
] as const)("what one chapter of %s leaves open does not reach the next", (markup, ...texts) => {
  const input = new Joiner().inputOf(
    "",
    texts.map((text) => ({ text, markup })),
  );
  const whole = input.kind === "prose" ? readProse("", input.text, markup) : input.document;
  expect(shown(whole)).toBe(texts.map((text) => read(text, markup)).join(" ¶ "));
});

describe.each(MARKUPS)("%s", (markup) => {
  const file = FILES[markup];
  const signs = file.match(/\w+|\s+|[^\w\s]+/g)!;
  const lines = file.split(/(?<=\n)/);
  const jumble = (maxLength: number) =>
    fc
      .array(fc.constantFrom(...signs, ...lines, ...lines), { maxLength, size: "max" })
      .map((pieces) => pieces.join(""));

  test("any prefix, and any jumble of its pieces, gives ordered ranges inside the text", () => {
    const prefix = fc.nat(file.length).map((length) => file.slice(0, length));
    const property = fc.property(fc.oneof(prefix, jumble(30)), (text) => {
      const { words, sentences } = readProse("", text, markup);
      const others = [...asidesOf(text, markup), ...unknownOf(text, markup)];
      for (const ranges of [words, masksOf(text, markup), ...others.map((each) => [each])]) {
        const borders = [0, ...ranges.flatMap(({ start, end }) => [start, end]), text.length];
        expect(borders).toEqual(borders.toSorted((a, b) => a - b));
      }
      expect(words.filter(({ start, end }) => start === end)).toEqual([]);
      expect(sentences.at(-1)?.end ?? 0).toBe(words.length);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test("edits read as a fresh start", () => {
    const edit = fc.tuple(fc.nat(1000), fc.constantFrom(0, 0, 1, 2, 30), jumble(2));
    const start = fc.oneof(fc.constant(`${file}\n`.repeat(3)), jumble(80));
    const property = fc.property(start, fc.array(edit, { maxLength: 5 }), (text, edits) => {
      const reader = new ProseReader();
      reader.read("", text, markup);
      for (const [share, cut, added] of edits) {
        const at = Math.floor((share / 1000) * text.length);
        text = text.slice(0, at) + added + text.slice(at + cut);
        const [again, fresh] = [reader.read("", text, markup), readProse("", text, markup)];
        expect(JSON.stringify(again)).toBe(JSON.stringify(fresh));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test.each([
    ["CRLF", file.replaceAll("\n", "\r\n")],
    ["CR", file.replaceAll("\n", "\r")],
    ["a byte order mark", `\uFEFF${file}`],
    ["no last line end", file.trimEnd()],
  ])("with %s it reads the same", (_, text) => expect(read(text, markup)).toBe(read(file, markup)));

  test("its words reach the server as they were read", async () => {
    const document = readProse("", file, markup);
    const earlier = readProse("", ` ${file}`, markup);
    expect(await unpackProse("", file, packProse(document, file), earlier)).toEqual(document);
  });

  test("two chapters read as each does alone", () => {
    const chapter = { text: file, markup };
    const input = new Joiner().inputOf("", [chapter, chapter]);
    const whole = input.kind === "prose" ? readProse("", input.text, markup) : input.document;
    expect(shown(whole)).toBe(`${read(file, markup)} ¶ ${read(file, markup)}`);
  });
});
