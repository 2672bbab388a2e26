import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Document } from "../../../server/src/document/model";
import type { Task } from "../../../server/src/engine/engine";
import { Files } from "../../../server/src/engine/files";
import { READING_MS } from "../../../server/src/engine/open-file";
import { SecondFiles } from "../../../server/src/features/comparison/second-files";
import type { ResolveInput } from "../../../server/src/resolver/request";
import type { Job } from "../../../server/src/runtime/inference";
import { conll } from "../../support/conll";
import { openIn } from "../../support/files";
import { fixture } from "../../support/fixture";
import { positionOf } from "../../support/view";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const STORY = fixture("[Ada]1 left. [She]1 ran.");
const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
const settle = () => vi.advanceTimersByTimeAsync(0);

/** A store whose model answers only when the test says so. */
function setUp(text = STORY.text, languageId = "plaintext") {
  const jobs: (Job & {
    input: ResolveInput;
    resolve(result: Document): void;
    reject(error: Error): void;
  })[] = [];
  const predictor = {
    predict: (input: ResolveInput, job: Task) =>
      new Promise<Document>((resolve, reject) => jobs.push({ ...job, input, resolve, reject })),
    readsAnyLanguage: false,
    focus: vi.fn(),
    forget: vi.fn(),
  };
  const files = new Files(predictor, () => undefined);
  const file = openIn(files, "file:///a", languageId, text);
  return { files, file, jobs, predictor };
}

test("a dormant file starts no work, whatever is asked of it", async () => {
  const { file, jobs } = setUp();
  file.edit([{ range: START, text: "A" }], 2);
  expect(await file.current()).toBeUndefined();
  await vi.runAllTimersAsync();
  expect(jobs).toEqual([]);
});

test("typing aborts stale work, and starts one job once it pauses", async () => {
  const { file, jobs } = setUp();
  file.analyse();
  for (let version = 2; version <= 20; version++) {
    file.edit([{ range: START, text: " " }], version);
    await vi.advanceTimersByTimeAsync(READING_MS / 2);
  }
  jobs[0].resolve(STORY.document);
  await vi.advanceTimersByTimeAsync(READING_MS);
  expect(jobs.map(({ signal }) => signal!.aborted)).toEqual([true, false]);
  expect(jobs.map(({ delayMs }) => delayMs)).toEqual([0, 150]);
  expect(file.view).toBeUndefined();
  expect(file.status).toMatchObject({ state: "analysing", version: 20 });
  expect(vi.getTimerCount()).toBe(0);
});

test("the last analysis answers while the next runs, even after a change sent as the whole text", async () => {
  const { file, jobs } = setUp();
  file.analyse();
  jobs[0].resolve(STORY.document);
  await settle();
  file.edit([{ text: "Ada left\nearly. She ran." }], 2);
  expect(file.view!.occurrenceAt(positionOf(file, "She"))?.entity.name).toBe("Ada");
});

test("current() skips the debounce, and gives up if the text changes again", async () => {
  const { file, jobs } = setUp();
  file.analyse();
  const overtaken = file.current();
  file.edit([{ text: STORY.text }], 2);
  const current = file.current();
  jobs[1].resolve(STORY.document);
  expect(await overtaken).toBeUndefined();
  expect((await current)?.shift.isEmpty).toBe(true);
});

test("partial results are used until there is a whole one, and pass through refiners", async () => {
  const { files, file, jobs } = setUp();
  files.addRefiner((document) => ({ ...document, id: "refined" }));
  file.analyse();
  jobs[0].onPartial!(STORY.document);
  jobs[0].onProgress!(0.505);
  expect(file.view!.analysis).toMatchObject({ complete: false, documents: [{ id: "refined" }] });
  expect(file.status).toMatchObject({ state: "analysing", progress: 0.5 });
  jobs[0].resolve(STORY.document);
  await settle();
  file.analyse();
  expect(jobs[1].onPartial).toBeUndefined();
});

test("the active file goes before one that starts later, and a closed one is forgotten", () => {
  const { files, file, jobs, predictor } = setUp();
  file.analyse();
  files.activate(file, 10);
  predictor.focus.mockClear();
  openIn(files, "file:///b", "text", "Tom ran.").analyse();
  expect(predictor.focus).toHaveBeenLastCalledWith("file:///a", 10);
  files.close("file:///a");
  expect(jobs[0].signal!.aborted).toBe(true);
  expect(predictor.forget).toHaveBeenCalledWith("file:///a");
});

test("a failure is reported with its cause", async () => {
  const { file, jobs } = setUp();
  file.analyse();
  jobs[0].reject(new Error("Too large."));
  expect(await file.current()).toBeUndefined();
  expect(file.status).toMatchObject({ state: "failed", message: "Too large." });
});

test("a corpus without annotation is predicted from the document in sight", async () => {
  const text = conll("Ada", "left") + conll("Tom", "ran").replace("(d)", "(e)");
  const { file, jobs } = setUp(text, "conll");
  file.look(text.indexOf("Tom"));
  file.analyse();
  const order = [];
  for (const job of jobs) {
    if (job.input.kind !== "corpus") throw new Error("A corpus was sent as prose.");
    order.push(job.input.document.words[0].text);
    job.resolve({ ...job.input.document, origin: "prediction" });
    await settle();
  }
  expect(order).toEqual(["Tom", "Ada"]);
  const ids = (documents: Document[]) => documents.map(({ id }) => id);
  expect(ids((await file.current())!.analysis.documents)).toEqual(ids(file.corpus()!.documents));
});

test("a second file is not taken for another that has the same text", async () => {
  const text = conll("Ada (1", "left");
  const { files, file } = setUp(text, "conll");
  const secondFiles = new SecondFiles(files);
  for (const name of ["one.conll", "two.conll"]) {
    const uri = `file:///${name}`;
    openIn(files, uri, "conll", text);
    expect(await secondFiles.read(file, uri)).toHaveProperty(
      "caveat",
      expect.stringContaining(name),
    );
  }
});
