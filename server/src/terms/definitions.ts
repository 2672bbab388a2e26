/** Finds the places where a text defines a term. */
import type { WordIndex, WordRange } from "../document/model";
import { isHan } from "../document/unspaced";
import { spelledOutAt } from "./acronyms";
import type { Definition } from "./definition";
import {
  capitalisedFrom,
  FUNCTION_WORDS,
  isMarkedUp,
  lowerAt,
  MINOR_WORDS,
  opensSentence,
  quotedAt,
  QUOTES,
  sentenceAt,
  textAt,
  textOf,
  wordSet,
  type Prose,
  type Quoted,
} from "./phrases";

interface Candidate extends Definition {
  /** Any prose may be worded so. It counts only in a text that is given to defining. */
  isTentative?: boolean;
}

/** In words. */
const LONGEST_ASIDE = 50;
const LONGEST_QUALIFIER = 14;
/** A text is given to defining if it has two definitions, and one in this many words. */
const WORDS_A_DEFINITION = 1500;

const NAMING = wordSet("hereinafter hereafter henceforth referred");
const SEVERAL = wordSet("a an each individually collectively together jointly severally");
const LEADING = new Set([
  ...NAMING,
  ...SEVERAL,
  ...wordSet(
    "the this these , : and or to as call called termed known herein below also simply being in",
  ),
]);
const NAMING_IN_CHINESE =
  /(?:以下|下文|下|合|统|統)(?:[简簡合统統])?[称稱][为為作]?[：:]?$|[简簡][称稱][为為]?[：:]?$/;
const MEANS =
  /^(?:(?:shall |will )?(?:means?|refers? to|ha(?:s|ve) the (?:same )?meanings?)|(?:is|are) defined (?:as|in))\b|^(?:[是系係] )?指/;
const GLOSSARY_TITLE =
  /^(?:[\d.]+ )?(?:definitions|interpretation|defined terms|glossary|terminology|key terms)\b/i;
/** Most words of any text. */
const STARTS_NO_TERM = /^[a-z,.]+$/;
const EXPLAINS =
  /^(?:(?:is|are|shall be) (?:an?|any|the|all|deemed)\b|(?:occurs|arises|exists) (?:when|if))/;
const QUALIFIES = /^(?:or|and|of|,|\(|in|with|for|when|as|includes?)$/;
/** A sentence with none of these, no acronym and no parenthesis defines nothing. */
const SIGNS = wordSet(`mean means meaning meanings refer refers referred defined include includes
  call called termed known
  hereinafter Hereinafter hereafter henceforth individually collectively together jointly each
  ( （ 称 稱 指`);
const ENTRY_SIGN = /^(?:[:：–—-]|--+)$/;

const wordsFrom = ({ words }: Prose, start: WordIndex, count: number) =>
  words
    .slice(start, start + count)
    .map(({ text }) => text)
    .join(" ");

const isTitled = ({ words }: Prose, { start, end }: WordRange) =>
  words
    .slice(start, end)
    .every(
      ({ text }, i) =>
        !/^\p{Ll}+$/u.test(text) ||
        (text === "the" && end > start + 1) ||
        (i > 0 && (MINOR_WORDS.has(text) || !words[start + i - 1].spaceAfter)),
    );

/** Pronouns that a text defines, as in `("we")`, are left to the model. */
const canBeTerm = (prose: Prose, { start, end }: WordRange) =>
  prose.words
    .slice(start, end)
    .some(({ text }) => /\p{L}/u.test(text) && !FUNCTION_WORDS.has(text.toLowerCase())) &&
  textOf(prose, { start, end }).length > 1;

function parenthesisFrom(prose: Prose, start: WordIndex): WordRange | undefined {
  let depth = 0;
  for (let word = start; word < start + LONGEST_ASIDE; word++) {
    const text = textAt(prose, word);
    if (text === "(" || text === "（") depth++;
    else if ((text === ")" || text === "）") && --depth === 0) return { start, end: word + 1 };
  }
  return undefined;
}

/** A term that is named in passing: `(the "Buyer")`, or `hereinafter called the Buyer`. */
function named(prose: Prose, term: Quoted, around?: WordRange): Candidate | undefined {
  const isQuoted = term.next > term.end;
  const first = term.start - Number(isQuoted);
  let start = first;
  while (start > first - 10 && LEADING.has(lowerAt(prose, start - 1))) start--;
  const lead = prose.words.slice(start, first).map(({ text }) => text.toLowerCase());
  const isAlias = !lead.some((word) => SEVERAL.has(word));
  const aside = around ?? { start, end: term.next };
  const found = { start: term.start, end: term.end, style: "inline", aside, isAlias } as const;

  const isNamed = lead.some((word) => NAMING.has(word));
  // "Referred to the Board" and "hereafter the King" name nothing.
  const isExplicit = lead.includes("hereinafter") || (isNamed && (isQuoted || around));
  if (isExplicit && (!lead.includes("referred") || lead.includes("as"))) {
    const isFormal = lead.some((word) => /^here|^hence/.test(word));
    return { ...found, isTentative: !isFormal && !(isQuoted && isTitled(prose, term)) };
  }
  if (!isTitled(prose, term)) return undefined;
  if (!around) {
    const isGrouped = lead.some((word) => SEVERAL.has(word) && !/^an?$/.test(word));
    const isCalled =
      lead.some((word) => /^(?:call|called|termed|known)$/.test(word)) ||
      /^(?:is|are|be)$/.test(textAt(prose, start - 1));
    const hasArticle = /^(?:the|an?)$/.test(lead.at(-1) ?? "");
    return isQuoted && (isGrouped || (isCalled && hasArticle))
      ? { ...found, isAlias: false, isTentative: true }
      : undefined;
  }
  const isClosed =
    /^(?:[),;]|and|or|as)$/.test(textAt(prose, term.next)) || term.next > term.end + 1;
  const opens = start === around.start + 1;
  const hasArticle = /^(?:the|an?|this|these)$/.test(lead.at(-1) ?? "");
  const follows = QUOTES.has(textAt(prose, start - 1)) || /^(?:,|and|being)$/.test(lead[0] ?? "");
  if (!isClosed || lead[0] === "in") return undefined;
  if (isQuoted) {
    const isListed = lead.length > 0 && QUOTES.has(textAt(prose, start - 1));
    const isInList = isListed && /^(?:the |this )?\W/.test(wordsFrom(prose, around.start + 1, 2));
    return opens || isInList || (hasArticle && (follows || !isAlias)) ? found : undefined;
  }
  const isWhole = opens && term.next === around.end - 1;
  const isPlain = isAlias ? isWhole : lead.some((word) => SEVERAL.has(word) && word.length > 2);
  const fits = (isPlain && hasArticle) || (isWhole && isMarkedUp(prose, term));
  return fits ? { ...found, isTentative: !(hasArticle && isMarkedUp(prose, term)) } : undefined;
}

