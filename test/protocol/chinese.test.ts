import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import type { SemanticTokens, WorkspaceEdit } from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { childrenOf } from "../support/processes";
import { TestServer } from "../support/server";
import { conll } from "../support/conll";
import { decodeTokens } from "../support/view";

const STORY = "林晓梅是一名医生。她住在北京，她很喜欢自己的工作。林晓梅说其他人都很忙。";
const ENGLISH = "Mary Smith locked the door. She walked home.";

let server: TestServer;
beforeEach(async () => void (server = await TestServer.start()));
afterEach(() => server.stop());

async function open(name: string, text: string, languageId = "plaintext") {
  const source = server.open(name, languageId, text);
  expect(await server.settled(source)).toMatchObject({ state: "ready" });
  return source;
}

test("hover, references, colours and rename work in Simplified and Traditional script", async () => {
  const source = await open("a.txt", STORY);
  expect(await server.hover(source, "她住")).toMatch(/^\*\*林晓梅\*\*[^]*是一名医生/);
  expect(await server.mentions(source, "她住")).toEqual(expect.arrayContaining(["林晓梅", "她"]));
  await server.configure({ colours: { prose: "all" } });
  const { data } = await server.request<SemanticTokens>("semanticTokens/full", source);
  expect(decodeTokens(STORY, data).map(({ text }) => text)).toContain("林晓梅");
  const { changes } = await server.request<WorkspaceEdit>("rename", source, "她住", {
    newName: "陈雨桐",
  });
  expect(TextDocument.applyEdits(source, changes![source.uri])).toBe(
    STORY.replaceAll("林晓梅", "陈雨桐"),
  );

  const traditional = await open("b.txt", "林曉梅是一名醫生。她住在臺北，她很喜歡自己的工作。");
  expect(await server.hover(traditional, "她住")).toContain("**林曉梅**");
});

test("each document of a corpus file is read in its own language", async () => {
  const chinese = conll(..."林晓梅 是 一 名 医生 。  她 住 在 北京 。".split(" "));
  const english = conll(..."Mary Smith locked the door .  She walked home .".split(" "));
  const source = await open("a.conll", chinese + english.replace("(d)", "(e)"), "conll");
  expect(await server.hover(source, "她")).toMatch(/\*\*林晓梅\*\*[^]*是一名医生。/);
  expect(await server.hover(source, "She")).toContain("**Mary Smith**");
});

test.runIf(process.platform === "linux")("a model loads when its language is met", async () => {
  await server.configure({ provider: "cpu" });
  await open("a.txt", STORY);
  expect(childrenOf(server.process.pid)).toHaveLength(1);
  await open("b.txt", ENGLISH);
  expect(childrenOf(server.process.pid)).toHaveLength(2);
});

test("a model folder stands in for its own language alone, and so does its fault", async () => {
  const folder = mkdtempSync(join(tmpdir(), "corefer-model-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ version: 1, language: "zh" }));
  await server.configure({ modelFolder: folder });
  const chinese = server.open("a.txt", "plaintext", STORY);
  const english = await open("b.txt", ENGLISH);
  expect(await server.settled(chinese)).toMatchObject({
    state: "failed",
    message: expect.stringContaining(folder),
  });
  expect(await server.hover(english, "She")).toContain("Mary Smith");

  await server.configure({ modelFolder: folder, language: "zh" });
  expect(await server.settled(english)).toMatchObject({ state: "failed" });

  await server.configure({ modelFolder: resolve("models/zh") });
  expect(await server.settled(chinese)).toMatchObject({ state: "ready" });
});

test("the setting overrides the language that is found", async () => {
  const source = await open(
    "a.txt",
    "Elle a fermé le moulin et elle est rentrée avec une lanterne.",
  );
  expect(server.statuses.get(source.uri)?.skipped).toContain("English");
  await server.configure({ language: "en" });
  expect((await server.settled(source)).skipped).toBeUndefined();
});
