/** Han characters stay words, so that a mention can end anywhere, and share the subword that holds them. */
import type { Tokenizer } from "@huggingface/tokenizers";

/** Where a character stands in its subword. */
export enum InSubword {
  Alone,
  First,
  Middle,
  Last,
}

export interface HanCharacter {
  /** A subword is given to its last character. The first may also have a space of its own. */
  subwords: number[];
  /** How many of them stand before the character's own. */
  lead: number;
  place: InSubword;
}

/** How SentencePiece writes a space. */
const SPACE = "▁";

/** Each character of `run` must be in the vocabulary. It may start with a space. */
export function splitHanRun(run: string, tokenizer: Tokenizer): HanCharacter[] {
  const { ids, tokens } = tokenizer.encode(run, { add_special_tokens: false });
  const characters: HanCharacter[] = [];
  let before: number[] = [];
  tokens.forEach((token, index) => {
    const { length } = [...token.replace(SPACE, "")];
    if (length === 0) before.push(ids[index]);
    for (let at = 0; at < length; at++, before = []) {
      const isLast = at === length - 1;
      const inside = isLast ? InSubword.Last : at === 0 ? InSubword.First : InSubword.Middle;
      characters.push({
        subwords: isLast ? [...before, ids[index]] : before,
        lead: before.length,
        place: length === 1 ? InSubword.Alone : inside,
      });
    }
  });
  return characters;
}
