/** The cast sheet as text, JSON, CSV and Markdown. */
import truncate from "cli-truncate";
import { stringify } from "csv-stringify/sync";
import widthOf from "string-width";
import { countOf, escapeMarkdown } from "../document/wording";
import type { CastRow, CastSheet } from "../features/cast/sheet";
import { printable } from "./terminal";

export const CAST_TARGETS = ["text", "json", "csv", "markdown"] as const;
export type CastTarget = (typeof CAST_TARGETS)[number];

export interface FilePlace {
  file: string;
  line: number;
  column: number;
}

export interface Setting {
  id: string;
  language?: string;
  isManuscript: boolean;
  /** The width of the terminal. */
  columns: number;
}

type Sheet = CastSheet<FilePlace>;
type Row = CastRow<FilePlace>;
type Cell = string | number;

/** For a chapter in which a character speaks, is only mentioned, or is absent. */
type Marks = [speaks: string, mentioned: string, absent: string];

/** In the terminal's columns. */
const WIDEST_NAME = 28;

const oneLine = (text: string): string => printable(text.replace(/\s+/g, " "));

function gridOf(
  { chapters }: Sheet,
  { appearances }: Row,
  [speaks, mentioned, absent]: Marks,
): string[] {
  const cells = chapters.map(() => absent);
  for (const { chapter, spoken } of appearances) cells[chapter] = spoken > 0 ? speaks : mentioned;
  return cells;
}

/** The heads, and then a row for each character. */
function factsOf(sheet: Sheet, { isManuscript }: Setting): Cell[][] {
  const spoken = sheet.unit === "word" ? "Words spoken" : "Characters spoken";
  const rows = sheet.characters.map(({ first, ...row }): Cell[] => [
    row.name,
    row.pronouns ?? "",
    `${isManuscript ? `${first.file}, ` : ""}line ${first.line}`,
    row.mentions,
    sheet.hasSpeakers ? row.spoken : "",
    row.otherNames.join(", "),
  ]);
  return [["Name", "Pronouns", "First appears", "Mentions", spoken, "Other names"], ...rows];
}

function noteOn({ hasSpeakers, unattributed, unit }: Sheet): string[] {
  if (!hasSpeakers) return ["This model does not tell who speaks."];
  return unattributed > 0
    ? [`No speaker was found for ${countOf(unattributed, unit)} of speech.`]
    : [];
}

function duplicatesOf({ characters, duplicates }: Sheet): string[] {
  const describe = (id: number): string => {
    const { name, mentions } = characters.find((row) => row.id === id)!;
    return `${name} (${countOf(mentions, "mention")})`;
  };
  return duplicates.map(
    ({ main, other, reason }) => `${describe(other)} may be ${describe(main)}: ${reason}.`,
  );
}

function aligned(rows: Cell[][], gap: string, isRight: (column: number) => boolean): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => widthOf(row[column]))));
  const padded = (cell: string, column: number): string => {
    const space = " ".repeat(widths[column] - widthOf(cell));
    return isRight(column) ? space + cell : cell + space;
  };
  return cells.map((row) => row.map(padded).join(gap).trimEnd()).join("\n");
}

/** In bands of as many chapters as fit the terminal. */
function textGrids(sheet: Sheet, { columns }: Setting): string[] {
  const names = ["", ...sheet.characters.map(({ name }) => truncate(oneLine(name), WIDEST_NAME))];
  const labels = sheet.chapters.map(({ label }) => label);
  const rows = [labels, ...sheet.characters.map((row) => gridOf(sheet, row, ["S", "m", "."]))];
  const widest = (texts: string[]): number => Math.max(...texts.map((text) => widthOf(text)));
  const size = Math.max(1, Math.floor((columns - widest(names) - 1) / (widest(labels) + 1)));
  return Array.from({ length: Math.ceil(labels.length / size) }, (_, band) => {
    const cut = rows.map((row, index) => [
      names[index],
      ...row.slice(band * size, (band + 1) * size),
    ]);
    return aligned(cut, " ", (column) => column > 0);
  });
}

const isCount = (column: number): boolean => column === 3 || column === 4;

