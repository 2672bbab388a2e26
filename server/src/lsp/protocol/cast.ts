/** Requests for the cast sheet. */
import { RequestType, type Location } from "vscode-languageserver-protocol";
import type { OpenSheet } from "../../features/cast/open-sheet";
import type { Verdict, Written } from "../../features/cast/verdicts";

export type { OpenSheet, Verdict, Written };

/** Waits for the analysis of the current text. Null if there is none. */
export const CastRequest = new RequestType<{ uri: string }, OpenSheet | null, void>("corefer/cast");

/** Says whether a likely duplicate is one person. The result is for `CastUndoRequest`. */
export const CastVerdictRequest = new RequestType<{ uri: string; verdict: Verdict }, Written, void>(
  "corefer/cast/verdict",
);

export const CastUndoRequest = new RequestType<{ uri: string; written: Written }, void, void>(
  "corefer/cast/undo",
);

/** What the extension sends to the sheet's page. `uri` is of the text, and is kept over a reload. */
export type ToSheet =
  | { type: "sheet"; uri: string; sheet: OpenSheet; canUndo: boolean }
  /** There is no sheet, for this reason. */
  | { type: "empty"; message: string }
  /** The outcome of a verdict or an undo. `isSettled` if no new sheet will follow. */
  | { type: "note"; message: string; isSettled: boolean };

export type FromSheet =
  | { type: "ready" }
  | { type: "reveal"; place: Location }
  | { type: "verdict"; verdict: Verdict }
  | { type: "undo" };
