import type { Hover, Location, MarkupKind, Position } from "vscode-languageserver-types";
import { spaceFollows } from "../../document/entities";
import { isCorrected, SURE } from "../../document/mentions";
import { countOf, escapeMarkdown, percent, shorten } from "../../document/wording";
import type { Occurrence } from "../../engine/analysis";
import type { View } from "../../engine/view";
import { shownType } from "../../languages/categories";
import { sourceOf, textOf } from "../../terms/phrases";
import { antecedentOf } from "./antecedent";
import { excerpt } from "./excerpt";
import { definingWords, definitionOf } from "./terms";

export interface Style {
  text(text: string): string;
  name(name: string): string;
  link(text: string, target: string): string;
}

export const STYLES: Record<MarkupKind, Style> = {
  markdown: {
    text: escapeMarkdown,
    name: (name) => `**${escapeMarkdown(name)}**`,
    link: (text, target) => `[${escapeMarkdown(text)}](${target})`,
  },
  plaintext: { text: (text) => text, name: (name) => name, link: (text) => text },
};

/** Rivals less probable than this are noise. */
const LEAST_ALTERNATIVE = 0.15;
const LONGEST_NAME = 100;
/** In code units, on each side of the term. */
const LONGEST_DEFINITION = 600;

function linkTo({ uri, range: { start } }: Location): string {
  const escaped = uri.replace(/[() <>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `${escaped}#L${start.line + 1},${start.character + 1}`;
}

function title({ document, entity }: Occurrence, style: Style): string {
  const label = entity.label === undefined ? undefined : `entity ${entity.label}`;
  const aliases =
    entity.aliases &&
    `also ${entity.aliases.map((alias) => shorten(alias, LONGEST_NAME)).join(", ")}`;
  const notes = [aliases, shownType(document, entity), label].flatMap((note) =>
    note ? [style.text(note)] : [],
  );
  return [style.name(shorten(entity.name, LONGEST_NAME)), ...notes].join(" · ");
}

function antecedentLine(view: View, occurrence: Occurrence, style: Style): string | undefined {
  const { document, entity, rank } = occurrence;
  const antecedent = antecedentOf(view, occurrence) ?? entity.mentions[rank - 1];
  const range = antecedent && view.rangeOf(antecedent);
  if (!range) return undefined;
  const { before, mention, after } = excerpt(document, antecedent);
  const link = style.link(mention, linkTo(view.locationOf(range)));
  const chapter = view.otherChapter(range);
  return `${chapter ? `${style.text(chapter)}, line` : "Line"} ${range.start.line + 1}: ${style.text(before)}${link}${style.text(after)}`;
}

function definitionLine(view: View, occurrence: Occurrence, style: Style): string | undefined {
  const { document } = occurrence;
  const term = definitionOf(occurrence);
  const range = term && view.toRange(sourceOf(document, term));
  if (!range) return undefined;
  const { start, end, sentence } = definingWords(document, term);
  const read = (start: number, end: number) =>
    start < end ? shorten(textOf(document, { start, end }), LONGEST_DEFINITION) : "";
  const gap = (word: number) =>
    start < word && word < end && spaceFollows(document, word - 1) ? " " : "";
  const before = (start > sentence.start ? "… " : "") + read(start, term.start) + gap(term.start);
  const after = gap(term.end) + read(term.end, end) + (end < sentence.end - 1 ? " …" : "");
  const link = style.link(read(term.start, term.end), linkTo(view.locationOf(range)));
  const chapter = view.otherChapter(range);
  return `Defined ${chapter ? `in ${style.text(chapter)},` : "on"} line ${range.start.line + 1}: ${style.text(before)}${link}${style.text(after)}`;
}

/** "93% sure", and "only 40% sure" of what is weak. */
export const sureness = (confidence: number): string =>
  `${confidence >= SURE ? "" : "only "}${percent(confidence)} sure`;

function facts({ document, entity, mention, rank }: Occurrence): string {
  const count = entity.mentions.length;
  const parts = [countOf(count, "mention")];
  if (rank === 0 && count > 1) parts.push("this is the first");
  if (document.origin === "annotation") parts.push("annotated in this file");
  if (isCorrected(mention)) parts.push(mention.byCast ? "named in the cast" : "by your correction");
  else if (mention.confidence !== undefined && count > 1) {
    parts.push(sureness(mention.confidence));
  }
  return parts.join(" · ");
}

function rivals({ document, mention }: Occurrence, style: Style): string {
  return (mention.alternatives ?? [])
    .filter(({ probability }) => probability >= LEAST_ALTERNATIVE)
    .map(({ entity, probability }) => {
      const name = shorten(document.entities[entity].name, LONGEST_NAME);
      return `${style.name(name)} (${percent(probability)})`;
    })
    .join(" or ");
}

function paragraphs(view: View, occurrence: Occurrence, style: Style): (string | undefined)[] {
  const others = rivals(occurrence, style);
  const defined = definitionLine(view.acrossChapters(), occurrence, style);
  const isAlone = occurrence.entity.mentions.length === 1 && !defined;
  if (isAlone && occurrence.document.origin === "prediction") {
    return others ? ["No sure antecedent", `Could be ${others}`] : [];
  }
  return [
    title(occurrence, style),
    occurrence.mention.isTerm && defined
      ? undefined
      : antecedentLine(view.acrossChapters(), occurrence, style),
    defined,
    facts(occurrence),
    others && `Could also be ${others}`,
  ];
}

export function hover(view: View, position: Position, kind: MarkupKind = "markdown"): Hover | null {
  const occurrence = view.occurrenceAt(position);
  if (!occurrence) return null;
  const value = paragraphs(view, occurrence, STYLES[kind]).filter(Boolean).join("\n\n");
  if (!value) return null;
  // The editor puts the hover at the start of its range, which must be near the pointer.
  const { ranges, markers = [] } = occurrence.mention;
  const offset = view.toAnalysed({ start: position, end: position }).start;
  const piece = [...markers, ...ranges].find(({ start, end }) => start <= offset && offset <= end);
  return { contents: { kind, value }, range: piece && view.toRange(piece) };
}
