/** The large model against the default one. It must have been added, or be named by COREFER_LARGE. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { addedFolder } from "../../server/src/engine/models";
import { readShared } from "../accuracy/gold";
import { prose, startInference } from "../support/model";
import { TestServer } from "../support/server";
import { NOVEL, peakMegabytes } from "./editing";
import { percentile, report, seconds } from "./report";

const ROUNDS = 3;
const CHARACTERS = 15_000;

export async function benchLarge(): Promise<void> {
  const modelFolder = resolve(process.env.COREFER_LARGE ?? addedFolder("large"));
  if (!existsSync(modelFolder)) return report("the large model", "not installed");
  const novel = readShared(NOVEL);
  const models = [startInference(), startInference({ modelFolder })];
  for (const model of models) await model.resolve(prose(novel.slice(-2000), { id: "warm-up" }));
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const request = prose(novel.slice(round * CHARACTERS, (round + 1) * CHARACTERS));
    const times: number[] = [];
    for (const model of models) times.push(await seconds(() => model.resolve(request)));
    ratios.push(times[1] / times[0]);
  }
  for (const model of models) await model.dispose();
  const [least, median, most] = [0, 0.5, 1].map((share) => percentile(ratios, share).toFixed(1));
  report("large model / default model", `${median} (${least} to ${most})`);

  const server = await TestServer.start();
  await server.configure({ modelFolder, provider: "cpu" });
  const time = await seconds(() => server.settled(server.open("novel.txt", "plaintext", novel)));
  report("the novel, first time", `${time.toFixed(0)} s, ${peakMegabytes(server).toFixed(0)} MB`);
  await server.stop();
}
