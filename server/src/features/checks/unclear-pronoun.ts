/** Unclear pronouns as findings. */
import { mentionText } from "../../document/entities";
import { extentOf } from "../../document/mentions";
import type { Document } from "../../document/model";
import { shortName } from "../../document/wording";
import { rulesOf } from "../../languages";
import { replaceWithNames } from "../pronouns/replace";
import type { Finding, Rule } from "./finding";
import { unclearPronouns, type Unclear } from "./unclear";

export function describeUnclear(
  document: Document,
  { kind, mention, candidates, distance }: Unclear,
): string {
  const pronoun = `"${mentionText(document, mention)}"`;
  const names = candidates.map(shortName);
  if (kind === "ambiguous") return `${pronoun} could be ${names.join(" or ")}.`;
  if (kind === "unresolved") return `Nobody named so far fits ${pronoun}.`;
  return `${pronoun} is ${names[0]}, who was last named ${distance} ${rulesOf(document).unit.name}s back.`;
}

export function unclearFinding(document: Document, text: string, hint: Unclear): Finding {
  const { mention, candidates } = hint;
  return {
    rule: "unclear-pronoun",
    range: extentOf(mention),
    message: describeUnclear(document, hint),
    related: candidates.flatMap((entity) => {
      const last = entity.mentions.findLast(
        ({ kind, head }) => kind !== "pronoun" && head < mention.head,
      );
      return last ? { range: extentOf(last), message: `It could be ${shortName(entity)}` } : [];
    }),
    fixes: candidates.map((entity) => ({
      title: `Write ${shortName(entity)}`,
      edits: () => replaceWithNames(text, document, [{ entity, mention }]),
    })),
  };
}

export const unclearPronoun: Rule = {
  id: "unclear-pronoun",
  description: "A pronoun that could be taken two ways, fits nobody, or is far from its name.",
  severity: "hint",
  isOnByDefault: false,
  find: (document, text) =>
    unclearPronouns(document).map((hint) => unclearFinding(document, text, hint)),
};
