/**
 * Gives training each link's reach and features, on which it fits the confidences.
 *
 *     node dist/links.js MODEL SCHEME [CACHE] < texts.jsonl > links.jsonl
 */
import { readFileSync } from "node:fs";
import type { CalibrationLink, Networks } from "../resolver/networks";
import type { Scheme } from "../resolver/request";
import { Resolver } from "../resolver/resolver";
import { DiskCache, TRAINING_LIMIT_MB } from "../runtime/cache";
import { readModelFolder } from "../runtime/model-folder";
import { OnnxNetworks } from "../runtime/onnx-networks";
import type { Markup } from "../text/markup";

async function main(): Promise<void> {
  const folder = await readModelFolder(process.argv[2]);
  const networks: Networks = await OnnxNetworks.load(folder, { provider: "cpu" });
  const cache = process.argv[4] ? new DiskCache(process.argv[4], TRAINING_LIMIT_MB) : undefined;
  for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const { text, markup } = JSON.parse(line) as { text: string; markup: Markup };
    const links: CalibrationLink[] = [];
    networks.onLink = (link) => links.push(link);
    const input = { kind: "prose", id: "", text, markup } as const;
    const scheme = process.argv[3] as Scheme;
    const options = { ranker: "cluster", scheme, singletons: "keep" } as const;
    await new Resolver(networks, cache).resolve({ input, ...options });
    process.stdout.write(JSON.stringify(links) + "\n");
  }
}

void main();
