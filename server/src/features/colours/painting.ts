/** The colours of an analysis. A document is painted when first asked for, and again if it changes. */
import { cached } from "../../document/group";
import type { Document, Entity } from "../../document/model";
import { originalOf } from "../../document/moved";
import { occurrencesOf, type Analysis, type Occurrence } from "../../engine/analysis";
import { Shift } from "../../engine/shift";
import { assignColours } from "./assignment";
import {
  headsOf,
  keptColours,
  rangesOf,
  type ColouredRanges,
  type DocumentColours,
  type PreviousColours,
} from "./document-colours";
import {
  colouredOccurrences,
  colouredSpeech,
  coloursMainOnly,
  type ColourScope,
} from "./selection";

/** A painting, and any edits between its text and that of the analysis to be painted. */
export interface Earlier {
  painting: Painting;
  shift?: Shift;
}

export class Painting {
  /** By `originalOf`. */
  private readonly colourings = new Map<Document, DocumentColours>();
  private focused: ColouredRanges | undefined;

  constructor(
    readonly analysis: Analysis,
    private readonly scope: ColourScope,
    earlier?: Earlier,
    /** If given, all the mentions of its entity are coloured, and no others. */
    private readonly focus?: Occurrence,
  ) {
    if (earlier) this.inherit(earlier);
  }

  /** Undefined where focus mode leaves the document plain. */
  rangesOf(document: Document): ColouredRanges | undefined {
    const { focus } = this;
    if (!focus) return this.colouringOf(document).ranges;
    if (document !== focus.document) return undefined;
    const { id } = focus.entity;
    const lines = () =>
      colouredSpeech(document, this.scope).filter(({ entity }) => entity.id === id);
    return (this.focused ??= rangesOf(
      document,
      [...occurrencesOf(document, focus.entity), ...lines()],
      new Map([[id, this.colouringOf(document).colours.get(id) ?? 0]]),
      coloursMainOnly(document, this.scope),
    ));
  }

  /** As they are outside focus mode. */
  coloursOf(document: Document): Map<Entity, number> {
    const { colours } = this.colouringOf(document);
    const coloured = document.entities.filter(({ id }) => colours.has(id));
    return new Map(coloured.map((entity) => [entity, colours.get(entity.id)!]));
  }

  private colouringOf(placed: Document, previous: PreviousColours[] = []): DocumentColours {
    const document = originalOf(placed);
    return cached(this.colourings, document, () => {
      const shown = colouredOccurrences(document, this.scope);
      const heads = headsOf(document, shown);
      const sequence = shown.map(({ entity }) => entity);
      const given = assignColours(sequence, keptColours(shown, heads, previous));
      const colours = new Map(Array.from(given, ([{ id }, colour]) => [id, colour]));
      const ranges = rangesOf(document, shown, colours, coloursMainOnly(document, this.scope));
      return { ranges, colours, heads };
    });
  }

  /** Colours each edited document at once, so that the earlier painting need not be kept in memory. */
  private inherit({ painting, shift = new Shift() }: Earlier): void {
    const unchanged = new Set(
      painting.scope === this.scope ? this.analysis.documents.map(originalOf) : [],
    );
    const previous = new Map<Document, PreviousColours[]>();
    for (const old of painting.analysis.documents) {
      const colouring = painting.colourings.get(originalOf(old));
      if (!colouring) continue;
      if (unchanged.has(originalOf(old))) {
        this.colourings.set(originalOf(old), colouring);
        continue;
      }
      const [from, left] = [old.range.start, shift.toCurrent(old.range)];
      for (const successor of left ? this.analysis.documentsIn(left) : []) {
        const follow: PreviousColours["follow"] = ({ start, end }) => {
          const now = shift.toCurrent({ start: from + start, end: from + end });
          return now && now.start - successor.range.start;
        };
        previous.set(successor, [...(previous.get(successor) ?? []), { colouring, follow }]);
      }
    }
    for (const [successor, own] of previous) this.colouringOf(successor, own);
  }
}
