/** The Project Dialogism Novel Corpus: whole novels, with their speakers and their casts. */
import { parse } from "csv-parse/sync";
import JSON5 from "json5";
import { readdirSync } from "node:fs";
import type { SourceRange } from "../../server/src/document/model";
import { sharedPath } from "../support/shared-data";
import { readShared, type Split } from "./gold";

export interface Character {
  name: string;
  isMinor: boolean;
}

/** A name or a pronoun, and the one character whom it means. */
export interface Use extends SourceRange {
  character: Character;
}

export interface Line extends Use {
  /** Its speech tag holds a name. */
  isExplicit: boolean;
}

export interface Novel {
  title: string;
  text: string;
  /** Of each quotation, the stretch before its speech tag. The character is the speaker. */
  lines: Line[];
  /** Inside quotations. The corpus leaves "I" unmarked, since it is the speaker. */
  marked: Use[];
  /** Wherever an alias stands that only one character has. */
  names: Use[];
}

const FIRST_PERSON = /\b(?:I|[Mm]e|[Mm]y|[Mm]ine|[Mm]yself)\b/g;

/** The cells are Python's lists and sets. */
const literal = <T>(cell: string): T => JSON5.parse<T>(cell.replace(/^\{(.*)\}$/s, "[$1]"));

function usesOfNames(text: string, aliases: Map<string, Character[]>): Use[] {
  const longestFirst = [...aliases.keys()].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((alias) =>
    alias.replace(/[^\p{L} ]/gu, "\\$&").replaceAll(" ", "\\s+"),
  );
  return [...text.matchAll(new RegExp(`\\b(?:${patterns.join("|")})\\b`, "g"))].flatMap((use) => {
    const [character, ...others] = aliases.get(use[0].replace(/\s+/g, " ")) ?? [];
    const range = { start: use.index, end: use.index + use[0].length };
    return character && others.length === 0 ? { ...range, character } : [];
  });
}

function readNovel(split: Split, title: string): Novel {
  const read = (file: string) => readShared(`test-only/pdnc/${split}/${title}/${file}`);
  const rows = (file: string) => parse<Record<string, string>>(read(file), { columns: true });
  const text = read("novel_text.txt");
  const aliases = new Map<string, Character[]>();
  const characters = new Map<string, Character>();
  for (const row of rows("character_info.csv")) {
    const character = { name: row["Main Name"], isMinor: row.Category === "minor" };
    for (const alias of new Set([character.name, ...literal<string[]>(row.Aliases)])) {
      aliases.set(alias, [...(aliases.get(alias) ?? []), character]);
      if (alias === character.name || !characters.has(alias)) characters.set(alias, character);
    }
  }
  const novel: Novel = { title, text, lines: [], marked: [], names: usesOfNames(text, aliases) };
  for (const row of rows("quotation_info.csv")) {
    const spans = literal<[number, number][]>(row.quoteByteSpans);
    const character = characters.get(row.speaker);
    if (character) {
      const [[start, end]] = spans;
      novel.lines.push({ start, end, character, isExplicit: row.quoteType === "Explicit" });
      for (const [start, end] of spans) {
        for (const { index, 0: word } of text.slice(start, end).matchAll(FIRST_PERSON)) {
          novel.marked.push({ start: start + index, end: start + index + word.length, character });
        }
      }
    }
    const meant = literal<string[][][]>(row.mentionEntitiesList).flat();
    literal<[number, number][][]>(row.mentionSpansList)
      .flat()
      .forEach(([start, end], place) => {
        const character = meant[place].length === 1 && characters.get(meant[place][0]);
        if (character) novel.marked.push({ start, end, character });
      });
  }
  return novel;
}

export const pdncNovels = (split: Split): Novel[] =>
  readdirSync(sharedPath("test-only/pdnc", split)).map((title) => readNovel(split, title));
