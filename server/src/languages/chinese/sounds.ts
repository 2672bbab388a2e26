/** Which characters sound alike, and so are picked for each other in an input method. */
import { cached } from "../../document/group";

const readings = new Map<string, string[]>();

/** In pinyin, without tones. A character that the dictionary lacks is its own reading. */
export function readingsOf(character: string): string[] {
  return cached(readings, character, () => {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- Its dictionary is slow to load.
    const { pinyin } = require("pinyin-pro") as typeof import("pinyin-pro");
    return pinyin(character, { multiple: true, toneType: "none", type: "array" });
  });
}

/** Many speakers do not tell zh from z, ch from c, sh from s, n from l, or a final ng from n. */
const blurred = (reading: string) =>
  reading
    .replace(/^([zcs])h/, "$1")
    .replace(/^n/, "l")
    .replace(/(?<=[aei])ng$/, "n");

export const soundSame = (a: string, b: string) =>
  readingsOf(a).some((reading) => readingsOf(b).includes(reading));

export const soundAlike = (a: string, b: string) =>
  readingsOf(a).some((reading) => readingsOf(b).map(blurred).includes(blurred(reading)));
