import assert from "node:assert/strict";
import * as vscode from "vscode";
import { conll } from "../../support/conll";
import { applyInPreview, hoverText, moveTo, open, run, tokenCount, until } from "./support";

const STORY = "林晓梅是一名医生。她住在北京，她很喜欢自己的工作。林晓梅说其他人都很忙。\n";

suite("Chinese", () => {
  test("a pronoun has a hover, references and a colour", async () => {
    const editor = await open("chinese.txt", STORY);
    assert.match(await hoverText(editor, "她住"), /\*\*林晓梅\*\*/);
    const found = await run<vscode.Location[]>(
      "vscode.executeReferenceProvider",
      editor.document.uri,
      moveTo(editor, "她住"),
    );
    assert.equal(editor.document.getText(found[0].range), "林晓梅");
    await until("the colours", async () => (await tokenCount(editor.document)) >= 2);
  });

  test("a rename from a pronoun changes the name", async () => {
    const editor = await open("chinese.txt");
    const { uri } = editor.document;
    const edit = await run<vscode.WorkspaceEdit>(
      "vscode.executeDocumentRenameProvider",
      uri,
      moveTo(editor, "她住"),
      "陈雨桐",
    );
    assert.deepEqual(
      edit
        .get(uri)
        .map(({ newText }) => newText)
        .filter(Boolean),
      ["陈雨桐", "陈雨桐"],
    );
  });

  test("a pronoun is replaced with its name", async () => {
    const editor = await open("chinese.txt");
    moveTo(editor, "她住");
    await run("corefer.replaceWithName");
    await until("the name", () => editor.document.getText().includes("。林晓梅住在北京"));
    await run("undo");
  });

  test("in the preview, each 她 whose link is sure is ticked", async () => {
    const editor = await open("chinese-pronouns.txt", STORY);
    assert.match(await hoverText(editor, "她很"), /\*\*林晓梅\*\*/);
    moveTo(editor, "林晓梅");
    void run("editor.action.codeAction", { kind: "refactor.rewrite.pronouns.he", apply: "first" });
    await applyInPreview(editor, STORY, STORY.replaceAll("她", "他"));
  });

  test("a correction takes one pronoun out of its entity", async () => {
    const editor = await open("chinese-corrected.txt", STORY);
    assert.match(await hoverText(editor, "她很"), /\*\*林晓梅\*\*/);
    await run("corefer.notMention");
    await until("the correction to hold", async () => (await hoverText(editor, "她很")) === "");
    assert.match(await hoverText(editor, "她住"), /\*\*林晓梅\*\*/);
  });

  test("a corpus file shows its own annotation", async () => {
    const editor = await open(
      "chinese.conll",
      conll("林晓梅 (0)", "说", "她 (0)", "很", "忙", "。"),
    );
    assert.match(await hoverText(editor, "她"), /\*\*林晓梅\*\*[^]*说她很忙。[^]*annotated/);
  });
});
