/** The library beside the command line, both with a stand-in for the model. */
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { CorrectionStore } from "../../../server/src/features/corrections/store";
import { createResolver } from "../../../server/src/library";
import type * as Api from "../../../server/src/library/api";
import type { ResolveRequest } from "../../../server/src/resolver/request";
import { ModelError } from "../../../server/src/runtime/errors";
import { corefer, folderWith } from "../cli/harness";

vi.mock("../../../server/src/runtime/inference", async (original) => {
  const { naive } = await import("../features/manuscript/naive");
  const { drawn } = await import("../../support/drawn");
  return {
    ...(await original<object>()),
    Inference: class {
      async resolve({ input }: ResolveRequest) {
        const text = input.kind === "prose" ? input.text : "";
        if (text === "damaged") throw new ModelError("The model is damaged.");
        if (!text.startsWith("Tam Bell")) return naive(input);
        return drawn("[Tam Bell]1 sat. [He]1@0.6 ate.\n\n[The boy]1 rose and [he]1 left.").document;
      }
      forget() {}
      dispose() {}
    },
  };
});

const resolver = createResolver();
const FRENCH = "Elle est dans la maison et il est avec elle.";

async function printed(...args: string[]) {
  const { stdout, stderr } = await corefer(args);
  const lines = stdout.split("\n").filter(Boolean);
  return { values: lines.map((line) => JSON.parse(line) as unknown), stderr };
}

describe("one answer", () => {
  test.each<[Api.RewriteOptions, string[], string]>([
    [{}, [], "Tam Bell sat. He ate.\n\nThe boy rose and Bell left."],
    [
      { minConfidence: 0.5 },
      ["--min-confidence", "0.5"],
      "Tam Bell sat. Bell ate.\n\nThe boy rose and Bell left.",
    ],
    [
      { descriptions: true },
      ["--descriptions"],
      "Tam Bell sat. He ate.\n\nBell rose and Bell left.",
    ],
    [
      { oncePerParagraph: true },
      ["--once-per-paragraph"],
      "Tam Bell sat. He ate.\n\nThe boy rose and Tam Bell left.",
    ],
  ])("rewrite with %j", async (options, flags, rewritten) => {
    const text = "Tam Bell sat. He ate.\n\nThe boy rose and he left.";
    const id = folderWith({ "a.txt": text })("a.txt");
    const result = await resolver.rewrite({ id, text }, options);
    expect(result.rewritten).toBe(rewritten);
    const call = ["resolve", "--rewrite", ...flags];
    expect((await corefer([...call, id])).stdout).toBe(rewritten);
    expect((await printed(...call, id, "--to", "json")).values).toEqual([result]);
    const line = folderWith({ "a.jsonl": JSON.stringify({ id, text }) })("a.jsonl");
    expect((await printed(...call, line, "--to", "json")).values).toEqual([result]);
  });

  test("check", async () => {
    const text = "rain fell.\n\n🙂 so *she* ran.";
    const file = folderWith({ "a.md": text })("a.md");
    const { findings } = await resolver.check(
      { text, format: "markdown" },
      { rules: ["unclear-pronoun"] },
    );
    const message = 'Nobody named so far fits "she".';
    const finding = { line: 3, column: 7, rule: "unclear-pronoun", severity: "hint", message };
    expect(findings).toEqual([{ start: 19, end: 22, ...finding }]);
    expect((await printed("check", file, "--json", "--rules", "unclear-pronoun")).values).toEqual([
      { file, ...finding },
    ]);
  });

  test("a cast and corrections, with the warnings for what does not fit", async () => {
    const text = "Ada met Bram. She waved. I saw Addie.";
    const cast = [{ name: "Ada Byron", aliases: ["Ada", "Addie"] }, { name: "Cora" }];
    const description = { version: 1, files: ["a.txt"], cast, narrator: "Dot" };
    const path = folderWith({ "a.txt": text, "corefer.json": JSON.stringify(description) });
    const store = new CorrectionStore(path("a.txt"));
    store.add(text, [{ kind: "link", mention: { start: 14, end: 17 }, to: { start: 0, end: 3 } }]);
    store.add("Bo ran.", [{ kind: "notMention", mention: { start: 0, end: 2 } }]);
    const content = readFileSync(store.path!, "utf8");

    const { values, stderr } = await printed("resolve", path(), "--rewrite", "--to", "json");
    for (const corrections of [content, JSON.parse(content) as object]) {
      const given = { id: path("a.txt"), text, cast, narrator: "Dot", corrections };
      const { warnings, ...result } = await resolver.rewrite(given);
      expect(result.rewritten).toBe("Ada met Bram. Ada Byron waved. I saw Addie.");
      expect(values).toEqual([result]);
      expect(warnings).toEqual([
        expect.stringContaining("no longer fits"),
        expect.stringContaining('"Cora"'),
      ]);
      expect(stderr.match(/(?<=warning: ).*/g)).toEqual(warnings);
      expect((await resolver.resolve(given)).entities).toEqual(result.entities);
    }
  });
});

test("an edit's offsets are those that String.slice takes", async () => {
  const { edits } = await resolver.rewrite("🙂 Ada sat. She left.");
  expect(edits).toEqual([{ start: 12, end: 15, text: "She", replacement: "Ada" }]);
});

describe("a batch", () => {
  test("can report a failure and go on", async () => {
    const texts = [{ id: "fr", text: FRENCH }, null as never, "Ada sat. She left."];
    const failures = [
      { id: "fr", error: expect.stringContaining("does not look like English") },
      { id: "1", error: expect.stringContaining("texts[1] must be a string") },
    ];
    const options = { continueOnError: true };
    expect(await resolver.resolveBatch(texts, options)).toMatchObject([
      ...failures,
      { id: "2", entities: [{ name: "Ada" }] },
    ]);
    expect(await resolver.rewriteBatch(texts, options)).toMatchObject([
      ...failures,
      { rewritten: "Ada sat. Ada left." },
    ]);
    expect(await resolver.checkBatch(texts, options)).toEqual([
      ...failures,
      { id: "2", findings: [] },
    ]);
    await expect(resolver.rewriteBatch([FRENCH])).rejects.toThrow("Text 0: ");
  });

  test("still ends on a damaged model or an abort", async () => {
    const options = { continueOnError: true };
    await expect(createResolver().resolveBatch(["damaged"], options)).rejects.toThrow("is damaged");
    const signal = AbortSignal.abort(new Error("no longer wanted"));
    await expect(resolver.checkBatch(["Ada sat."], { ...options, signal })).rejects.toBe(
      signal.reason,
    );
  });
});

test.each<[object, object, string]>([
  [{}, { minConfidence: 70 }, "options.minConfidence must be a number from 0 to 1."],
  [{}, { description: true }, "There is no option description."],
  [{ cast: ["Ada"] }, {}, '"cast" must be a list of entries'],
  [
    { cast: [{ name: "Ada" }, { name: "Bo", aliases: ["Ada"] }] },
    {},
    'Two of the cast are called "Ada".',
  ],
  [{ corrections: { version: 99 } }, {}, '"corrections" has format 99'],
])("a wrong call is told what is wrong: %j %j", async (text, options, message) => {
  const call = resolver.rewrite({ text: "Ada sat.", ...text }, options);
  await expect(call).rejects.toThrow(message);
  await expect(call).rejects.toBeInstanceOf(TypeError);
});
