/** The rewrites on offer at a place. Their changes hold only if the view is of the current text. */
import type { Range } from "vscode-languageserver-types";
import type { Change } from "../../document/change";
import { mentionText } from "../../document/entities";
import { hasName } from "../../document/mentions";
import type { Document, Entity } from "../../document/model";
import { countOf, shortName } from "../../document/wording";
import { occurrencesOf, type Occurrence } from "../../engine/analysis";
import { OpenFile } from "../../engine/open-file";
import type { View } from "../../engine/view";
import type { FileChanges } from "../../engine/workspace-edit";
import { rulesOf } from "../../languages";
import { TARGET_SETS, type TargetSet } from "../../languages/rules";
import { pronounsInCast } from "../manuscript/cast-edits";
import { castChanges } from "../manuscript/chapter-file";
import { changePronouns, targetsOf } from "./change";
import { replaceWithNames } from "./replace";

export interface Rewrite {
  kind: string;
  title: string;
  changes(): Change[];
  /** For a change of pronouns: whose, and to which. */
  pronouns?: { document: Document; entity: Entity; set: TargetSet };
}

const NAME_KIND = "refactor.rewrite.name";
const pronounKind = (set: string) => `refactor.rewrite.pronouns.${set}`;
export const REWRITE_KINDS = [NAME_KIND, ...TARGET_SETS.map(pronounKind)];

function isReplaceable({ document, entity, mention }: Occurrence): boolean {
  return hasName(entity) && rulesOf(document).pronouns.isReplaceable(document, mention, entity);
}

/** The selection's pronouns, or the one at the cursor, or on a name all of its entity's. */
function nameRewrite(view: View, range: Range, at?: Occurrence): Rewrite[] {
  const { start, end } = view.toAnalysed(range);
  const selected = view.analysis.occurrencesIn({ start, end }).filter((each) => {
    const word = each.document.words[each.mention.head];
    return start < word.end && word.start < end && each.mention.kind === "pronoun";
  });
  const here = at && (at.mention.kind === "pronoun" ? [at] : occurrencesOf(at.document, at.entity));
  const isWhole = selected.length === 0 && at?.mention.kind !== "pronoun";
  const links = (selected.length > 0 ? selected : (here ?? [])).filter(isReplaceable);
  if (links.length === 0) return [];
  const [{ document, entity, mention }] = links;
  let title = `Replace ${countOf(links.length, "pronoun")} with names`;
  if (isWhole) title = `Replace every pronoun of ${shortName(entity)} with the name`;
  else if (links.length === 1)
    title = `Replace "${mentionText(document, mention)}" with ${shortName(entity)}`;
  const changes = () => replaceWithNames(view.analysis.text, document, links);
  return [{ kind: NAME_KIND, title, changes }];
}

function pronounRewrites(view: View, { document, entity }: Occurrence): Rewrite[] {
  const { spell } = rulesOf(document).pronouns;
  return targetsOf(document, entity).map((target) => ({
    kind: pronounKind(target),
    pronouns: { document, entity, set: target },
    title: `Change the pronouns of ${shortName(entity)} to ${spell(target).word}`,
    changes: () => changePronouns(view.analysis.text, document, entity, target),
  }));
}

export function rewritesAt(view: View, range: Range): Rewrite[] {
  const at = view.occurrenceOf(range);
  return [...nameRewrite(view, range, at), ...(at ? pronounRewrites(view, at) : [])];
}

/** A rewrite's changes by file. A manuscript's cast follows a change of pronouns. */
export function rewriteInFiles(
  file: OpenFile,
  { changes, pronouns }: Rewrite,
  byFile: (file: OpenFile, changes: Change[]) => FileChanges[],
): FileChanges[] {
  const inCast = pronouns
    ? castChanges(file, (cast) => pronounsInCast(cast, pronouns.entity, pronouns.set))
    : [];
  return [...byFile(file, changes()), ...inCast];
}
