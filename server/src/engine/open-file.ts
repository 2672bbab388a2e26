import {
  TextDocument,
  type TextDocumentContentChangeEvent,
} from "vscode-languageserver-textdocument";
import type { Change } from "../document/change";
import type { TextEdit } from "../document/edit";
import { namingMention } from "../document/entities";
import { extentOf } from "../document/mentions";
import type { Document, Offset, SourceRange } from "../document/model";
import { readCorpus, rereadCorpus, type Corpus } from "../formats";
import { FALLBACK } from "../languages";
import { idOf, type ResolveInput } from "../resolver/request";
import { messageOf } from "../runtime/errors";
import { withRoomyHeap } from "../runtime/heap";
import { follow } from "../text/follow";
import type { Markup } from "../text/markup";
import { Analysis, type Occurrence } from "./analysis";
import { corpusInput, languageOfDocuments, predictCorpus } from "./corpus-prediction";
import type { Amend, Predictor, Task } from "./engine";
import type { FileKind } from "./file-kinds";
import { NO_MODEL, reasonToSkip } from "./relevance";
import type { FileStatus } from "./status";
import { toEdit } from "./text-changes";
import { nameOf } from "./uris";
import { toRange, View, type FileRange } from "./view";
import type { FileChanges } from "./workspace-edit";

/** The model starts after this pause in typing. */
const DEBOUNCE_MS = 200;
/** Prose is read after a shorter one, since that is quick and can be dropped. */
export const READING_MS = 50;
/** After a paste of this many code units, a partial result is better than the last full one. */
const MUCH_UNSEEN = 20_000;

export type State = Omit<FileStatus, "uri" | "version">;

export interface ProseJob {
  input: ResolveInput;
  amend?: Amend;
}

/** One file's part of a change. */
export interface Share extends FileChanges {
  markup: Markup;
}

/** What a file needs of the store that holds it. */
export interface FileHost {
  predictor: Predictor;
  refine(file: OpenFile, prediction: Document): Document;
  jobStarted(): void;
  read(file: OpenFile, words: Document): void;
  analysed(file: OpenFile): void;
  statusChanged(status: FileStatus): void;
  failed(error: unknown): void;
}

/** One file of the editor: its text, its last analysis, and the work towards the next. */
export class OpenFile {
  /** The last analysis, shifted through later edits. Never compute an edit from it. */
  view: View | undefined;
  /** Undefined while the file is dormant: open, but not to be analysed until `analyse` is called. */
  status: FileStatus | undefined;
  /** The user wants it analysed although it does not look like text that a model reads. */
  forced = false;

  /** In the current text, a mention of the one entity that is coloured. */
  private focusedRange: SourceRange | undefined;
  private focus: Offset = 0;
  private read: { version?: number; corpus: Corpus } | undefined;
  private debounce: NodeJS.Timeout | undefined;
  private work: AbortController | undefined;
  private runningJob: string | undefined;
  private readonly jobs = new Set<string>();
  private readonly waiting: ((view: View | undefined) => void)[] = [];

  constructor(
    readonly source: TextDocument,
    readonly kind: FileKind,
    private readonly host: FileHost,
  ) {}

  get uri(): string {
    return this.source.uri;
  }

  /** A mention of the entity that focus mode colours. */
  get focused(): Occurrence | undefined {
    return (
      this.focusedRange &&
      this.view &&
      this.view.occurrenceOf(toRange(this.source, this.focusedRange))
    );
  }

  /** Colours only the entity that is mentioned at a range; with none, ends focus mode. */
  focusEntity(range?: FileRange): void {
    const { view } = this;
    const found = range && view?.occurrenceOf(range);
    const naming = found && namingMention(found.document, found.entity.mentions);
    if (view) this.focusOn(naming && view.shift.toCurrent(extentOf(naming)));
  }

  focusOn(mention?: SourceRange): void {
    this.focusedRange = mention;
    this.announce();
  }

  /** Whether `corpus()` has its answer at hand. */
  get isRead(): boolean {
    return this.read?.version === this.source.version;
  }

