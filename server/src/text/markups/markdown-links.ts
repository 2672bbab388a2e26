/** Markdown's links, and what they point at. */
import type { SyntaxNodeRef } from "@lezer/common";
import type { SourceRange } from "../../document/model";
import type { Heading } from "../markup";
import { parseMarkdown } from "./markdown-parser";

/** A link whose text is also its target: `[Ada]`, `[Ada][]` or `[[Ada]]`. The range is the text's. */
export interface Shortcut extends SourceRange {
  kind: "shortcut" | "collapsed" | "wiki";
  isInTable: boolean;
}

export interface Links {
  /** Without their marks. */
  headings: Heading[];
  addresses: (SourceRange & { isWiki: boolean })[];
  shortcuts: Shortcut[];
  /** The labels that are defined, as `labelKey` gives them. */
  labels: Set<string>;
  /** Of images and links: a reader may see them, but they are no part of the running text. */
  descriptions: SourceRange[];
}

const ATTRIBUTE = /\s(href|alt|title)=(["'])([^<>\n]{0,1000}?)\2/dgi;

export const labelKey = (label: string) => label.trim().replace(/\s+/g, " ").toLowerCase();

export function markdownLinks(text: string): Links {
  const { tree, body } = parseMarkdown(text);
  const links: Links = {
    headings: [],
    addresses: [],
    shortcuts: [],
    labels: new Set(),
    descriptions: [],
  };
  const rangeOf = (from: number, to: number) => ({ start: body + from, end: body + to });
  const textOf = ({ start, end }: SourceRange) => text.slice(start, end);

  function heading({ node, name, from, to }: SyntaxNodeRef): void {
    const marks = node.getChildren("HeaderMark");
    const start = marks[0].from === from ? marks.shift()!.to : from;
    const range = rangeOf(start, marks.at(0)?.from ?? to);
    const written = textOf(range);
    range.end = range.start + written.trimEnd().length;
    range.start = range.end - written.trim().length;
    links.headings.push({ ...range, level: Number(name.at(-1)) });
  }

  function link({ node, name }: SyntaxNodeRef): void {
    const [open, close, parenthesis] = node.getChildren("LinkMark");
    const range = rangeOf(open.to, close.from);
    if (name === "Image") links.descriptions.push(range);
    const label = node.getChild("LinkLabel");
    if (parenthesis || (label && label.to - label.from > 2)) return;
    links.shortcuts.push({ ...range, kind: label ? "collapsed" : "shortcut", isInTable });
  }

  function attributes(html: SourceRange): void {
    for (const { 1: name, indices } of textOf(html).matchAll(ATTRIBUTE)) {
      const [start, end] = indices![3]!.map((offset) => html.start + offset);
      if (name.toLowerCase() === "href") links.addresses.push({ start, end, isWiki: false });
      else links.descriptions.push({ start, end });
    }
  }

  let isInTable = false;
  tree.iterate({
    enter(node) {
      const { name, from, to } = node;
      const range = rangeOf(from, to);
      const inner = rangeOf(from + 1, to - 1);
      if (name === "Table") isInTable = true;
      else if (/Heading\d$/.test(name)) heading(node);
      else if (name === "Link" || name === "Image") link(node);
      else if (name === "HTMLTag" || name === "HTMLBlock") attributes(range);
      else if (name === "LinkTitle") links.descriptions.push(inner);
      else if (name === "WikiName") links.shortcuts.push({ ...range, kind: "wiki", isInTable });
      else if (name === "WikiTarget" || name === "WikiPath") {
        links.addresses.push({ ...range, isWiki: true });
      } else if (name === "URL") {
        links.addresses.push({ ...(text[range.start] === "<" ? inner : range), isWiki: false });
      } else if (name === "LinkLabel" && node.matchContext(["LinkReference"])) {
        links.labels.add(labelKey(textOf(inner)));
      }
    },
    leave({ name }) {
      if (name === "Table") isInTable = false;
    },
  });
  return links;
}