/** 以下简称“甲方”, with or without the quotation marks. `last` is the word before the term. */
function namedInChinese(prose: Prose, last: WordIndex, around?: WordRange): Candidate | undefined {
  const lead = textOf(prose, { start: Math.max(0, last - 6), end: last + 1 });
  const naming = NAMING_IN_CHINESE.exec(lead)?.[0];
  if (!naming || /^[为為作：:]$/.test(textAt(prose, last + 1))) return undefined;
  const rest = around && { start: last + 1, end: around.end - 1 };
  const isBare = rest && /^[\p{L}\d]{2,10}$/u.test(textOf(prose, rest));
  const term = quotedAt(prose, last + 1) ?? (isBare ? rest : undefined);
  const isAlias = !/[合统統]/.test(naming);
  return term && { start: term.start, end: term.end, style: "inline", aside: around, isAlias };
}

/** `"Fees" means`, also with a few words between: `"Affiliate" of a party means`. */
function meant(prose: Prose, term: Quoted, isInGlossary: boolean): Candidate | undefined {
  const isQuoted = term.next > term.end;
  const hasArticle = isQuoted && /^(?:The|An?)$/.test(textAt(prose, term.start - 2));
  const opens = opensSentence(prose, term.start - (hasArticle ? 2 : 0));
  if (!isQuoted && !opens) return undefined;
  const isSentenceCase = !isQuoted || (opens && !isTitled(prose, term));
  const found = { start: term.start, end: term.end, style: "entry", isSentenceCase } as const;
  const isSetApart = isQuoted || isMarkedUp(prose, term);
  const isEntry = ENTRY_SIGN.test(textAt(prose, term.next)) && prose.words[term.next].spaceAfter;
  const verb = term.next + Number(isEntry || textAt(prose, term.next) === ",");
  if (MEANS.test(wordsFrom(prose, verb, 5))) {
    const isFirm = isTitled(prose, term) && textAt(prose, verb) !== "mean";
    if (isSetApart) return { ...found, isTentative: !isFirm };
    // "Tom means well" defines nothing.
    const isPhrase = /^(?:means|shall|has)/.test(textAt(prose, verb)) && term.end > term.start + 1;
    return isInGlossary || isPhrase ? { ...found, isTentative: !isInGlossary } : undefined;
  }
  if (isInGlossary && opens && (isEntry || isQuoted)) return found;
  if (isQuoted && isTitled(prose, term) && EXPLAINS.test(wordsFrom(prose, term.next, 3)))
    return { ...found, isTentative: true };
  const isSecond = /^(?:or|and)$/.test(lowerAt(prose, term.start - 2));
  if (!isQuoted || !(opens || isSecond) || term.next > term.end + 1) return undefined;
  const limit = Math.min(term.next + LONGEST_QUALIFIER, sentenceAt(prose, term.start).end);
  if (!QUALIFIES.test(textAt(prose, term.next))) return undefined;
  for (let word = term.next; word < limit; word++) {
    if (/^(?:means|shall mean|includes?)\b/.test(wordsFrom(prose, word, 2)))
      return { ...found, isTentative: true };
  }
  return undefined;
}

