import { Emitter } from "vscode-jsonrpc";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Document, Offset } from "../document/model";
import type { Predictor } from "./engine";
import type { FileKind } from "./file-kinds";
import { OpenFile, type FileHost } from "./open-file";
import type { FileStatus } from "./status";
import type { View } from "./view";

/** Changes a prediction before features see it. It must not alter the document that it is given. */
export type Refiner = (prediction: Document, file: OpenFile) => Document;

/** Makes a special kind of `OpenFile` for the files that it is concerned with. */
export type Opener = (source: TextDocument, kind: FileKind) => OpenFile | undefined;

/** The store of open files and their analyses. */
export class Files {
  private readonly files = new Map<string, OpenFile>();
  private readonly refiners: Refiner[] = [];
  /** The first that answers has the file. */
  readonly openers: Opener[] = [];
  private active: OpenFile | undefined;

  private readonly read = new Emitter<{ file: OpenFile; document: Document }>();
  /** Fires with the words of edited prose, ahead of their analysis. */
  readonly onDidRead = this.read.event;
  private readonly analysed = new Emitter<OpenFile>();
  /** Fires when a file's `view` or `corpus()` is new, and before its status says so. */
  readonly onDidAnalyse = this.analysed.event;
  private readonly statusChanged = new Emitter<FileStatus>();
  readonly onDidChangeStatus = this.statusChanged.event;
  private readonly closed = new Emitter<OpenFile>();
  readonly onDidClose = this.closed.event;

  readonly host: FileHost;

  constructor(predictor: Predictor, failed: (error: unknown) => void) {
    this.host = {
      predictor,
      failed,
      refine: (file, prediction) =>
        this.refiners.reduce((document, refine) => refine(document, file), prediction),
      jobStarted: () => this.active?.look(),
      read: (file, document) => this.read.fire({ file, document }),
      analysed: (file) => this.analysed.fire(file),
      statusChanged: (status) => this.statusChanged.fire(status),
    };
  }

  get(uri: string): OpenFile | undefined {
    return this.files.get(uri);
  }

  all(): OpenFile[] {
    return [...this.files.values()];
  }

  /** For answers that must come at once: see `OpenFile.view`. */
  view(uri: string): View | undefined {
    return this.get(uri)?.view;
  }

  /** For answers that change the user's text: see `OpenFile.current`. */
  async current(uri: string): Promise<View | undefined> {
    return this.get(uri)?.current();
  }

  /** When its answer would change, call `analyse()` on the file. */
  addRefiner(refiner: Refiner): void {
    this.refiners.push(refiner);
  }

  /** The file starts dormant. */
  open(source: TextDocument, kind: FileKind): OpenFile {
    this.close(source.uri);
    let file: OpenFile | undefined;
    for (const open of this.openers) file ??= open(source, kind);
    file ??= new OpenFile(source, kind, this.host);
    this.files.set(source.uri, file);
    return file;
  }

  close(uri: string): void {
    const file = this.get(uri);
    if (!file) return;
    this.files.delete(uri);
    if (file === this.active) this.active = undefined;
    file.close();
    this.closed.fire(file);
  }

  /** The user is working in this file, so it goes first. */
  activate(file: OpenFile, offset?: Offset): void {
    this.active = file;
    file.look(offset);
  }

  /** Makes the file anew, as part of whatever it now belongs to. */
  reopen(old: OpenFile): void {
    const { uri, languageId, version } = old.source;
    const source = TextDocument.create(uri, languageId, version, old.source.getText());
    const wasActive = old === this.active;
    const file = this.open(source, old.kind);
    file.forced = old.forced;
    if (wasActive) this.activate(file, 0);
    if (old.status) file.analyse();
  }
}
