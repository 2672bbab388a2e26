/** Speakers and casts, on whole novels from raw text. */
import { judgeCharacters, MEASURES, namesKept, type Judged } from "../characters";
import { pdncNovels } from "../pdnc";
import { inTurn, type Parts } from "../run";
import { heading, outOf, percent, row } from "../tables";

const NEUTRAL = "The rain had stopped for a while.\n\n";
/** Where it is added, as shares of the text. */
const PLACES = [0.1, 0.5, 0.9];
const SURE = 0.9;

const share = (judged: Judged[]) =>
  outOf(judged.filter(({ right }) => right).length, judged.length);

export const CHARACTERS: Parts = {
  async characters({ split, some, resolve }) {
    const novels = await inTurn(some(pdncNovels(split)), async (novel) => {
      const document = await resolve(novel.text);
      const kept = await inTurn(PLACES, async (place) => {
        const start = novel.text.indexOf("\n\n", place * novel.text.length) + 2;
        const edited = await resolve(
          novel.text.slice(0, start) + NEUTRAL + novel.text.slice(start),
        );
        return namesKept(novel, document, edited, { start, end: start + NEUTRAL.length });
      });
      const least = Math.min(...kept.map(({ right, of }) => right / of));
      return { title: novel.title, least, ...judgeCharacters(novel, document) };
    });
    const pooled = (measure: string) => novels.flatMap(({ byMeasure }) => byMeasure[measure]);
    heading("Measure", ...novels.map(({ title }) => title), "All");
    for (const measure of MEASURES) {
      row(
        measure,
        ...novels.map(({ byMeasure }) => share(byMeasure[measure])),
        share(pooled(measure)),
      );
    }
    row("Listed twice", ...novels.map(({ listedTwice }) => listedTwice.join("; ") || "none"), "");
    row("Names kept after an edit, at worst", ...novels.map(({ least }) => percent(least)), "");
    heading("Shown as 90% sure", "Share", "Right");
    for (const measure of MEASURES.slice(0, 5)) {
      const sure = pooled(measure).filter(({ confidence = 0 }) => confidence >= SURE);
      row(measure, percent(sure.length / pooled(measure).length), share(sure));
    }
  },
};