/** By sentence: whether it lies between a heading such as "Definitions" and the next heading. */
function glossarySentences(prose: Prose): boolean[] {
  let isInside = false;
  return prose.sentences.map(({ start, end, startsParagraph }, index) => {
    if (end - start > 7) return isInside;
    const mayBeTitle = /^[\dDIGTK]/.test(textAt(prose, start));
    if (!isInside && !mayBeTitle) return false;
    const text = wordsFrom(prose, start, end - start);
    const isAlone = prose.sentences[index + 1]?.startsParagraph && !/[.,;:]/.test(text.slice(-1));
    const isNumbered = !startsParagraph && /^\d/.test(textAt(prose, start - 2));
    if (GLOSSARY_TITLE.test(text)) isInside = true;
    else if (isAlone && (startsParagraph || isNumbered) && !/[:–—"“]| means /.test(text))
      isInside = false;
    return isInside;
  });
}

/** The verb may be on the line below its term. */
function hasSign({ words }: Prose, { start, end }: WordRange): boolean {
  for (let index = start; index < Math.min(end + 3, words.length); index++) {
    const { text } = words[index];
    if (SIGNS.has(text) || (text.charCodeAt(0) < 97 && /^[A-Z].*[A-Z]/.test(text))) return true;
    if (!QUOTES.has(text)) continue;
    const isShortQuote = /^(?:is|are|shall|occurs|arises|exists)$/.test(words[index + 1]?.text);
    if (isShortQuote || /^(?:the|an?)$/.test(words[index - 1]?.text)) return true;
  }
  return false;
}

/** In order, and none overlaps another. */
export function findDefinitions(prose: Prose): Definition[] {
  const { words } = prose;
  const found: Candidate[] = [];
  const inGlossary = glossarySentences(prose);
  let around: WordRange | undefined;

  const candidateAt = (index: WordIndex, isInGlossary: boolean): Candidate | undefined => {
    const { text } = words[index];
    if (isHan(text) || text === "：") {
      return /[称稱为為作：]/.test(text) ? namedInChinese(prose, index, around) : undefined;
    }
    const quoted = quotedAt(prose, index);
    const acronym = /^.+\p{Lu}|^\p{Lu}$/u.test(textAt(prose, quoted?.start ?? index))
      ? spelledOutAt(prose, quoted?.start ?? index)
      : undefined;
    // A play's "HE: Have ease" and "HE (half eagerly)" match by chance.
    const isLoose = acronym && acronym.longForm!.start > acronym.start && text.length <= 2;
    if (acronym) return { ...acronym, isTentative: isLoose };
    const run = quoted ?? capitalisedFrom(prose, index);
    if (!run) return undefined;
    const term = { next: run.end, ...run };
    const found = named(prose, term, around) ?? meant(prose, term, isInGlossary);
    // In `"The Program" refers to ...` the article is no part of the term.
    const hasArticle = /^(?:the|this)$/.test(lowerAt(prose, run.start)) && run.end > run.start + 1;
    return found && hasArticle ? { ...found, start: run.start + 1 } : found;
  };

  prose.sentences.forEach((sentence, number) => {
    const isInAside = around && around.end > sentence.start;
    if (!isInAside && !inGlossary[number] && !hasSign(prose, sentence)) return;
    const from = Math.max(sentence.start, found.at(-1)?.end ?? 0);
    for (let index = from; index < sentence.end; index++) {
      const { text } = words[index];
      if (STARTS_NO_TERM.test(text)) continue;
      if (around && index >= around.end) around = undefined;
      if (text === "(" || text === "（") around ??= parenthesisFrom(prose, index);
      const candidate = candidateAt(index, inGlossary[number]);
      if (!candidate || !(candidate.longForm || canBeTerm(prose, candidate))) continue;
      found.push(candidate);
      index = candidate.end - 1;
    }
  });
  const isGiven = found.length >= Math.max(2, words.length / WORDS_A_DEFINITION);
  return found.flatMap(({ isTentative, ...definition }) =>
    isGiven || !isTentative ? definition : [],
  );
}
