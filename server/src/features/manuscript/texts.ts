import type { Offset } from "../../document/model";
import type { OpenFile, Share } from "../../engine/open-file";
import { ChapterFile } from "./chapter-file";

export interface AnalysedText extends Omit<Share, "changes"> {
  text: string;
  /** In the whole that is analysed. */
  start: Offset;
}

/** The file, or every chapter of its manuscript. */
export function textsOf(file: OpenFile): AnalysedText[] {
  if (!(file instanceof ChapterFile)) {
    return file.shares([]).map((share) => ({ ...share, text: share.source.getText(), start: 0 }));
  }
  const { chapters, ranges } = file.manuscript;
  return chapters.map(({ source, text, markup, file: open }, index) => {
    return { source, text, markup, isOpen: Boolean(open), start: ranges[index].start };
  });
}
