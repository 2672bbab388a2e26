/** The cast sheet of a file that is open in the editor. */
import { posix } from "node:path";
import type { Location } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { OpenFile } from "../../engine/open-file";
import type { View } from "../../engine/view";
import { ChapterFile } from "../manuscript/chapter-file";
import type { CastText } from "./chapters";
import { castSheet, type CastSheet } from "./sheet";

export interface OpenSheet extends CastSheet<Location> {
  /** The name of the text, or of the manuscript's folder. */
  title: string;
}

const nameOf = (uri: URI): string => posix.basename(uri.path);

function textsOf(file: OpenFile, { analysis: { text } }: View): CastText[] {
  if (file instanceof ChapterFile) {
    const { chapters, ranges } = file.manuscript;
    return chapters.map(({ relative, text, markup }, index) => {
      return { name: relative, text, markup, range: ranges[index] };
    });
  }
  const markup = file.kind.layout === "prose" ? file.kind.markup : "plain";
  return [
    { name: nameOf(URI.parse(file.uri)), text, markup, range: { start: 0, end: text.length } },
  ];
}

/** The view must be of the current text. */
export function openSheet(file: OpenFile, own: View): OpenSheet {
  const view = own.acrossChapters();
  const [document] = view.analysis.documents;
  const sheet = castSheet(document, textsOf(file, view), (range) =>
    view.locationOf(view.toRange(range)!),
  );
  const uri = file instanceof ChapterFile ? URI.file(file.manuscript.folder) : URI.parse(file.uri);
  return { ...sheet, title: nameOf(uri) };
}
