/** What the Entities view and the lists of entities show. */
import type { Position } from "vscode-languageserver-types";
import { namingMention } from "../../document/entities";
import { isSure } from "../../document/mentions";
import type { Document, Entity } from "../../document/model";
import { shorten } from "../../document/wording";
import type { Occurrence } from "../../engine/analysis";
import type { FileRange, View } from "../../engine/view";
import { rulesOf } from "../../languages";
import { categoryOf, type Category } from "../../languages/categories";
import { Grammar } from "../../languages/grammar";
import { formsOf } from "../../languages/names";
import { setOf, setsOf } from "../../languages/pronouns";
import { TARGET_SETS, type PronounSet } from "../../languages/rules";
import { excerpt, type Excerpt } from "./excerpt";

export interface EntitySummary {
  name: string;
  type?: string;
  /** Absent for what is no person or thing. */
  category?: Category;
  /** The naming mention, by which requests point at the entity, and its head. */
  range: FileRange;
  head: Position;
  count: number;
  /** Such as "she/her". */
  pronouns?: string;
  /** Other names in the text. */
  otherNames: string[];
  /** Those that the user gave. */
  aliases: string[];
  /** How many mentions fall in each equal part of the text. */
  strip: number[];
}

export interface MentionLine extends Excerpt {
  range: FileRange;
  sure: boolean;
}

/** How the text's language writes each set. */
export type PronounWords = { set: PronounSet; word: string }[];

const STRIP_PARTS = 8;
const MOST_ENTITIES = 300;
const MOST_OTHER_NAMES = 5;

export function pronounsOf(document: Document, entity: Entity): string | undefined {
  const [set] = setsOf(document, entity);
  // A narrator's "I" outnumbers the odd "he" that is said of him.
  const own = entity.mentions.filter((mention) => set && setOf(document, mention) === set).length;
  const { speaker, spell } = rulesOf(document).pronouns;
  const first = entity.mentions.filter(({ head }) => document.words[head].text === speaker.word);
  if (first.length > 2 * own) return speaker.label;
  return set && spell(set).label;
}

export function summarise(
  view: View,
  document: Document,
  entity: Entity,
): EntitySummary | undefined {
  const naming = namingMention(document, entity.mentions);
  const range = view.rangeOf(naming) ?? view.rangeOf(entity.mentions[entity.mentions.length - 1]);
  if (!range) return undefined;
  const strip = new Array<number>(STRIP_PARTS).fill(0);
  for (const { head } of entity.mentions)
    strip[Math.floor((head * STRIP_PARTS) / document.words.length)]++;
  const aliases = entity.aliases ?? [];
  const otherNames = formsOf(new Grammar(document), entity)
    .map(({ text }) => text)
    .filter((text) => !entity.name.includes(text) && !aliases.includes(text));
  return {
    name: shorten(entity.name, 100),
    type: entity.type,
    category: categoryOf(document, entity),
    range,
    head: view.toRange(document.words[naming.head])?.start ?? range.start,
    count: entity.mentions.length,
    pronouns: pronounsOf(document, entity),
    otherNames: otherNames.slice(0, MOST_OTHER_NAMES),
    aliases,
    strip,
  };
}

export const byMentions = (a: Entity, b: Entity): number => b.mentions.length - a.mentions.length;

/** The people, groups and things that recur, the most mentioned first. */
export function listEntities(view: View): EntitySummary[] {
  return view.analysis.documents
    .flatMap((document) => document.entities.map((entity) => ({ document, entity })))
    .filter(({ document, entity }) => entity.mentions.length > 1 && categoryOf(document, entity))
    .sort((a, b) => byMentions(a.entity, b.entity))
    .slice(0, MOST_ENTITIES)
    .flatMap(({ document, entity }) => summarise(view, document, entity) ?? []);
}

/** The other entities that a mention could belong to, less those that the user has ruled out. */
export const rivalsOf = ({ document, mention }: Occurrence): Entity[] =>
  (mention.alternatives ?? [])
    .filter(({ probability }) => probability > 0)
    .map(({ entity }) => document.entities[entity]);

/** The entity at a range. `rank` is the place of the mention there among its `mentions`. */
export function entityAt(view: View, range: FileRange) {
  const occurrence = view.occurrenceOf(range);
  const summary = occurrence && summarise(view, occurrence.document, occurrence.entity);
  if (!summary) return null;
  const { document, entity, rank } = occurrence;
  const { spell } = rulesOf(document).pronouns;
  const mentions = entity.mentions.flatMap((mention): MentionLine | [] => {
    const range = view.rangeOf(mention);
    return range ? { range, sure: isSure(mention), ...excerpt(document, mention) } : [];
  });
  return {
    entity: summary,
    mentions,
    rank: entity.mentions.slice(0, rank).filter((each) => view.rangeOf(each)).length,
    rivals: rivalsOf(occurrence).flatMap((rival) => summarise(view, document, rival) ?? []),
    pronounWords: [...TARGET_SETS, "it" as const].map((set) => ({ set, word: spell(set).word })),
  };
}
