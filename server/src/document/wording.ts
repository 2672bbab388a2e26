/** Small pieces of text that several features show. */

/** "1 field", "1,200 fields". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");

/** For a sentence, where small numbers are spelled out: "no fields", "one field", "13 fields". */
export const counted = (count: number, noun: string): string =>
  `${NUMBERS[count] ?? count} ${count === 1 ? noun : `${noun}s`}`;

/** No prediction is shown as certain. */
export function percent(probability: number): string {
  return `${Math.min(99, Math.round(probability * 100))}%`;
}

/** One line of at most `length` code units. */
export function shorten(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= length) return line;
  return `${line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$| $/, "")}…`;
}

/**
 * Keeps the user's text from being read as Markdown, HTML or an address. Harmless punctuation is
 * left alone, since some editors show the backslashes.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>~|$@]|&(?=#?\w+;)|!$|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replace(/^( ?)(#+|[+-])(?= )|^( ?\d+)([.)])(?= )/, "$1$3\\$2$4"); // a heading or a list
}

/** The names in a list that a user has typed, with Latin or Chinese commas. */
export const splitNames = (list: string) => list.split(/[,，、]/);

export const shortName = ({ name }: { name: string }) => shorten(name, 40);

/** "330 MB", "1.4 GB". */
export const fileSize = (bytes: number): string =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
