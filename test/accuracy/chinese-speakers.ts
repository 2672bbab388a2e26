/** Who is shown to speak a Chinese quotation: in the labelled texts, and in World of Plainness. */
import { groupBy } from "../../server/src/document/group";
import type { Document, Entity, SourceRange } from "../../server/src/document/model";
import { speechesOf, type Speech } from "../../server/src/document/speech";
import { readShared, type GoldText, type Split } from "./gold";
import { extentOf, goldEntityOf } from "./hover";

export interface Attribution {
  right: boolean;
  answered: boolean;
}

/** The predicted quotation that shares most of this one's text, if that is half or more. */
function speechAt(document: Document, { start, end }: SourceRange): Speech | undefined {
  const share = ({ quotation }: Speech): number => {
    const [from, to] = [
      document.words[quotation.start].start,
      document.words[quotation.end - 1].end,
    ];
    return (
      (Math.min(end, to) - Math.max(start, from)) / (Math.max(end, to) - Math.min(start, from))
    );
  };
  return speechesOf(document)
    .filter((speech) => share(speech) >= 0.5)
    .sort((a, b) => share(b) - share(a))[0];
}

/** One for each gold quotation with somebody in that role. The name shown must be that person's. */
export function judgeSpeeches(
  gold: GoldText,
  document: Document,
  role: "speaker" | "addressee",
): Attribution[] {
  return (gold.quotations ?? [])
    .filter((quotation) => quotation[role] !== undefined)
    .map((quotation) => {
      const entity = speechAt(document, quotation)?.[role];
      if (!entity) return { right: false, answered: false };
      return { right: goldEntityOf(gold, document, entity) === quotation[role], answered: true };
    });
}

export interface Excerpt {
  text: string;
  quotation: SourceRange;
  /** A place in the list of characters. */
  speaker: number;
  /** The corpus's own: explicit, implicit or latent. */
  category: string;
}

const SENTENCES = 21;
const ASKED = 10;

/**
 * The corpus has a sentence a line and no paragraphs. Here one starts with each quotation, or with
 * the sentence that leads up to it with a colon; after a comma, the paragraph goes on.
 */
export function excerptOf(instance: string): Excerpt {
  const lines = instance.split(/\r?\n/).slice(1);
  const [, speaker, category] = lines.slice(SENTENCES).map((line) => line.split(": ")[1]);
  const pieces = lines.slice(0, SENTENCES).map((sentence, at) => {
    const goesOn = at === 0 || /[：，]$/.test(lines[at - 1]);
    return !goesOn && /^“|：$/.test(sentence) ? `\n\n${sentence}` : sentence;
  });
  const end = pieces.slice(0, ASKED + 1).join("").length;
  const quotation = { start: end - lines[ASKED].length, end };
  return { text: pieces.join(""), quotation, speaker: Number(speaker), category };
}

const readCorpusFile = (name: string) => readShared(`test-only/zh-speakers/${name}.txt`).trim();

export const plainnessExcerpts = (split: Split): Excerpt[] =>
  readCorpusFile(split)
    .split(/\r?\n\r?\n/)
    .map(excerptOf);

/** Each character's aliases. The first column is the character's sex. */
export const plainnessCharacters = (): string[][] =>
  readCorpusFile("name_list")
    .split("\n")
    .map((line) => line.trim().split(/\s+/).slice(1));

/**
 * The character whose aliases an entity holds most, or on a tie first. A mention holds the longest
 * alias that it ends with, but an alias of one letter only if that is all of it.
 */
function characterOf({ mentions }: Entity, text: string, characters: string[][]) {
  const aliases = characters
    .flatMap((own, character) => own.map((alias) => ({ alias, character })))
    .sort((a, b) => b.alias.length - a.alias.length);
  const held = mentions.map(extentOf).flatMap(({ start, end }) => {
    const own = text.slice(start, end);
    return (
      aliases.find(({ alias }) => (alias.length > 1 ? own.endsWith(alias) : own === alias)) ?? []
    );
  });
  const votes = [...groupBy(held, ({ character }) => character)];
  return votes.sort((a, b) => b[1].length - a[1].length).at(0)?.[0];
}

export function judgeExcerpt(
  { text, quotation, speaker }: Excerpt,
  document: Document,
  characters: string[][],
): Attribution {
  const entity = speechAt(document, quotation)?.speaker;
  if (!entity) return { right: false, answered: false };
  return { right: characterOf(entity, text, characters) === speaker, answered: true };
}
