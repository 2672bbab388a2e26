import { once } from "node:events";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { childrenOf, isAlive } from "../support/processes";
import { TestServer } from "../support/server";
import { conll } from "../support/conll";

const STORY = "Mary Smith locked the door. She walked home.\n\n";
const PATIENT = { timeout: 30_000 };

let server: TestServer;
beforeEach(async () => void (server = await TestServer.start()));
afterEach(() => server.stop());

test("an enormous text is refused, with the reason", async () => {
  const status = await server.settled(server.open("a.txt", "plaintext", STORY.repeat(1_500_000)));
  expect(status).toMatchObject({ state: "failed", message: expect.stringMatching(/\d/) });
  await expect.poll(() => server.messages, PATIENT).toHaveLength(1);
});

test("clearing the cache says so, and work goes on", async () => {
  await server.settled(server.open("a.txt", "plaintext", STORY));
  await server.connection.sendRequest("workspace/executeCommand", {
    command: "corefer.server.clearCache",
  });
  expect(server.messages.at(-1)?.message).toContain("cleared");
  expect(await server.settled(server.open("b.txt", "plaintext", STORY))).toMatchObject({
    state: "ready",
  });
});

describe.runIf(process.platform === "linux")("processes", () => {
  const children = () => childrenOf(server.process.pid);

  test("none starts for an annotated corpus file", async () => {
    await server.settled(server.open("a.conll", "conll", conll("Ada (0)")));
    expect(children()).toEqual([]);
  });

  test.each(["its input ends", "it is killed"])("none outlives the server when %s", async (how) => {
    await server.settled(server.open("a.txt", "plaintext", STORY));
    const started = children();
    expect(started).not.toEqual([]);
    if (how === "it is killed") server.process.kill("SIGKILL");
    else server.process.stdin.end();
    await once(server.process, "exit");
    await expect.poll(() => started.filter(isAlive), PATIENT).toEqual([]);
  });
});
