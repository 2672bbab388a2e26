/** A rare spelling of a name that the text mostly writes another way. */
import { cached } from "../../document/group";
import type { Document, Entity, WordIndex } from "../../document/model";
import { sentenceOf } from "../../document/spans";
import { countOf } from "../../document/wording";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { genderOf, nameIn } from "../../languages/names";
import { setsOf } from "../../languages/pronouns";
import { keyOf } from "../../languages/shared";
import type { Finding, Rule } from "./finding";
import { hanSpellings } from "./spellings/han";
import { alwaysCapitalised, latinSpellings } from "./spellings/latin";
import { isRare, outnumbers, type Spelling, type Use } from "./spellings/spelling";

function entitiesOf({ uses }: Spelling): Set<Entity> {
  const entities = new Set<Entity>();
  for (const { entity } of uses) if (entity) entities.add(entity);
  return entities;
}

/** What the uses of a spelling tell of its bearers. */
function bearersOf(grammar: Grammar, spelling: Spelling) {
  const { key, uses } = spelling;
  const entities = entitiesOf(spelling);
  const names = uses.flatMap(
    ({ entity, mention }) => (mention && nameIn(grammar, entity!, mention)) ?? [],
  );
  const sets = [...entities].map((entity) => setsOf(grammar.document, entity)[0]);
  const genders = [...names.map(genderOf), ...sets].filter((set) => set === "he" || set === "she");
  return {
    entities,
    genders: new Set(genders),
    types: new Set([...entities].flatMap(({ type }) => type ?? [])),
    sentences: new Set(uses.map(({ start }) => sentenceOf(grammar.document, start))),
    /** The other parts of their full names. */
    companions: new Set(
      names
        .filter(({ parts }) => keyOf(parts) !== key)
        .flatMap(rulesOf(grammar.document).names.partsOf)
        .filter((each) => each !== key),
    ),
  };
}
type Bearers = ReturnType<typeof bearersOf>;

const meet = <T>(a: Set<T>, b: Set<T>) => [...a].some((each) => b.has(each));
const clash = <T>(a: Set<T>, b: Set<T>) => a.size > 0 && b.size > 0 && !meet(a, b);

/** Two people with like names: they differ in gender or in full name, or stand side by side. */
function areTwo(rare: Bearers, usual: Bearers, joinsByFullName: boolean): boolean {
  if (clash(rare.genders, usual.genders) || clash(rare.companions, usual.companions)) return true;
  if (meet(rare.entities, usual.entities)) return false;
  if (joinsByFullName && meet(rare.companions, usual.companions)) return false;
  return meet(rare.sentences, usual.sentences) || clash(rare.types, usual.types);
}

function find(document: Document): Finding[] {
  const grammar = new Grammar(document);
  const { words } = document;
  const script = (rulesOf(document).unit.name === "word" ? latinSpellings : hanSpellings)(grammar);
  const groups = new Map<string, Spelling[]>();
  for (const spelling of script.all.filter(({ uses }) => uses.length > 1)) {
    for (const group of script.groupsOf(spelling)) cached(groups, group, () => []).push(spelling);
  }
  const known = new Map<Spelling, Bearers>();
  const bearers = (spelling: Spelling) =>
    cached(known, spelling, () => bearersOf(grammar, spelling));

  /** Whether the user has listed the spelling among an entity's names. */
  const isDeclared = (spelling: Spelling) =>
    spelling.uses.some(
      ({ entity, mention }) =>
        mention?.byCast || entity?.aliases?.some((alias) => script.isIn(alias, spelling)),
    );

  function isVariant(rare: Spelling, usual: Spelling): boolean {
    const distance = outnumbers(usual, rare) && script.distance(rare, usual);
    if (!distance) return false;
    if (distance === "far" && !meet(entitiesOf(rare), entitiesOf(usual))) return false;
    return !areTwo(bearers(rare), bearers(usual), script.joinsByFullName);
  }

  const rangeOf = ({ start, end }: Use) => ({ start: words[start].start, end: words[end - 1].end });
  const findingOf = (use: Use, { text }: Spelling, { text: right, uses }: Spelling): Finding => ({
    rule: "name-variant",
    range: rangeOf(use),
    subject: text,
    message: `"${text}" may be a slip for "${right}", which is written ${countOf(uses.length, "time")}.`,
    related: [{ range: rangeOf(uses[0]), message: `The first "${right}"` }],
    fixes: [{ title: `Write ${right}`, edits: () => script.write(use, right) }],
  });

  // By where each ends. A given name in Han characters is marked only if its full name is not.
  const findings = new Map<WordIndex, Finding>();
  for (const rare of script.all.toSorted((a, b) => b.text.length - a.text.length)) {
    if (!isRare(rare) || isDeclared(rare)) continue;
    const [usual] = script
      .groupsOf(rare)
      .flatMap((group) => groups.get(group) ?? [])
      .filter((each) => isVariant(rare, each))
      .sort((a, b) => b.uses.length - a.uses.length);
    for (const use of usual ? rare.uses : [])
      cached(findings, use.end, () => findingOf(use, rare, usual));
  }
  return [...findings.values()];
}

export const nameVariant: Rule = {
  id: "name-variant",
  description: "A rare spelling of a character's or a product's name.",
  severity: "warning",
  isOnByDefault: true,
  prepare: ({ words }) => void alwaysCapitalised(words),
  find,
};
