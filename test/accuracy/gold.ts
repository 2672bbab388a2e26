/** The annotated corpora, as corpus documents and as the raw text that a user would open. */
import { readFileSync } from "node:fs";
import type { Document, SourceRange } from "../../server/src/document/model";
import { spanEnd, spanStart } from "../../server/src/document/spans";
import { readCorpus, type CorpusFormat } from "../../server/src/formats";
import type { Markup } from "../../server/src/text/markup";
import { sharedPath } from "../support/shared-data";

export type Split = "dev" | "test";

export interface GoldMention extends SourceRange {
  entity: number;
  pronoun: boolean;
}

/** The speaker and the addressee are entities, and absent where there is nobody. */
export interface GoldQuotation extends SourceRange {
  speaker?: number;
  addressee?: number;
}

export interface GoldText {
  name: string;
  /** English where absent. */
  language?: "en" | "zh";
  /** Plain where absent. */
  markup?: Markup;
  text: string;
  mentions: GoldMention[];
  quotations?: GoldQuotation[];
}

export const readShared = (path: string): string => readFileSync(sharedPath(path), "utf8");
const lines = (path: string): string[] => readShared(path).trim().split(/\r?\n/);

function documentAt(path: string, format: CorpusFormat): Document {
  return readCorpus(readShared(path), format).documents[0];
}

export function gumDocuments(split: Split, folder: "dep" | "ontogum-conllu"): Document[] {
  return lines("en/gum/manifest.tsv")
    .map((line) => line.split("\t"))
    .filter((row) => row[2] === split)
    .map(([name]) => documentAt(`en/gum/${folder}/${name}.conllu`, "conllu"));
}

function litbankNames(split: Split): string[] {
  const files = lines(`en/litbank/litbank_tenfold_splits/0/${split}.ids`);
  return files.map((file) => file.replace(/\.tsv$/, ""));
}

const litbankDocument = (name: string): Document =>
  documentAt(`en/litbank/coref/conll/${name}.conll`, "conll");

export const litbankDocuments = (split: Split): Document[] =>
  litbankNames(split).map(litbankDocument);

/** `words` holds where each of the document's words starts and ends in the text. */
export function goldText(text: string, words: number[][], document: Document): GoldText {
  const mentions = document.entities.flatMap(({ id, mentions }) =>
    mentions.map((mention) => ({
      start: words[spanStart(mention.words)][0],
      end: words[spanEnd(mention.words) - 1][1],
      entity: id,
      pronoun: mention.kind === "pronoun",
    })),
  );
  return { name: document.id, text, mentions };
}

/** A new paragraph starts with each speaker's turn too. No speaker is named. */
export function gumTexts(split: Split): GoldText[] {
  return gumDocuments(split, "dep").map((document) => {
    let text = "";
    const words: number[][] = [];
    document.sentences.forEach(({ start, end, startsParagraph, speaker }, index) => {
      const turn = startsParagraph || speaker !== document.sentences[index - 1]?.speaker;
      if (text) text = text.trimEnd() + (turn ? "\n\n" : " ");
      for (const word of document.words.slice(start, end)) {
        const written = word.empty ? "" : word.text;
        words.push([text.length, text.length + written.length]);
        if (written) text += written + (word.spaceAfter === false ? "" : " ");
      }
    });
    return goldText(text, words, document);
  });
}

/** The offsets count code points, and these texts have none beyond one UTF-16 unit. */
export function litbankTexts(split: Split): GoldText[] {
  const names = litbankNames(split);
  return lines("en/litbank/derived/raw.jsonl")
    .map((line) => JSON.parse(line) as { id: string; text: string; words: number[][] })
    .filter(({ id }) => names.includes(id))
    .map(({ id, text, words }) => goldText(text, words, litbankDocument(id)));
}
