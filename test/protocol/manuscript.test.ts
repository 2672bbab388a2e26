/** A book in chapters through standard LSP, with the shipped model. */
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import type * as lsp from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { FolderCommand } from "../../server/src/lsp/protocol/folders";
import { ServerCommand } from "../../server/src/lsp/protocol/session";
import {
  EntitiesRequest,
  MentionsRequest,
  WritingCommand,
} from "../../server/src/lsp/protocol/writing";
import { docx, paragraph, run } from "../support/docx";
import { TestServer } from "../support/server";
import { decodeTokens, positionOf } from "../support/view";
import { folderWith } from "../unit/cli/harness";

const BOOK = {
  "1.md":
    "# The mill\n\nJohn Brown sat down. He ate.\n\nMary Smith locked the door. She walks home.\n",
  "2.md": "---\ntitle: Mary Smith\n---\nMary Smith woke early, and she sings.\n\n```\nopen fence",
  "10.md": "Mary Smith smiled. John Brown bowed, and he left.\n",
  "notes.txt": "Mary Smith is thirty.\n",
};
const PATIENCE = { timeout: 20_000, interval: 100 };

let server: TestServer;
beforeAll(async () => {
  const capabilities = {
    workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
  };
  server = await TestServer.start({ capabilities });
});
afterAll(() => server.stop());

const execute = (command: string, ...args: unknown[]) =>
  server.connection.sendRequest("workspace/executeCommand", { command, arguments: args });

function book(description: object | null = {}, more: Record<string, string | Buffer> = {}) {
  const content = JSON.stringify({ version: 1, files: ["*.md"], ...description }, null, 2);
  const path = folderWith({ ...BOOK, ...(description && { "corefer.json": content }), ...more });
  const read = (name: string) => readFileSync(path(name), "utf8");
  const uriOf = (name: string) => URI.file(path(name)).toString();
  async function open(name: string, text = read(name)) {
    const source = server.open(uriOf(name).slice("file:///".length), "markdown", text);
    await server.settled(source);
    return source;
  }
  /** The new text of each file that an edit touches. */
  function applied({ documentChanges }: lsp.WorkspaceEdit, ...opened: TextDocument[]) {
    const results = (documentChanges as lsp.TextDocumentEdit[]).map(({ textDocument, edits }) => {
      const { uri, version } = textDocument;
      const own = opened.find((each) => each.uri === uri);
      expect(version).toBe(own?.version ?? null);
      const source = own ?? TextDocument.create(uri, "", 0, read(basename(uri)));
      return [basename(uri), TextDocument.applyEdits(source, edits as lsp.TextEdit[])];
    });
    return Object.fromEntries(results) as Record<string, string>;
  }
  return { path, read, uriOf, open, applied };
}

/** The file of each mention. */
async function filesOf(source: TextDocument, at: string): Promise<string[]> {
  const context = { includeDeclaration: true };
  const found = await server.request<lsp.Location[] | null>("references", source, at, { context });
  return (found ?? []).map(({ uri }) => basename(uri));
}

const cursor = (source: TextDocument, at: string) => {
  const start = positionOf({ source }, at);
  return { start, end: start };
};

