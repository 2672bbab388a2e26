/** What the command does around the model. A stand-in links the words that are spelled alike. */
import { beforeEach, expect, it, vi } from "vitest";
import { buildEntities, mentionRanges } from "../../../server/src/document/entities";
import type { Document, Mention } from "../../../server/src/document/model";
import type { ResolveRequest } from "../../../server/src/resolver/request";
import { readProse } from "../../../server/src/text/prose";
import { conll, conllu } from "../formats/fixtures";
import { corefer, folderWith } from "./harness";

const requests: ResolveRequest[] = [];
beforeEach(() => void (requests.length = 0));

function linkAdas({ input }: ResolveRequest): Document {
  const document =
    input.kind === "prose" ? readProse(input.id, input.text, input.markup) : input.document;
  const mentions = document.words.flatMap(({ text }, head): Mention[] => {
    const words = [{ start: head, end: head + 1 }];
    return text === "Ada"
      ? [
          {
            words,
            head,
            kind: "proper",
            ranges: mentionRanges(document, words),
            confidence: 0.987654,
          },
        ]
      : [];
  });
  return { ...document, origin: "prediction", entities: buildEntities(document, [{ mentions }]) };
}

vi.mock("../../../server/src/runtime/inference", async () => {
  const { ModelError } = await import("../../../server/src/runtime/errors");
  class Inference {
    constructor(private readonly options: { modelFolder: string }) {}
    resolve(request: ResolveRequest) {
      requests.push(request);
      if (this.options.modelFolder.endsWith("damaged"))
        return Promise.reject(new ModelError("The model is damaged."));
      return Promise.resolve(linkAdas(request));
    }
    forget() {}
    dispose() {}
  }
  return { Inference };
});

it("prints prose as it is written, with its entities marked", async () => {
  const { status, stdout, stderr } = await corefer(["resolve", "-", "--from", "markdown"], {
    stdin: "**Ada** left.\n\nAda ran.\n",
  });
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toBe("**[Ada]1** left.\n\n[Ada]1 ran.\n\n1  Ada (two mentions)\n");
  expect(requests[0]).toMatchObject({ ranker: "cluster", scheme: "prose", singletons: "drop" });
});

it("gives prose's source and path in JSON", async () => {
  const path = folderWith({ "a.md": "\uFEFF🙂 *Ada* left." });
  const { stdout } = await corefer(["resolve", path("a.md"), "--to", "json"]);
  expect(JSON.parse(stdout)).toEqual({
    id: path("a.md"),
    quotations: [],
    language: "en",
    text: "🙂 *Ada* left.",
    entities: [
      {
        id: 0,
        name: "Ada",
        mentions: [{ start: 3, end: 6, text: "Ada", kind: "proper", confidence: 0.9877 }],
      },
    ],
  });
});

it("keeps a corpus file's rows, and neither reads nor minds its annotation", async () => {
  const { status, stdout } = await corefer(["resolve", "-", "--to", "conll"], {
    stdin: conll("Ada met/(4 Bram/(5) Ada"),
  });
  expect([status, stdout]).toEqual([0, conll("Ada/(0) met Bram Ada/(0)")]);
  await corefer(["resolve", "-"], { stdin: conllu("Ada/(e1)") });
  expect(requests).toMatchObject([
    { scheme: "ontonotes", singletons: "drop", input: { document: { entities: [] } } },
    { scheme: "gum", singletons: "keep" },
  ]);
});

it("goes on after files that it has no model for", async () => {
  const path = folderWith({
    "a.txt": "小明走了。他很累。",
    "b.txt": "Elle est dans la maison et il est avec elle.",
    "c.txt": "Ada left.",
  });
  const { status, stdout, stderr } = await corefer(["resolve", path(), "--to", "json"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /a\.txt: error: There is no model for Chinese.*b\.txt: error: This does not look like English/s,
  );
  expect(JSON.parse(stdout)).toMatchObject({ id: path("c.txt") });
  expect((await corefer(["resolve", path("c.txt"), "--language", "zh"])).stderr).toMatch(
    /no model for Chinese/,
  );
});

it("says once that the model is damaged", async () => {
  const path = folderWith({ "a.txt": "Ada left.", "b.txt": "Ada ran." });
  expect(await corefer(["resolve", path(), "--model", "damaged"])).toEqual({
    status: 1,
    stdout: "",
    stderr: "error: The model is damaged. Reinstall Corefer, or name another model folder.\n",
  });
});

it("shows progress on a terminal, and clears it", async () => {
  const { stderr } = await corefer(["resolve", "-"], { stdin: "Ada left.", terminal: true });
  expect(stderr).toBe("\r[--------------------]   0% stdin\x1b[K\r\x1b[K");
});
