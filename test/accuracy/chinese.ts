/** The model-labelled Chinese texts. Public ones are kept as offsets, and written ones whole. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readShared, type GoldText, type Split } from "./gold";
import { readMarked, type Labels } from "./marked";

const LABELS = process.env.COREFER_LABELS ?? "models/training/labelled";
const PRONOUN =
  /^(?:[我你妳您他她它牠伊咱俺][们們俩倆]?(?:自己)?|自己|[其之此]|[这這那][里裡儿兒]?)$/;
const BRACKETS = { "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]" };

/** The labels count from `start`. */
export interface Labelled extends Labels {
  name: string;
  source: string;
  split: string;
  /** Code points into the source. */
  start: number;
  end: number;
}

/** GCDT's XML has a tag or a sentence a line. Training reads it so too: `source_text`. */
export function withoutTags(xml: string): string {
  let text = xml.replace(/^<.*\n?/gm, "");
  for (const [name, bracket] of Object.entries(BRACKETS)) text = text.replaceAll(name, bracket);
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s*\n\s*/g, "").trim())
    .join("\n\n");
}

export function labelledText(row: Labelled, source: string): GoldText {
  const { name, start, end, mentions, quotations = [] } = row;
  const characters = [...source].slice(start, end);
  const offsets = [0];
  for (const { length } of characters) offsets.push(offsets.at(-1)! + length);
  return {
    name,
    language: "zh",
    markup: row.source.endsWith(".md") ? "markdown" : "plain",
    text: characters.join(""),
    mentions: mentions.map(([from, to, entity], index) => ({
      start: offsets[from],
      end: offsets[to],
      entity: entity || -1 - index,
      pronoun: PRONOUN.test(characters.slice(from, to).join("")),
    })),
    quotations: quotations.map(([from, to, speaker, addressee]) => ({
      start: offsets[from],
      end: offsets[to],
      speaker: speaker || undefined,
      addressee: addressee || undefined,
    })),
  };
}

interface Drcd {
  data: { paragraphs: { id: string; context: string }[] }[];
}

/** `FILE#ID` is a paragraph of DRCD. */
function sourceText(source: string): string {
  const [path, id] = source.split("#");
  const text = readShared(path).replace(/\r\n?/g, "\n");
  if (!id) return path.endsWith(".xml") ? withoutTags(text) : text;
  const paragraphs = (JSON.parse(text) as Drcd).data.flatMap((article) => article.paragraphs);
  const paragraph = paragraphs.find((each) => each.id === id);
  if (!paragraph) throw new Error(`${path} has no paragraph ${id}.`);
  return paragraph.context;
}

function read(file: string, split: Split): GoldText[] {
  return readFileSync(join(LABELS, "zh", file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Labelled)
    .filter((row) => row.split === split)
    .map((row) => labelledText(row, sourceText(row.source)));
}

/** A file's name starts with its genre. */
export function writtenTexts(split: Split): GoldText[] {
  const folder = join(LABELS, "zh/measured", split);
  return readdirSync(folder)
    .sort()
    .map((file) => {
      const marked = readFileSync(join(folder, file), "utf8").replace(/\r\n?/g, "\n");
      const { text, ...labels } = readMarked(marked);
      const name = file.replace(/\.\w+$/, "");
      return labelledText({ name, source: file, split, start: 0, end: Infinity, ...labels }, text);
    });
}

export const publicPassages = (split: Split): GoldText[] => read("measured.jsonl", split);
export const gcdtTexts = (split: Split): GoldText[] => read("gcdt.jsonl", split);
export const chineseStories = (split: Split): GoldText[] => read("stories.jsonl", split);
