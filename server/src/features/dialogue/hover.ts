/** Adds who says a line, and to whom, to the hover. */
import type { Hover, MarkupContent, MarkupKind, Position } from "vscode-languageserver-types";
import { shortName } from "../../document/wording";
import type { SpeechOccurrence } from "../../engine/analysis";
import type { View } from "../../engine/view";
import { hover, STYLES, sureness, type Style } from "../navigation/hover";

function attribution(speech: SpeechOccurrence, style: Style): string | undefined {
  const { confidence } = speech.quotation;
  const [speaker, addressee] = [speech.speaker, speech.addressee].map(
    (entity) => entity && style.name(shortName(entity)),
  );
  const to = addressee ? ` to ${addressee}` : "";
  if (confidence === 1)
    return `Said by ${speaker ?? "nobody in the text"}${to} · by your correction`;
  // Quotation marks also stand around titles and borrowed words.
  if (!speaker) return addressee && `Said${to} · no sure speaker`;
  return `Said by ${speaker}${to} · ${sureness(confidence)}`;
}

export function hoverWithSpeaker(
  view: View,
  position: Position,
  kind: MarkupKind = "markdown",
): Hover | null {
  const onMention = hover(view, position, kind);
  const speech = view.quotationAt({ start: position, end: position });
  const line = speech?.document.origin === "prediction" && attribution(speech, STYLES[kind]);
  if (!line) return onMention;
  // With no range, the editor puts the hover at the word, and not where a long speech starts.
  if (!onMention) return { contents: { kind, value: line } };
  const { value } = onMention.contents as MarkupContent;
  return { ...onMention, contents: { kind, value: `${value}\n\n${line}` } };
}
