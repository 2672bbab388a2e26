/** What a mention could refer to, in the order that a picker shows. */
import type { Range } from "vscode-languageserver-types";
import { hasName } from "../../document/mentions";
import type { Document, Entity } from "../../document/model";
import type { Occurrence } from "../../engine/analysis";
import type { View } from "../../engine/view";
import { rulesOf } from "../../languages";
import { categoryOf, type Category } from "../../languages/categories";
import { setOf, setsOf } from "../../languages/pronouns";
import type { PronounSet } from "../../languages/rules";
import { byMentions, rivalsOf, summarise, type EntitySummary } from "./entity-list";

/** Code units. */
const RECENT = 400;

const CATEGORIES: Record<PronounSet, Category[]> = {
  he: ["person"],
  she: ["person"],
  it: ["thing", "group"],
  they: ["group", "thing"],
};

const recurs = ({ mentions }: Entity): boolean =>
  mentions.length > 1 || mentions[0].kind === "proper";

/** Tells whether an entity agrees with the mention. "I", "you" and unmarked words take people. */
function agreementWith(document: Document, here?: Occurrence): (entity: Entity) => boolean {
  const isNoun = here !== undefined && here.mention.kind !== "pronoun";
  if (here && !isNoun && rulesOf(document).nouns.isPlural(document, here.mention))
    return (entity) => categoryOf(document, entity) === "group";
  const set = here && (isNoun ? setsOf(document, here.entity)[0] : setOf(document, here.mention));
  const own = here && (isNoun || !set) ? categoryOf(document, here.entity) : undefined;
  const isOfThings = !own && here !== undefined && (here.entity.type ?? "person") !== "person";
  const wanted = own ? [own] : CATEGORIES[set ?? (isOfThings ? "it" : "he")];
  return (entity) => {
    const sets = entity.pronouns ? [entity.pronouns] : setsOf(document, entity);
    if (set && sets.length > 0) return sets[0] === set;
    return wanted.some((category) => category === categoryOf(document, entity));
  };
}

/**
 * Those that agree with the mention come first, and last what is no person or thing. Within each
 * rank come the model's choices, then what was just mentioned, then the most mentioned.
 */
export function listCandidates(view: View, near: Range): EntitySummary[] {
  const { start } = view.toAnalysed(near);
  const document = view.analysis.documentAt(start);
  if (!document) return [];
  const here = view.occurrenceOf(near);
  const recent = view.analysis
    .occurrencesIn({ start: Math.max(document.range.start, start - RECENT), end: start })
    .map(({ entity }) => entity)
    .filter(hasName)
    .reverse();
  const all = new Set([
    ...(here ? [here.entity, ...rivalsOf(here)] : []),
    ...recent,
    ...document.entities.filter(recurs).sort(byMentions),
  ]);
  if (here?.entity.mentions.length === 1) all.delete(here.entity);

  const agrees = agreementWith(document, here);
  function rankOf(entity: Entity): number {
    if (!categoryOf(document!, entity)) return 4;
    // An idea that is mentioned in passing, such as "things", is seldom what is meant.
    const isPassing = !recurs(entity) && /^(?:abstract|event)$/.test(entity.type ?? "");
    return (agrees(entity) ? 0 : 2) + Number(isPassing);
  }
  return Array.from(all, (entity) => ({ entity, rank: rankOf(entity) }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ entity }) => summarise(view, document, entity) ?? []);
}
