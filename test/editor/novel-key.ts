/** Who each "she" and "her" is in three chapters of Alice's Adventures in Wonderland. Model-labelled. */

export const NOVEL = "prose-en/novels/11_alices_adventures_in_wonderland.txt";
export const [OLD_NAME, NEW_NAME] = ["Alice", "Alfred"];

/**
 * A chapter's she, her, hers and herself are numbered from 1. `others` are not Alice, and `objects`
 * are those of her "her" that become "him"; in `either`, "his" is right too.
 */
const CHAPTERS: Record<string, { others: number[]; objects: number[]; either?: number[] }> = {
  IV: { others: [2], either: [41], objects: [6, 48, 70, 77, 95, 96, 97, 100, 112, 114, 117, 122] },
  VI: {
    others: [19, 24, 25, 28, 30, 31, 32, 33, 35, 36, 37, 38, 39],
    objects: [6, 8, 18, 21, 34, 49],
  },
  VIII: {
    others: [5, 14, 15, 16, 19, 20, 24, 26, 33, 34, 35, 46, 61, 65, 69, 85, 86, 87, 88],
    objects: [6, 13, 22, 28, 53, 60, 63, 83],
  },
};

const MASCULINE: Record<string, string> = {
  she: "he",
  her: "his",
  hers: "his",
  herself: "himself",
};
export const WORD = /\p{L}+/gu;

export interface KeyWord {
  /** Among the words of the whole book. */
  position: number;
  offset: number;
  text: string;
  /** In lower case: what the word may be once Alice is Alfred. */
  wanted: string[];
  kind: "name" | "hers" | "another's" | "other";
}

export function keyOf(novel: string): KeyWord[] {
  const words = [...novel.matchAll(WORD)];
  return Object.entries(CHAPTERS).flatMap(([chapter, { others, objects, either = [] }]) => {
    const start = novel.indexOf(`CHAPTER ${chapter}.`);
    const end = novel.indexOf("CHAPTER ", start + 1);
    let number = 0;
    return words.flatMap(({ 0: text, index: offset }, position): KeyWord | [] => {
      if (offset < start || offset >= end) return [];
      const word = { position, offset, text, wanted: [text.toLowerCase()] };
      if (text === OLD_NAME) return { ...word, wanted: [NEW_NAME.toLowerCase()], kind: "name" };
      if (!Object.hasOwn(MASCULINE, word.wanted[0])) return { ...word, kind: "other" };
      if (others.includes(++number)) return { ...word, kind: "another's" };
      const form = objects.includes(number) ? "him" : MASCULINE[word.wanted[0]];
      const wanted = either.includes(number) ? [form, "him"] : [form];
      return { ...word, wanted, kind: "hers" };
    });
  });
}
