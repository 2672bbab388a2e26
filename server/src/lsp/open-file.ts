import type { TextDocumentContentChangeEvent } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { TextEdit } from "../document/edit";
import type { Document, Offset, SourceRange } from "../document/model";
import type { Change } from "../editing/change";
import { applyCorrections } from "../editing/corrections/apply";
import type { Cast } from "../editing/corrections/cast";
import { constraintsOf, type Correction } from "../editing/corrections/correction";
import { follow } from "../editing/corrections/follow";
import { CorrectionStore } from "../editing/corrections/store";
import { Analysis, type Occurrence } from "../features/analysis";
import { languageReason, reasonToSkip, spell } from "../features/relevance";
import { toRange, View } from "../features/view";
import type { Plan } from "../features/writing/corrections";
import { occurrenceOf } from "../features/writing/places";
import type { FileChanges } from "../features/writing/workspace-edit";
import { readCorpus, rereadCorpus, type Corpus } from "../formats";
import type { ResolveInput } from "../resolver/request";
import { messageOf } from "../runtime/errors";
import { withRoomyHeap } from "../runtime/heap";
import type { Markup } from "../text/markup";
import { predictCorpus } from "./corpus-prediction";
import type { Predictor } from "./model";
import type { FileKind } from "./protocol/languages";
import type { FileStatus } from "./protocol/status";
import { toEdit } from "./text-changes";
import { nameOf, pathOf } from "./uris";

export const DEBOUNCE_MS = 200;
/** After a paste of this many code units, a partial result is better than the last full one. */
const MUCH_UNSEEN = 20_000;
/** Enough words to tell a corpus's language by. */
const LANGUAGE_SAMPLE = 2000;

export type State = Omit<FileStatus, "uri" | "version">;

/** What the model is given for prose, and what is then applied to its prediction. */
export interface ProseJob {
  input: ResolveInput;
  corrections: Correction[];
  cast?: Cast;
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
  /** Those that fitted the text when its analysis began. */
  applied: Correction[] = [];
  protected appliedCast: Cast | undefined;

  /** In the current text, a mention of the one entity that is coloured. */
  private spot: SourceRange | undefined;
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
    /** When they change, call `analyse`. */
    readonly corrections = new CorrectionStore(pathOf(source.uri)),
  ) {}

  get uri(): string {
    return this.source.uri;
  }

  /** A mention of the entity that focus mode colours. */
  get spotlit(): Occurrence | undefined {
    return this.spot && this.view && occurrenceOf(this.view, toRange(this.source, this.spot));
  }

  /** Colours only the entity of a mention; with none, ends focus mode. */
  spotlight(mention?: SourceRange): void {
    this.spot = mention;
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
    if (this.forced || this.host.predictor.readsAnyLanguage) return undefined;
    return languageReason(spell(documents.flatMap(({ words }) => words.slice(0, LANGUAGE_SAMPLE))));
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
    this.debounce = setTimeout(() => this.analyse(), DEBOUNCE_MS);
  }

  /** Puts this file's work before that of others, from the offset outwards. */
  look(offset = this.focus): void {
    this.focus = offset;
    if (this.runningJob) this.host.predictor.focus(this.runningJob, offset);
  }

  /** Drops any work under way and starts again now. */
  analyse(): void {
    this.stop();
    const { signal } = (this.work = new AbortController());
    if (this.status?.state !== "analysing") this.report({ state: "analysing" });
    (this.kind.layout === "prose" ? this.analyseProse(signal) : this.analyseCorpus(signal))
      .then((state) => !signal.aborted && this.settle(state))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.host.failed(error);
        this.settle({ state: "failed", message: messageOf(error) });
      });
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

  /** The plan must be of the current text. Call `analyse` afterwards. */
  correct({ corrections, obsolete }: Plan): void {
    this.corrections.add(this.source.getText(), corrections, obsolete);
  }

  /** Call it before the source is changed. */
  protected track(edit: TextEdit): void {
    this.corrections.follow(this.source.getText(), edit);
    this.spot &&= follow(this.spot, this.source.getText(), edit);
    this.view?.shift.replace(edit.range, edit.text.length);
    this.focus = edit.range.start;
  }

  /** A string says why the text is left alone. */
  protected proseJob(): ProseJob | string {
    const { markup, uri: id } = this;
    const text = this.source.getText();
    const skipped = this.reasonToSkip(nameOf(id), markup);
    if (skipped) return skipped;
    return {
      input: { kind: "prose", id, text, markup },
      corrections: this.corrections.fitting(text),
    };
  }

  protected reasonToSkip(name: string, markup: Markup): string | undefined {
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

  private async analyseProse(signal: AbortSignal): Promise<State> {
    const job = this.proseJob();
    if (typeof job === "string") {
      this.view = undefined;
      this.announce();
      return { state: "ready", skipped: job };
    }
    this.applied = job.corrections;
    this.appliedCast = job.cast;
    const onPartial = (partial: Document) => !signal.aborted && this.adopt([partial], false);
    const prediction = this.host.predictor.predict(
      job.input,
      this.focus,
      {
        signal,
        onProgress: (share) => !signal.aborted && this.progress(share),
        onPartial: this.wantsPartials() ? onPartial : undefined,
      },
      constraintsOf(this.applied),
    );
    this.started(this.uri);
    return this.finish([await prediction], signal);
  }

  private async analyseCorpus(signal: AbortSignal): Promise<State> {
    const { documents, sections, format } = this.corpus()!;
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
    const predictions = await predictCorpus(this.host.predictor, documents, {
      format,
      signal,
      focus: () => this.focus,
      idOf: (position) => `${this.uri}#${position}`,
      onStart: (id) => this.started(id),
      onProgress: (share) => !signal.aborted && this.progress(share),
      onPartial: this.wantsPartials() ? onPartial : undefined,
    });
    return this.finish(predictions, signal);
  }

  private wantsPartials(): boolean {
    return !this.view?.analysis.complete || this.view.shift.unseenLength > MUCH_UNSEEN;
  }

  private started(id: string): void {
    this.runningJob = id;
    this.jobs.add(id);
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
      document.origin === "prediction"
        ? this.host.refine(this, applyCorrections(document, this.applied, this.appliedCast))
        : document,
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
