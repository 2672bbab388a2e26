/** Capitals, apostrophes and endings. */
import { withAccents } from "../text/accents";

/** Equal for two spellings of one word. Normalising is slow, and most words have no need of it. */
export const fold = (word: string) =>
  /^\w*$/.test(word)
    ? word.toLowerCase()
    : withAccents(word).normalize("NFC").toLowerCase().replaceAll("’", "'");

export const isCapitalised = (word: string) => /^\p{Lu}/u.test(withAccents(word));

export const isAllCapitals = (word: string) =>
  /\p{Lu}.*\p{Lu}/u.test(word) && !/\p{Ll}/u.test(withAccents(word));

/** The name of a LaTeX accent, as in \c{c}, stays. */
export const inCapitals = (text: string) =>
  text.replace(/\\[a-z](?=[{ ])|[^]/gu, (each) => (each[0] === "\\" ? each : each.toUpperCase()));

export const capitalise = (text: string) =>
  text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());

/** `text` with the capitals and the apostrophe of the word that it replaces. */
export function spelledLike(model: string, text: string): string {
  const marked = model.includes("’") ? text.replaceAll("'", "’") : text;
  if (isAllCapitals(model) || /^['’]\p{Lu}$/u.test(model)) return marked.toUpperCase();
  return isCapitalised(model) ? capitalise(marked) : marked;
}

/** The apostrophe that the text uses, or that goes with its quotation marks. */
export function apostropheOf(text: string): string {
  return /(?<=\p{L})['’](?=\p{L})/u.exec(text)?.[0] ?? (/[“‘]/.test(text) ? "’" : "'");
}

/** The plural of a surname, or the third person of most verbs. */
export const withS = (word: string) => word + (/(?:[sxz]|[cs]h)$/i.test(word) ? "es" : "s");
