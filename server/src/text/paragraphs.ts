/** Tells a paragraph break from a hard-wrapped line in plain text, by the lines around it. */
import { hyphenMasks } from "./hyphens";
import { withLineFeeds } from "./lines";
import { disjoint, type Mask } from "./markup";

/** No one wraps lines at more columns than this. */
const WIDEST_WRAP = 120;
const FINISHED = /[.!?:…"'”’)]$/;
/** Chinese is seldom wrapped, and a wrapped line seldom ends with its sentence. */
const FINISHED_CHINESE = /[。！？][”’」』）]*$|\p{Script=Han}[：…—]+[”’」』]*$/u;
const ENDS_IN_CHINESE = /[\p{Script=Han}》”」]$/u;
const LIST_ITEM = /^\s*(?:[-*•]|\d{1,3}[.)])\s/;

function endsParagraph(before: string, line: string, after: string): boolean {
  if (line.length > WIDEST_WRAP || LIST_ITEM.test(after)) return true;
  if (FINISHED_CHINESE.test(line)) return true;
  if (ENDS_IN_CHINESE.test(line) && /\p{Script=Han}/u.test(line)) {
    return line.length < 0.7 * Math.max(before.length, after.length);
  }
  if (!FINISHED.test(line)) return false;
  // A speech tag that was wrapped to the next line.
  if (/^\s*\p{Ll}/u.test(after) && /["'”’]$/.test(line)) return false;
  if (/,["'”’]$/.test(line) && /^\s*\p{L}/u.test(after)) return false;
  if (/^\s/.test(after) && !/^\s/.test(line)) return true;
  if (/["”]$/.test(line) && /^["“]/.test(after)) return true;
  // A wrapper would have put the next word on this line.
  const nextWord = /^\s*\S{0,40}/.exec(after)?.[0] ?? "";
  return line.length + nextWord.length < 0.7 * Math.max(before.length, after.length);
}

/** The breaks at single line ends, and the hyphens. A blank line is a break in every markup. */
export function plainMasks(source: string): Mask[] {
  const text = withLineFeeds(source);
  const masks = hyphenMasks(text);
  const inWord = new Set(masks.map(({ start }) => text.indexOf("\n", start) + 1));
  const lines = text.split("\n");
  let end = 0;
  for (let index = 0; index + 1 < lines.length; index++) {
    end += lines[index].length + 1;
    const line = lines[index].trimEnd();
    const after = lines[index + 1].trimEnd();
    if (
      line &&
      after &&
      !inWord.has(end) &&
      endsParagraph(lines[index - 1]?.trimEnd() ?? "", line, after)
    ) {
      masks.push({ start: end, end, kind: "block" });
    }
  }
  return disjoint(masks);
}
