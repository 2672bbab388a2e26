/** From what the user asks for in the editor to corrections, and back to words. */
import type { Range } from "vscode-languageserver-types";
import { isSameRange } from "../../document/edit";
import { mentionText, namingMention } from "../../document/entities";
import { extentOf } from "../../document/mentions";
import type { SourceRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { canSpeak } from "../../document/speech";
import { shorten, shortName } from "../../document/wording";
import type { View } from "../../engine/view";
import { setOfWord } from "../../languages/pronouns";
import type { PronounSet } from "../../languages/rules";
import { rivalsOf, summarise } from "../navigation/entity-list";
import type { Anchor } from "./anchor";
import type { Correction } from "./correction";
import { CorrectionsError } from "./file";
import { isNot, merge, placeFor, refersTo, saidBy, split } from "./operations";
import { quotationIndexOf } from "./spoken-place";

/** An entity is given by the range of one of its mentions. */
export type Instruction =
  | { kind: "refersTo"; mention: Range; entity: Range | null }
  | { kind: "isNot"; mention: Range; entity: Range }
  | { kind: "notMention"; mention: Range }
  /** `line` starts anywhere in the quotation. */
  | { kind: "saidBy"; line: Range; entity: Range | null }
  | { kind: "dismiss"; mention: Range; rule?: string; subject?: string }
  | { kind: "merge"; entity: Range; other: Range }
  | { kind: "split"; entity: Range; mentions: Range[] }
  /** Only a manuscript's cast keeps `pronouns`; null leaves them to the text. */
  | { kind: "name"; entity: Range; name?: string; aliases: string[]; pronouns?: PronounSet | null }
  /** With neither, the text has no named narrator any more. */
  | { kind: "narrator"; entity?: Range; name?: string; chapterOnly?: boolean };

export interface Plan {
  corrections: Correction[];
  obsolete?: (earlier: Correction) => boolean;
}

/** The selected words; at a cursor, the pronoun, or else the mention, or else the word. */
function wordsAt(view: View, range: Range): SourceRange {
  const { words } = view.analysis.documents[0];
  const { start, end } = view.toAnalysed(range);
  if (start < end) {
    const first = firstWhere(words, (word) => word.end > start);
    const last = firstWhere(words, (word) => word.start >= end) - 1;
    if (first <= last) return { start: words[first].start, end: words[last].end };
  }
  const next = firstWhere(words, (word) => word.end >= start);
  const word = words
    .slice(next, next + 2)
    .find((each) => each.start <= start && /[\p{L}\p{N}]/u.test(each.text));
  const mention = view.occurrenceOf({ ...range, end: range.start })?.mention;
  if (mention && !(word && setOfWord(word.text))) return extentOf(mention);
  if (word) return { start: word.start, end: word.end };
  throw new CorrectionsError("There is no word at the cursor.");
}

/** The view must be of the current text. */
export function planOf(view: View, instruction: Instruction): Plan {
  const [document] = view.analysis.documents;
  function occurrence(range: Range) {
    const found = view.occurrenceOf(range);
    if (!found) throw new CorrectionsError("There is no mention at the cursor.");
    return found;
  }
  const entityAt = (range: Range) => occurrence(range).entity;
  const only = (correction: Correction) => ({ corrections: [correction] });

  switch (instruction.kind) {
    case "refersTo": {
      const entity = instruction.entity ? entityAt(instruction.entity) : undefined;
      return only(refersTo(document, wordsAt(view, instruction.mention), entity));
    }
    case "isNot":
      return only(
        isNot(document, wordsAt(view, instruction.mention), entityAt(instruction.entity)),
      );
    case "saidBy": {
      const index = view.quotationAt(instruction.line)?.index;
      if (index === undefined) throw new CorrectionsError("There is no quotation at the cursor.");
      const entity = instruction.entity ? entityAt(instruction.entity) : undefined;
      if (entity && !canSpeak(entity))
        throw new CorrectionsError("A list of names cannot be a speaker. Choose one of them.");
      const obsolete = (earlier: Correction) =>
        earlier.kind === "saidBy" && quotationIndexOf(document, earlier.mention) === index;
      return { ...only(saidBy(document, index, entity)), obsolete };
    }
    case "dismiss": {
      const { rule, subject } = instruction;
      // Any use of a subject will do, so the dismissal outlasts this sentence.
      const mention = { ...wordsAt(view, instruction.mention), ...(subject && { byName: true }) };
      return only({
        kind: "dismissed",
        mention,
        ...(rule && { rule }),
        ...(subject && { subject }),
      });
    }
    case "notMention": {
      const mention = extentOf(occurrence(instruction.mention).mention);
      // A link to it would make it a mention again.
      const obsolete = (earlier: Correction) =>
        "to" in earlier &&
        earlier.kind !== "saidBy" &&
        !earlier.to?.byName &&
        isSameRange(earlier.to, mention);
      return { ...only({ kind: "notMention", mention }), obsolete };
    }
    case "merge": {
      const [first, second] = [entityAt(instruction.entity), entityAt(instruction.other)];
      if (first === second) throw new CorrectionsError("These are one entity already.");
      return only(merge(document, first, second));
    }
    case "split": {
      const moved = instruction.mentions.map((range) => occurrence(range).mention);
      const corrections = split(entityAt(instruction.entity), moved);
      if (corrections.length === 0)
        throw new CorrectionsError("Choose some of the mentions, but not all.");
      return { corrections };
    }
    case "name": {
      const entity = entityAt(instruction.entity);
      const obsolete = (earlier: Correction) =>
        earlier.kind === "name" &&
        entity.mentions.some((each) => isSameRange(extentOf(each), earlier.mention));
      // The text's own name is not stored, so that it follows a rename.
      const own = mentionText(document, namingMention(document, entity.mentions));
      const typed = instruction.name?.trim();
      const name = typed && typed !== own ? typed : undefined;
      const aliases = instruction.aliases.map((alias) => alias.trim()).filter(Boolean);
      const mention = placeFor(document, entity);
      return {
        corrections: name || aliases.length ? [{ kind: "name", mention, name, aliases }] : [],
        obsolete,
      };
    }
    case "narrator": {
      const entity = instruction.entity && entityAt(instruction.entity);
      const name = entity?.name ?? instruction.name?.trim();
      const mention = entity && placeFor(document, entity);
      const obsolete = ({ kind }: Correction) => kind === "narrator";
      return { corrections: name ? [{ kind: "narrator", name, mention }] : [], obsolete };
    }
  }
}

export function describeCorrection(correction: Correction<Anchor>): string {
  const quote = ({ text }: Anchor) => `"${shorten(text, 40)}"`;
  if (correction.kind === "narrator") return `The narrator is ${correction.name}`;
  const subject = quote(correction.mention);
  switch (correction.kind) {
    case "link":
      return `${subject} ${correction.to ? `refers to ${quote(correction.to)}` : "is someone or something new"}`;
    case "merge":
      return `${subject} is the same as ${quote(correction.to)}`;
    case "apart":
      return `${subject} is not ${quote(correction.to)}`;
    case "notMention":
      return `${subject} is not a mention`;
    case "pronouns":
      return `${subject} has the pronouns that were changed to "${correction.set}"`;
    case "saidBy":
      return `${subject} is said by ${correction.to ? quote(correction.to) : "nobody in the text"}`;
    case "dismissed":
      return correction.rule
        ? `${subject} is no case of ${correction.rule}`
        : `${subject} is clear enough`;
    case "name":
      return `${subject} is called ${[correction.name ?? [], correction.aliases ?? []].flat().join(", ")}`;
  }
}

/** The likely corrections of the mention at a range, each with its title. */
export function correctionsAt(view: View, range: Range): [string, Instruction][] {
  const occurrence = view.occurrenceOf(range);
  const mention = occurrence && view.rangeOf(occurrence.mention);
  if (!mention) return [];
  const { document, entity } = occurrence;
  const own = entity.mentions.length > 1 ? [entity] : [];
  const offers: [string, Instruction][] = [...own, ...rivalsOf(occurrence)]
    .flatMap((candidate) => summarise(view.acrossChapters(), document, candidate) ?? [])
    .map((to) => [
      `This refers to ${shortName(to)}`,
      { kind: "refersTo", mention, entity: to.range },
    ]);
  if (own.length > 0)
    offers.push(["This is someone or something new", { kind: "refersTo", mention, entity: null }]);
  return [...offers, ["This is not a mention", { kind: "notMention", mention }]];
}
