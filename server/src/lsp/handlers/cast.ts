import { openSheet } from "../../features/cast/open-sheet";
import { keepVerdict, undoVerdict } from "../../features/cast/verdicts";
import { CorrectedFile } from "../../features/corrections/corrected-file";
import type { Handler } from "../context";
import { orRefusal, refusal, textChanged } from "../edits";
import { CastRequest, CastUndoRequest, CastVerdictRequest } from "../protocol/cast";

export const cast: Handler = ({ connection, files }) => {
  function proseFile(uri: string): CorrectedFile {
    const file = files.get(uri);
    if (!(file instanceof CorrectedFile)) throw refusal("Open the text first.");
    return file;
  }

  connection.onRequest(CastRequest, async ({ uri }) => {
    const file = files.get(uri);
    if (!(file instanceof CorrectedFile)) return null;
    const view = await file.current();
    return view?.shift.isEmpty ? openSheet(file, view) : null;
  });

  connection.onRequest(CastVerdictRequest, async ({ uri, verdict }) => {
    const file = proseFile(uri);
    const view = await file.current();
    if (!view?.shift.isEmpty) throw textChanged();
    const written = await orRefusal(() => keepVerdict(file, view.analysis.documents[0], verdict));
    file.analyse();
    return written;
  });

  connection.onRequest(CastUndoRequest, async ({ uri, written }) => {
    const file = proseFile(uri);
    await orRefusal(() => undoVerdict(file, written));
    file.analyse();
  });
  return {};
};
