import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { reasonToSkip } from "../../../server/src/engine/relevance";
import { docx, paragraph, run, zipOf } from "../../support/docx";
import { conll } from "../formats/fixtures";
import { corefer, folderWith } from "./harness";

const word = () => docx(paragraph(run("Ada left.")) + paragraph(run("She ran.")));

/** `convert` reads prose without the model. */
async function read(name: string, content: string | Buffer, ...options: string[]) {
  const path = folderWith({ [name]: content })(name);
  const { stdout, stderr, status } = await corefer(["convert", path, "--to", "json", ...options]);
  return status === 0 ? (JSON.parse(stdout) as { text: string }).text : `${status} ${stderr}`;
}

it.each(["a.docx", "a.DOCX", "a", "a.txt"])("reads a Word file that is called %s", async (name) => {
  expect(await read(name, await word())).toBe("Ada left.\n\nShe ran.\n");
});

it.each(["a.docx", "a.txt"])(
  "reports the Word file %s as a chapter, as the editor does",
  async (name) => {
    const path = folderWith({
      [name]: await word(),
      "corefer.json": JSON.stringify({ version: 1, files: [name] }),
    });
    const { status, stdout, stderr } = await corefer(["resolve", path()]);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(`${path(name)}: error: It is a Word file, which cannot be a chapter.`);
  },
);

it("never writes a Word file, whatever it is called", async () => {
  const bytes = await word();
  const path = folderWith({ "a.docx": bytes, "b.txt": bytes });
  for (const name of ["a.docx", "b.txt"]) {
    const options = ["--to", "text", "--out", path(name), "--force"];
    expect((await corefer(["convert", path(name), ...options])).status).not.toBe(0);
    expect(readFileSync(path(name))).toEqual(bytes);
  }
});

it.each([
  ["a.txt", "{\\rtf1\\ansi Zo\\'eb left.}", "an RTF file"],
  ["a.pdf", Buffer.from("%PDF-1.7\n%\xE2\xE3\n1 0 obj", "latin1"), "a PDF file"],
  ["a.json", '[\n {"text": "Ada left."}\n]', "a JSON array"],
  ["a.json", '["Ada left.", "She ran."]', "a JSON array"],
  ["a.odt", zipOf({ mimetype: "application/vnd.oasis.opendocument.text" }, "STORE"), "(ODT)"],
  ["a.doc", Buffer.from("d0cf11e0a1b11ae10000", "hex"), "an old Office file"],
  ["a.zip", zipOf({ "a.txt": "Ada left." }), "a .zip file"],
  ["a.docx", zipOf({ "a.txt": "Ada left." }), "no Word file (.docx), or a damaged one"],
])("names what it cannot read: %s, %#", async (name, content, named) => {
  const message = await read(name, await content, "--encoding", "latin1");
  expect([message[0], message]).toEqual(["1", expect.stringContaining(named)]);
});

it.each([
  '["Go," she said.] Ada left.',
  "[[Ada]] left.",
  "[1] Ada left.",
  "BMW hired Ada.",
  "GIFs bore Ada.",
])("takes %s for prose", async (text) => expect(await read("a.txt", text)).toBe(text));

it("leaves the same formats alone in the editor", () => {
  expect(reasonToSkip("a.rtf", "{\\rtf1 Ada left.}", "plain")).toMatch(/an RTF file/);
});

it("names --encoding and guesses none, and reads the one that is given", async () => {
  const bytes = Buffer.from("cbfdc0b4", "hex");
  expect(await read("a.txt", bytes)).toMatch(
    /: It is not valid UTF-8: line 1 has the byte 0xCB\. Save it as UTF-8, or name its encoding with --encoding, such as windows-1252, gbk or big5\.\n$/,
  );
  expect(await read("a.txt", bytes, "--encoding", "GBK")).toBe("她来");
  expect(await read("a.txt", bytes, "--encoding", "klingon")).toMatch(/^2 .*such as windows-1252/);
});

it.each([
  ["gbk", "cbfdc0b4c1cba1a30d0a", "她来了。\r\n"],
  ["big5", "a66fa8d3a446a1430d0a", "她來了。\r\n"],
])("names %s when it refuses such a file, and then reads it", async (encoding, hex, text) => {
  const bytes = Buffer.from(hex, "hex");
  expect(await read("a.txt", bytes)).toMatch(new RegExp(`not valid UTF-8.*${encoding}`));
  expect(await read("a.txt", bytes, "--encoding", encoding)).toBe(text);
});

it("writes UTF-8, whatever it has read", async () => {
  const text = conll("Zoë/(1) left .");
  const path = folderWith({ "a.conll": Buffer.from(text, "latin1") });
  const options = ["--to", "conll", "--encoding", "latin1"];
  expect((await corefer(["convert", path("a.conll"), ...options])).stdout).toBe(text);
});

it("says how many files of a folder it left out", async () => {
  const empty = ["a.pdf", "b/c.PDF", "d.rtf", "~$e.docx", "e.docx.corefer.json"];
  const path = folderWith({
    ...Object.fromEntries(empty.map((name) => [name, ""])),
    "e.docx": await word(),
  });
  const { status, stdout, stderr } = await corefer([
    "convert",
    path(),
    "--from",
    "text",
    "--to",
    "json",
  ]);
  expect([status, JSON.parse(stdout).id]).toEqual([0, path("e.docx")]);
  expect(stderr).toContain(`${path()}: Left out 3 files: 2 .pdf, 1 .rtf.\n`);
});
