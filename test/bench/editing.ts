/** A novel in the language server, as an editor drives it. Memory and CPU are read on Linux only. */
import { setTimeout as sleep } from "node:timers/promises";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { toRange } from "../../server/src/engine/view";
import { readShared } from "../accuracy/gold";
import { childrenOf, cpuSeconds, megabytes } from "../support/processes";
import { TestServer } from "../support/server";
import { percentile, report, seconds } from "./report";

export const NOVEL = "prose-en/novels/1342_pride_and_prejudice.txt";
const EDITS = 12;

function sumOver(server: TestServer, measure: (pid: number) => number): number {
  const { pid = 0 } = server.process;
  return [pid, ...childrenOf(pid)].reduce((sum, each) => sum + measure(each), 0);
}

export const peakMegabytes = (server: TestServer): number =>
  sumOver(server, (pid) => megabytes(pid, "VmHWM"));

const close = (server: TestServer, { uri }: TextDocument): Promise<void> =>
  server.connection.sendNotification("textDocument/didClose", { textDocument: { uri } });

function insertSentence(
  server: TestServer,
  source: TextDocument,
  share: number,
  text: string,
): void {
  const start = source.getText().indexOf(". ", share * source.getText().length) + 2;
  server.apply(source, [{ range: toRange(source, { start, end: start }), newText: text }]);
}

async function medianEdit(server: TestServer, source: TextDocument): Promise<number> {
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    insertSentence(server, source, (edit + 0.5) / EDITS, "She put the letter down and sighed. ");
    times.push(await seconds(() => server.settled(source)));
  }
  return percentile(times, 0.5);
}

/** Milliseconds for each hover and search for references, asked until `until` resolves. */
async function latencies(server: TestServer, source: TextDocument, until: Promise<unknown>) {
  const times: number[] = [];
  const at = Array.from(
    source
      .getText()
      .slice(0, 20_000)
      .matchAll(/\b(?:she|he)\b/g),
    (m) => m.index,
  );
  const state = { done: false };
  void until.then(() => (state.done = true));
  while (!state.done) {
    const position = source.positionAt(at[times.length % at.length]);
    const params = {
      textDocument: { uri: source.uri },
      position,
      context: { includeDeclaration: true },
    };
    for (const method of ["textDocument/hover", "textDocument/references"]) {
      times.push(1000 * (await seconds(() => server.connection.sendRequest(method, params))));
    }
    await sleep(250);
  }
  return times;
}

export async function benchEditing(): Promise<void> {
  const text = readShared(NOVEL);
  const started = performance.now();
  const server = await TestServer.start();
  let novel = server.open("novel.txt", "plaintext", text);
  const range = toRange(novel, { start: 0, end: 3000 });
  const colours = () =>
    server.request<{ data: number[] } | null>("semanticTokens/range", novel, "", { range });
  while (!(await colours())?.data.length) await sleep(50);
  report(
    "first colours, cold start included",
    `${((performance.now() - started) / 1000).toFixed(2)} s`,
  );

  const during = await latencies(server, novel, server.settled(novel));
  const first = (performance.now() - started) / 1000;
  const after = await latencies(server, novel, sleep(8000));
  report("Pride and Prejudice, first time", `${first.toFixed(0)} s`);
  const [busy, quiet] = [during, after].map((times) => percentile(times, 0.95).toFixed(1));
  report("hover and references, 95th percentile", `${busy} ms during analysis, ${quiet} ms after`);

  const long = await medianEdit(server, novel);
  report("peak memory, all processes", `${peakMegabytes(server).toFixed(0)} MB`);
  await close(server, novel);
  const note = server.open("note.txt", "plaintext", text.slice(300_000, 311_400));
  await server.settled(note);
  const short = await medianEdit(server, note);
  report(
    "edit to ready, median",
    `${long.toFixed(2)} s; ${short.toFixed(2)} s in 2,000 words; ${(long / short).toFixed(2)} times`,
  );

  // A new inference process, so that only the disk cache helps.
  await close(server, note);
  for (const pid of childrenOf(server.process.pid)) process.kill(pid, "SIGKILL");
  await sleep(500);
  novel = server.open("novel.txt", "plaintext", text);
  const again = await seconds(() => server.settled(novel));
  report("reopening", `${again.toFixed(1)} s, ${(again / first).toFixed(3)} of the first time`);

  await sleep(2000);
  const before = sumOver(server, cpuSeconds);
  await sleep(5000);
  report("CPU in 5 idle seconds", `${(sumOver(server, cpuSeconds) - before).toFixed(2)} s`);
  await server.stop();
}

/** Each round is an open, eight edits and a close. Memory is read after each quarter. */
export async function benchSoak(): Promise<void> {
  const text = readShared(NOVEL);
  const server = await TestServer.start();
  const memory: string[] = [];
  let analysed = 0;
  const quarter = Math.ceil(Number(process.env.COREFER_BENCH_ROUNDS ?? 200) / 4);
  for (let round = 0; round < 4 * quarter; round++) {
    const start = (3000 * round) % (text.length - 500);
    const source = server.open(`${round}.txt`, "plaintext", text.slice(start, start + 500));
    for (let edit = 0; edit < 8; edit++) {
      if (edit === 0) await server.settled(source);
      insertSentence(server, source, edit / 16, `She had ${edit}. `);
    }
    const { state, skipped, message } = await server.settled(source);
    if (state === "failed") throw new Error(message);
    if (!skipped) analysed++;
    await close(server, source);
    if ((round + 1) % quarter === 0)
      memory.push(sumOver(server, (pid) => megabytes(pid, "VmRSS")).toFixed(0));
  }
  report(
    `memory through a soak of ${40 * quarter} edits, opens and closes`,
    `${memory.join(", ")} MB; ${analysed} files analysed`,
  );
  await server.stop();
}
