/** The cast sheet and its verdicts, with the shipped model. */
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { URI } from "vscode-uri";
import {
  CastRequest,
  CastUndoRequest,
  CastVerdictRequest,
  type OpenSheet,
  type Verdict,
} from "../../server/src/lsp/protocol/cast";
import { TestServer } from "../support/server";
import { folderWith } from "../unit/cli/harness";

const ONE =
  "# The Mill\n\nRosalind Vane locked the mill. Rosalind Vane was tired, and she slept.\n";
const TWO = "# The Ford\n\nTom Reed crossed the ford with Rosie, and he thanked Rosie.\n";
const DESCRIPTION = { version: 1, files: ["*.md"], cast: [] };

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.stop());

async function open(files: Record<string, string>, name: string) {
  const path = folderWith(files);
  const source = server.open(
    URI.file(path(name)).toString().slice("file:///".length),
    "markdown",
    files[name],
  );
  await server.settled(source);
  const { uri } = source;
  const sheet = async (): Promise<OpenSheet> =>
    (await server.connection.sendRequest(CastRequest, { uri }))!;
  const verdictOn = (
    { characters, duplicates: [{ main, other }] }: OpenSheet,
    areOne: boolean,
  ): Verdict => {
    const [a, b] = [main, other].map((id) => ({
      id,
      name: characters.find((row) => row.id === id)!.name,
    }));
    return { main: a, other: b, areOne };
  };
  const judge = (verdict: Verdict) =>
    server.connection.sendRequest(CastVerdictRequest, { uri, verdict });
  const read = (name: string) => JSON.parse(readFileSync(path(name), "utf8"));
  return { path, uri, sheet, verdictOn, judge, read };
}

const namesIn = ({ characters }: OpenSheet): string[] => characters.map(({ name }) => name).sort();

test("in a manuscript, a merge is written to the cast, and is undone", async () => {
  const files = { "1.md": ONE, "2.md": TWO, "corefer.json": JSON.stringify(DESCRIPTION) };
  const { path, uri, sheet, verdictOn, judge, read } = await open(files, "1.md");
  const before = await sheet();
  expect(before.chapters.map(({ title }) => title)).toEqual(["The Mill", "The Ford"]);
  expect(before.characters.find(({ name }) => name === "Rosie")!.first.uri).toBe(
    URI.file(path("2.md")).toString(),
  );

  const verdict = verdictOn(before, true);
  const written = await judge(verdict);
  expect(read("corefer.json").cast).toEqual([{ name: "Rosalind Vane", aliases: ["Rosie"] }]);
  expect(namesIn(await sheet())).toEqual(["Rosalind Vane", "Tom Reed"]);
  await expect(judge(verdict)).rejects.toThrow("has changed");

  await server.connection.sendRequest(CastUndoRequest, { uri, written });
  expect(read("corefer.json")).toEqual(DESCRIPTION);
  expect(await sheet()).toEqual(before);
});

test.each([
  [true, "merge", 2],
  [false, "dismissed", 3],
])(
  "in a single text, the answer %s is a correction, and is undone",
  async (areOne, kind, count) => {
    const { uri, sheet, verdictOn, judge, read } = await open({ "a.md": `${ONE}\n${TWO}` }, "a.md");
    const before = await sheet();
    const written = await judge(verdictOn(before, areOne));
    expect(read("a.md.corefer.json").corrections).toMatchObject([{ kind }]);
    const after = await sheet();
    expect([after.characters.length, after.duplicates]).toEqual([count, []]);

    await server.connection.sendRequest(CastUndoRequest, { uri, written });
    expect(read("a.md.corefer.json").corrections).toEqual([]);
    expect(await sheet()).toEqual(before);
  },
);