  /** The current text of a corpus file, read without the model, once a version. */
  corpus(): Corpus | undefined {
    if (this.kind.layout !== "corpus") return undefined;
    if (this.read && this.isRead) return this.read.corpus;
    const text = this.source.getText();
    const last = this.read?.corpus;
    const { format } = this.kind;
    const corpus = last ? rereadCorpus(last, text) : withRoomyHeap(() => readCorpus(text, format));
    this.read = { version: this.source.version, corpus };
    return corpus;
  }

  /** Why no model reads these documents of a corpus file, if none does. */
  reasonNotToPredict(documents: Document[]): string | undefined {
    return this.readsAnyLanguage || languageOfDocuments(documents) ? undefined : NO_MODEL;
  }

  /** Predicts a document of this corpus file. Calls for one position share their work. */
  predictDocument(position: number, task: Task): Promise<Document> {
    const { documents, format } = this.corpus()!;
    const input = corpusInput(documents[position], this.jobOf(position));
    return this.predict(input, { format, ...task });
  }

  jobOf(position: number): string {
    return `${this.uri}#${position}`;
  }

  /**
   * Waits for the whole analysis of the current version, from which edits may be computed.
   * Undefined if the file is dormant, is left alone or fails, or is edited or closed first.
   */
  current(): Promise<View | undefined> {
    if (this.status?.state !== "analysing") {
      return Promise.resolve(this.status?.state === "ready" ? this.view : undefined);
    }
    const promise = new Promise<View | undefined>((resolve) => this.waiting.push(resolve));
    if (this.debounce) this.analyse();
    return promise;
  }