function asText(sheet: Sheet, setting: Setting): string[] {
  const facts = factsOf(sheet, setting).map(([name, ...rest]) => [
    truncate(oneLine(String(name)), WIDEST_NAME),
    ...rest,
  ]);
  const duplicates = duplicatesOf(sheet).map((line) => `\n  ${oneLine(line)}`);
  return [
    aligned(facts, "  ", isCount),
    ...noteOn(sheet),
    "By chapter (S speaks, m is only mentioned):",
    ...textGrids(sheet, setting),
    aligned(
      sheet.chapters.map(({ label, title }) => [label, title]),
      "  ",
      (column) => column === 0,
    ),
    ...(duplicates.length > 0 ? [`Likely duplicates:${duplicates.join("")}`] : []),
  ];
}

const inMarkdown = (cell: Cell): string => escapeMarkdown(oneLine(String(cell)));
const markdownList = (items: string[]): string =>
  items.map((item) => `- ${inMarkdown(item)}`).join("\n");

function markdownTable([head, ...rows]: Cell[][], ruleOf: (column: number) => string): string {
  const lines = [
    head.map(inMarkdown),
    head.map((_, column) => ruleOf(column)),
    ...rows.map((row) => row.map(inMarkdown)),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function asMarkdown(sheet: Sheet, setting: Setting): string[] {
  const grid = [
    ["Name", ...sheet.chapters.map(({ label }) => label)],
    ...sheet.characters.map((row) => [row.name, ...gridOf(sheet, row, ["●", "○", ""])]),
  ];
  const duplicates = duplicatesOf(sheet);
  return [
    `# Cast of ${inMarkdown(setting.id)}`,
    markdownTable(factsOf(sheet, setting), (column) => (isCount(column) ? "--:" : "---")),
    ...noteOn(sheet),
    "## By chapter",
    "● speaks, ○ is only mentioned",
    markdownTable(grid, (column) => (column > 0 ? ":-:" : "---")),
    markdownList(sheet.chapters.map(({ label, title }) => `(${label}) ${title}`)),
    ...(duplicates.length > 0 ? ["## Likely duplicates", markdownList(duplicates)] : []),
  ];
}

/** A spreadsheet would make a number or a date of "007" or "May 5", and a truth value of "True". */
const READ_AS_VALUE =
  /^(?:true|false|(?=.*\d)(?:\P{L}|e|[ap]m|[年月日]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b)+)$/iu;

function asCsv(sheet: Sheet, setting: Setting): string {
  const [head, ...facts] = factsOf(sheet, setting);
  const records = [
    [...head, ...sheet.chapters.map(({ label, title }) => `[${label}] ${title}`)],
    ...sheet.characters.map((row, index) => [
      ...facts[index],
      ...gridOf(sheet, row, ["speaks", "mentioned", ""]),
    ]),
  ];
  const asString = (text: string): string =>
    (READ_AS_VALUE.test(text) ? "'" : "") + oneLine(text).trim();
  return stringify(records, {
    // Without the mark, Excel does not read UTF-8.
    bom: true,
    record_delimiter: "windows",
    quoted_string: true,
    escape_formulas: true,
    cast: { string: asString },
  });
}

function asJson(sheet: Sheet, { id, language }: Setting): string {
  const { unit, chapters, duplicates, hasSpeakers } = sheet;
  const count = (spoken: number): number | null => (hasSpeakers ? spoken : null);
  const characters = sheet.characters.map((row) => ({
    ...row,
    pronouns: row.pronouns ?? null,
    spoken: count(row.spoken),
    appearances: row.appearances.map((each) => ({ ...each, spoken: count(each.spoken) })),
  }));
  const unattributed = count(sheet.unattributed);
  return JSON.stringify({ id, language, unit, unattributed, chapters, characters, duplicates });
}

export function printCast(sheet: Sheet, target: CastTarget, setting: Setting): string {
  if (target === "json") return `${asJson(sheet, setting)}\n`;
  if (target === "csv") return asCsv(sheet, setting);
  if (sheet.characters.length === 0) return "No characters.\n";
  return `${(target === "text" ? asText : asMarkdown)(sheet, setting).join("\n\n")}\n`;
}
