/** Prints the figures of docs/accuracy.md, as Markdown tables. */
import { parseArgs } from "node:util";
import type { MentionColumns } from "../../server/src/resolver/mention-columns";
import type { Networks } from "../../server/src/resolver/networks";
import type { ResolveRequest } from "../../server/src/resolver/request";
import { Resolver } from "../../server/src/resolver/resolver";
import { DiskCache } from "../../server/src/runtime/cache";
import { PROVIDERS } from "../../server/src/runtime/providers";
import { withTerms } from "../../server/src/terms/entities";
import {
  CHINESE_MODEL_FOLDER,
  loadNetworks,
  MODEL_FOLDER,
  prose,
  startInference,
} from "../support/model";
import { choicesOf } from "./choices";
import { overlapCheck } from "./overlap";
import { CHARACTERS } from "./parts/characters";
import { CHECKS } from "./parts/checks";
import { CHINESE } from "./parts/chinese";
import { ENGLISH } from "./parts/english";
import { FEATURES } from "./parts/features";
import { TERMS } from "./parts/terms";
import type { Run } from "./run";

const PARTS = { ...ENGLISH, ...CHARACTERS, ...FEATURES, ...CHECKS, ...TERMS, ...CHINESE };
/** Misses are read on dev alone, and the Winograd sentences and CLUEWSC are test sets. */
const FOR_READING = ["errors", "errors-chinese"];
const FOR_TEST = ["winograd", "cluewsc"];

const USAGE = `Usage: npm run evaluate -- [OPTION...] [PART...]
  --split dev|test   dev unless given
  --limit N          only the first N documents of each corpus (gap and pronouns read all)
  --count N          how many misses ${FOR_READING.join(" and ")} print; 50 unless given
  --seed N           which misses
  --provider NAME    cpu unless given; causes always runs on the CPU
The parts are ${Object.keys(PARTS).join(", ")}.`;

function wholeNumber(option: string, given: string | undefined, otherwise: number): number {
  if (given === undefined) return otherwise;
  if (!/^[1-9]\d*$/.test(given)) throw new Error(`--${option} takes a whole number from 1.`);
  return Number(given);
}

function readArguments() {
  const option = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    options: { split: option, limit: option, count: option, seed: option, provider: option },
    allowPositionals: true,
  });
  const { split = "dev" } = values;
  if (split !== "dev" && split !== "test") throw new Error(`There is no split "${split}".`);
  const provider = PROVIDERS.find((name) => name === (values.provider ?? "cpu"));
  if (!provider) throw new Error(`There is no provider "${String(values.provider)}".`);
  for (const part of positionals) {
    if (!Object.hasOwn(PARTS, part)) throw new Error(`There is no part "${part}".`);
    if (split === "test" && FOR_READING.includes(part)) throw new Error(`${part} reads dev only.`);
  }
  const unasked = split === "dev" ? [...FOR_READING, ...FOR_TEST] : FOR_READING;
  const usual = Object.keys(PARTS).filter((part) => !unasked.includes(part));
  return {
    parts: positionals.length > 0 ? positionals : usual,
    split,
    provider,
    limit: wholeNumber("limit", values.limit, Infinity),
    sample: {
      count: wholeNumber("count", values.count, 50),
      seed: wholeNumber("seed", values.seed, 1),
    },
  } as const;
}

/** Lets a request through unless the model in `folder` was trained on its text. */
function unseenBy(folder: string): (request: ResolveRequest) => ResolveRequest {
  let refuseTrained: ReturnType<typeof overlapCheck> | undefined;
  return (request) => {
    (refuseTrained ??= overlapCheck(folder))(request.input);
    return request;
  };
}

async function evaluate(options: ReturnType<typeof readArguments>) {
  const { parts, split, limit, sample, provider } = options;
  // Neither process starts before its first text.
  const cache = { cacheFolder: ".cache/evaluate", cacheLimitMb: 2000 };
  const english = startInference({ ...cache, provider });
  const chinese = startInference({ ...cache, provider, modelFolder: CHINESE_MODEL_FOLDER });
  const [unseen, unseenChinese] = [MODEL_FOLDER, CHINESE_MODEL_FOLDER].map(unseenBy);
  let networks: Networks | undefined;
  const run: Run = {
    split,
    sample,
    some: (documents) => documents.slice(0, limit),
    english: (request) => english.resolve(unseen(request)),
    chinese: (request) => chinese.resolve(unseenChinese(request)),
    resolve: async (text) =>
      withTerms(await english.resolve(unseen(prose(text, { antecedents: true })))),
    async explain(text) {
      networks ??= await loadNetworks();
      const resolver = new Resolver(networks, new DiskCache(cache.cacheFolder, cache.cacheLimitMb));
      let columns!: MentionColumns;
      const document = await resolver.resolve(unseen(prose(text)), {
        turn: async () => {},
        focus: () => 0,
        onMentions: (all) => (columns = all),
      });
      return { document, choices: choicesOf(columns, document, networks.decoding) };
    },
  };
  try {
    for (const part of parts) await PARTS[part](run);
  } finally {
    await Promise.all([english.dispose(), chinese.dispose()]);
  }
}

function main(): void {
  try {
    evaluate(readArguments()).catch((error: Error) => {
      console.error(error.message);
      process.exitCode = 1;
    });
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exitCode = 2;
  }
}

main();
