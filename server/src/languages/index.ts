/** The languages that have a model, and which of them a text is in. */
import { cached } from "../document/group";
import { SURE } from "../document/mentions";
import { withFields } from "../document/fields";
import type { Document, Mention, Word } from "../document/model";
import type { Markup } from "../text/markup";
import { readProse } from "../text/prose";
import { chinese } from "./chinese";
import { english } from "./english";
import { detectLanguage, withoutEncodedData } from "./recognition";
import type { LanguageRules } from "./rules";

/** In the order that messages name them. */
export const LANGUAGES: LanguageRules[] = [chinese, english];

export const LANGUAGE_CODES = LANGUAGES.map(({ code }) => code).sort();

/** For a text in no language of ours, and for a model of one. */
export const FALLBACK = english;

/** Words that are enough to tell a language by. */
const SAMPLE_WORDS = 2000;
/** In code units. */
const OPENING = 18_000;
const FEWEST_WORDS = 100;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/u;

export const languageCalled = (code?: string) => LANGUAGES.find((each) => each.code === code);

const languageOfText = (text: string) => languageCalled(detectLanguage(text));

/** From words spread over the whole, so that a foreign preface does not decide. */
export function languageOfWords(words: readonly Word[]): LanguageRules | undefined {
  const step = Math.ceil(words.length / SAMPLE_WORDS);
  let text = "";
  for (let index = 0; index < words.length; index += step) {
    if (!words[index].opaque) text += `${words[index].text} `;
  }
  return languageOfText(text);
}

/** The first words, however much markup stands before them. */
export function openingOf(text: string, markup: Markup): Document {
  for (let length = OPENING; ; length *= 4) {
    const opening = readProse("", withoutEncodedData(text.slice(0, length)), markup);
    if (opening.words.length >= FEWEST_WORDS || length >= text.length) return opening;
  }
}

/** Code and formulas are in Latin letters, and can outweigh the words around them. */
export function languageOfProse(text: string, markup: Markup): LanguageRules | undefined {
  if (markup === "html") return languageOfWords(openingOf(text, markup).words);
  const whole = languageOfText(text);
  if (markup === "plain" || (whole && whole !== FALLBACK)) return whole;
  if (whole && !OTHER_SCRIPT.test(text.slice(0, OPENING))) return whole;
  return languageOfWords(openingOf(text, markup).words) ?? whole;
}

/** Marks a prediction as made by a language's model, and drops the types that say nothing. */
export function inLanguage(prediction: Document, language: string): Document {
  const vague = languageCalled(language)?.vagueType;
  const entities = vague
    ? prediction.entities.map((entity) => {
        if (entity.type !== vague) return entity;
        const { type: _, ...untyped } = entity;
        return untyped;
      })
    : prediction.entities;
  return withFields(prediction, { entities, language });
}

const recognised = new WeakMap<readonly Word[], LanguageRules>();

export function rulesOf({ words, language }: Pick<Document, "words" | "language">): LanguageRules {
  if (language) return languageCalled(language) ?? FALLBACK;
  return cached(recognised, words, () => languageOfWords(words) ?? FALLBACK);
}

/** Whether an edit that rests on the mention's link may be ticked for the user. */
export const isTrusted = ({ confidence = 1 }: Mention, least = SURE) => confidence >= least;
