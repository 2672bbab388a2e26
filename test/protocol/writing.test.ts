/** The writer's features through standard LSP, with the shipped model. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import type {
  CodeAction,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CorrectionsRequest, WritingCommand } from "../../server/src/lsp/protocol/writing";
import { TestServer } from "../support/server";
import { positionOf } from "../support/view";

const folder = mkdtempSync(join(tmpdir(), "corefer-writing-"));
let server: TestServer;
let bare: TestServer;
beforeAll(async () => {
  const capabilities = {
    workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
    textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } },
  };
  [server, bare] = await Promise.all([TestServer.start({ capabilities }), TestServer.start()]);
});
afterAll(async () => {
  await Promise.all([server.stop(), bare.stop()]);
  rmSync(folder, { recursive: true });
});

function open(name: string, text: string, on = server, language = "plaintext") {
  writeFileSync(join(folder, name), text);
  return on.open(pathToFileURL(join(folder, name)).pathname.slice(1), language, text);
}

function rangeOf(source: TextDocument, text: string, length = 0) {
  const start = positionOf({ source }, text);
  return { start, end: source.positionAt(source.offsetAt(start) + length) };
}

/** With every doubtful place confirmed. */
function result(source: TextDocument, { changes, documentChanges }: WorkspaceEdit): string {
  const edits = changes?.[source.uri] ?? (documentChanges![0] as TextDocumentEdit).edits;
  return TextDocument.applyEdits(source, edits as TextEdit[]);
}

async function offered(source: TextDocument, kind: string, at: string, length = 0, on = server) {
  const params = { range: rangeOf(source, at, length), context: { diagnostics: [], only: [kind] } };
  return on.request<CodeAction[]>("codeAction", source, at, params);
}

async function rewritten(source: TextDocument, kind: string, at: string, length = 0) {
  const [action] = await offered(source, `refactor.rewrite.${kind}`, at, length);
  return result(
    source,
    (await server.connection.sendRequest<CodeAction>("codeAction/resolve", action)).edit!,
  );
}

const execute = (command: string, ...args: unknown[]) =>
  server.connection.sendRequest("workspace/executeCommand", { command, arguments: args });

test("pronouns become names", async () => {
  const source = open("name.txt", "Ysolde lost her key, so I lent her mine.");
  expect(await rewritten(source, "name", "her key")).toBe(
    "Ysolde lost Ysolde's key, so I lent her mine.",
  );
  expect(await rewritten(source, "name", "her key", 25)).toBe(
    "Ysolde lost Ysolde's key, so I lent Ysolde mine.",
  );
});

test("pronouns change, with their case and their verbs", async () => {
  const tam = open("tam.txt", "Tam says he likes his job and doesn't mind that he's late.");
  expect(await rewritten(tam, "pronouns.they", "Tam")).toBe(
    "Tam says they like their job and don't mind that they're late.",
  );
  const una = open("una.txt", "Una hid her map. The map was hers, and I told her so.");
  expect(await rewritten(una, "pronouns.he", "her")).toBe(
    "Una hid his map. The map was his, and I told him so.",
  );
});

async function changeToThey(source: TextDocument, name: string, isTicked = (_: TextEdit) => true) {
  const [action] = await offered(source, "refactor.rewrite.pronouns.they", name);
  const { edit } = await server.connection.sendRequest<CodeAction>("codeAction/resolve", action);
  const { edits } = edit!.documentChanges![0] as TextDocumentEdit;
  server.apply(source, (edits as TextEdit[]).filter(isTicked));
  await server.connection.sendRequest("workspace/executeCommand", action.command);
  await server.settled(source);
}

const FARMERS = "Mary saw the farmers. She waved her hat, and then she left.";

test("changed pronouns stay with their entity, on the command line too", async () => {
  const source = open("farmers.txt", FARMERS);
  await changeToThey(source, "Mary", ({ newText }) => newText !== "they");
  expect(source.getText()).toBe("Mary saw the farmers. They waved their hat, and then she left.");
  expect(await server.hover(source, "They")).toMatch(/^\*\*Mary[^]*by your correction/);
  expect(await server.hover(source, "she")).not.toContain("by your correction");

  writeFileSync(join(folder, "farmers.txt"), source.getText());
  const args = ["dist/cli.js", "resolve", join(folder, "farmers.txt"), "--rewrite"];
  const env = { ...process.env, XDG_CACHE_HOME: server.cacheHome };
  expect(execFileSync(process.execPath, args, { encoding: "utf8", env })).toContain(
    "Mary waved Mary's hat",
  );
});

test("a change of pronouns that is not applied leaves no file", async () => {
  await changeToThey(open("unticked.txt", FARMERS), "Mary", () => false);
  expect(existsSync(join(folder, "unticked.txt.corefer.json"))).toBe(false);
});

test("a change of pronouns says why its links cannot be kept", async () => {
  writeFileSync(join(folder, "unkept.txt.corefer.json"), "{");
  await changeToThey(open("unkept.txt", FARMERS), "Mary");
  expect(server.messages.at(-1)?.message).toMatch(/The pronouns are changed, but.* is damaged/);
});

test("a rename waits for the current text, and keeps markup and the namesake", async () => {
  const source = open("edric.md", "Edric Vane met Edric Moss.", bare, "markdown");
  await bare.settled(source);
  bare.replace(source, "Edric Vane met", "**Edric** Vane met");
  const edit = await bare.request<WorkspaceEdit>("rename", source, "Vane", {
    newName: "Alder Finch",
  });
  expect(result(source, edit)).toBe("**Alder** Finch met Edric Moss.");
  expect(await bare.request("prepareRename", source, "Vane")).toMatchObject({
    placeholder: "Edric Vane",
  });
  expect(await bare.request("prepareRename", source, "met")).toBeNull();
});

