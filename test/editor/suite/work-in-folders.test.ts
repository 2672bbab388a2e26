import assert from "node:assert/strict";
import * as vscode from "vscode";
import type { CorpusCheck } from "../../../server/src/features/corpus-folder/folder-check";
import type { Page } from "../../../server/src/lsp/protocol/folders";
import { api, hoverText, moveTo, open, run, tokenCount, until } from "./support";

const BOOK = {
  "book/1.md": "Mary Smith locked the door. She walks home.\n",
  "book/2.md": "Mary Smith woke early, and she sings.\n",
  "book/10.md": "Mary Smith smiled, and she waves.\n",
};
const row = (word: string, index: number, cell: string) => `d\t0\t${index}\t${word}\t${cell}\n`;
const conll = (last: string) =>
  `#begin document (d); part 000\n${row("Ada", 0, "(1)")}${row("hid", 1, "-")}${row("herself", 2, last)}\n#end document\n`;

const uriOf = (name: string) =>
  vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
async function write(files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files))
    await vscode.workspace.fs.writeFile(uriOf(name), Buffer.from(text));
}
const texts = () =>
  Promise.all(
    Object.keys(BOOK).map(async (name) =>
      (await vscode.workspace.openTextDocument(uriOf(name))).getText(),
    ),
  );

suite("folders", () => {
  suiteTeardown(() => run("workbench.action.closeAllEditors"));

  // ../folders.ts checks, with the keys, that one undo restores every chapter.
  test("a change to a manuscript is one preview", async () => {
    await write(BOOK);
    await api();
    await run("corefer.createManuscript", uriOf("book"));
    await run("workbench.action.closeQuickOpen"); // the order of the chapters
    const editor = await open("book/10.md");
    assert.match(await hoverText(editor, "Mary"), /2\.md, line 1/);
    await until("two coloured mentions", async () => (await tokenCount(editor.document)) === 2);

    void run("editor.action.codeAction", { kind: "refactor.rewrite.pronouns.he", apply: "first" });
    await new Promise((resolve) => setTimeout(resolve, 3000)); // nothing tells when the preview has opened
    assert.equal(editor.document.getText(), BOOK["book/10.md"]);
    await until("the preview to apply", async () => {
      await run("refactorPreview.apply");
      return editor.document.getText() !== BOOK["book/10.md"];
    });
    const changed = Object.values(BOOK).map((text) =>
      text.replace("She", "He").replace("she", "he"),
    );
    assert.deepEqual(await texts(), changed);
    await until("the new pronoun to be kept", async () =>
      /Mary Smith[^]*by your correction/.test(await hoverText(editor, "he waves")),
    );
  });

  test("the keys go from a mention to the next in another chapter", async () => {
    const editor = await open("book/1.md");
    moveTo(editor, editor.document.getText().includes("She walks") ? "She walks" : "He walks");
    await run("corefer.nextMention");
    const { document, selection } = vscode.window.activeTextEditor!;
    assert.deepEqual(
      [document.uri.path, document.getText(selection)],
      [uriOf("book/2.md").path, "Mary Smith"],
    );
  });

  test("a corpus is checked, searched and scored with no file open", async () => {
    await write({
      "key/a.conll": conll("(1)"),
      "system/a.conll": conll("(2)"),
      "system/b.conll": conll("(1"),
    });
    const problems = () => vscode.languages.getDiagnostics(uriOf("system/b.conll")).length;
    const check = await run<CorpusCheck>("corefer.checkCorpus", uriOf("system"));
    assert.deepEqual([check.files, check.errors], [2, 1]);
    await until("the problem", () => problems() === 1);
    await run("corefer.clearCorpusProblems");
    await until("no problem", () => problems() === 0);
    const hits = await run<Page>("corefer.searchCorpus", uriOf("key"), "kind:pronoun");
    assert.match(hits.html, /Ada hid <a [^>]*>herself</);
    const scores = await run<Page>("corefer.scoreCorpus", uriOf("key"), uriOf("system"));
    assert.equal(scores.title, "system against key");
  });
});
