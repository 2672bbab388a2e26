/** Dialogue through standard LSP, with the shipped model, and the same answer on the command line. */
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import type { CodeAction, Location, SemanticTokens } from "vscode-languageserver-protocol";
import type * as Api from "../../server/src/library/api";
import { CorrectionsRequest, WritingCommand } from "../../server/src/lsp/protocol/writing";
import { TestServer } from "../support/server";
import { decodeTokens, positionOf } from "../support/view";
import { folderWith } from "../unit/cli/harness";

const LINES = [
  '"The ferry is late,"',
  '"It always is,"',
  '"Then I shall walk."',
  '"In this rain?"',
];
const STORY = `Helen Marsh found Peter Dunn on the quay. Helen shook Peter by the hand.

${LINES[0]} said Helen.

${LINES[1]} said Peter.

${LINES[2]}

${LINES[3]}
`;

test("a line's speaker is shown, listed, coloured, corrected and given back", async () => {
  const path = folderWith({ "quay.txt": STORY })("quay.txt");
  const server = await TestServer.start({ initializationOptions: { provider: "cpu" } });
  onTestFinished(() => server.stop());
  const source = server.open(pathToFileURL(path).pathname.slice(1), "plaintext", STORY);
  const execute = async (command: object) => {
    await server.connection.sendRequest("workspace/executeCommand", command);
    await server.settled(source);
  };
  const linesOf = async (name: string) =>
    (await server.request<Location[]>("implementation", source, name)).map(({ range }) =>
      source.getText(range),
    );
  await server.settled(source);
  expect(await server.hover(source, "late")).toMatch(/^Said by \*\*Helen.* to \*\*Peter.*% sure$/);
  expect(await linesOf("Helen")).toEqual([LINES[0], LINES[2]]);

  await server.configure({ provider: "cpu", colours: { speech: true } });
  const { data } = await server.request<SemanticTokens>("semanticTokens/full", source);
  const colours = new Map(decodeTokens(STORY, data).map(({ text, type }) => [text, type]));
  const [helen, peter] = [colours.get("Helen"), colours.get("Peter")];
  expect(new Set([helen, peter, undefined]).size).toBe(3);
  expect(LINES.map((line) => colours.get(line))).toEqual([helen, peter, helen, peter]);

  const start = positionOf({ source }, "walk");
  const actions = await server.request<CodeAction[]>("codeAction", source, "", {
    range: { start, end: start },
    context: { diagnostics: [], only: ["refactor.correct"] },
  });
  await execute(actions.find(({ title }) => title.startsWith("This is said by Peter"))!.command!);
  await expect.poll(() => linesOf("Peter")).toEqual([LINES[1], LINES[2]]);
  expect(await linesOf("Helen")).toEqual([LINES[0], LINES[3]]);
  expect(await server.hover(source, "I shall")).toMatch(/^\*\*Peter[^]*by your correction$/);

  const printed = execFileSync(process.execPath, ["dist/cli.js", "resolve", path, "--to", "json"]);
  const { entities, quotations } = JSON.parse(String(printed)) as Api.Result;
  const names = quotations.map(({ speaker }) => entities[speaker!].name.split(" ")[0]);
  expect(names).toEqual(["Helen", "Peter", "Peter", "Helen"]);

  const codes = () => server.diagnostics.get(source.uri)?.map(({ code }) => code);
  const { line } = start;
  const at = (from: number, to: number, newText: string) => ({
    range: { start: { line, character: from }, end: { line, character: to } },
    newText,
  });
  const { length } = LINES[2];
  server.apply(source, [at(0, 1, ""), at(length - 1, length, "")]);
  await server.settled(source);
  await expect.poll(codes).toContain("lost-correction");
  server.apply(source, [at(0, 0, '"'), at(length - 2, length - 2, '"')]);
  await server.settled(source);
  await expect.poll(codes).not.toContain("lost-correction");

  const { corrections } = await server.connection.sendRequest(CorrectionsRequest, {
    uri: source.uri,
  });
  expect(corrections).toMatchObject([
    { description: expect.stringMatching(/^"Then I shall walk" is said by/), fits: true },
  ]);
  await execute({
    command: WritingCommand.removeCorrections,
    arguments: [source.uri, [corrections[0].correction]],
  });
  await expect.poll(() => linesOf("Helen")).toEqual([LINES[0], LINES[2]]);
});
