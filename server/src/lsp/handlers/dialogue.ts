import { CorrectedFile } from "../../features/corrections/corrected-file";
import { speakerChoiceAt, speakerCorrectionsAt } from "../../features/dialogue/candidates";
import { linesAt } from "../../features/dialogue/lines";
import type { Handler } from "../context";
import { LinesRequest, SpeakersRequest } from "../protocol/writing";
import { correctCommand, CORRECTION_KIND } from "./corrections";

export const dialogue: Handler = ({ connection, files, codeActions, isExtension }) => {
  connection.onRequest(LinesRequest, ({ uri, range }) => {
    const view = files.view(uri);
    return view ? linesAt(view, range) : null;
  });
  connection.onRequest(SpeakersRequest, async ({ uri, range }) => {
    const view = await files.current(uri);
    return view ? speakerChoiceAt(view, range) : null;
  });
  if (isExtension) return {};

  // Other editors reach the two commands through standard requests.
  connection.onImplementation(({ textDocument, position }) => {
    const view = files.view(textDocument.uri);
    return (view && linesAt(view, { start: position, end: position })?.locations) ?? null;
  });
  codeActions.add({
    kinds: [CORRECTION_KIND],
    provide(file, { range }) {
      if (!(file instanceof CorrectedFile) || !file.view) return [];
      return speakerCorrectionsAt(file.view, range).map(([title, instruction]) => ({
        kind: CORRECTION_KIND,
        title,
        command: correctCommand(file, title, instruction),
      }));
    },
  });
  return { implementationProvider: true };
};
