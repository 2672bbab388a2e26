/** A correction that no longer fits its text is shown as a problem, so that none is lost unseen. */
import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver-types";
import type { Document } from "../../document/model";
import { toRange } from "../../engine/view";
import type { Anchor } from "./anchor";
import type { CorrectedFile } from "./corrected-file";
import type { Correction } from "./correction";
import { describeCorrection } from "./instructions";
import { quotationIndexOf } from "./spoken-place";

export const describeLost = (correction: Correction<Anchor>): string =>
  `A correction no longer fits the text: ${describeCorrection(correction)}`;

/** It gives a speaker to words that are no longer a quotation. */
export const lacksQuotation = (document: Document, correction: Correction): boolean =>
  correction.kind === "saidBy" && quotationIndexOf(document, correction.mention) < 0;

/** `placed` is where the file's store has found the correction, if it has. */
export function stillFits({ source, view }: CorrectedFile, placed?: Correction): boolean {
  if (placed?.kind !== "saidBy") return placed !== undefined;
  const document = view?.analysis.documents.at(0);
  if (!document || !view?.analysis.complete || !view.shift.isEmpty) return true;
  const mention = view.toAnalysed(toRange(source, placed.mention));
  return !lacksQuotation(document, { ...placed, mention });
}

/** Each stands on the line where its mention last stood. */
export function lostCorrections(file: CorrectedFile) {
  const { corrections, source } = file;
  const lost = corrections.listed.filter(({ placed }) => !stillFits(file, placed));
  return lost.map(({ correction }) => {
    const line = Math.max(0, Math.min(correction.mention?.line ?? 1, source.lineCount) - 1);
    const end = source.positionAt(source.offsetAt({ line, character: Number.MAX_SAFE_INTEGER }));
    const diagnostic: Diagnostic = {
      range: { start: { line, character: 0 }, end },
      severity: DiagnosticSeverity.Information,
      source: "corefer",
      code: "lost-correction",
      message: `${describeLost(correction)}. It is kept, and holds again if the words come back.`,
    };
    return { correction, diagnostic };
  });
}
