/** What is not prose in Markdown. */
import { entityMasks } from "./entities";
import { hyphenMasks } from "../hyphens";
import { withLineFeeds } from "../lines";
import { dialectMasks, MODULE_LINE } from "./markdown-dialects";
import { LONGEST_PARAGRAPH, parseMarkdown } from "./markdown-parser";
import { disjoint, matches, type Mask } from "../markup";

const MASKED = new Map<string, Mask["kind"]>([
  ...["FencedCode", "CodeBlock", "CommentBlock", "ProcessingInstructionBlock", "LinkReference"]
    .concat("HorizontalRule", "ListMark", "TableDelimiter")
    .map((name) => [name, "block"] as const),
  ...["HeaderMark", "QuoteMark", "EmphasisMark", "StrikethroughMark", "LinkMark", "LinkTitle"]
    .concat("LinkLabel", "Image", "HTMLTag", "Comment", "ProcessingInstruction", "TaskMarker")
    .concat("HardBreak", "WikiMark", "WikiTarget")
    .map((name) => [name, "inline"] as const),
  ["InlineCode", "opaque"],
  ["Autolink", "opaque"],
  ["WikiPath", "opaque"],
]);
const PARAGRAPH = /^(?:Paragraph|Task|(?:ATX|Setext)Heading\d)$/;
const HTML = /<(script|style|pre|code)\b[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)|<[^<>]*>/gi;

export function markdownMasks(source: string): Mask[] {
  const text = withLineFeeds(source);
  const { tree, body } = parseMarkdown(text);
  const masks: Mask[] = [];
  if (body > 0) masks.push({ start: 0, end: body, kind: "block" });
  /** Where a paragraph goes on that the parser cut for its length. */
  let resumesAt = -1;
  tree.iterate({
    enter(node) {
      const [start, end] = [body + node.from, body + node.to];
      let kind = MASKED.get(node.name);
      if (node.name === "URL") kind = node.matchContext(["Link"]) ? "inline" : "opaque";
      if (node.name === "Paragraph" && MODULE_LINE.test(text.slice(start, end))) kind = "block";
      const tag = node.name === "HTMLTag" && /^<(\/?)q[\s>]/i.exec(text.slice(start, end));
      if (tag) masks.push({ start, end, kind: "text", prints: tag[1] ? "”" : "“" });
      else if (kind) masks.push({ start, end, kind });
      else if (node.name === "Entity") masks.push(...entityMasks(text.slice(start, end), start));
      else if (node.name === "Escape") masks.push({ start, end: start + 1, kind: "inline" });
      else if (PARAGRAPH.test(node.name)) {
        const resumes = resumesAt >= 0 && /^\s[ \t>]*$/.test(text.slice(resumesAt, start));
        if (!resumes) masks.push({ start, end: start, kind: "block" });
        resumesAt = end - start > LONGEST_PARAGRAPH ? end : -1;
      } else if (node.name === "HTMLBlock") {
        masks.push({ start, end: start, kind: "block" });
        const html = text.slice(start, end);
        for (const mask of [...matches(HTML, html, start), ...entityMasks(html, start)])
          masks.push(mask);
      }
      return !kind;
    },
  });
  return disjoint([...masks, ...dialectMasks(text, masks), ...hyphenMasks(text)]);
}
