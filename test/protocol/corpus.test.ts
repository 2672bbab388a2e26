import { afterAll, beforeAll, expect, test } from "vitest";
import { MessageType, type CodeAction, type SemanticTokens } from "vscode-languageserver-protocol";
import { TestServer } from "../support/server";
import { conll } from "../support/conll";

const row = (id: number, word: string, misc: string) =>
  `${id}\t${word}\t_\t_\t_\t_\t0\troot\t_\t${misc}\n`;
const CONLL = conll("Ada (0)", "left", "", "She (0)", "ran");
const CONLLU = `# newdoc id = a\n# global.Entity = eid-etype-head\n${row(1, "Ada", "Entity=(e1-person-1)")}\n${row(1, "She", "Entity=(e1-person-1)")}\n`;
const JSONLINES =
  '{"doc_key": "a", "sentences": [["Ada", "left"], ["She", "ran"]], "clusters": [[[0, 0], [2, 2]]]}\n';

// With no model at all: nothing here may need one.
let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start({ initializationOptions: { modelFolder: "no-such-model" } });
});
afterAll(() => server.stop());

test("a missing model gives one message, however many files ask", async () => {
  for (const name of ["a.txt", "b.txt"]) {
    const status = await server.settled(server.open(name, "plaintext", "Ada left. She ran."));
    expect(status).toMatchObject({
      state: "failed",
      message: expect.stringContaining("no-such-model"),
    });
  }
  expect(server.messages).toMatchObject([{ type: MessageType.Error }]);
});

test.each([
  ["a.conll", "conll", CONLL],
  ["a.v4_gold_conll", "", CONLL],
  ["a.conllu", "conllu", CONLLU],
  ["a.jsonl", "coref-jsonlines", JSONLINES],
])("%s shows its annotation at once", async (name, languageId, text) => {
  const source = server.open(name, languageId, text);
  expect(await server.mentions(source, "She")).toEqual(["Ada", "She"]);
  expect(await server.hover(source, "She")).toContain("annotated in this file");
  expect(
    (await server.request<SemanticTokens>("semanticTokens/full", source)).data.length,
  ).toBeGreaterThanOrEqual(10);
  expect(await server.settled(source)).toMatchObject({ state: "ready", annotated: true });
});

test("a problem appears as it is typed, the rest still works, and its fix mends it", async () => {
  const source = server.open("b.conll", "conll", CONLL);
  server.replace(source, "left - - - - - - * -", "left - - - - - - * (3");
  await server.settled(source);
  const diagnostics = server.diagnostics.get(source.uri)!;
  expect(diagnostics.map(({ range }) => source.getText(range))).toEqual(["(3"]);
  expect(await server.mentions(source, "She")).toEqual(["Ada", "She"]);
  const context = { diagnostics, only: ["quickfix"] };
  const [fix] = await server.request<CodeAction[]>("codeAction", source, "", {
    range: diagnostics[0].range,
    context,
  });
  server.apply(source, fix.edit!.changes![source.uri]);
  await server.settled(source);
  expect(server.diagnostics.get(source.uri)).toEqual([]);
});

test("colours can be turned off", async () => {
  const source = server.open("c.conll", "conll", CONLL);
  await server.configure({ modelFolder: "no-such-model", colours: { enabled: false } });
  expect((await server.request<SemanticTokens>("semanticTokens/full", source)).data).toEqual([]);
});
