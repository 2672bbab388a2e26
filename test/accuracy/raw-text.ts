/** Both rankers' scores on texts that come without words or sentences. */
import { RANKERS, type Scheme } from "../../server/src/resolver/request";
import { prose } from "../support/model";
import type { GoldText } from "./gold";
import { extentOf } from "./hover";
import { inTurn, type Run } from "./run";
import { countRanges } from "./scores";
import type { System } from "./tables";

/** The cluster ranker first. */
export function scoreOnRawText(
  resolve: Run["english" | "chinese"],
  texts: GoldText[],
  scheme: Scheme,
): Promise<System[]> {
  return inTurn([...RANKERS], async (ranker): Promise<System> => {
    const documents = await inTurn(texts, async (gold) => {
      const { entities } = await resolve(prose(gold.text, { ranker, scheme, markup: gold.markup }));
      return countRanges(
        gold,
        entities.map(({ mentions }) => mentions.map(extentOf)),
      );
    });
    return [`${ranker} ranker`, documents];
  });
}