  edit(changes: TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) {
      this.track(toEdit(this.source, change));
      TextDocument.update(this.source, [change], version);
    }
    TextDocument.update(this.source, [], version);
    if (this.read) this.read.version = undefined;
    this.edited();
  }

  /** Analyses it again once the edits pause. */
  edited(): void {
    if (!this.status) return;
    this.stop();
    this.release(undefined);
    this.report({ state: "analysing" });
    const pause = this.kind.layout === "prose" ? READING_MS : DEBOUNCE_MS;
    this.debounce = setTimeout(() => this.start(DEBOUNCE_MS - pause), pause);
  }

  /** Puts this file's work before that of others, from the offset outwards. */
  look(offset = this.focus): void {
    this.focus = offset;
    if (this.runningJob) this.host.predictor.focus(this.runningJob, offset);
  }

  /** Drops any work under way and starts again now. */
  analyse(): void {
    this.start(0);
  }

  close(): void {
    this.stop();
    this.release(undefined);
    for (const id of this.jobs) this.host.predictor.forget(id);
  }

  /** Changes to the analysed text, which must be the current one, by the file that each is in. */
  shares(changes: Change[]): Share[] {
    return [{ source: this.source, markup: this.markup, isOpen: true, changes }];
  }

  /** Call it before the source is changed. */
  protected track(edit: TextEdit): void {
    this.focusedRange &&= follow(this.focusedRange, this.source.getText(), edit);
    this.view?.shift.replace(edit.range, edit.text.length);
    this.focus = edit.range.start;
  }

  protected get readsAnyLanguage(): boolean {
    return this.forced || this.host.predictor.readsAnyLanguage;
  }

  protected proseJob(): ProseJob {
    const { markup, uri: id } = this;
    return { input: { kind: "prose", id, text: this.source.getText(), markup } };
  }

  protected reasonToSkip(name = nameOf(this.uri), markup = this.markup): string | undefined {
    if (this.forced) return undefined;
    return reasonToSkip(name, this.source.getText(), markup, this.host.predictor.readsAnyLanguage);
  }

  protected announce(): void {
    this.host.analysed(this);
  }

  protected report(state: State): void {
    this.status = { uri: this.uri, version: this.source.version, ...state };
    this.host.statusChanged(this.status);
  }

  private get markup(): Markup {
    return this.kind.layout === "prose" ? this.kind.markup : "plain";
  }

  private start(delayMs: number): void {
    this.stop();
    const { signal } = (this.work = new AbortController());
    if (this.status?.state !== "analysing") this.report({ state: "analysing" });
    (this.kind.layout === "prose" ? this.analyseProse(signal, delayMs) : this.analyseCorpus(signal))
      .then((state) => !signal.aborted && this.settle(state))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.host.failed(error);
        this.settle({ state: "failed", message: messageOf(error) });
      });
  }

  private async analyseProse(signal: AbortSignal, delayMs: number): Promise<State> {
    const skipped = this.reasonToSkip();
    if (skipped) {
      this.view = undefined;
      this.announce();
      return { state: "ready", skipped };
    }
    const { input, amend } = this.proseJob();
    const onPartial = (partial: Document) => !signal.aborted && this.adopt([partial], false);
    const onRead = (words: Document) => this.host.read(this, words);
    const prediction = this.predict(input, {
      // They are never listed, but a lone name can be renamed and a lone pronoun corrected.
      options: { singletons: "keep" },
      amend,
      signal,
      delayMs,
      onProgress: (share) => !signal.aborted && this.progress(share),
      // Nothing may hold up the first partial result.
      ...(this.wantsPartials() ? { onPartial } : { onRead }),
    });
    this.started(this.uri);
    return this.finish([await prediction], signal);
  }

  private async analyseCorpus(signal: AbortSignal): Promise<State> {
    const { documents, sections } = this.corpus()!;
    const annotated = documents.some(({ origin }) => origin === "annotation");
    if (annotated || documents.every(({ words }) => words.length === 0)) {
      this.adopt(documents, true);
      const entities = sections.reduce((sum, { entityCount }) => sum + entityCount, 0);
      return { state: "ready", entities, annotated: true };
    }
    const skipped = this.reasonNotToPredict(documents);
    if (skipped) return { ...this.finish(documents, signal), skipped };

    // An earlier prediction stays in view until the next is there.
    const predicted = this.view?.analysis.documents.some(({ origin }) => origin === "prediction");
    if (predicted) this.announce();
    else this.adopt(documents, false);
    const onPartial = (partial: Document[]) => !signal.aborted && this.adopt(partial, false);
    const predictions = await predictCorpus(documents, {
      predict: (position, task) => {
        signal.throwIfAborted();
        const prediction = this.predictDocument(position, { ...task, signal });
        this.started(this.jobOf(position));
        return prediction;
      },
      focus: () => this.focus,
      onProgress: (share) => !signal.aborted && this.progress(share),
      onPartial: this.wantsPartials() ? onPartial : undefined,
    });
    return this.finish(predictions, signal);
  }

  private predict(input: ResolveInput, task: Task): Promise<Document> {
    const { predictor } = this.host;
    const fallbackLanguage = predictor.readsAnyLanguage ? undefined : FALLBACK.code;
    this.jobs.add(idOf(input));
    return predictor.predict(input, { fallbackLanguage, focus: this.focus, ...task });
  }

  private wantsPartials(): boolean {
    return !this.view?.analysis.complete || this.view.shift.unseenLength > MUCH_UNSEEN;
  }

  private started(id: string): void {
    this.runningJob = id;
    this.host.jobStarted();
  }

  private finish(documents: Document[], signal: AbortSignal): State {
    signal.throwIfAborted();
    const linked = this.adopt(documents, true).documents.flatMap(({ entities }) =>
      entities.filter(({ mentions }) => mentions.length > 1),
    );
    return { state: "ready", entities: linked.length };
  }

  /** Every edit aborts the work under way, so a result that gets here is of the current text. */
  private adopt(documents: Document[], complete: boolean): Analysis {
    const refined = documents.map((document) =>
      document.origin === "prediction" ? this.host.refine(this, document) : document,
    );
    const analysis = new Analysis(this.source.getText(), refined, complete);
    this.view = new View(this.source, analysis);
    this.announce();
    return analysis;
  }

  private progress(share: number): void {
    const progress = Math.floor(share * 100) / 100;
    if (progress !== this.status?.progress) this.report({ state: "analysing", progress });
  }

  private settle(state: State): void {
    this.work = this.runningJob = undefined;
    this.report(state);
    this.release(state.state === "ready" ? this.view : undefined);
  }

  private release(view: View | undefined): void {
    for (const resolve of this.waiting.splice(0)) resolve(view);
  }

  private stop(): void {
    clearTimeout(this.debounce);
    this.work?.abort();
    this.debounce = this.work = this.runningJob = undefined;
  }
}
