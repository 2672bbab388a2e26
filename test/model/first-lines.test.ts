import { resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { Document } from "../../server/src/document/model";
import { Engine, type Task } from "../../server/src/engine/engine";
import { amendmentOf } from "../../server/src/features/corrections/apply";
import { clustersOf } from "../support/model";

const engine = new Engine({ distFolder: resolve("dist"), provider: "cpu", options: {} });
afterAll(() => engine.dispose());

/** Long, but with few words: a code block is not read. */
const text = [
  "Ada locked the shop. She walked to the quay, and her dog followed.\n\n".repeat(20),
  `\`\`\`\n${"x = 1\n".repeat(40_000)}\`\`\`\n\n`,
  "Bram woke late. He ran.\n",
].join("");

async function partialsOf(id: string, task: Task = {}) {
  const partials: Document[] = [];
  const input = { kind: "prose", id, text, markup: "markdown" } as const;
  const whole = await engine.predict(input, { ...task, onPartial: (each) => partials.push(each) });
  return { partials, whole };
}

test("a long text's first lines come first, and change nothing in its result", async () => {
  const { partials, whole } = await partialsOf("top");
  expect(partials[0].words.length).toBeLessThan(250);
  expect(clustersOf(partials[0])[0].slice(0, 3)).toEqual(["Ada", "She", "her"]);

  const further = await partialsOf("further", { focus: text.length });
  expect(further.partials).toEqual([]);
  expect(whole.entities).toEqual(further.whole.entities);
  expect((await partialsOf("top")).partials).toEqual([]);
});

test("a correction further on does not touch them", async () => {
  const mention = { start: text.lastIndexOf("He"), end: text.lastIndexOf(" ran") };
  const amend = amendmentOf([{ kind: "notMention", mention }]);
  const [plain, corrected] = [await partialsOf("a", {}), await partialsOf("b", { amend })];
  // They end with a mention, which is the nearest one to that place.
  expect(plain.partials[0].words.at(-1)!.text).toBe("She");
  expect(clustersOf(corrected.partials[0])).toEqual(clustersOf(plain.partials[0]));
});

test("a text over the limit is refused before them", async () => {
  const partials: Document[] = [];
  const input = { kind: "prose", id: "huge", text: text.repeat(110), markup: "markdown" } as const;
  const prediction = engine.predict(input, { onPartial: (each) => partials.push(each) });
  await expect(prediction).rejects.toThrow("the limit is 24,000,000");
  expect(partials).toEqual([]);
});
