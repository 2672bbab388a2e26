/**
 * Sets words as running text in one house style. A cased encoder tells apart every kind of quotation
 * mark and every space, so without this the result would depend on how a text was typed.
 */
import type { WordIndex, WordRange } from "../document/model";
import type { QuotedRange } from "../text/quotations";
import { isMark } from "../text/speech/marks";
import { plainSpelling } from "../text/spelling";
import { memoisedByWord } from "./memo";
import type { Tokens } from "./tokens";

/** What stands before a word. */
export enum Gap {
  None,
  Space,
  Paragraph,
}

interface Spelling {
  text: string;
  hugsLeft: boolean;
  hugsRight: boolean;
  /** It touches its neighbours in this way where the format does not give the spacing. */
  mayHugLeft: boolean;
  mayHugRight: boolean;
  /** It ends a quotation. */
  closes?: boolean;
}

/** Chinese has no spaces, beside its characters or its own punctuation. */
const CHINESE = /^[\p{Script=Han}。、《》〈〉【】，；：！？（）]$/u;
const HUGS_LEFT = /^(?:[,.;:!?%)\]}—]+|'(?:s|m|d|re|ve|ll)|n't)$/i;
const HUGS_RIGHT = /^[([{—]$/;
const MAY_HUG_LEFT = /^(?:[-‐‑/”’']|'')$/;
const MAY_HUG_RIGHT = /^(?:[-‐‑/$£€“‘`]|``)$/;

const UNSPACED = { hugsLeft: false, hugsRight: false, mayHugLeft: false, mayHugRight: false };
const OPENING: Spelling = { ...UNSPACED, text: '"', hugsRight: true };
const CLOSING: Spelling = { ...UNSPACED, text: '"', hugsLeft: true, closes: true };
/** What the encoder reads in place of inline code. */
export const OPAQUE_NAME = "foo";
const OPAQUE: Spelling = { ...UNSPACED, text: OPAQUE_NAME };

const spellingOf = memoisedByWord((word): Spelling => {
  const text = plainSpelling(word.slice(0, 60));
  return {
    text,
    hugsLeft: HUGS_LEFT.test(text) || CHINESE.test(word),
    hugsRight: HUGS_RIGHT.test(text) || CHINESE.test(word),
    mayHugLeft: MAY_HUG_LEFT.test(word),
    mayHugRight: MAY_HUG_RIGHT.test(word),
  };
});

const isDash = ({ text }: Spelling): boolean => text === "—" || text === "-";
const isPunctuation = ({ text }: Spelling): boolean => /^[,.;:!?。]+$/.test(text);
const isNegation = ({ text, hugsLeft }: Spelling): boolean => hugsLeft && /^n/i.test(text);

function gapBetween(left: Spelling, right: Spelling, spaced: boolean | undefined): Gap {
  if (left.hugsRight || right.hugsLeft) return Gap.None;
  if (left.closes || right === OPENING) return Gap.Space;
  return (spaced ?? !(left.mayHugRight || right.mayHugLeft)) ? Gap.Space : Gap.None;
}

/** Dashes become marks. Where there is no dash, the mark joins the punctuation beside it. */
function quoteDashed(spellings: Spelling[], { start, end }: WordRange): void {
  const last = spellings[end - 1];
  if (isDash(last)) {
    const text = isPunctuation(spellings[end - 2]) || isDash(spellings[end - 2]) ? '"' : ',"';
    spellings[end - 1] = { ...CLOSING, text };
  } else if (isPunctuation(last)) spellings[end - 1] = { ...CLOSING, text: `${last.text}"` };

  if (!isDash(spellings[start])) {
    const { text } = spellings[start - 1];
    spellings[start - 1] = { ...OPENING, hugsLeft: true, text: `${text} "` };
  } else if (start + 2 < end && /^[,.;:]$/.test(spellings[start + 1].text)) {
    // As in "—said Piet—. I had", where the stop is the narrator's.
    [spellings[start], spellings[start + 1]] = [spellings[start + 1], OPENING];
  } else spellings[start] = OPENING;
}

/** Visits each word in order. `quotations` are the outermost ones, which get double marks. */
export function typeset(
  { words, sentences }: Tokens,
  quotations: QuotedRange[],
  visit: (word: WordIndex, gap: Gap, text: string) => void,
): void {
  const spellings = words.map(({ text, opaque }) => (opaque ? OPAQUE : spellingOf(text)));
  for (const { start, end, isDashed } of quotations) {
    if (isDashed) {
      quoteDashed(spellings, { start, end });
      continue;
    }
    if (isMark(words[end - 1])) spellings[end - 1] = CLOSING;
    if (isMark(words[start])) spellings[start] = OPENING;
  }
  for (const { start, end, startsParagraph } of sentences) {
    for (let word = start; word < end; word++) {
      const spelling = spellings[word];
      let gap = word > 0 ? Gap.Paragraph : Gap.None;
      if (word > start || (word > 0 && !startsParagraph)) {
        gap = gapBetween(spellings[word - 1], spelling, words[word - 1].spaceAfter);
      }
      // Our words are "do" and "n't", where the encoder knows "don" and "'t".
      let { text } = spelling;
      if (word > start && isNegation(spelling)) text = text.slice(1);
      if (word + 1 < end && isNegation(spellings[word + 1])) text += spellings[word + 1].text[0];
      visit(word, gap, text);
    }
  }
}
