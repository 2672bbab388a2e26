/** A book takes about a second to read and cut into windows, so its first lines are shown first. */
import type { Offset } from "../document/model";
import type { ResolveInput } from "../resolver/request";
import { WORDS } from "../text/follow";

/** In code units. A shorter text is read in less time than a window is encoded in. */
const LONG_TEXT = 200_000;
/** In words or Han characters: about one window. */
const OPENING = 200;

/** Undefined if the text is not long, or the user is looking further on. */
export function firstLinesOf(input: ResolveInput, focus: Offset = 0): ResolveInput | undefined {
  if (input.kind !== "prose" || input.text.length < LONG_TEXT) return undefined;
  let words = 0;
  for (const { index } of input.text.matchAll(WORDS)) {
    if (++words > OPENING)
      return focus < index ? { ...input, text: input.text.slice(0, index) } : undefined;
  }
  return undefined;
}
