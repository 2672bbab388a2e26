/** Deals the changes to an analysed text out to its files. */
import { URI } from "vscode-uri";
import type { Change } from "../../document/change";
import type { OpenFile } from "../../engine/open-file";
import type { FileChanges } from "../../engine/workspace-edit";
import { within } from "../manuscript/projection";
import { textsOf } from "../manuscript/texts";
import { keepingTargets } from "./targets";

/** With what keeps the files' links working. */
export function changesByFile(file: OpenFile, changes: Change[]): FileChanges[] {
  const texts = textsOf(file);
  const kept = keepingTargets(
    texts.map(({ source, text, markup, start }) => ({
      path: URI.parse(source.uri).path,
      text,
      markup,
      changes: within(changes, { start, end: start + text.length }),
    })),
  );
  return texts
    .map(({ source, isOpen }, index) => ({ source, isOpen, changes: kept[index] }))
    .filter((each) => each.changes.length > 0 || each.source === file.source);
}
