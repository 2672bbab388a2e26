/** Whether a place that has followed some edits still holds its mention. */
import type { SourceRange } from "../../document/model";
import { setOfWord } from "../../languages/pronouns";
import { fold, isCapitalised } from "../../languages/spelling";
import { BORDER, HAN, WORDS } from "../../text/follow";
import { LONGEST_PLACE } from "./anchor";

const AT_BORDER = new RegExp(BORDER, "uy");
/** Where no capital tells a name, any word may be one. */
const mayBeName = (word: string) =>
  (isCapitalised(word) && word.length > 1) || new RegExp(HAN, "u").test(word);

/** What is corrected, what says which entity is meant, a quotation's opening, or a changed pronoun. */
export type PlaceKind = "mention" | "entity" | "speech" | "use";

/**
 * The whole words at a followed range, if they can still be the mention that read `old`: a pronoun
 * for a pronoun, a name for a name, or a phrase with the same last word. Where the place stands
 * for its entity, a pronoun may replace anything. A quotation may be reworded freely.
 */
export function settle(
  range: SourceRange,
  text: string,
  old: string,
  kind: PlaceKind = "mention",
): SourceRange | undefined {
  let { start, end } = range;
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /\s/.test(text[end - 1])) end--;
  if (start === end) return undefined;
  const inWord = (offset: number) => {
    AT_BORDER.lastIndex = offset;
    return !AT_BORDER.test(text);
  };
  while (start > 0 && inWord(start)) start--;
  while (end < text.length && inWord(end)) end++;
  if (end - start > LONGEST_PLACE) return undefined;
  if (kind === "speech") return { start, end };
  const [was, is] = [old, text.slice(start, end)].map(
    (phrase) => phrase.match(WORDS)?.at(-1) ?? "",
  );
  const fits =
    setOfWord(was) || setOfWord(is)
      ? (setOfWord(was) || kind === "entity") && setOfWord(is)
      : fold(was) === fold(is) || (mayBeName(was) && mayBeName(is));
  return fits ? { start, end } : undefined;
}
