/** Whether two names could be one person's. */
import distanceBetween from "damerau-levenshtein";
import { simplified } from "../../document/han-script";
import { genderOfTitle } from "../../document/han-titles";
import type { Likeness, Name } from "../rules";
import { FAMILIAR } from "./lexicon";
import { isNickname, isPartOf, lengthOf, takeApart } from "./names";

/** In characters. Brothers and sisters have shorter names that differ in one: 林晓梅 and 林晓兰. */
const SHORTEST_MISSPELT = 4;

const textOf = ({ parts }: Name): string => simplified(parts[0].text);
const isFamiliar = ({ title }: Name): boolean => title !== undefined && FAMILIAR.includes(title);

function likenessTo(name: Name, other: Name): Likeness | undefined {
  const [text, full] = [textOf(name), takeApart(textOf(other))];
  if (isPartOf(text, full) || (lengthOf(text) > 1 && full.whole.endsWith(text))) return "part";
  // 梅 is a surname too, so 小梅 is read as that with a title.
  return isNickname(isFamiliar(name) ? name.title + text : text, full) ? "short" : undefined;
}

export function likeness(first: Name, second: Name): Likeness | undefined {
  const [a, b] = [textOf(first), textOf(second)];
  const [one, other] = [genderOfTitle(first.title), genderOfTitle(second.title)];
  if (one && other && one !== other) return undefined;
  if (a === b) {
    if (first.title === second.title) return "same";
    // 老孙 and 小孙 are two, and so are most with one surname and two titles.
    const areTitled = first.title && second.title && isFamiliar(first) === isFamiliar(second);
    return areTitled && lengthOf(a) === 1 ? undefined : "part";
  }
  const isLong = Math.min(lengthOf(a), lengthOf(b)) >= SHORTEST_MISSPELT;
  const isSlip = isLong && !takeApart(a).given && distanceBetween(a, b).steps === 1;
  return (
    likenessTo(first, second) ?? likenessTo(second, first) ?? (isSlip ? "spelling" : undefined)
  );
}
