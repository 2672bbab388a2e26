/** Renames an entity, by the rules of the document's language. */
import type { Position, Range } from "vscode-languageserver-types";
import { tidy, type Change } from "../../document/change";
import { firstWhere } from "../../document/spans";
import type { Occurrence } from "../../engine/analysis";
import type { OpenFile } from "../../engine/open-file";
import type { View } from "../../engine/view";
import type { FileChanges } from "../../engine/workspace-edit";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import type { Form, NewName } from "../../languages/rules";
import { fold } from "../../languages/spelling";
import { sourceOf } from "../../terms/phrases";
import { renameInCast } from "../manuscript/cast-edits";
import { castChanges } from "../manuscript/chapter-file";
import { textsOf } from "../manuscript/texts";
import { antecedentOf } from "../navigation/antecedent";
import { useAt } from "../navigation/terms";
import { withAsides, type PlacedText } from "./asides";
import { changesByFile } from "./files";
import { renameTerm } from "./terms";

/** Reads "Alder Finch; Ned=Al; Eddie=Aldie", which any editor's rename box can carry. */
export function parseNewName(input: string): NewName {
  const [name, ...pairs] = input
    .split(/[;；](?=[^;；]*[=＝])/)
    .map((piece) => piece.trim().replace(/\s+/g, " "));
  const others = pairs.map((pair) => pair.split(/ ?[=＝] ?/)).filter(([, fresh]) => fresh);
  return { name, others: new Map(others.map(([old, fresh]) => [fold(old), fresh])) };
}

/** What the cursor would rename. The view must be of the current text. */
export interface Renamer {
  /** Where the editor puts its box. */
  range: Range;
  name: string;
  others: Form[];
  /** `texts` are those that were analysed. Their asides are searched too. */
  changes(newName: NewName, texts?: PlacedText[]): Change[];
}

/** At a defined term, or at a pronoun that follows one. */
function termRenamer(view: View, occurrence: Occurrence, position: Position): Renamer | undefined {
  const { document, mention } = occurrence;
  const noun =
    mention.kind === "pronoun" ? antecedentOf(view.acrossChapters(), occurrence) : mention;
  const use = noun && useAt(document, noun);
  if (!use) return undefined;
  const { text } = view.analysis;
  const offset = view.toAnalysed({ start: position, end: position }).start;
  const term = sourceOf(document, use);
  const isAtTerm = term.start <= offset && offset <= term.end;
  return {
    range: view.toRange(isAtTerm ? term : sourceOf(document, mention.words[0]))!,
    name: use.spelling,
    others: [],
    changes: ({ name }, texts = []) =>
      tidy(text, renameTerm(withAsides(document, texts), text, use, name)),
  };
}

export function renamerAt(view: View, position: Position): Renamer | undefined {
  const occurrence = view.occurrenceAt(position);
  if (occurrence?.document.layout !== "prose") return undefined;
  const ofTerm = termRenamer(view, occurrence, position);
  if (ofTerm) return ofTerm;
  const { document, entity, mention } = occurrence;
  const { names } = rulesOf(document);
  const grammar = new Grammar(document);
  const renaming = names.renamingOf(grammar, entity, mention);
  if (!renaming) return undefined;
  const { text } = view.analysis;
  const { words } = document;
  const offset = view.toAnalysed({ start: position, end: position }).start;
  // Where two words touch, the one in the mention.
  const touched = firstWhere(words, ({ end }) => end >= offset);
  const isBefore = touched < mention.words[0].start && words[touched + 1].start === offset;
  const word = words[touched + Number(isBefore)];
  const piece = mention.ranges.find(({ start, end }) => start <= offset && offset <= end);
  const isName = piece && fold(text.slice(piece.start, piece.end)) === fold(renaming.name.text);
  return {
    range: view.toRange(isName ? piece : word)!,
    name: renaming.name.text,
    others: renaming.others,
    changes: (newName, texts = []) => {
      const whole = new Grammar(withAsides(document, texts));
      return tidy(text, names.rename(whole, entity, renaming, newName));
    },
  };
}

/** A rename's changes by file, with those to a manuscript's cast. */
export function renameInFiles(
  file: OpenFile,
  position: Position,
  renamer: Renamer,
  newName: NewName,
): FileChanges[] {
  const view = file.view!;
  const { entity } = view.occurrenceAt(position)!;
  const changes = renamer.changes(newName, textsOf(file));
  const inCast = (cast: string) => renameInCast(cast, view.analysis.text, entity, changes);
  return [...changesByFile(file, changes), ...castChanges(file, inCast)];
}
