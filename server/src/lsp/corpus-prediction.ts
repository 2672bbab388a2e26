import type { Document, Offset } from "../document/model";
import type { CorpusFormat } from "../formats";
import type { Predictor } from "./model";

export interface CorpusJob {
  format: CorpusFormat;
  signal: AbortSignal;
  /** Where the user is looking now. */
  focus(): Offset;
  /** The name under which the model knows the document at this position. */
  idOf(position: number): string;
  onStart(id: string): void;
  onProgress(share: number): void;
  onPartial?(documents: Document[]): void;
}

/** Each partial result is painted and sent to the editor, so they come no faster than this. */
const PARTIAL_INTERVAL_MS = 1000;

/** Predicts one document after another, always the nearest to the focus next. */
export async function predictCorpus(
  predictor: Predictor,
  documents: Document[],
  job: CorpusJob,
): Promise<Document[]> {
  const results = [...documents];
  const waiting = [...documents.keys()].filter((i) => documents[i].words.length > 0);
  const total = documents.reduce((sum, { words }) => sum + words.length, 0);
  let done = 0;
  let lastPartial = -Infinity;

  const distance = (i: number) => {
    const { start, end } = documents[i].range;
    return Math.max(0, start - job.focus(), job.focus() - end);
  };
  const record = (i: number, result: Document) => {
    results[i] = { ...result, id: documents[i].id };
    if (!waiting.length && done === total) return;
    if (performance.now() - lastPartial < PARTIAL_INTERVAL_MS) return;
    lastPartial = performance.now();
    job.onPartial?.([...results]);
  };

  while (waiting.length) {
    job.signal.throwIfAborted();
    const next = waiting.reduce((best, i) => (distance(i) < distance(best) ? i : best));
    waiting.splice(waiting.indexOf(next), 1);
    const { length } = documents[next].words;
    const document = { ...documents[next], id: job.idOf(next) };
    const prediction = predictor.predict({ kind: "corpus", document }, job.focus(), {
      format: job.format,
      signal: job.signal,
      onProgress: (share) => job.onProgress((done + share * length) / total),
      onPartial: job.onPartial && ((partial) => record(next, partial)),
    });
    job.onStart(document.id);
    const result = await prediction;
    done += length;
    job.onProgress(done / total);
    record(next, result);
  }
  return results;
}