test("the command joins a folder's files, of which one is open", async () => {
  const { open, uriOf, read } = book(null);
  const last = await open("10.md");
  expect(await filesOf(last, "Mary")).toEqual(["10.md"]);
  await execute(FolderCommand.createManuscript, uriOf(""));
  expect(JSON.parse(read("corefer.json"))).toEqual({ version: 1, files: ["*.md"], cast: [] });
  await server.settled(last);
  expect(await filesOf(last, "Mary")).toEqual(["1.md", "1.md", "2.md", "2.md", "10.md"]);
  expect(await server.hover(last, "Mary")).toMatch(/2\.md, line 4: \[Mary Smith\]\(.*2\.md#L4,1\)/);
  expect(await server.request("definition", last, "John")).toMatchObject({ uri: uriOf("1.md") });
  expect(await server.request("documentHighlight", last, "John")).toHaveLength(2);
  const symbols = await server.connection.sendRequest("workspace/symbol", { query: "jbrown" });
  expect(symbols).toMatchObject([{ name: "John Brown", location: { uri: uriOf("1.md") } }]);
});

test("the chapters are listed, and read in the order that is given", async () => {
  const { open, uriOf } = book();
  const last = await open("10.md");
  expect(await execute(FolderCommand.listChapters, uriOf(""))).toEqual(["1.md", "2.md", "10.md"]);
  await execute(FolderCommand.orderChapters, uriOf(""), ["1.md", "10.md", "2.md"]);
  await server.settled(last);
  expect([...new Set(await filesOf(last, "Mary"))]).toEqual(["1.md", "10.md", "2.md"]);
});

test("a Word file is given as Markdown, and another format is named", async () => {
  const { path, uriOf } = book(null);
  writeFileSync(path("a.docx"), await docx(paragraph(run("Ada", "<w:b/>"), run(" left."))));
  writeFileSync(path("b.docx"), "{\\rtf1 Ada left.}");
  expect(await execute(ServerCommand.wordAsMarkdown, uriOf("a.docx"))).toBe("**Ada** left.\n");
  await expect(execute(ServerCommand.wordAsMarkdown, uriOf("b.docx"))).rejects.toThrow(
    "b.docx: It is an RTF file",
  );
});

test("an entity has one colour in every chapter", async () => {
  const { open } = book();
  async function colours(name: string) {
    const source = await open(name);
    const { data } = await server.request<lsp.SemanticTokens>("semanticTokens/full", source);
    return new Map(decodeTokens(source.getText(), data).map(({ text, type }) => [text, type]));
  }
  const [first, second] = [await colours("1.md"), await colours("2.md")];
  expect([...second.keys()]).toEqual(["Mary Smith", "she"]);
  expect(second.get("she")).toBe(first.get("Mary Smith"));
  expect(second.get("she")).not.toBe(first.get("John Brown"));
});

test("a rename is one edit, of unsaved text, the listed files and the cast", async () => {
  const { open, applied } = book({ cast: [{ name: "Mary Smith", aliases: ["Smith"] }] });
  const last = await open("10.md");
  server.replace(last, "Mary", "Later, Mary");
  expect(await server.request("prepareRename", last, "Smith")).toMatchObject({
    range: { start: { line: 0, character: 7 } },
  });
  const edit = await server.request<lsp.WorkspaceEdit>("rename", last, "Smith", {
    newName: "Ada Byron",
  });
  const { "corefer.json": description, ...texts } = applied(edit, last);
  expect(texts).toEqual({
    "1.md": BOOK["1.md"].replace("Mary Smith", "Ada Byron"),
    "2.md": BOOK["2.md"].replace("Mary Smith woke", "Ada Byron woke"),
    "10.md": BOOK["10.md"].replace("Mary Smith", "Later, Ada Byron"),
  });
  expect(JSON.parse(description).cast).toEqual([{ name: "Ada Byron", aliases: ["Byron"] }]);
});

test("links from a chapter without the name follow a renamed heading", async () => {
  const more = {
    "3.md": "# Mary Smith\n\nMary Smith slept.\n",
    "4.md": "See [this](3.md#mary-smith).\n",
  };
  const { open, applied } = book({ files: ["3.md", "4.md"] }, more);
  const first = await open("3.md");
  const edit = await server.request<lsp.WorkspaceEdit>("rename", first, "Mary Smith slept", {
    newName: "Ada Byron",
  });
  expect(applied(edit, first)).toEqual({
    "3.md": "# Ada Byron\n\nAda Byron slept.\n",
    "4.md": "See [this](3.md#ada-byron).\n",
  });
});

test("a change of pronouns reaches the other chapters", async () => {
  const { open, applied } = book({ cast: [{ name: "Mary Smith", pronouns: "she" }] });
  const last = await open("10.md");
  const context = { diagnostics: [], only: ["refactor.rewrite.pronouns.they"] };
  const [{ edit }] = await server.request<lsp.CodeAction[]>("codeAction", last, "", {
    range: cursor(last, "Mary"),
    context,
  });
  expect(applied(edit!, last)).toEqual({
    "1.md": BOOK["1.md"].replace("She walks", "They walk"),
    "2.md": BOOK["2.md"].replace("she sings", "they sing"),
    "corefer.json": expect.stringContaining('"pronouns": "they"'),
  });
});

test("changes on disk are noticed, and an unreadable file is named", async () => {
  const { open, path, uriOf } = book({}, { "4.md": Buffer.from("Zoë", "latin1") });
  const first = await open("1.md");
  expect(server.messages.at(-1)?.message).toMatch(/4\.md: It is not valid UTF-8/);
  writeFileSync(path("4.md"), "John Brown slept.\n");
  await vi.waitFor(async () => expect(await filesOf(first, "John")).toContain("4.md"), PATIENCE);
  expect(server.diagnostics.get(uriOf("corefer.json"))).toEqual([]);
});

test("a bad description is located, and the file works on its own", async () => {
  const { open, uriOf } = book({ narrator: 3 });
  expect(await filesOf(await open("1.md"), "John")).toEqual(["1.md", "1.md"]);
  expect(server.messages.at(-1)?.message).toMatch(/corefer\.json, line 6: "narrator" must be/);
  expect(server.diagnostics.get(uriOf("corefer.json"))).toMatchObject([
    { range: { start: { line: 5 } } },
  ]);
});

test("a correction is kept beside its chapter, and follows the chapter it points into", async () => {
  const { open, read, path } = book({}, { "11.md": "The miller counted the sacks.\n" });
  const [first, end] = [await open("10.md"), await open("11.md")];
  const { entities } = await server.connection.sendRequest(EntitiesRequest, { uri: end.uri });
  const john = entities.find(({ name }) => name === "John Brown")!;
  const instruction = { kind: "refersTo", mention: cursor(end, "miller"), entity: john.range };
  await execute(WritingCommand.correct, end.uri, end.version, instruction);
  await server.settled(end);
  expect(await server.hover(end, "miller")).toContain("John Brown");

  server.replace(first, "Brown", "Browne");
  writeFileSync(path("10.md"), first.getText());
  await server.connection.sendNotification("textDocument/didSave", {
    textDocument: { uri: first.uri },
  });
  await server.settled(first);
  expect(JSON.parse(read("11.md.corefer.json")).corrections).toMatchObject([
    { mention: { text: "The miller" }, to: { file: "10.md", text: "John Browne" } },
  ]);
  expect(await filesOf(end, "miller")).toContain("10.md");
});

test("names and the narrator go into the cast", async () => {
  const { open, read } = book({}, { "11.md": "Polly was late. I waited.\n" });
  const [last, end] = [await open("10.md"), await open("11.md")];
  const entity = cursor(last, "Mary");
  async function correct(instruction: object) {
    await execute(WritingCommand.correct, last.uri, last.version, instruction);
    await server.settled(last);
  }
  await correct({ kind: "name", entity, name: "Miss M", aliases: ["Polly"], pronouns: "she" });
  await correct({ kind: "narrator", entity: cursor(last, "John") });
  expect(JSON.parse(read("corefer.json"))).toMatchObject({
    cast: [{ name: "Miss M", aliases: ["Mary Smith", "Polly"], pronouns: "she" }],
    narrator: "John Brown",
  });
  expect(await server.hover(end, "I waited")).toContain("John Brown");
  const found = await server.connection.sendRequest(MentionsRequest, {
    uri: last.uri,
    range: entity,
  });
  expect(found!.mentions.at(-1)).toMatchObject({ mention: "Polly", range: { uri: end.uri } });
});

test("an unsaved description holds, and is not written over", async () => {
  const { open, uriOf } = book();
  const last = await open("10.md");
  const draft = '{"version": 1, "files": ["2.md", "10.md"]}';
  server.open(uriOf("corefer.json").slice("file:///".length), "json", draft);
  await vi.waitFor(async () => expect(await filesOf(last, "Mary")).not.toContain("1.md"), PATIENCE);
  await expect(
    execute(WritingCommand.correct, last.uri, last.version, { kind: "narrator", name: "Nick" }),
  ).rejects.toThrow("Save corefer.json first.");
});

test("changed pronouns stay with their entity in chapters that were changed on the disk", async () => {
  const { open, path, applied } = book();
  const last = await open("10.md");
  const context = { diagnostics: [], only: ["refactor.rewrite.pronouns.they"] };
  const params = { range: cursor(last, "Mary"), context };
  const [action] = await server.request<lsp.CodeAction[]>("codeAction", last, "", params);
  for (const [name, text] of Object.entries(applied(action.edit!, last)))
    writeFileSync(path(name), text);
  await server.connection.sendRequest("workspace/executeCommand", action.command);
  for (const [name, pronoun] of [
    ["1.md", "They walk"],
    ["2.md", "they sing"],
  ])
    expect(await server.hover(await open(name), pronoun)).toMatch(/^\*\*Mary[^]*your correction/);
});
