import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { printCast, type CastTarget } from "../../../server/src/cli/cast-formats";
import { conll } from "../../support/conll";
import { docx, paragraph, run } from "../../support/docx";
import { corefer, folderWith } from "./harness";

vi.mock("../../../server/src/runtime/inference", () => import("./naive-inference"));

const BOOK = {
  "corefer.json": JSON.stringify({
    version: 1,
    files: ["*.md"],
    cast: [{ name: "Ada", aliases: ["Addie"] }],
  }),
  "1.md": "# the mill\n\nAda waved, and she ran.\n",
  "2.md": "# the ford\n\nBram saw Addie, and Bram left.\n",
};

test("a manuscript's cast is one line of JSON, with places in its files", async () => {
  const { status, stdout } = await corefer(["cast", folderWith(BOOK)(), "--to", "json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    language: "en",
    chapters: [
      { label: "1", title: "the mill" },
      { label: "2", title: "the ford" },
    ],
    characters: [
      {
        name: "Ada",
        otherNames: ["Addie"],
        pronouns: "she/her",
        mentions: 3,
        spoken: null,
        appearances: [
          { mentions: 2 },
          { chapter: 1, place: { file: "2.md", line: 3, column: 10 } },
        ],
      },
      { name: "Bram", pronouns: null, first: { file: "2.md", line: 3, column: 1 } },
    ],
  });
});

test("a Word file's headings are its chapters", async () => {
  const heading = (text: string): string =>
    paragraph('<w:pPr><w:pStyle w:val="H"/></w:pPr>', run(text));
  const styles = '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>';
  const body = ["the mill", "the ford"].map(
    (title) => heading(title) + paragraph() + paragraph(run("Ada waved, and she ran.")),
  );
  const path = folderWith({ "a.docx": await docx(body.join(""), { styles }) });
  const { stdout } = await corefer(["cast", path("a.docx")]);
  expect(stdout).toContain("    1 2\nAda m m\n\n1  the mill\n2  the ford\n");
});

test("the ending of --out chooses the format, and an input is never replaced", async () => {
  const path = folderWith(BOOK);
  expect((await corefer(["cast", path(), "--out", path("out/cast.csv")])).status).toBe(0);
  expect(readFileSync(path("out/cast.csv"), "utf8")).toContain(
    '\r\n"Bram","","2.md, line 3",2,"","","","mentioned"\r\n',
  );
  expect(await corefer(["cast", path(), "--out", path("1.md")])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is an input"),
  });
  expect(readFileSync(path("1.md"), "utf8")).toBe(BOOK["1.md"]);
});

test.each([
  ["", 2, "several texts"],
  ["a.conll", 1, "this is a corpus file"],
  ["absent.md", 1, "absent.md: error"],
])("the input %j is refused with the cause", async (name, status, cause) => {
  const path = folderWith({ "a.md": "Ada ran.", "a.conll": conll("Ada (0)") });
  expect(await corefer(["cast", path(name)])).toEqual({
    status,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

/** A sheet of one character, who speaks in the first chapter and is mentioned in the second. */
function printed(target: CastTarget, name: string, chapters = 3): string {
  const place = { file: "a.md", line: 1, column: 1 };
  const appearances = [5, 0].map((spoken, chapter) => ({ chapter, mentions: 1, spoken, place }));
  const sheet = {
    unit: "word" as const,
    hasSpeakers: true,
    unattributed: 0,
    chapters: Array.from({ length: chapters }, (_, index) => ({
      label: `${index + 1}`,
      title: name,
    })),
    characters: [
      { id: 0, name, otherNames: [], first: place, mentions: 2, spoken: 5, appearances },
    ],
    duplicates: [],
  };
  return printCast(sheet, target, { id: "a.md", isManuscript: false, columns: 40 });
}

test.each(["=1+1", "+A1", "@Ada", "-Ada", "＝1", "007", "May 5", "1/2", "TRUE"])(
  "%s stays text in a spreadsheet",
  (name) => {
    expect(printed("csv", name).split("\r\n")[1]).toBe(
      `"'${name}","","line 1",2,5,"","speaks","mentioned",""`,
    );
  },
);

test("a name is no Markdown and no command to a terminal", () => {
  const name = "<b>A|[b](c)\x1b[2J";
  expect(printed("markdown", name)).toContain("| \\<b\\>A\\|\\[b\\](c)\uFFFD\\[2J | ● | ○ |  |");
  for (const target of ["text", "csv", "markdown", "json"] as const)
    expect(printed(target, name)).not.toContain("\x1b");
});

test("a wide grid is cut into bands, in which Chinese names line up", () => {
  const text = printed("text", "林晓梅", 14);
  expect(text).toContain(
    "       1 2 3 4 5 6 7 8 9 10 11\n林晓梅 S m . . . . . . .  .  .\n\n       12 13 14\n",
  );
});
