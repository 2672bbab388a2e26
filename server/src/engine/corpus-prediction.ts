/** Predicts the documents of a corpus file from their words. Their annotation is never read. */
import type { Document, Offset } from "../document/model";
import { languageOfWords } from "../languages";
import type { ResolveInput } from "../resolver/request";
import type { Task } from "./engine";

/** Each partial result is coloured and sent to the editor, so they come no faster than this. */
const PARTIAL_INTERVAL_MS = 1000;

export const languageOfDocuments = (documents: Document[]): string | undefined =>
  languageOfWords(documents.flatMap(({ words }) => words))?.code;

export const corpusInput = (document: Document, id = document.id): ResolveInput => ({
  kind: "corpus",
  document: {
    ...document,
    id,
    entities: [],
    quotations: undefined,
    speakers: undefined,
    origin: "none",
  },
});

export interface CorpusJob {
  /** Predicts the document at a position. */
  predict(position: number, task: Task): Promise<Document>;
  /** Where the user is looking now. Without it, the documents are taken in order. */
  focus?(): Offset;
  onProgress(share: number): void;
  onPartial?(documents: Document[]): void;
}

export async function predictCorpus(documents: Document[], job: CorpusJob): Promise<Document[]> {
  const results = [...documents];
  const waiting = [...documents.keys()].filter((i) => documents[i].words.length > 0).reverse();
  const total = documents.reduce((sum, { words }) => sum + words.length, 0);
  const language = languageOfDocuments(documents);
  let done = 0;
  let lastPartial = -Infinity;

  const distance = (i: number, focus: Offset) =>
    Math.max(0, documents[i].range.start - focus, focus - documents[i].range.end);
  const record = (i: number, result: Document) => {
    results[i] = { ...result, id: documents[i].id };
    if (done === total || performance.now() - lastPartial < PARTIAL_INTERVAL_MS) return;
    lastPartial = performance.now();
    job.onPartial?.([...results]);
  };

  while (waiting.length > 0) {
    const focus = job.focus?.();
    if (focus !== undefined) waiting.sort((a, b) => distance(b, focus) - distance(a, focus));
    const next = waiting.pop()!;
    const { length } = documents[next].words;
    const result = await job.predict(next, {
      ...(language && { fallbackLanguage: language }),
      onProgress: (share) => job.onProgress((done + share * length) / total),
      onPartial: job.onPartial && ((partial) => record(next, partial)),
    });
    done += length;
    job.onProgress(done / total);
    record(next, result);
  }
  return results;
}
