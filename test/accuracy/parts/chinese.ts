/** The Chinese links, from raw text. All but the Winograd sentences are model-labelled. */
import { corenlpOnChinese } from "../../peer/chains";
import { prose } from "../../support/model";
import { bootstrap, pooledShare } from "../bootstrap";
import { chineseStories, gcdtTexts } from "../chinese";
import { printMisses } from "../errors";
import type { GoldText } from "../gold";
import { judgeHovers } from "../hover";
import { scoreOnRawText } from "../raw-text";
import { inTurn, type Parts, type Run } from "../run";
import { countRanges } from "../scores";
import {
  heading,
  hoverHeading,
  hoverRow,
  percent,
  row,
  scoreHeading,
  scoreRows,
  withInterval,
  type System,
} from "../tables";
import { itemOf, judgeItem, LEFT_OUT, VERDICTS, winogradSchemas } from "../winograd";

/** All the texts, and the three ways to pool what is measured on each. */
function labelled({ split, some }: Run) {
  const gcdt = some(gcdtTexts(split));
  const sets: [name: string, pick: <T>(each: T[]) => T[]][] = [
    ["GCDT", (each) => each.slice(0, gcdt.length)],
    ["Story", (each) => each.slice(gcdt.length)],
    ["GCDT and story", (each) => each],
  ];
  return { texts: [...gcdt, ...some(chineseStories(split))], sets };
}

function scoreTable(sets: ReturnType<typeof labelled>["sets"], systems: System[]): void {
  scoreHeading();
  for (const [set, pick] of sets) {
    scoreRows(
      set,
      systems.map(([name, documents]) => [name, pick(documents)]),
    );
  }
}

const judge = (run: Run, texts: GoldText[]) =>
  inTurn(texts, async (gold) => ({
    gold,
    hovers: judgeHovers(gold, await run.chinese(prose(gold.text))),
  }));

export const CHINESE: Parts = {
  async chinese(run) {
    const { texts, sets } = labelled(run);
    scoreTable(sets, await scoreOnRawText(run.chinese, texts, "prose"));
    const hovers = (await judge(run, texts)).map((text) => text.hovers);
    hoverHeading();
    for (const [set, pick] of sets) hoverRow(set, pick(hovers));
  },
  async winograd(run) {
    const read = run.some(winogradSchemas()).map(itemOf);
    const items = read.filter((item) => typeof item !== "string");
    const verdicts = await inTurn(items, async (item) =>
      judgeItem(item, await run.chinese(prose(item.text))),
    );
    const count = (all: unknown[], wanted: string) => all.filter((each) => each === wanted).length;
    heading("Mandarin Winograd sentences", "Result");
    row("sentences", read.length);
    for (const reason of LEFT_OUT) row(`left out: ${reason}`, count(read, reason));
    row("scored", items.length);
    for (const verdict of VERDICTS) row(`answer linked: ${verdict}`, count(verdicts, verdict));
    const share = (among: string[]) => {
      const counts = among.map((verdict) => ({ right: Number(verdict === "right"), of: 1 }));
      return `${withInterval(bootstrap(counts, pooledShare))} of ${among.length}`;
    };
    row("right, of those scored", share(verdicts));
    const decided = verdicts.filter((verdict) => verdict === "right" || verdict === "wrong");
    row("right, of those with one answer (chance is 50)", share(decided));
    row("right, of all sentences", percent(count(verdicts, "right") / read.length));
  },
  async "corenlp-chinese"(run) {
    const { texts, sets } = labelled(run);
    const chains = await corenlpOnChinese(texts.map(({ text }) => text));
    const theirs = texts.map((gold, index) => countRanges(gold, chains[index]));
    const [ours] = await scoreOnRawText(run.chinese, texts, "prose");
    scoreTable(sets, [ours, ["CoreNLP neural", theirs]]);
  },
  async "errors-chinese"(run) {
    printMisses(await judge(run, labelled({ ...run, split: "dev" }).texts), run.sample);
  },
};
