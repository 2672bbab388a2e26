/** Who says a quotation, and to whom, as entities. */
import { cached } from "./group";
import type { Document, Entity, Mention, Quotation, WordIndex, WordRange } from "./model";
import { lastWhere } from "./spans";

export interface Speech {
  quotation: Quotation;
  speaker?: Entity;
  addressee?: Entity;
}

const known = new WeakMap<Document, Speech[]>();

/** One for each of the document's quotations. */
export function speechesOf(document: Document): Speech[] {
  return cached(known, document, () => {
    const { quotations = [], speakers = [], entities } = document;
    const byHead = new Map<WordIndex | undefined, Entity | undefined>();
    for (const { speaker, addressee } of quotations) {
      byHead.set(speaker, undefined).set(addressee, undefined);
    }
    for (const entity of quotations.length > 0 ? entities : []) {
      for (const { head, kind } of entity.mentions) {
        if (kind !== "list" && byHead.has(head)) byHead.set(head, entity);
      }
    }
    speakers.forEach((entity, index) => byHead.set(~index, entity));
    return quotations.map((quotation) => ({
      quotation,
      speaker: byHead.get(quotation.speaker),
      addressee: byHead.get(quotation.addressee),
    }));
  });
}

/** The position of the innermost quotation that holds the word, or -1. */
export function quotationIndexAt({ quotations = [] }: Document, word: WordIndex): number {
  for (let index = lastWhere(quotations, ({ start }) => start <= word); index >= 0; index--) {
    if (word < quotations[index].end) return index;
    if (!quotations[index].isInner) break;
  }
  return -1;
}

export const speechAt = (document: Document, word: WordIndex): Speech | undefined =>
  speechesOf(document)[quotationIndexAt(document, word)];

/** A quotation cannot point at a list. */
export const canSpeak = ({ mentions }: Entity): boolean =>
  mentions.some(({ kind }) => kind !== "list");

/** The mention by which a quotation can point at an entity: its nearest name, if it has one. */
export function anchorAmong(mentions: Mention[], { start }: WordRange): Mention | undefined {
  const names = mentions.filter(({ kind }) => kind === "proper");
  const candidates = names.length > 0 ? names : mentions.filter(({ kind }) => kind !== "list");
  const distance = ({ head }: Mention) => Math.abs(head - start);
  return candidates.reduce<Mention | undefined>(
    (best, each) => (best && distance(best) <= distance(each) ? best : each),
    undefined,
  );
}

/** The quotation with other anchors. One that is undefined is left out. */
export function withAnchors(
  { speaker: _speaker, addressee: _addressee, ...quotation }: Quotation,
  speaker: WordIndex | undefined,
  addressee: WordIndex | undefined,
): Quotation {
  return {
    ...quotation,
    ...(speaker !== undefined && { speaker }),
    ...(addressee !== undefined && { addressee }),
  };
}

/** A document's fields for speeches whose people need have no mention in it. */
export function listedSpeeches(speeches: Speech[]): Pick<Document, "quotations" | "speakers"> {
  const numbers = new Map<Entity, number>();
  const numberOf = (entity?: Entity) => entity && cached(numbers, entity, () => ~numbers.size);
  const quotations = speeches.map(({ quotation, speaker, addressee }) =>
    withAnchors(quotation, numberOf(speaker), numberOf(addressee)),
  );
  return { quotations, speakers: [...numbers.keys()] };
}
