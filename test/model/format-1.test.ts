/** A model folder that Corefer 0.1.0 trained, on a made-up corpus, resolves as it did there. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Resolver } from "../../server/src/resolver/resolver";
import { parseManifest } from "../../server/src/runtime/manifest";
import { readModelFolder } from "../../server/src/runtime/model-folder";
import { OnnxNetworks } from "../../server/src/runtime/onnx-networks";
import { clustersOf, prose } from "../support/model";

const FOLDER = "test/fixtures/model-format-1";

test("it gives the clusters and confidences that 0.1.0 gave", async () => {
  const networks = await OnnxNetworks.load(await readModelFolder(FOLDER), { provider: "cpu" });
  const text = "Mary ran. She sat. John sat. He ran. Mary sats. She ran.";
  const document = await new Resolver(networks).resolve(
    prose(text, { scheme: "ontonotes", singletons: "drop" }),
  );
  expect(clustersOf(document)).toEqual([
    ["Mary", "She", "Mary", "She"],
    ["John", "He"],
  ]);
  expect(document.entities.map(({ mentions }) => mentions.map((m) => m.confidence))).toEqual([
    [undefined, 0.954, 0.933, 0.926],
    [0.986, undefined],
  ]);
});

test("its context is kept, and is 72 where it does not say", () => {
  const json = JSON.parse(readFileSync(`${FOLDER}/manifest.json`, "utf8")) as object;
  const before = (sizes: object) =>
    parseManifest(JSON.stringify({ ...json, sizes })).windows.before;
  expect([before({ context: 168 }), before({})]).toEqual([168, 72]);
  expect(() => before({ context: 171 })).toThrow("damaged at sizes.context");
});
