/** The corrections and the cast of texts that are read once, by the command line or the library. */
import type { Amend } from "../../engine/engine";
import { amendmentOf } from "../corrections/apply";
import { absentFrom, describeAbsent, type Cast } from "../corrections/cast";
import { describeLost, lacksQuotation } from "../corrections/lost";
import type { CorrectionStore } from "../corrections/store";
import { Placement, type NamedText } from "./corrections";

export interface CorrectedText extends NamedText {
  corrections?: CorrectionStore;
}

/**
 * For a prediction of the texts joined. `warn` hears of all that cannot be applied, with the index
 * of its text, or with none if it is about the cast.
 */
export function amendmentFor(
  texts: CorrectedText[],
  cast: Cast | undefined,
  warn: (message: string, index?: number) => void,
): Amend | undefined {
  const placement = new Placement(texts);
  const fitting = texts.flatMap(({ text, corrections: store }, index) => {
    if (!store) return [];
    store.neighbours = placement.neighboursOf(index);
    return store.list(text).flatMap(({ correction, placed }) => {
      const warnOfLoss = () =>
        warn(`${describeLost(correction)} (line ${correction.mention?.line}).`, index);
      if (!placed) warnOfLoss();
      const whole = placed && placement.toWhole(index, placed);
      return whole ? { whole, warnOfLoss } : [];
    });
  });
  const amend = amendmentOf(
    fitting.map(({ whole }) => whole),
    cast,
  );
  if (!amend) return undefined;
  return (prediction) => {
    const amended = amend(prediction);
    for (const { whole, warnOfLoss } of fitting) if (lacksQuotation(amended, whole)) warnOfLoss();
    for (const member of cast ? absentFrom(amended, cast) : []) warn(describeAbsent(member));
    return amended;
  };
}
