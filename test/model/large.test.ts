/** Adding, using and removing the large model, from the built command line and the library. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import {
  installation,
  listening,
  PUBLISHED,
  PUBLISHED_PATH,
  startHub,
} from "../support/tiny-large";

const WHOLE = [
  "large",
  ...["cluster-ranker.onnx", "encoder.onnx", "manifest.json", "mention-ranker.onnx"],
  ...["mentions.onnx", "vocab.txt", "words.onnx"],
].map((file, place) => (place ? `large/${file}` : file));
const RESOLVE = ["resolve", "story.txt", "--language", "en", "--provider", "cpu", "--to", "json"];

async function setUp(answer?: RequestListener) {
  const hub = await startHub(answer);
  const program = installation(hub.address);
  const start = (args: string[], env: object = {}) =>
    spawn(process.execPath, args, { cwd: program.path(), env: { ...program.env, ...env } });
  async function node(args: string[], env?: object) {
    const child = start(args, env);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, status: status as number };
  }
  const corefer = (args: string[], env?: object) => node(["dist/cli.js", ...args], env);
  const add = (env?: object) => corefer(["model", "add", "large"], env);
  const folder = async () =>
    /installed in (.*?large)/.exec((await corefer(["model", "list"])).stdout)![1];
  return { ...program, hub, start, node, corefer, add, folder };
}

test("it is fetched only when asked for, then used by name, and then removed", async () => {
  const { corefer, node, add, hub, stored } = await setUp();
  expect((await corefer(["model", "list"])).stdout).toMatch(/large +English +not installed.* 1 MB/);
  expect(await corefer([...RESOLVE, "--model", "large"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not installed. Run "corefer model add large"'),
  });
  expect(hub.requests).toEqual([]);

  expect(await add()).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^This downloads 1 MB, the weights of tiny\/encoder/),
  });
  expect([hub.requests, stored()]).toEqual([[PUBLISHED_PATH], WHOLE]);
  const byName = await corefer([...RESOLVE, "--model", "large"]);
  const tiny = `${process.cwd()}/test/fixtures/model-format-1`;
  expect(byName).toEqual(await corefer([...RESOLVE, "--model", tiny]));
  expect(byName.stdout).not.toBe((await corefer(RESOLVE)).stdout);

  const script = `
    const resolver = require("./dist/library.js").createResolver({ model: "large", language: "en" });
    resolver.resolve(fs.readFileSync("story.txt", "utf8"))
      .then(({ entities }) => console.log(JSON.stringify(entities))).finally(resolver.dispose);`;
  expect(JSON.parse((await node(["-e", script])).stdout)).toEqual(
    (JSON.parse(byName.stdout) as { entities: unknown }).entities,
  );

  await add();
  expect(hub.requests).toHaveLength(1);
  expect((await corefer(["model", "remove", "large"])).stderr).toContain("is removed");
  expect(stored()).toEqual([]);
});

test("Chinese is read as before, with no warning", async () => {
  const { corefer, path } = await setUp();
  writeFileSync(path("zh.txt"), "王芳走进房间。她坐了下来。");
  const args = ["resolve", "zh.txt", "--provider", "cpu"];
  expect(await corefer([...args, "--model", "large"])).toEqual(await corefer(args));
});

test("a model folder that is called large is still that folder", async () => {
  const { corefer, path } = await setUp();
  cpSync("test/fixtures/model-format-1", path("large"), { recursive: true });
  expect((await corefer([...RESOLVE, "--model", "large"])).status).toBe(0);
});

test("--from takes the weights from a folder, and checks them", async () => {
  const { corefer, path, hub, stored } = await setUp();
  const add = () => corefer(["model", "add", "large", "--from", "weights"]);
  expect((await add()).stderr).toContain("weights does not exist");
  mkdirSync(path("weights"));
  expect((await add()).stderr).toContain("holds no model.safetensors");
  writeFileSync(path("weights/model.safetensors"), "version https://git-lfs");
  expect((await add()).stderr).toContain("it has 23 bytes, not 62,287");
  expect(stored()).toEqual([]);
  writeFileSync(path("weights/model.safetensors"), PUBLISHED);
  expect([(await add()).status, stored(), hub.requests]).toEqual([0, WHOLE, []]);
});

test("a damaged or outdated model is mended with no download, if its weights are whole", async () => {
  const { corefer, add, folder, hub } = await setUp();
  await add();
  appendFileSync(`${await folder()}/words.onnx`, "!");
  expect((await corefer([...RESOLVE, "--model", "large"])).stderr).toMatch(
    /words.onnx is damaged.*Run "corefer model add large"/,
  );
  expect((await corefer(["model", "list"])).stdout).toContain("out of date or damaged");
  expect((await add()).stderr).toContain("Nothing need be downloaded");
  expect((await corefer([...RESOLVE, "--model", "large"])).status).toBe(0);
  expect(hub.requests).toHaveLength(1);
});

describe("a failure names its cause and leaves nothing", () => {
  const half = PUBLISHED.subarray(0, 30_000);
  test.each<[string, RequestListener]>([
    ["it answered 404 Not Found", (_, response) => response.writeHead(404).end()],
    ["its checksum differs", (_, response) => response.end(Buffer.from(PUBLISHED).fill(7, 0, 1))],
    ["it has 30,000 bytes", (_, response) => response.end(half)],
    ["it sent more than", (_, response) => response.end(Buffer.concat([PUBLISHED, half]))],
    ["other side closed", (_, response) => response.write(half, () => response.socket!.end())],
  ])("%s", async (cause, answer) => {
    const { add, stored } = await setUp(answer);
    expect(await add()).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    expect(stored()).toEqual([]);
  });

  test("an HF_ENDPOINT that is no address", async () => {
    const { add } = await setUp();
    expect((await add({ HF_ENDPOINT: "mirror" })).stderr).toContain("HF_ENDPOINT must be");
  });
});

test("a redirect is followed, as the hub sends large files elsewhere", async () => {
  const store = await startHub();
  const { add, stored } = await setUp((_, response) =>
    response.writeHead(302, { location: `${store.address}/blob` }).end(),
  );
  await add();
  expect([store.requests, stored()]).toEqual([["/blob"], WHOLE]);
});

test("the download goes through the proxy, unless NO_PROXY names the hub", async () => {
  const { add, corefer, hub, stored } = await setUp();
  const { host, port } = new URL(hub.address);
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url!);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = connect(Number(port), "127.0.0.1");
    for (const end of [socket, onward]) end.on("error", () => undefined);
    socket.pipe(onward).pipe(socket);
  });
  const HTTP_PROXY = await listening(proxy);
  await add({ HTTP_PROXY });
  expect([tunnels, stored()]).toEqual([[host], WHOLE]);
  await corefer(["model", "remove", "large"]);
  await add({ HTTP_PROXY, NO_PROXY: "127.0.0.1" });
  expect([tunnels, stored()]).toEqual([[host], WHOLE]);
});

test.skipIf(process.platform === "win32")(
  "Ctrl+C leaves nothing, and a second process is refused meanwhile",
  async () => {
    let begin = () => undefined as void;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const { start, add, stored } = await setUp((_, response) =>
      response.write("an", () => begin()),
    );
    const child = start(["dist/cli.js", "model", "add", "large"]);
    await begun;
    expect((await add()).stderr).toContain("Another process is adding or removing");
    expect(stored()).toContain("large.partial");
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
    expect(stored()).toEqual([]);
  },
);
