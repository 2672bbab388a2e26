/** Usage: npm run bench -- [PART...]. Prints the figures of docs/performance.md. */
import { availableParallelism, cpus } from "node:os";
import { benchChecks } from "./checks";
import { benchCorpus } from "./corpus";
import { benchEditing, benchSoak } from "./editing";
import { benchFolder } from "./folder";
import { benchLarge } from "./large";
import { benchChinese, benchChinesePeer, benchEncoder, benchGrowth, benchPeer } from "./throughput";

const PARTS: Record<string, () => unknown> = {
  encoder: benchEncoder,
  chinese: benchChinese,
  checks: benchChecks,
  editing: benchEditing,
  large: benchLarge,
  growth: benchGrowth,
  soak: benchSoak,
  corpus: benchCorpus,
  folder: benchFolder,
  peer: benchPeer,
  "peer-chinese": benchChinesePeer,
};

async function main(named: string[]): Promise<void> {
  if (named.some((part) => !(part in PARTS))) {
    throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  }
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
  for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
}

void main(process.argv.slice(2));
