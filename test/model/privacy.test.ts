/** A full analysis under strace, which sees every process's system calls, native code's too. */
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import * as lsp from "vscode-languageserver-protocol/node";
import { StatusNotification } from "../../server/src/lsp/protocol/status";
import { folderWith } from "../unit/cli/harness";

const hasStrace = spawnSync("strace", ["-V"]).status === 0;
if (!hasStrace && process.env.CI)
  throw new Error("CI may not skip the privacy test: install strace.");
if (!hasStrace) console.warn("Skipped the privacy test: strace is not installed.");

const CLI = resolve("dist/cli.js");
const STORY = "Mary Smith locked the door. She walked home.";
const CALLS = "socket,connect,execve,?open,openat,?creat,?mkdir,mkdirat";

/** A fresh home, and an environment that does not turn the telemetry off for the product. */
function traced(...args: string[]) {
  const path = folderWith({ "home/story.txt": STORY });
  const home = path("home");
  const trace = ["-f", "--seccomp-bpf", "-qq", "-e", `trace=${CALLS}`, "-o", path("trace")];
  const calls = (pattern: RegExp) =>
    readFileSync(path("trace"), "utf8")
      .split("\n")
      .filter((line) => pattern.test(line));
  return {
    args: [...trace, process.execPath, ...args],
    options: { cwd: home, env: { PATH: process.env.PATH, HOME: home, TMPDIR: home } },
    ranTheModel: () => calls(/encoder(-int8)?\.onnx/).length > 0,
    connections: () => calls(/socket\(AF_(INET|PACKET)|connect\(/),
    /** What was opened for writing or made, wherever it is, beside Corefer's own cache. */
    written: () =>
      calls(/O_WRONLY|O_RDWR|O_CREAT|creat\(|mkdir/)
        .map((line) => /"(.*?)"/.exec(line)![1].replace(home, "~"))
        .filter((file) => !/^\/dev\/|^~\/\.cache(\/corefer(\/|$)|$)/.test(file)),
    left: () => readdirSync(home),
  };
}

describe.runIf(hasStrace)("nothing leaves the machine", () => {
  const run = ({ args, options }: ReturnType<typeof traced>) =>
    promisify(execFile)("strace", args, options);

  test("the trace shows a connection and a file when there are some", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const trace = traced("-e", `net.connect(${port}, "127.0.0.1"); fs.writeFileSync("id", "")`);
    await run(trace);
    expect(trace.connections().join()).toContain(`htons(${port})`);
    expect(trace.written()).toEqual(["id"]);
  });

  test("from the command line", async () => {
    const trace = traced(CLI, "resolve", "story.txt");
    expect((await run(trace)).stdout).toContain("[She]1");
    expect([trace.ranTheModel(), trace.connections(), trace.written()]).toEqual([true, [], []]);
  });

  test("from the library, which has no cache either", async () => {
    const script = `
      const resolver = require(${JSON.stringify(resolve("dist/library.js"))}).createResolver();
      resolver.resolve("${STORY}").then(({ entities }) => console.log(entities[0].name))
        .finally(resolver.dispose);`;
    const trace = traced("-e", script);
    expect((await run(trace)).stdout).toBe("Mary Smith\n");
    expect([trace.ranTheModel(), trace.connections(), trace.written()]).toEqual([true, [], []]);
    expect(trace.left()).toEqual(["story.txt"]);
  });

  test("from the language server", async () => {
    const trace = traced(CLI, "lsp", "--stdio");
    const server = spawn("strace", trace.args, trace.options);
    onTestFinished(() => void server.stdin.end());
    const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
    const settled = new Promise((resolve) =>
      connection.onNotification(StatusNotification, (status) => {
        if (status.state !== "analysing") resolve(status);
      }),
    );
    connection.listen();
    const bare = { processId: null, rootUri: null, capabilities: {} };
    await connection.sendRequest(lsp.InitializeRequest.type, bare);
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
      textDocument: { uri: "untitled:story", languageId: "plaintext", version: 1, text: STORY },
    });
    expect(await settled).toMatchObject({ state: "ready" });
    await connection.sendRequest(lsp.ShutdownRequest.type);
    await connection.sendNotification(lsp.ExitNotification.type);
    await once(server, "close");
    connection.dispose();
    expect([trace.ranTheModel(), trace.connections(), trace.written()]).toEqual([true, [], []]);
  });
});
