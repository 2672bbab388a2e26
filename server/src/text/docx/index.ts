/** A Word file as text. Nothing here writes one. */
import { escapeMarkdown } from "../../document/wording";
import type { Heading } from "../markup";
import type { Paragraph, Run, WordText } from "./paragraphs";

/** Its libraries are large, and load only when needed. */
const read = async (bytes: Buffer): Promise<WordText> =>
  (await import("./paragraphs")).readParagraphs(bytes);

const joined = (blocks: string[]) =>
  blocks
    .filter(Boolean)
    .map((block) => `${block}\n`)
    .join("\n");

/** The paragraphs, parted by blank lines, and then the notes. */
export async function docxProse(bytes: Buffer): Promise<{ text: string; headings: Heading[] }> {
  const { body, notes } = await read(bytes);
  const paragraphs = [...body, ...notes.flat()];
  const blocks = paragraphs.map(({ runs }) =>
    runs
      .map(({ text }) => text)
      .join("")
      .trim(),
  );
  const headings: Heading[] = [];
  let start = 0;
  blocks.forEach(({ length }, index) => {
    const level = paragraphs[index].heading;
    if (length > 0 && level) headings.push({ start, end: start + length, level });
    if (length > 0) start += length + "\n\n".length;
  });
  return { text: joined(blocks), headings };
}

export const docxText = async (bytes: Buffer): Promise<string> => (await docxProse(bytes)).text;

const emphasisOf = ({ isBold, isItalic }: Run) => (isBold ? "**" : "") + (isItalic ? "*" : "");

/** Word cuts runs anywhere, even inside a word. */
function merged(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const run of runs) {
    const last = result.at(-1);
    if (last && !last.note && !run.note && emphasisOf(last) === emphasisOf(run))
      last.text += run.text;
    else result.push({ ...run });
  }
  return result;
}

/** Markdown's emphasis cannot start or end with a space. */
function emphasised(line: string, marks: string): string {
  const core = line.trim();
  if (!core) return line && " ";
  const [before, after] = [line[0], line.at(-1)!].map((sign) => (/\s/.test(sign) ? " " : ""));
  return before + marks + escapeMarkdown(core) + marks + after;
}

function markdownOf({ runs, heading, list }: Paragraph): string {
  const pieces = merged(runs).map((run) => {
    if (run.note) return `[^${run.note}]`;
    const lines = run.text.split("\n");
    return lines.map((line) => emphasised(line, heading ? "" : emphasisOf(run))).join("\n");
  });
  const lines = pieces.join("").split("\n");
  const text = lines.map((line) => line.trim()).filter(Boolean);
  if (heading) return `${"#".repeat(heading)} ${text.join(" ")}`;
  return (list ? { ordered: "1. ", unordered: "- " }[list] : "") + text.join("  \n");
}

/** With its headings, lists, bold, italics and notes. A table's cells become paragraphs. */
export async function docxMarkdown(bytes: Buffer): Promise<string> {
  const { body, notes } = await read(bytes);
  const note = (paragraphs: Paragraph[], index: number) =>
    `[^${index + 1}]: ${paragraphs.map(markdownOf).join(" ")}`;
  return joined([...body.map(markdownOf), ...notes.map(note)]);
}
