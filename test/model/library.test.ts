/** The built library, on the shipped model. test/install imports it as its users do. */
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import type * as Api from "../../server/src/library/api";

const LIBRARY = resolve("dist/library.js");
const { createResolver } = createRequire(LIBRARY)(LIBRARY) as typeof Api;
const resolver = createResolver({ threads: 1 });
afterAll(() => resolver.dispose());

const MARY = "Mary Smith locked the door. She walked home.";
const JOHN = "John Smith sat down. He was tired.";
const namesOf = ({ entities }: Api.Result) => entities.map(({ name }) => name);

test("gives what --to json prints, with offsets that String.slice takes", async () => {
  const text = `🙂 ${MARY.replace("Smith", "*Smith*")}`;
  const result = await resolver.resolve({ text, id: "stdin", format: "markdown" });
  const mentions = result.entities.flatMap((entity) => entity.mentions);
  expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(["Mary *Smith", "She"]);

  const args = "resolve - --from markdown --to json --provider cpu --threads 1".split(" ");
  const printed = execFileSync(process.execPath, ["dist/cli.js", ...args], { input: text });
  const pastTheEmoji = (key: string, value: number) =>
    /^(start|end)$/.test(key) ? value + 1 : value;
  expect(result).toStrictEqual(JSON.parse(printed.toString(), pastTheEmoji));
});

test("a model for another language leaves the text to the shipped one, and says so", async () => {
  const text = readFileSync("samples/dukou.md", "utf8");
  const args = "resolve - --from text --to json --provider cpu --model models/en".split(" ");
  const { stdout, stderr } = spawnSync(process.execPath, ["dist/cli.js", ...args], { input: text });
  const { entities } = await resolver.resolve(text);
  expect(entities.length).toBeGreaterThan(2);
  expect(JSON.parse(stdout.toString())).toMatchObject({ language: "zh", entities });
  expect(stderr.toString()).toContain("models/en is no model for Chinese");
});

test("a batch keeps its order, and calls at one time do not mix", async () => {
  const batch = await resolver.resolveBatch(new Set([MARY, "", { text: JOHN, id: "john" }]));
  expect(batch.map((result) => [result.id, ...namesOf(result)])).toEqual([
    ["0", "Mary Smith"],
    ["1"],
    ["john", "John Smith"],
  ]);
  const together = await Promise.all([MARY, JOHN].map((text) => resolver.resolve(text)));
  expect(together.map(namesOf)).toEqual([["Mary Smith"], ["John Smith"]]);
});

test("an aborted call rejects with the reason, and the next one works", async () => {
  const control = new AbortController();
  const call = resolver.resolveBatch([`${MARY} `.repeat(500), JOHN], { signal: control.signal });
  const reason = new Error("no longer wanted");
  control.abort(reason);
  await expect(call).rejects.toBe(reason);
  expect(namesOf(await resolver.resolve(JOHN))).toEqual(["John Smith"]);
});

test("dispose rejects what is under way and what comes later", async () => {
  const own = createResolver();
  const call = expect(own.resolve(MARY)).rejects.toThrow("shut down");
  await own.dispose();
  await call;
  await expect(own.resolve(MARY)).rejects.toThrow("shut down");
});

test("a program that forgets to dispose still gets its answers, and ends", () => {
  const script = `
    const resolver = require(${JSON.stringify(LIBRARY)}).createResolver({ threads: 1 });
    resolver.resolve("${MARY}").then(() => resolver.resolve("${JOHN}"))
      .then(({ entities }) => console.log(entities[0].name));`;
  const printed = execFileSync(process.execPath, ["-e", script], { timeout: 100_000 });
  expect(printed.toString()).toBe("John Smith\n");
});

test("a wrong call is told what is wrong", async () => {
  expect(() => createResolver({ scheme: "x" } as never)).toThrow("options.scheme must be one of");
  expect(() => createResolver({ thread: 1 } as never)).toThrow("There is no option thread.");
  await expect(resolver.resolve(7 as never)).rejects.toThrow("text must be a string");
  await expect(resolver.resolveBatch(MARY)).rejects.toThrow("must be a list");
  await expect(resolver.resolveBatch([MARY, "a\0b"])).rejects.toThrow("Text 1: It holds NUL");
});
