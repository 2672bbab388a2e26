/** The Chinese links and speakers, from raw text. */
import { groupBy } from "../../../server/src/document/group";
import { corenlpOnChinese } from "../../peer/chains";
import { prose } from "../../support/model";
import { bootstrap, countOf, pooledShare } from "../bootstrap";
import { chineseStories, gcdtTexts, publicPassages, writtenTexts } from "../chinese";
import {
  judgeExcerpt,
  judgeSpeeches,
  plainnessCharacters,
  plainnessExcerpts,
  type Attribution,
} from "../chinese-speakers";
import { balancedAccuracy, cluewscPairs, countPairs, judgePair } from "../cluewsc";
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
  outOf,
  percent,
  row,
  scoreHeading,
  scoreRows,
  withInterval,
  type System,
} from "../tables";
import { itemOf, judgeItem, LEFT_OUT, VERDICTS, winogradSchemas } from "../winograd";

const genreOf = ({ name }: GoldText): string => name.split("-")[0];

/** All the texts, and the ways to pool what is measured on each. */
function labelled({ split, some }: Run) {
  const first = [...some(gcdtTexts(split)), ...some(chineseStories(split))];
  const [written, passages] = [some(writtenTexts(split)), some(publicPassages(split))];
  const texts = [...first, ...written, ...passages];
  const set = (name: string, own: GoldText[]) =>
    [
      `${name} (${own.length})`,
      <T>(each: T[]) => each.filter((_, at) => own.includes(texts[at])),
    ] as const;
  const sets = [
    set("All", texts),
    set("GCDT and Lu Xun", first),
    set("Written and passages", [...written, ...passages]),
  ];
  const genres = [...groupBy(written, genreOf)].map(([name, own]) => set(`Written: ${name}`, own));
  return { texts, sets, genres: [...genres, set("Passages", passages)] };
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

const resolveText = (run: Run, { text, markup }: GoldText) => run.chinese(prose(text, { markup }));

const judge = (run: Run, texts: GoldText[]) =>
  inTurn(texts, async (gold) => ({
    gold,
    hovers: judgeHovers(gold, await resolveText(run, gold)),
  }));

/** Each unit is resampled whole. */
function attributionRow(name: string, units: Attribution[][]): void {
  const all = units.flat();
  const answered = countOf(all.filter(({ answered }) => answered));
  const right = withInterval(bootstrap(units.map(countOf), pooledShare));
  row(name, all.length, right, outOf(answered.right, answered.of));
}

export const CHINESE: Parts = {
  async chinese(run) {
    const { texts, sets, genres } = labelled(run);
    scoreTable(sets, await scoreOnRawText(run.chinese, texts, "prose"));
    const hovers = (await judge(run, texts)).map((text) => text.hovers);
    hoverHeading();
    for (const [set, pick] of [...sets, ...genres]) hoverRow(set, pick(hovers));
  },
  async "speakers-chinese"(run) {
    const texts = run.some(writtenTexts(run.split).filter((text) => text.quotations?.length));
    const documents = await inTurn(texts, (gold) => resolveText(run, gold));
    heading("Chinese quotations", "Count", "Right", "Right, of those answered");
    for (const role of ["speaker", "addressee"] as const) {
      const judged = texts.map((gold, at) => judgeSpeeches(gold, documents[at], role));
      attributionRow(`Written texts: ${role}`, judged);
    }
    const characters = plainnessCharacters();
    const judged = await inTurn(run.some(plainnessExcerpts(run.split)), async (excerpt) => ({
      category: excerpt.category,
      ...judgeExcerpt(excerpt, await run.chinese(prose(excerpt.text)), characters),
    }));
    for (const [name, own] of [
      ["all", judged],
      ...groupBy(judged, (each) => each.category),
    ] as const) {
      attributionRow(
        `World of Plainness: speaker, ${name}`,
        own.map((each) => [each]),
      );
    }
  },
  async cluewsc(run) {
    const byText = run.some([...groupBy(cluewscPairs(), ({ text }) => text)]);
    const judged = await inTurn(byText, async ([text, pairs]) => {
      const document = await run.chinese(prose(text));
      return pairs.map((pair) => judgePair(pair, document));
    });
    heading("CLUEWSC2020", "Right");
    for (const corefer of [true, false]) {
      const { right, of } = countPairs(judged.flat(), corefer);
      row(`${corefer} pairs`, outOf(right, of));
    }
    row("mean of the two", withInterval(bootstrap(judged, (all) => balancedAccuracy(all.flat()))));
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
