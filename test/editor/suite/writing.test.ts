import assert from "node:assert/strict";
import * as vscode from "vscode";
import { applyInPreview, hoverText, moveTo, open, ready, run, tokenCount, until } from "./support";

const STORY =
  "Mary Smith locked the door. She walks home, and she sleeps.\n\nJohn Brown sat. He ate.\n";

suite("writing", () => {
  test("a change of pronouns opens in the preview, and is one undo step", async () => {
    const editor = await open("writing.txt", STORY);
    moveTo(editor, "Mary");
    void run("editor.action.codeAction", {
      kind: "refactor.rewrite.pronouns.they",
      apply: "first",
    });
    await applyInPreview(
      editor,
      STORY,
      STORY.replace("She walks home, and she sleeps", "They walk home, and they sleep"),
    );
  });

  test("a rename from a pronoun changes the name", async () => {
    const editor = await open("writing.txt");
    const { uri } = editor.document;
    const edit = await run<vscode.WorkspaceEdit>(
      "vscode.executeDocumentRenameProvider",
      uri,
      moveTo(editor, "She"),
      "Ada Byron",
    );
    assert.deepEqual(
      edit.get(uri).map(({ newText }) => newText),
      ["Ada Byron"],
    );
  });

  test("outside a mention, Markdown's own rename works", async () => {
    const editor = await open("anchors.md", "# Running\n\nMary Smith left [early](#running).\n");
    const { uri } = editor.document;
    const rename = () =>
      run<vscode.WorkspaceEdit>(
        "vscode.executeDocumentRenameProvider",
        uri,
        moveTo(editor, "running"),
        "Walking",
      );
    const edit = await until("Markdown's server", () => rename().then(undefined, () => undefined));
    assert.ok(edit.get(uri).some(({ newText }) => newText === "walking"));
  });

  test("focus colours one entity, and the keys go round its mentions", async () => {
    const editor = await open("writing.txt");
    const { document } = editor;
    moveTo(editor, "John");
    await run("corefer.focusEntity");
    await until("two coloured mentions", async () => (await tokenCount(document)) === 2);
    const steps: string[] = [];
    for (const command of ["nextMention", "nextMention", "previousMention"]) {
      await run(`corefer.${command}`);
      steps.push(document.getText(editor.selection));
    }
    assert.deepEqual(steps, ["He", "John Brown", "He"]);
    await run("corefer.endFocus");
    await until("the other colours", async () => (await tokenCount(document)) > 2);
  });

  test("a correction is saved beside the text, and moves with it", async () => {
    const editor = await open("corrected.txt", STORY);
    moveTo(editor, "He ate");
    await run("corefer.notMention");
    const folder = vscode.workspace.workspaceFolders![0].uri;
    const move = new vscode.WorkspaceEdit();
    move.renameFile(editor.document.uri, vscode.Uri.joinPath(folder, "drafts", "moved.txt"));
    await vscode.workspace.applyEdit(move);
    const moved = await open("drafts/moved.txt");
    const beside = vscode.Uri.joinPath(folder, "drafts", "moved.txt.corefer.json");
    await until("the corrections to move", () =>
      vscode.workspace.fs.stat(beside).then(undefined, () => undefined),
    );
    await ready(moved.document);
    await until("the correction to hold", async () => (await hoverText(moved, "He ate")) === "");
    assert.match(await hoverText(moved, "She"), /Mary Smith/);
  });
});
