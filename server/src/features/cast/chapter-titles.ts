/** The titles that say what they are: "Chapter 3", "Part Two", 第三章, "Epilogue" or a bare "IV". */
import { numeralsIn } from "../manuscript/numerals";
import { matterLength } from "../manuscript/order";

export interface Title {
  /** `matter` is a part around the chapters, such as a prologue. */
  kind: "part" | "chapter" | "number" | "matter";
  number?: number;
}

const ENGLISH = /^(?:(part|book|volume|act)|chapter|chap\.|scene|letter)\s+/;
const CHINESE = /^第\s*([^\s章回节節卷部篇幕]{1,8})\s*(?:([卷部幕])|[章回节節篇])/;
/** What follows the number of a title, and not that of "Chapter 3 shows how". */
const AFTER_NUMBER = /^\s*(?:$|[.:：、—–-]|[\p{Lu}"“‘(（])/u;
/** "第三章讲的是另一件事。" is a sentence. A couplet has a comma, and no full stop. */
const CHINESE_SENTENCE = /。|^[^\s：:、].*[，；！？]/;
const AFTER_MATTER = /^\s*(?:\.?$|[:：—–]|-[- ])/;

export function readTitle(written: string): Title | undefined {
  const title = written.normalize("NFKC");
  const chinese = CHINESE.exec(written);
  if (chinese) {
    const [numeral] = numeralsIn(chinese[1].normalize("NFKC"));
    const isTitle =
      numeral?.start === 0 && !CHINESE_SENTENCE.test(written.slice(chinese[0].length));
    return isTitle ? { kind: chinese[2] ? "part" : "chapter", number: numeral.value } : undefined;
  }
  const [word = "", part] = ENGLISH.exec(title.toLowerCase()) ?? [];
  const rest = title.slice(word.length).replace(/^the\s+/i, (article) => (word ? "" : article));
  const [numeral] = numeralsIn(rest.toLowerCase());
  if (numeral?.start === 0) {
    const [after, number] = [rest.slice(numeral.end), numeral.value];
    if (word && AFTER_NUMBER.test(after)) return { kind: part ? "part" : "chapter", number };
    const isFigure = numeral.kind === "digits" || numeral.kind === "roman";
    if (!word && (after === "" || (isFigure && /^[.:、](?!\d)/.test(after))))
      return { kind: "number", number };
  }
  const length = matterLength(title);
  return length > 0 && AFTER_MATTER.test(title.slice(length)) ? { kind: "matter" } : undefined;
}
