/** The reader of each markup. */
import { scanAsciidoc } from "./markups/asciidoc";
import { fountainHeadings, fountainMasks } from "./markups/fountain";
import { scanHtml } from "./markups/html";
import { scanLatex } from "./markups/latex";
import { markdownMasks } from "./markups/markdown";
import { markdownLinks } from "./markups/markdown-links";
import type { Heading, Markup, Mask, Scan } from "./markup";
import { plainMasks } from "./paragraphs";
import { scanRst } from "./markups/rst";
import { withTurnBreaks } from "./speech/line-breaks";

type Reader = { [Part in keyof Scan]?: (text: string) => Scan[Part] };

const scanning = (scan: (text: string) => Scan): Reader => ({
  masks: (text) => scan(text).masks,
  asides: (text) => scan(text).asides,
  unknown: (text) => scan(text).unknown,
  headings: (text) => scan(text).headings,
});

const READERS: Record<Markup, Reader> = {
  plain: { masks: plainMasks },
  markdown: {
    masks: markdownMasks,
    asides: (text) => markdownLinks(text).descriptions,
    headings: (text) => markdownLinks(text).headings,
  },
  latex: scanning(scanLatex),
  html: scanning(scanHtml),
  rst: scanning(scanRst),
  asciidoc: scanning(scanAsciidoc),
  fountain: { masks: fountainMasks, headings: fountainHeadings },
};

export function masksOf(text: string, markup: Markup): Mask[] {
  const masks = READERS[markup].masks!(text);
  // Fountain's own rules say where a turn starts.
  return markup === "fountain" ? masks : withTurnBreaks(text, masks);
}

export const asidesOf = (text: string, markup: Markup) => READERS[markup].asides?.(text) ?? [];

export const unknownOf = (text: string, markup: Markup) => READERS[markup].unknown?.(text) ?? [];

export const headingsOf = (text: string, markup: Markup): Heading[] =>
  READERS[markup].headings?.(text) ?? [];
