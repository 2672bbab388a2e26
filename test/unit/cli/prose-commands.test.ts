/** `resolve --rewrite` and `check` on prose, with a drawn prediction in place of the model's. */
import { expect, test, vi } from "vitest";
import { CorrectionStore } from "../../../server/src/features/corrections/store";
import { drawn } from "../../support/drawn";
import { corefer, folderWith } from "./harness";

const { text, document } = drawn(
  "[Ada]1 met [Mira]2.\n[She]1@0.5{2:0.45} waved, and [she]1@0.9 left.\n",
);
for (const entity of document.entities) entity.type = "person";
const SHE = { start: text.indexOf("She"), end: text.indexOf("She") + 3 };

vi.mock("../../../server/src/runtime/inference", async (original) => ({
  ...(await original<object>()),
  Inference: class {
    resolve = () => Promise.resolve(document);
    forget() {}
    dispose() {}
  },
}));

test("--rewrite replaces the links that are probable enough", async () => {
  const rewrite = async (...more: string[]) =>
    (await corefer(["resolve", "-", "--rewrite", ...more], { stdin: text })).stdout;
  expect(await rewrite()).toBe("Ada met Mira.\nShe waved, and Ada left.\n");
  expect(await rewrite("--min-confidence", "0.5")).toBe(
    "Ada met Mira.\nAda waved, and Ada left.\n",
  );
});

test("--rewrite keeps a byte order mark, but not after a heading", async () => {
  const path = folderWith({ "a.txt": `\uFEFF${text}`, "b.txt": `\uFEFF${text}` });
  const one = await corefer(["resolve", path("a.txt"), "--rewrite"]);
  expect(one.stdout).toBe("\uFEFFAda met Mira.\nShe waved, and Ada left.\n");
  const both = await corefer(["resolve", path("a.txt"), path("b.txt"), "--rewrite"]);
  expect(both.stdout).toContain("==\nAda met Mira.");
  expect(both.stdout).not.toContain("\uFEFF");
});

test.each([
  ["--min-confidence", "70"],
  ["--to", "conll"],
])("--rewrite %s %s is a wrong call", async (...more) => {
  expect((await corefer(["resolve", "-", "--rewrite", ...more], { stdin: text })).status).toBe(2);
});

test("check lists the unclear pronouns of a folder of prose, but not those dismissed", async () => {
  const path = folderWith({ "a.txt": text });
  const call = ["check", path(), "--rules", "unclear-pronoun"];
  expect((await corefer(["check", path()])).stdout).toBe("");
  expect(await corefer(call)).toMatchObject({
    status: 0,
    stdout: `${path("a.txt")}:2:1: hint: "She" could be Ada or Mira.\n`,
  });
  new CorrectionStore(path("a.txt")).add(text, [{ kind: "dismissed", mention: SHE }]);
  expect((await corefer(call)).stdout).toBe("");
  expect((await corefer([...call, "--no-corrections"])).stdout).toContain("hint");
});

test("a damaged file of corrections is an error, and a lost correction a warning", async () => {
  const path = folderWith({ "a.txt": text, "a.txt.corefer.json": "{", "b.txt": text });
  expect(await corefer(["resolve", path("a.txt")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is damaged"),
  });
  new CorrectionStore(path("b.txt")).add("Bo ran.", [
    { kind: "notMention", mention: { start: 0, end: 2 } },
  ]);
  expect(await corefer(["resolve", path("b.txt")])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("no longer fits"),
  });
});