test("an editor without annotations gets the sure edits, and a count of the rest", async () => {
  const source = open("bare.txt", "Edric Vane rode off. The Vanes were sorry.", bare);
  const edit = await bare.request<WorkspaceEdit>("rename", source, "Edric", {
    newName: "Alder Finch",
  });
  expect(result(source, edit)).toBe("Alder Finch rode off. The Vanes were sorry.");
  expect(bare.messages.at(-1)?.message).toContain("1 doubtful place left unchanged");

  bare.messages.length = 0;
  const man = open("man.txt", "Mr. Smith lost his hat.", bare);
  const [action] = await offered(man, "refactor.rewrite.pronouns.she", "Smith", 0, bare);
  expect(result(man, action.edit!)).toBe("Mr. Smith lost her hat.");
  await bare.connection.sendRequest("workspace/executeCommand", action.command);
  expect(bare.messages.at(-1)?.message).toContain("1 doubtful place");
});

test("an action that was offered before an edit is refused after it", async () => {
  const source = open("stale.txt", "Mary lost her key.");
  const [action] = await offered(source, "refactor.rewrite.name", "her");
  server.replace(source, "Mary", "Old Mary");
  await expect(server.connection.sendRequest("codeAction/resolve", action)).rejects.toThrow(
    "text has changed",
  );
});

test("a correction holds through edits, a rename of the file, and on the command line", async () => {
  const source = open("mill.txt", "Mary Smith met Jane Brown at the mill. Later she walked home.");
  await server.settled(source);
  const other = (await server.hover(source, "she"))?.includes("**Mary")
    ? "Jane Brown"
    : "Mary Smith";
  const instruction = {
    kind: "refersTo",
    mention: rangeOf(source, "she"),
    entity: rangeOf(source, other),
  };
  await expect(execute(WritingCommand.correct, source.uri, 0, instruction)).rejects.toThrow(
    "text has changed",
  );
  await execute(WritingCommand.correct, source.uri, source.version, instruction);
  server.replace(source, "Later", "It rained. Much later");
  await server.settled(source);
  expect(await server.hover(source, "she")).toMatch(
    new RegExp(`^\\*\\*${other}[^]*by your correction`),
  );

  const moved = open("moved.txt", source.getText());
  await server.connection.sendNotification("workspace/didRenameFiles", {
    files: [{ oldUri: source.uri, newUri: moved.uri }],
  });
  const { corrections } = await server.connection.sendRequest(CorrectionsRequest, {
    uri: moved.uri,
  });
  expect(corrections).toMatchObject([{ description: `"she" refers to "${other}"`, fits: true }]);
  const args = ["dist/cli.js", "resolve", join(folder, "moved.txt"), "--rewrite"];
  const env = { ...process.env, XDG_CACHE_HOME: server.cacheHome };
  expect(execFileSync(process.execPath, args, { encoding: "utf8", env })).toBe(
    source.getText().replace("she", other.split(" ")[1]),
  );
});

test("Save As takes the corrections along, and one that stops fitting is shown", async () => {
  const source = open(
    "draft.txt",
    "Mary Smith met Jane Brown at the ferry. Later she walked home.",
  );
  await server.settled(source);
  const [mention, entity] = ["she", "Jane Brown"].map((text) => rangeOf(source, text));
  await execute(WritingCommand.correct, source.uri, 1, { kind: "refersTo", mention, entity });
  const copy = open("final.txt", source.getText());
  await server.connection.sendNotification("textDocument/didSave", {
    textDocument: { uri: copy.uri },
  });
  await server.connection.sendRequest(CorrectionsRequest, { uri: copy.uri });
  expect(readFileSync(join(folder, "final.txt.corefer.json"), "utf8")).toContain("Jane Brown");

  server.replace(copy, "she walked", "a dog ran");
  await server.settled(copy);
  const [{ command }] = await offered(copy, "quickfix", "Mary");
  expect(server.diagnostics.get(copy.uri)).toMatchObject([
    { message: expect.stringContaining('no longer fits the text: "she" refers to "Jane Brown"') },
  ]);
  await execute(command!.command, ...command!.arguments!);
  const listed = await server.connection.sendRequest(CorrectionsRequest, { uri: copy.uri });
  expect(listed.corrections).toEqual([]);
});

test("a damaged file of corrections is reported, and stays as it is", async () => {
  const path = join(folder, "damaged.txt.corefer.json");
  writeFileSync(path, "<<<<<<< HEAD");
  const source = open("damaged.txt", "Mary lost her key.");
  expect(await server.settled(source)).toMatchObject({ state: "ready" });
  expect(server.messages.at(-1)?.message).toContain("damaged.txt.corefer.json is damaged");
  const instruction = { kind: "notMention", mention: rangeOf(source, "her") };
  await expect(execute(WritingCommand.correct, source.uri, 1, instruction)).rejects.toThrow(
    "nothing was saved",
  );
  expect(readFileSync(path, "utf8")).toBe("<<<<<<< HEAD");
});

test("unclear pronouns are off until asked for, and can be dismissed", async () => {
  const source = open("unclear.txt", "It was raining, and it was hard to see. He opened the gate.");
  await server.settled(source);
  expect(server.diagnostics.get(source.uri)).toEqual([]);
  await execute(WritingCommand.unclearPronouns, source.uri, true);
  expect(server.diagnostics.get(source.uri)).toMatchObject([
    { message: 'Nobody named so far fits "He".', severity: 4 },
  ]);
  const { command } = (await offered(source, "quickfix", "He")).at(-1)!;
  await execute(command!.command, ...command!.arguments!);
  await server.settled(source);
  expect(server.diagnostics.get(source.uri)).toEqual([]);
});
