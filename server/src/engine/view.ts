import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Location, Position, Range, TextEdit as LspEdit } from "vscode-languageserver-types";
import { isSameRange, type TextEdit } from "../document/edit";
import { extentOf } from "../document/mentions";
import type { Mention, SourceRange } from "../document/model";
import type { Analysis, Occurrence, SpeechOccurrence } from "./analysis";
import { Shift } from "./shift";

/** In a manuscript, a range says which file it is in. */
export interface FileRange extends Range {
  uri?: string;
}

/**
 * An analysis seen from the text as it is now. Positions (`Position`, `Range`) belong to the
 * current text, and offsets (`SourceRange`, mentions, words) to the analysed one.
 */
export class View {
  readonly shift = new Shift();

  constructor(
    /** The live text, which at first is the analysed one. Its owner tells `shift` of each edit. */
    readonly source: TextDocument,
    readonly analysis: Analysis,
  ) {}

  get uri(): string {
    return this.source.uri;
  }

  /** In a manuscript, a view that also has ranges for what lies in other chapters. */
  acrossChapters(): View {
    return this;
  }

  /** The path of the chapter that holds the range, if that is not this file. */
  otherChapter(_range: FileRange): string | undefined {
    return undefined;
  }

  locationOf({ uri = this.uri, ...range }: FileRange): Location {
    return { uri, range };
  }

  occurrenceAt(position: Position): Occurrence | undefined {
    return this.occurrenceOf({ start: position, end: position });
  }

  /** The mention that is selected exactly, or else the innermost one where the range starts. */
  occurrenceOf(range: FileRange): Occurrence | undefined {
    const analysed = this.toAnalysed(range);
    const document = this.analysis.documentAt(analysed.start);
    const { start, end } = this.offsetsOf(range);
    if (document && start < end) {
      for (const entity of document.entities) {
        const rank = entity.mentions.findIndex((each) => isSameRange(extentOf(each), analysed));
        if (rank >= 0) return { document, entity, mention: entity.mentions[rank], rank };
      }
    }
    const offset = this.shift.toAnalysed(start);
    return offset === undefined ? undefined : this.analysis.occurrenceAt(offset);
  }

  /** The quotation in which the range starts. What has been typed inside one belongs to it. */
  quotationAt(range: FileRange): SpeechOccurrence | undefined {
    const { start, end } = this.toAnalysed({ ...range, end: range.start });
    const found = this.analysis.quotationAt(start);
    if (!found || this.shift.toAnalysed(this.offsetsOf(range).start) !== undefined) return found;
    const { words } = found.document;
    const { quotation } = found;
    return words[quotation.start].start < start && end < words[quotation.end - 1].end
      ? found
      : undefined;
  }

  /** Undefined if the range has been deleted. */
  toRange(analysed: SourceRange): FileRange | undefined {
    const current = this.shift.toCurrent(analysed);
    return current && toRange(this.source, current);
  }

  toRanges(analysed: SourceRange[]): Range[] {
    return analysed.map((range) => this.toRange(range)).filter((range) => range !== undefined);
  }

  toAnalysed(range: FileRange): SourceRange {
    return this.shift.rangeToAnalysed(this.offsetsOf(range));
  }

  rangeOf(mention: Mention): FileRange | undefined {
    return this.toRange(extentOf(mention));
  }

  /** In the current text. */
  protected offsetsOf(range: FileRange): SourceRange {
    return toSourceRange(this.source, range);
  }
}

export function toRange(source: TextDocument, { start, end }: SourceRange): Range {
  return { start: source.positionAt(start), end: source.positionAt(end) };
}

export function toSourceRange(source: TextDocument, { start, end }: Range): SourceRange {
  return { start: source.offsetAt(start), end: source.offsetAt(end) };
}

export const toLspEdits = (source: TextDocument, edits: TextEdit[]): LspEdit[] =>
  edits.map(({ range, text }) => ({ range: toRange(source, range), newText: text }));
