/** `--rewrite` on jsonlines, with a stand-in for the model. */
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { corefer, folderWith } from "./harness";

vi.mock("../../../server/src/runtime/inference", () => import("./naive-inference"));

const LINE = String.raw`{"id": 12345678901234567890, "tokens": 9, "text": "🙂 Ada sat.\nShe left.", "m": {"text": "She", "n": 1.0}}`;
const REWRITTEN = LINE.replace("She left", "Ada left");
const stream = (stdin: string, ...more: string[]) =>
  corefer(["resolve", "-", "--from", "jsonlines", "--rewrite", ...more], { stdin });

test("only the text of a line changes", async () => {
  expect(await stream(`\uFEFF${LINE}\r\n\n{"text": ""}\n${LINE}`)).toEqual({
    status: 0,
    stdout: `${REWRITTEN}\r\n\n{"text": ""}\n${REWRITTEN}\n`,
    stderr: "",
  });
});

test("--to json gives the edits in code points, with the line's other keys", async () => {
  const { stdout } = await stream(`${LINE}\n{"text": "Bo ran."}`, "--to", "json");
  const [first, second] = stdout.trim().split("\n");
  expect(first).toContain('{"id":12345678901234567890,');
  expect(JSON.parse(first)).toMatchObject({
    text: "🙂 Ada sat.\nShe left.",
    rewritten: "🙂 Ada sat.\nAda left.",
    edits: [{ start: 11, end: 14, text: "She", replacement: "Ada" }],
    entities: [{ name: "Ada" }],
    tokens: 9,
    m: { text: "She" },
  });
  expect(JSON.parse(second)).toMatchObject({ id: "document-2", edits: [] });
});

test("a line with no text gets an error, and the others go on", async () => {
  const { status, stdout, stderr } = await stream(`{"text": 1\n[]\n{"sentences": []}\n${LINE}\n`);
  const answers = stdout.trim().split("\n");
  expect(answers.pop()).toBe(REWRITTEN);
  expect(answers.map((each) => JSON.parse(each) as unknown)).toEqual([
    { error: expect.stringContaining("no valid JSON"), input: '{"text": 1' },
    { error: expect.stringContaining('a string "text"'), input: "[]" },
    { error: expect.stringContaining('a string "text"'), input: '{"sentences": []}' },
  ]);
  expect([status, stderr.match(/^stdin:\d+/gm)]).toEqual([1, ["stdin:1", "stdin:2", "stdin:3"]]);
});

test("a file gives what the stream does, and is not overwritten if a line failed", async () => {
  const path = folderWith({ "a.jsonl": `${LINE}\n`, "bad.jsonl": `${LINE}\n{\n` });
  await corefer(["resolve", path("a.jsonl"), "--rewrite", "--out", path("out/")]);
  expect(readFileSync(path("out/a.jsonlines"), "utf8")).toBe(`${REWRITTEN}\n`);
  const bad = path("bad.jsonl");
  const { stderr } = await corefer(["resolve", bad, "--rewrite", "--out", bad, "--force"]);
  expect(stderr).toContain("bad.jsonl:2:");
  expect(readFileSync(bad, "utf8")).toBe(`${LINE}\n{\n`);
});

test("prose can be written as such a line", async () => {
  const args = ["resolve", "-", "--rewrite", "--to", "jsonlines"];
  const { stdout } = await corefer(args, { stdin: "Ada sat. She left." });
  expect(stdout).toBe('{"id":"stdin","text":"Ada sat. Ada left."}\n');
});
