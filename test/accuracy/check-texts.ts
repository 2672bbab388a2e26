/** The texts that the checks are measured on. A split has under 45,000 words in all. */
import { readdirSync, readFileSync } from "node:fs";
import type { Markup } from "../../server/src/text/markup";
import { sharedPath } from "../support/shared-data";
import { writtenTexts } from "./chinese";
import { readShared, type Split } from "./gold";
import { plant, type Character, type Slip } from "./planting";
import { plantChinese } from "./planting-chinese";

export interface CheckText {
  source: "novels" | "Rust book" | "labelled" | "Chinese";
  text: string;
  markup: Markup;
  /** Absent from a text as it was published. */
  slips?: Slip[];
}

/** In characters. A novel's opening may be one of LitBank's training documents. */
const TRAINED_OPENING = 20_000;
/** In words, of each of three novels. */
const PLANTED = 7500;
const PUBLISHED = 5000;
/** No passage of these is in models/training/labelled. */
const RUST_CHAPTERS: Record<Split, string[]> = {
  dev: ["ch04-02-references-and-borrowing", "ch13-02-iterators", "ch14-02-publishing-to-crates-io"],
  test: ["ch01-03-hello-cargo", "ch08-02-strings", "ch16-03-shared-state"],
};

/** How many copies of a Chinese text get slips. */
const COPIES = 3;

/** Whole paragraphs, of at most so many words. */
function passageOf(novel: string, words: number): string {
  const rest = novel.slice(novel.indexOf("\n\n", TRAINED_OPENING) + 2);
  const end = [...rest.matchAll(/\S+/g)][words].index;
  return rest.slice(0, rest.lastIndexOf("\n\n", end));
}

/** A row is: id, main name, aliases as a Python literal, gender, category. */
function castOf(table: string): Character[] {
  return [...table.matchAll(/^\d+,(.*),(\w),\w+\r?$/gm)].map(([, names, gender]) => ({
    names: Array.from(names.matchAll(/'([\p{L}. -]+)'/gu), ([, name]) => name),
    set: ({ M: "he", F: "she" } as const)[gender],
  }));
}

function novels(split: Split): CheckText[] {
  const folder = `test-only/pdnc/${split}`;
  return readdirSync(sharedPath(folder)).flatMap((name) => {
    const novel = readShared(`${folder}/${name}/novel_text.txt`).replaceAll("\r", "");
    const cast = castOf(readShared(`${folder}/${name}/character_info.csv`));
    const kind = { source: "novels", markup: "plain" } as const;
    return [
      { ...kind, text: passageOf(novel, PUBLISHED) },
      { ...kind, ...plant(passageOf(novel, PLANTED), cast) },
    ];
  });
}

function labelled(split: Split): CheckText[] {
  return (["unclear-pronoun", "vague-this"] as const).flatMap((rule) =>
    readFileSync(`test/accuracy/slips/${rule}.${split}.txt`, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line): CheckText => {
        const marked = line.replaceAll("\\n", "\n");
        const range = { start: marked.indexOf("["), end: marked.indexOf("]") - 1 };
        const text = marked.replace(/[[\]]/g, "");
        return { source: "labelled", text, markup: "markdown", slips: [{ rule, range }] };
      }),
  );
}

export function checkTexts(split: Split): CheckText[] {
  const chapters = RUST_CHAPTERS[split].map((name): CheckText => {
    const text = readShared(`prose-en/rust-book/${name}.md`);
    return { source: "Rust book", text, markup: "markdown" };
  });
  return [...novels(split), ...chapters, ...labelled(split)];
}

export function chineseCheckTexts(split: Split, some: <T>(all: T[]) => T[]): CheckText[] {
  return some(writtenTexts(split)).flatMap((gold) => {
    const kind = { source: "Chinese", markup: gold.markup ?? "plain" } as const;
    const copies = [{ text: gold.text }, ...plantChinese(gold, COPIES)];
    return copies.map((copy) => ({ ...kind, ...copy }));
  });
}
