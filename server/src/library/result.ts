/** A document as the library returns it, and as `--to json` prints it. */
import { applyEdits, type TextEdit } from "../document/edit";
import { mentionText } from "../document/entities";
import type { Document, Mention, SourceRange } from "../document/model";
import { firstWhere } from "../document/spans";
import { speechesOf } from "../document/speech";
import { placeOf, runningText } from "../features/reading/running-text";
import { detectLanguage } from "../languages/recognition";
import type * as Api from "./api";

/** What offsets count. */
type Unit = "code units" | "code points";

function counter(text: string, unit: Unit): (offset: number) => number {
  if (unit === "code units") return (offset) => offset;
  const pairs = Array.from(text.matchAll(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g), ({ index }) => index);
  return (offset) => offset - firstWhere(pairs, (pair) => pair >= offset);
}

const rounded = (probability: number) => Math.round(probability * 1e4) / 1e4;

/** `source` is the file's text, which prose is given as; a corpus is given as running text. */
export function resultOf(document: Document, source: string, unit: Unit): Api.Result {
  const running =
    document.layout === "prose"
      ? { text: source, places: document.words }
      : runningText(document, false);
  const { text } = running;
  const count = counter(text, unit);
  const counted = ({ start, end }: SourceRange) => ({ start: count(start), end: count(end) });

  const mentionOf = (mention: Mention): Api.Mention => {
    const parts =
      document.layout === "prose"
        ? mention.ranges
        : mention.words.map((part) => placeOf(running, part));
    const whole = { start: parts[0].start, end: parts[parts.length - 1].end };
    return {
      ...counted(whole),
      text: text.slice(whole.start, whole.end),
      kind: mention.kind,
      ...(mention.confidence !== undefined && { confidence: rounded(mention.confidence) }),
      ...(parts.length > 1 && { parts: parts.map(counted), words: mentionText(document, mention) }),
    };
  };
  const quotations = speechesOf(document).map(({ quotation, speaker, addressee }) => ({
    ...counted(placeOf(running, quotation)),
    speaker: speaker?.id ?? null,
    addressee: addressee?.id ?? null,
    confidence: rounded(quotation.confidence),
  }));
  // In one chapter, someone may speak who is mentioned only in others.
  const unmentioned = document.speakers?.filter(({ mentions }) => mentions.length === 0) ?? [];
  const listed = [...document.entities, ...unmentioned].sort((a, b) => a.id - b.id);
  const entities = listed.map(({ id, name, type, label, mentions }) => ({
    id,
    name,
    ...(type !== undefined && { type }),
    ...(label !== undefined && { label }),
    mentions: mentions.map(mentionOf),
  }));
  const language = document.language ?? detectLanguage(text);
  return { id: document.id, language, text, entities, quotations };
}

/** Of prose. The edits are in order. */
export function rewritingOf(
  document: Document,
  source: string,
  edits: TextEdit[],
  unit: Unit,
): Api.Rewriting {
  const count = counter(source, unit);
  return {
    ...resultOf(document, source, unit),
    rewritten: applyEdits(source, edits),
    edits: edits.map(({ range: { start, end }, text }) => ({
      start: count(start),
      end: count(end),
      text: source.slice(start, end),
      replacement: text,
    })),
  };
}
