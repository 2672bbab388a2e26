/** The large model, as an editor adds, chooses and removes it. */
import type { RequestListener } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver-protocol";
import {
  AddModelRequest,
  ModelProgressNotification,
  ModelStateRequest,
  RemoveModelRequest,
} from "../../server/src/lsp/protocol/models";
import { TestServer } from "../support/server";
import { installation, startHub } from "../support/tiny-large";

const LARGE = { name: "large" } as const;

async function setUp(answer?: RequestListener) {
  const hub = await startHub(answer);
  const { path, env, stored } = installation(hub.address);
  const server = await TestServer.start({}, { script: path("dist/cli.js"), env });
  onTestFinished(() => server.stop());
  return { hub, stored, server, connection: server.connection };
}

test("a text that waits for the large model is analysed once it is added", async () => {
  const { server, connection, hub } = await setUp();
  await server.configure({ model: "large", language: "en", provider: "cpu" });
  const story = server.open("story.txt", "plaintext", "Mary ran. She sat. John sat. He ran.");
  expect(await server.settled(story)).toMatchObject({ state: "failed" });
  expect(server.messages.map(({ message }) => message).join()).toContain("is not installed");
  expect(await connection.sendRequest(ModelStateRequest, LARGE)).toMatchObject({
    state: "absent",
    cost: expect.stringContaining("This downloads 1 MB"),
  });
  expect(hub.requests).toEqual([]);

  const steps = new Set<string>();
  connection.onNotification(ModelProgressNotification, ({ step }) => void steps.add(step));
  await connection.sendRequest(AddModelRequest, LARGE);
  expect([...steps]).toEqual(["downloading", "verifying", "assembling"]);
  await expect.poll(() => server.statuses.get(story.uri)?.state, { timeout: 60_000 }).toBe("ready");

  await connection.sendRequest(RemoveModelRequest, LARGE);
  expect(await connection.sendRequest(ModelStateRequest, LARGE)).toMatchObject({ state: "absent" });
});

test("a cancelled download leaves nothing", async () => {
  const source = new CancellationTokenSource();
  const { connection, stored } = await setUp((_, response) =>
    response.write("an", () => source.cancel()),
  );
  await expect(connection.sendRequest(AddModelRequest, LARGE, source.token)).rejects.toMatchObject({
    code: LSPErrorCodes.RequestCancelled,
  });
  expect(stored()).toEqual([]);
});
