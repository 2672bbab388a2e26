/**
 * Quotations drawn in a fixture, English or Chinese:
 *
 *     <<"Go,">>(1 to 2, tagged) said [Ada]1. <<"No.">>(2 to 1, reply, 0.6) [Bo]2 sat down.
 *
 * The numbers are the entities of the speaker and the addressee, and `?` is nobody. After them may
 * come the confidence (0.9 by default), `tagged`, and `same` or `reply`. One quotation drawn inside
 * another is an inner one.
 */
import { mentionText } from "../../server/src/document/entities";
import type {
  Document,
  Mention,
  Quotation,
  Word,
  WordIndex,
} from "../../server/src/document/model";
import { speechesOf } from "../../server/src/document/speech";

export const SPEECH_MARK = /<<|>>\((\d+|\?)(?: to (\d+))?((?:, [\w.]+)*)\)/g;

export const withoutSpeech = (drawing: string): string => drawing.replace(SPEECH_MARK, "");

/** As the model gives it: the tag's mention if there is a tag, and else the nearest name. */
function anchorOf(quotation: Quotation, mentions: Mention[], byTag: boolean): WordIndex {
  const distance = ({ head }: Mention) =>
    Math.max(quotation.start - head, head - quotation.end + 1);
  const nearest = mentions
    .filter(({ kind }) => kind !== "list")
    .sort((a, b) => distance(a) - distance(b));
  const best = nearest.find((each) => (byTag ? distance(each) > 0 : each.kind === "proper"));
  return (best ?? nearest[0]).head;
}

/** `drawing` has no marks but those of speech. Undefined if it has none of those. */
export function drawnQuotations(
  drawing: string,
  words: Word[],
  mentionsOf: (entity: string) => Mention[] | undefined,
): Quotation[] | undefined {
  const quotations: Quotation[] = [];
  const open: number[] = [];
  let removed = 0;
  for (const { index, 0: mark, 1: speaker, 2: addressee, 3: rest } of drawing.matchAll(
    SPEECH_MARK,
  )) {
    const offset = index - removed;
    removed += mark.length;
    if (mark === "<<") {
      open.push(offset);
      continue;
    }
    const start = open.pop();
    if (start === undefined) throw new Error(`Nothing opens ${mark} in: ${drawing}`);
    const quotation: Quotation = {
      start: words.findIndex((word) => word.start >= start),
      end: words.findLastIndex((word) => word.end <= offset) + 1,
      confidence: 0.9,
      ...(open.length > 0 && { isInner: true }),
    };
    for (const note of rest.split(", ").slice(1)) {
      if (note === "tagged") quotation.isTagged = true;
      else if (note === "same" || note === "reply") quotation.turn = note;
      else if (Number(note) >= 0) quotation.confidence = Number(note);
      else throw new Error(`"${note}" says nothing of a quotation in: ${drawing}`);
    }
    const anchor = (entity: string, byTag = false) => {
      const mentions = mentionsOf(entity);
      if (!mentions?.length) throw new Error(`Entity ${entity} has no mention in: ${drawing}`);
      return anchorOf(quotation, mentions, byTag);
    };
    if (speaker !== "?") quotation.speaker = anchor(speaker, quotation.isTagged);
    if (addressee) quotation.addressee = anchor(addressee);
    quotations.push(quotation);
  }
  if (open.length > 0) throw new Error(`A quotation is not closed in: ${drawing}`);
  return quotations.length > 0 ? quotations.sort((a, b) => a.start - b.start) : undefined;
}

/** Each quotation as `"Go," Ada > Bo`, with `?` for no speaker. */
export const attributions = (document: Document): string[] =>
  speechesOf(document).map(({ quotation, speaker, addressee }) => {
    const text = mentionText(document, { words: [quotation] });
    return `${text} ${speaker?.name ?? "?"}${addressee ? ` > ${addressee.name}` : ""}`;
  });
