import assert from "node:assert/strict";
import * as vscode from "vscode";
import type { Api } from "../../../client/src/extension";

export const run = vscode.commands.executeCommand;

export async function api(): Promise<Api> {
  return vscode.extensions.getExtension<Api>("corefer.corefer")!.activate();
}

/** Polls until the probe gives something truthy. */
export async function until<T>(
  what: string,
  probe: () => T | Thenable<T>,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline;) {
    const value = await probe();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** Shows a file of the workspace, writing it first if a text is given. */
export async function show(name: string, text?: string): Promise<vscode.TextEditor> {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  if (text !== undefined) await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  return vscode.window.showTextDocument(uri);
}

/** Waits until the document as it now is has been analysed. */
export async function ready(document: vscode.TextDocument): Promise<void> {
  const corefer = await api();
  await until(`the analysis of ${document.fileName}`, () => {
    const status = corefer.status(document.uri);
    if (status?.state === "failed") throw new Error(status.message);
    return status?.state === "ready" && status.version === document.version;
  });
}

/** Shows a file, with Corefer turned on, and waits for its analysis. */
export async function open(name: string, text?: string): Promise<vscode.TextEditor> {
  const editor = await show(name, text);
  await api();
  await run("corefer.turnOn");
  await ready(editor.document);
  return editor;
}

/** Puts the cursor at the first place where the text stands. */
export function moveTo(editor: vscode.TextEditor, text: string): vscode.Position {
  const offset = editor.document.getText().indexOf(text);
  if (offset < 0) throw new Error(`"${text}" is not in ${editor.document.fileName}.`);
  const position = editor.document.positionAt(offset);
  editor.selection = new vscode.Selection(position, position);
  return position;
}

export async function hoverText(editor: vscode.TextEditor, text: string): Promise<string> {
  const position = moveTo(editor, text);
  const hovers = await run<vscode.Hover[]>(
    "vscode.executeHoverProvider",
    editor.document.uri,
    position,
  );
  return hovers
    .flatMap(({ contents }) => contents as vscode.MarkdownString[])
    .map(({ value }) => value)
    .join("\n");
}

export async function tokenCount({ uri }: vscode.TextDocument): Promise<number> {
  const tokens = await run<vscode.SemanticTokens | undefined>(
    "vscode.provideDocumentSemanticTokens",
    uri,
  );
  return (tokens?.data.length ?? 0) / 5;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Checks that the change waits in the preview, applies it, and takes it back in one step. */
export async function applyInPreview(
  { document }: vscode.TextEditor,
  original: string,
  expected: string,
): Promise<void> {
  await pause(3000); // nothing tells when the preview has opened
  assert.equal(document.getText(), original);
  await until("the preview to apply", async () => {
    await run("refactorPreview.apply");
    return document.getText() !== original;
  });
  assert.equal(document.getText(), expected);
  await vscode.window.showTextDocument(document);
  await run("undo");
  await until("one undo to restore the text", () => document.getText() === original);
}
