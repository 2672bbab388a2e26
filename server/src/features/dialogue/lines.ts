/** All that one character says. */
import type { Location } from "vscode-languageserver-types";
import type { Document, Entity } from "../../document/model";
import { speechesOf } from "../../document/speech";
import type { FileRange, View } from "../../engine/view";
import { sourceOf } from "../../terms/phrases";

export interface Lines {
  name: string;
  /** In order, and in a manuscript from every chapter. */
  locations: Location[];
}

const speechesBy = (document: Document, entity: Entity) =>
  speechesOf(document).filter(({ speaker }) => speaker === entity);

/** The one who is mentioned at the range, or else the one who speaks there. */
function characterAt(view: View, range: FileRange) {
  const mentioned = view.occurrenceOf(range);
  const { document, speaker } = view.quotationAt(range) ?? {};
  if (!document || !speaker) return mentioned;
  const isCharacter =
    mentioned &&
    (mentioned.entity.type === "person" || speechesBy(document, mentioned.entity).length > 0);
  return isCharacter ? mentioned : { document, entity: speaker };
}

/** Null if nobody is mentioned at the range, and nobody speaks there. */
export function linesAt(view: View, range: FileRange): Lines | null {
  const character = characterAt(view, range);
  if (!character) return null;
  const { document, entity } = character;
  const spoken = speechesBy(document, entity).map(({ quotation }) => sourceOf(document, quotation));
  const locations = view
    .acrossChapters()
    .toRanges(spoken)
    .map((each) => view.locationOf(each));
  return { name: entity.name, locations };
}
