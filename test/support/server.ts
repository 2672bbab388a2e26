/** The built server, driven as the barest editor would: no settings, and no request answered. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as lsp from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { toRange } from "../../server/src/engine/view";
import { StatusNotification, type FileStatus } from "../../server/src/lsp/protocol/status";
import { cacheEnvironment } from "./cache-home";
import { positionOf } from "./view";

interface Program {
  script: string;
  env: NodeJS.ProcessEnv;
}

export class TestServer {
  readonly cacheHome = mkdtempSync(join(tmpdir(), "corefer-server-"));
  readonly process;
  readonly connection;
  readonly messages: lsp.ShowMessageParams[] = [];
  readonly diagnostics = new Map<string, lsp.Diagnostic[]>();
  readonly statuses = new Map<string, FileStatus>();
  capabilities: lsp.ServerCapabilities = {};
  private readonly events = new EventEmitter();

  constructor(program?: Program) {
    this.process = spawn(process.execPath, [program?.script ?? "dist/cli.js", "lsp", "--stdio"], {
      env: program?.env ?? { ...process.env, ...cacheEnvironment(this.cacheHome) },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.connection = lsp.createProtocolConnection(this.process.stdout, this.process.stdin);
  }

  static async start(params: Partial<lsp.InitializeParams> = {}, program?: Program) {
    const server = new TestServer(program);
    const { connection } = server;
    connection.onNotification(StatusNotification, (status) => {
      server.statuses.set(status.uri, status);
      server.events.emit("status");
    });
    connection.onNotification(
      lsp.ShowMessageNotification.type,
      (message) => void server.messages.push(message),
    );
    connection.onNotification(
      lsp.PublishDiagnosticsNotification.type,
      ({ uri, diagnostics }) => void server.diagnostics.set(uri, diagnostics),
    );
    connection.listen();
    const bare = { processId: null, rootUri: null, capabilities: {} };
    const result = await connection.sendRequest(lsp.InitializeRequest.type, { ...bare, ...params });
    server.capabilities = result.capabilities;
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    return server;
  }

  /** Does not wait for the analysis. */
  open(name: string, languageId: string, text: string): TextDocument {
    const textDocument = { uri: `file:///${name}`, languageId, version: 1, text };
    this.statuses.delete(textDocument.uri);
    void this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
      textDocument,
    });
    return TextDocument.create(textDocument.uri, languageId, 1, text);
  }

  /** Replaces the first `old`. */
  replace(source: TextDocument, old: string, text: string): void {
    const start = source.offsetAt(positionOf({ source }, old));
    this.apply(source, [
      { range: toRange(source, { start, end: start + old.length }), newText: text },
    ]);
  }

  apply(source: TextDocument, edits: lsp.TextEdit[]): void {
    const contentChanges = edits
      .toSorted((a, b) => source.offsetAt(a.range.start) - source.offsetAt(b.range.start))
      .map(({ range, newText }) => ({ range, text: newText }))
      .reverse();
    TextDocument.update(source, contentChanges, source.version + 1);
    const textDocument = { uri: source.uri, version: source.version };
    void this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument,
      contentChanges,
    });
  }

  /** The final status of the document's current version. */
  async settled({ uri, version }: TextDocument): Promise<FileStatus> {
    for (;;) {
      const status = this.statuses.get(uri);
      if (status?.version === version && status.state !== "analysing") return status;
      await once(this.events, "status");
    }
  }

  /** Sends `textDocument/METHOD`, with the position where the text `at` first stands. */
  request<T>(method: string, source: TextDocument, at = "", more: object = {}): Promise<T> {
    const params = {
      textDocument: { uri: source.uri },
      position: positionOf({ source }, at),
      ...more,
    };
    return this.connection.sendRequest<T>(`textDocument/${method}`, params);
  }

  async hover(source: TextDocument, at: string): Promise<string | undefined> {
    return (await this.request<{ contents: lsp.MarkupContent } | null>("hover", source, at))
      ?.contents.value;
  }

  /** The texts of the mentions that corefer with the one at a text. */
  async mentions(source: TextDocument, at: string): Promise<string[]> {
    const context = { includeDeclaration: true };
    const found = await this.request<lsp.Location[] | null>("references", source, at, { context });
    return (found ?? []).map(({ range }) => source.getText(range));
  }

  /** Resolves once the server has taken the settings in. */
  async configure(corefer: object): Promise<void> {
    await this.connection.sendNotification(lsp.DidChangeConfigurationNotification.type, {
      settings: { corefer },
    });
    await this.connection.sendRequest(lsp.FoldingRangeRequest.type, {
      textDocument: { uri: "file:///" },
    });
  }

  async stop(): Promise<void> {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      const exit = once(this.process, "exit");
      await this.connection.sendRequest(lsp.ShutdownRequest.type);
      await this.connection.sendNotification(lsp.ExitNotification.type);
      await exit;
    }
    this.connection.dispose();
    rmSync(this.cacheHome, { recursive: true, force: true, maxRetries: 3 });
  }
}
