/** Writes one document for an annotation tool, and counts what that costs. */
import type { Document, SourceRange } from "../document/model";
import { readBrat } from "./brat/read";
import { bratAnnotations } from "./brat/write";
import type { DocumentSource, PlacedText, ToolFormat } from "./corpus";
import { draftsOf, flatten, linksAmong, type Losses } from "./fit";
import type { Text } from "./skeleton";
import { webAnnoTable } from "./webanno/write";
import { noteSourceLosses } from "./write";

export interface Exported {
  annotations: string;
  /** brat's `.txt` file. */
  companion?: string;
}

/** A sentence a line. brat has no tokens, so only spaces between all of them can keep them. */
function layOut({ words, sentences }: Text, format: ToolFormat): PlacedText {
  const places: SourceRange[] = [];
  let text = "";
  for (const { start, end, startsParagraph } of sentences) {
    if (start > 0 && startsParagraph) text += "\n";
    for (let index = start; index < end; index++) {
      const word = words[index].text.replace(/\s+/g, " ").trim() || "_";
      places.push({ start: text.length, end: text.length + word.length });
      const touches = format === "webanno" && words[index].spaceAfter === false;
      text += word + (index === end - 1 ? "\n" : touches ? "" : " ");
    }
  }
  return { text, places };
}

const outline = ({ words, sentences }: Text) =>
  JSON.stringify([words.map(({ text }) => text), sentences.map(({ end }) => end)]);

/** Words that one piece of markup prints share its range, and tokens may not overlap. */
const overlap = ({ places }: PlacedText) =>
  places.some(({ start }, index) => index > 0 && start < places[index - 1].end);

/** `original` is the document's own text, if it has one. It is kept, so that its offsets hold. */
export function exportDocument(
  format: ToolFormat,
  document: Document,
  { source, original, losses }: { source?: DocumentSource; original?: PlacedText; losses: Losses },
): Exported {
  let next = 0;
  const drafts = draftsOf(document, () => String(next++));
  const { words, sentences } = document;
  const text = flatten({ words, sentences, mentions: drafts }, losses, format === "brat");
  const placed =
    original && !(format === "webanno" && overlap(original)) ? original : layOut(text, format);
  for (const extra of source?.extras ?? []) losses.note(`${extra} left out`);
  if (sentences.some(({ speaker }) => speaker) || (source && document.speakers?.length))
    losses.note("speakers left out");
  const own = document.origin === "annotation" ? source : undefined;
  if (own) noteSourceLosses(own, losses, ["etype"]);

  if (format === "webanno") {
    losses.add("Bridge and SplitAnte links left out", own?.links.length ?? 0);
    const { text: whole, places } = placed;
    const isBefore = (word: number) =>
      /\S/.test(whole.slice(places[word - 1]?.end, places[word]?.start));
    if (isBefore(places.length) || text.sentences.some(({ start }) => isBefore(start)))
      losses.note("markup between sentences left out");
    return { annotations: webAnnoTable(placed, text.sentences, text.mentions) };
  }
  const links = linksAmong(text.mentions, drafts, document, source, losses);
  const annotations = bratAnnotations(placed, text.mentions, links);
  if (!original && words.some(({ spaceAfter }) => spaceAfter === false))
    losses.note("the spacing between words left out");
  if (source && outline(readBrat(annotations, placed.text, "").content!) !== outline(text))
    losses.add("documents whose words or sentences will be read back otherwise");
  return { annotations, companion: placed.text };
}
