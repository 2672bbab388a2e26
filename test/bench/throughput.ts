/** Raw text to clusters: against the bare encoder, against CoreNLP, and against the length. */
import { Resolver } from "../../server/src/resolver/resolver";
import { windowsOf } from "../../server/src/resolver/windows";
import { readProse } from "../../server/src/text/prose";
import { writtenTexts } from "../accuracy/chinese";
import { gumTexts, litbankTexts, readShared } from "../accuracy/gold";
import { CHINESE_NEURAL, PIPELINES, runCorenlp } from "../peer/corenlp";
import { CHINESE_MODEL_FOLDER, loadNetworks, prose, startInference } from "../support/model";
import { childrenOf, megabytes } from "../support/processes";
import { countWords, percentile, report, seconds } from "./report";

/** A shared machine's speed drifts by more than the margin to the target, so take a median. */
const ROUNDS = 9;

export async function benchEncoder(): Promise<void> {
  const networks = await loadNetworks();
  const text = readShared("prose-en/novels/1342_pride_and_prejudice.txt").slice(0, 70_000);
  await new Resolver(networks).resolve(prose(text.slice(0, 5000)));
  const windows = windowsOf(readProse("", text, "plain"), networks.vocabulary, networks.windows);
  const ratios: number[] = [];
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const bare = await seconds(async () => {
      for (const { input } of windows) await networks.encode([input]);
    });
    const whole = await seconds(() => new Resolver(networks).resolve(prose(text)));
    ratios.push(whole / bare);
    times.push(whole);
  }
  const [least, median, most] = [0, 0.5, 1].map((share) => percentile(ratios, share).toFixed(2));
  report("whole analysis / bare encoder", `${median} (${least} to ${most})`);
  report("words a second", (countWords(text) / percentile(times, 0.5)).toFixed(0));
  await networks.release();
}

export async function benchChinese(): Promise<void> {
  const text = readShared("prose-zh/hulanhe/呼兰河传.txt");
  const [warmUp, timed] = [text.slice(0, 2000), text.slice(2000, 32_000)];
  const inference = startInference({ modelFolder: CHINESE_MODEL_FOLDER });
  await inference.resolve(prose(warmUp, { id: "warm-up" }));
  const time = await seconds(() => inference.resolve(prose(timed)));
  report("Chinese characters a second", (timed.replace(/\s/g, "").length / time).toFixed(0));
  await inference.dispose();
}

export async function benchPeer(): Promise<void> {
  const gum = gumTexts("dev").filter((_, index) => index % 4 === 0);
  const texts = [...gum, ...litbankTexts("dev").slice(0, 1)].map(({ text }) => text);
  const inference = startInference();
  await inference.resolve(prose(texts[0].toUpperCase(), { id: "warm-up" }));
  const ours = await seconds(async () => {
    for (const text of texts) await inference.resolve(prose(text));
  });
  await inference.dispose();
  report(`Corefer, ${countWords(texts.join(" "))} words`, `${ours.toFixed(1)} s`);
  for (const [name, properties] of Object.entries(PIPELINES)) {
    const theirs = runCorenlp("english", properties, texts).seconds;
    report(
      `CoreNLP ${name}`,
      `${theirs.toFixed(1)} s, ${(theirs / ours).toFixed(1)} times as long`,
    );
  }
}

/** COREFER_BENCH_TEXTS takes only the first few. */
export async function benchChinesePeer(): Promise<void> {
  const texts = writtenTexts("dev")
    .slice(0, Number(process.env.COREFER_BENCH_TEXTS ?? Infinity))
    .map(({ text }) => text);
  const warmUp = readShared("prose-zh/hulanhe/呼兰河传.txt").slice(0, 2000);
  const inference = startInference({ modelFolder: CHINESE_MODEL_FOLDER });
  await inference.resolve(prose(warmUp, { id: "warm-up" }));
  const ours = await seconds(async () => {
    for (const text of texts) await inference.resolve(prose(text));
  });
  await inference.dispose();
  report(`Corefer, ${texts.join("").replace(/\s/g, "").length} characters`, `${ours.toFixed(1)} s`);
  const theirs = runCorenlp("chinese", CHINESE_NEURAL, texts).seconds;
  report("CoreNLP neural", `${theirs.toFixed(1)} s, ${(theirs / ours).toFixed(1)} times as long`);
}

/** Different novels, so that no window is met twice. COREFER_BENCH_WORDS sets the shorter length. */
export async function benchGrowth(): Promise<void> {
  const base = Number(process.env.COREFER_BENCH_WORDS ?? 12_000);
  const novels = [
    "145_middlemarch",
    "1342_pride_and_prejudice",
    "2891_howards_end",
    "45_anne_of_green_gables",
  ]
    .concat(
      "541_the_age_of_innocence",
      "8867_the_magnificent_ambersons",
      "974_the_secret_agent_a_simple_tale",
    )
    .concat(
      "105_persuasion",
      "805_this_side_of_paradise",
      "113_the_secret_garden",
      "174_the_picture_of_dorian_gray",
    );
  const pieces = novels.flatMap((name) =>
    readShared(`prose-en/novels/${name}.txt`).split(/(?<=\s)(?=\S)/),
  );
  const short = pieces.slice(0, base).join("");
  const texts = {
    [`${base} words`]: short,
    "the same with no line breaks": short.replace(/\s+/g, " "),
    [`${10 * base} words`]: pieces.slice(0, 10 * base).join(""),
  };
  for (const [name, text] of Object.entries(texts)) {
    const inference = startInference();
    await inference.resolve(prose("Ada left."));
    const time = await seconds(() => inference.resolve(prose(text)));
    const peak = Math.max(...childrenOf(process.pid).map((pid) => megabytes(pid, "VmHWM")));
    report(name, `${time.toFixed(1)} s, ${peak.toFixed(0)} MB`);
    await inference.dispose();
  }
}
