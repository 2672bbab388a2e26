/** The cast sheet's panel. It shows the text that was last active, and follows its analyses. */
import * as vscode from "vscode";
import { ResponseError, type Location } from "vscode-languageclient/node";
import {
  CastRequest,
  CastUndoRequest,
  CastVerdictRequest,
  type FromSheet,
  type OpenSheet,
  type ToSheet,
  type Verdict,
  type Written,
} from "../../../server/src/lsp/protocol/cast";
import type { FileStatus } from "../../../server/src/lsp/protocol/status";
import type { Context, Feature } from "../core/context";
import { layoutOf } from "../core/documents";
import { note, toRange } from "../core/editor";
import { editorInSight } from "../core/editor-in-sight";
import { castPage } from "./page";

const VIEW_TYPE = "corefer.cast";
const PAGE_OPTIONS = { enableScripts: true, enableForms: false, localResourceRoots: [] };

class CastPanel {
  private panel: vscode.WebviewPanel | undefined;
  private uri: vscode.Uri | undefined;
  /** The text, or the corefer.json of its manuscript. */
  private subject = "";
  /** The status for which a sheet was last asked. */
  private shown: FileStatus | undefined;
  /** The verdicts that can be taken back, by subject. The latest is last. */
  private readonly history = new Map<string, { verdict: Verdict; written: Written }[]>();

  constructor(private readonly context: Context) {
    const { extension, server } = context;
    extension.subscriptions.push(
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      server.onDidChangeStatus(() => this.follow()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state?: { uri?: string }) => {
          if (this.panel || !state?.uri) return void panel.dispose();
          this.uri = vscode.Uri.parse(state.uri);
          panel.webview.options = PAGE_OPTIONS;
          this.adopt(panel);
        },
      }),
    );
  }

  async open({ uri }: vscode.TextDocument): Promise<OpenSheet | undefined> {
    this.uri = uri;
    if (this.panel) this.panel.reveal();
    else {
      const options = { ...PAGE_OPTIONS, retainContextWhenHidden: true };
      this.adopt(
        vscode.window.createWebviewPanel(VIEW_TYPE, "Cast", vscode.ViewColumn.Beside, options),
      );
    }
    return this.draw();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const { extension, server } = this.context;
    this.panel = panel;
    panel.webview.html = castPage(extension);
    panel.webview.onDidReceiveMessage((message: FromSheet) =>
      server.logFailure(this.receive(message)),
    );
    panel.onDidChangeViewState(() => this.follow());
    panel.onDidDispose(() => (this.panel = this.shown = undefined));
  }

  private post(message: ToSheet): void {
    void this.panel?.webview.postMessage(message);
  }

  /** A hidden sheet is left as it is until it is shown again. */
  private follow(): void {
    const { server } = this.context;
    if (!this.panel) return;
    const document = editorInSight()?.document;
    const own =
      document && layoutOf(document) === "prose" ? server.status(document.uri) : undefined;
    const isFree = vscode.window.activeTextEditor || !this.uri || !server.status(this.uri);
    if (own?.state === "ready" && !own.skipped && isFree) this.uri = document!.uri;
    const status = this.uri && server.status(this.uri);
    if (this.panel.visible && status && status !== this.shown && status.state !== "analysing")
      server.logFailure(this.draw());
  }

  private async draw(): Promise<OpenSheet | undefined> {
    const { server } = this.context;
    const uri = this.uri!.toString();
    const status = (this.shown = server.status(this.uri!));
    const reason = status ? (status.message ?? status.skipped) : "Open a text to see its cast.";
    if (reason) return void this.post({ type: "empty", message: reason });
    const sheet = await server.request(CastRequest, { uri });
    if (!sheet || !this.panel || uri !== this.uri!.toString()) return undefined;
    this.subject = status!.manuscript ?? uri;
    this.panel.title = `Cast of ${sheet.title}`;
    this.post({
      type: "sheet",
      uri,
      sheet,
      canUndo: Boolean(this.history.get(this.subject)?.length),
    });
    return sheet;
  }

  /** In the column that has a text, so that the sheet stays in sight and keeps the keys. */
  private show(uri: vscode.Uri, selection?: vscode.Range): Thenable<vscode.TextEditor> {
    const { One, Two } = vscode.ViewColumn;
    const beside = vscode.window.visibleTextEditors.find(({ document }) => layoutOf(document));
    const viewColumn = beside?.viewColumn ?? (this.panel?.viewColumn === One ? Two : One);
    return vscode.window.showTextDocument(uri, { viewColumn, selection, preserveFocus: true });
  }

  private async reveal({ uri, range }: Location): Promise<void> {
    await this.show(vscode.Uri.parse(uri), toRange(range));
  }

  /** Runs a change on the text, which is opened again if need be, and tells the page its outcome. */
  private async change(work: (uri: string) => Promise<string>): Promise<void> {
    const { server } = this.context;
    const uri = this.uri!;
    try {
      if (!server.status(uri)) await server.settledWithProgress((await this.show(uri)).document);
      this.post({ type: "note", message: await work(uri.toString()), isSettled: false });
    } catch (error) {
      if (!(error instanceof ResponseError)) server.log.error(String(error));
      const message = error instanceof Error ? error.message : String(error);
      this.post({ type: "note", message, isSettled: true });
    }
    await this.draw();
  }

  private async judge(uri: string, verdict: Verdict): Promise<string> {
    const { subject } = this;
    const written = await this.context.server.request(CastVerdictRequest, { uri, verdict });
    this.history.set(subject, [...(this.history.get(subject) ?? []), { verdict, written }]);
    const place = "member" in written ? "corefer.json" : "the corrections";
    const kept =
      this.uri?.scheme === "untitled"
        ? "Save the text to keep this."
        : `This is saved in ${place}.`;
    const { main, other, areOne } = verdict;
    return `${main.name} and ${other.name} are ${areOne ? "one" : "two"}. ${kept}`;
  }

  private async undo(uri: string): Promise<string> {
    const history = this.history.get(this.subject) ?? [];
    const last = history.at(-1);
    if (!last) return "There is nothing to undo.";
    await this.context.server.request(CastUndoRequest, { uri, written: last.written });
    history.pop();
    return `Your answer about ${last.verdict.main.name} and ${last.verdict.other.name} is taken back.`;
  }

  private async receive(message: FromSheet): Promise<void> {
    if (message.type === "ready") await this.draw();
    else if (message.type === "reveal") await this.reveal(message.place);
    else if (message.type === "undo") await this.change((uri) => this.undo(uri));
    else await this.change((uri) => this.judge(uri, message.verdict));
  }
}

export const registerCastSheet: Feature = (context) => {
  const panel = new CastPanel(context);
  context.editorCommand("showCast", ({ document }) =>
    layoutOf(document) === "prose" ? panel.open(document) : note("a cast sheet is for prose."),
  );
};
