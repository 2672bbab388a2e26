/** Who says a quotation, and to whom, as entities. */
import { cached } from "./group";
import type { Document, Entity, Quotation, WordIndex } from "./model";

export interface Speech {
  quotation: Quotation;
  speaker?: Entity;
  addressee?: Entity;
}

const known = new WeakMap<Document, Speech[]>();

/** One for each of the document's quotations. */
export function speechesOf(document: Document): Speech[] {
  return cached(known, document, () => {
    const { quotations = [], entities } = document;
    const byHead = new Map<WordIndex | undefined, Entity | undefined>();
    for (const { speaker, addressee } of quotations) {
      byHead.set(speaker, undefined).set(addressee, undefined);
    }
    for (const entity of quotations.length > 0 ? entities : []) {
      for (const { head, kind } of entity.mentions) {
        if (kind !== "list" && byHead.has(head)) byHead.set(head, entity);
      }
    }
    return quotations.map((quotation) => ({
      quotation,
      speaker: byHead.get(quotation.speaker),
      addressee: byHead.get(quotation.addressee),
    }));
  });
}
