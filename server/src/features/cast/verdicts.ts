/** Keeps what the user says of a likely duplicate, and takes it back. */
import { isDeepStrictEqual } from "node:util";
import { namingMention } from "../../document/entities";
import { groupBy, totalsBy } from "../../document/group";
import type { Document, Entity } from "../../document/model";
import { Grammar } from "../../languages/grammar";
import { applyCorrections } from "../corrections/apply";
import { memberCalled, nameKey, type Cast, type CastMember } from "../corrections/cast";
import type { CorrectedFile } from "../corrections/corrected-file";
import type { Correction } from "../corrections/correction";
import { CorrectionsError } from "../corrections/file";
import { merge, placeFor } from "../corrections/operations";
import { withMember } from "../manuscript/cast-edits";
import { ChapterFile } from "../manuscript/chapter-file";
import { parseDescription } from "../manuscript/description";
import { charactersOf, shownName, type Character } from "./characters";
import { DUPLICATE, duplicatesAmong, isInCast, subjectOf, type Duplicate } from "./duplicates";
import { writtenNames, type WrittenName } from "./names";

/** A row of the sheet. An id alone may be another entity's after an edit. */
export interface RowReference {
  id: number;
  name: string;
}

export interface Verdict {
  main: RowReference;
  other: RowReference;
  areOne: boolean;
}

/** What a verdict wrote: the time of its correction, or a member of the cast and the one it replaced. */
export type Written = { made: string } | { member: CastMember; earlier?: CastMember };

/** A name counts as fuller for each word, or Chinese character, and as less full for a title. */
const fullness = ({ name: { parts, title } }: WrittenName): number =>
  2 * (parts[parts.length - 1].end - parts[0].start) - Number(title !== undefined);

/** The names of which the pair has most uses, the fullest first. Any other would take someone else's mentions. */
function ownNames(document: Document, { main, other }: Duplicate): string[] {
  const grammar = new Grammar(document);
  const usesIn = (entities: Entity[]): Map<string, number> =>
    totalsBy(
      entities.flatMap((entity) => writtenNames(grammar, entity)),
      ({ text }) => nameKey(text),
      ({ count }) => count,
    );
  const [all, own] = [usesIn(document.entities), usesIn([main.entity, other.entity])];
  return [...main.names, ...other.names]
    .toSorted((a, b) => fullness(b) - fullness(a) || b.count - a.count)
    .map(({ text }) => text)
    .filter((text) => 2 * own.get(nameKey(text))! > all.get(nameKey(text))!);
}

/** Undefined if no entry of the cast makes the two one and leaves everyone else as they are. */
function memberFor(
  document: Document,
  cast: Cast,
  duplicate: Duplicate,
): Extract<Written, { member: unknown }> | undefined {
  const pair = [duplicate.main, duplicate.other];
  const known = pair.find(isInCast);
  const earlier = known && memberCalled(cast, known.entity.name);
  const fresh = ownNames(document, duplicate).filter((name) => !memberCalled(cast, name));
  const names = [...(earlier ? [earlier.name, ...(earlier.aliases ?? [])] : []), ...fresh];
  const [name, ...aliases] = [...groupBy(names, nameKey).values()].map(([first]) => first);
  if (fresh.length === 0) return undefined;
  const member = { ...earlier, name, ...(aliases.length > 0 && { aliases }) };

  const members = [...cast.members.filter((each) => each !== earlier), member];
  const joined = applyCorrections(document, [], { members }).entities.find(
    (each) => each.name === name,
  );
  const heads = new Set(joined?.mentions.map(({ head }) => head));
  const isInside = ({ mentions }: Entity): boolean =>
    mentions.every(({ head, kind }) => kind === "pronoun" || heads.has(head));
  const isTaken = ({ entity }: Character): boolean =>
    heads.has(namingMention(document, entity.mentions).head);
  const others = charactersOf(document).filter(
    ({ entity }) => !pair.some((each) => each.entity === entity),
  );
  return pair.every(({ entity }) => isInside(entity)) && !others.some(isTaken)
    ? { member, earlier }
    : undefined;
}

/** `document` must be of the current text. Call `analyse` afterwards. */
export function keepVerdict(file: CorrectedFile, document: Document, verdict: Verdict): Written {
  const isRow = ({ entity }: Character, { id, name }: RowReference): boolean =>
    entity.id === id && shownName(entity) === name;
  const duplicate = duplicatesAmong(document, charactersOf(document)).find(
    ({ main, other }) => isRow(main, verdict.main) && isRow(other, verdict.other),
  );
  if (!duplicate)
    throw new CorrectionsError("The text has changed meanwhile, so nothing was done.");
  const { main, other } = duplicate;

  if (verdict.areOne && file instanceof ChapterFile) {
    const { manuscript } = file;
    const written = memberFor(document, manuscript.cast!, duplicate);
    if (written) {
      manuscript.description.change((content) =>
        withMember(content, written.member.name, written.member),
      );
      manuscript.refresh();
      return written;
    }
  }
  const correction: Correction = verdict.areOne
    ? merge(document, main.entity, other.entity)
    : {
        kind: "dismissed",
        mention: placeFor(document, other.entity),
        rule: DUPLICATE,
        subject: subjectOf(duplicate),
      };
  const made = new Date().toISOString();
  file.correct({ corrections: [{ ...correction, made }] });
  return { made };
}

/** Call `analyse` afterwards. */
export function undoVerdict(file: CorrectedFile, written: Written): void {
  if ("made" in written)
    return file.correct({ corrections: [], obsolete: ({ made }) => made === written.made });
  const { member, earlier } = written;
  const changed = new CorrectionsError(
    `The cast's entry for ${member.name} has changed since, so it is left as it is.`,
  );
  if (!(file instanceof ChapterFile)) throw changed;
  file.manuscript.description.change((content) => {
    const now = memberCalled(parseDescription(content).cast, member.name);
    if (!isDeepStrictEqual({ ...now }, member)) throw changed;
    return withMember(content, member.name, earlier);
  });
  file.manuscript.refresh();
}
