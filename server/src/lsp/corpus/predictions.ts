/** Predictions for the documents being annotated. They depend on the words alone, so edits keep them. */
import { createHash } from "node:crypto";
import type { Document } from "../../document/model";
import { messageOf } from "../../runtime/errors";
import type { Predictor } from "../model";
import type { OpenFile } from "../open-file";

/** The offsets of a prediction's mentions may be out of date; their words are not. */
export type Answer = { prediction: Document } | { failure: string };

export interface Asked {
  /** Absent while the model is at work. */
  answer?: Answer;
  /** Also when the work is dropped. */
  settled: Promise<void>;
}

interface Entry extends Asked {
  digest: string;
  job: string;
  work: AbortController;
}

const DOCUMENTS_KEPT = 8;

function digestOf({ words, sentences }: Document): string {
  const content = [
    words.map(({ text, empty, spaceAfter }) => [text, empty, spaceAfter]),
    sentences,
  ];
  return createHash("sha1").update(JSON.stringify(content)).digest("base64");
}

export class Predictions {
  /** By the document's position, the last asked for last. */
  private readonly files = new Map<OpenFile, Map<number, Entry>>();

  constructor(
    private readonly predictor: Predictor,
    private readonly onAnswer: (file: OpenFile) => void,
  ) {}

  /** Starts the model if need be. A file has one job at a time: the one last asked for. */
  ask(file: OpenFile, index: number, document: Document): Asked {
    const failure = file.reasonNotToPredict([document]);
    if (failure) return { answer: { failure }, settled: Promise.resolve() };
    const entries = this.files.get(file) ?? new Map<number, Entry>();
    this.files.set(file, entries);
    const digest = digestOf(document);
    for (const [position, entry] of entries) {
      const isWanted = position === index ? entry.digest === digest : entry.answer !== undefined;
      if (isWanted) continue;
      entry.work.abort();
      entries.delete(position);
      if (position !== index) this.predictor.forget(entry.job);
    }
    const entry = entries.get(index) ?? this.start(file, index, document, digest);
    entries.delete(index);
    entries.set(index, entry);
    for (const [position, { job }] of [...entries].slice(0, -DOCUMENTS_KEPT)) {
      entries.delete(position);
      this.predictor.forget(job);
    }
    return entry;
  }

  /** Puts the file's job before any other. */
  urge(file: OpenFile): void {
    for (const { answer, job } of this.files.get(file)?.values() ?? []) {
      if (!answer) this.predictor.focus(job, 0);
    }
  }

  /** Of one file, or of all. */
  clear(only?: OpenFile): void {
    for (const [file, entries] of this.files) {
      if (only && file !== only) continue;
      this.files.delete(file);
      for (const { work, job } of entries.values()) {
        work.abort();
        this.predictor.forget(job);
      }
    }
  }

  private start(file: OpenFile, index: number, document: Document, digest: string): Entry {
    // The name under which an unannotated file's own analysis runs, so that the two share their work.
    const job = `${file.uri}#${index}`;
    const work = new AbortController();
    const bare: Document = { ...document, id: job, entities: [], origin: "none" };
    const settle = (answer: Answer) => {
      if (work.signal.aborted) return;
      entry.answer = answer;
      this.onAnswer(file);
    };
    const settled = this.predictor
      .predict({ kind: "corpus", document: bare }, document.range.start, {
        format: file.corpus()?.format,
        signal: work.signal,
      })
      .then(
        (prediction) => settle({ prediction }),
        (error: unknown) => settle({ failure: messageOf(error) }),
      );
    const entry: Entry = { digest, job, work, settled };
    this.predictor.focus(job, document.range.start);
    return entry;
  }
}
