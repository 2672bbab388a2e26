/** The cast sheet: who is in a text, and in which chapters they speak or are mentioned. */
import { groupBy } from "../../document/group";
import { extentOf } from "../../document/mentions";
import type { Document, SourceRange, WordIndex } from "../../document/model";
import { lastWhere } from "../../document/spans";
import { rulesOf } from "../../languages";
import type { Likeness } from "../../languages/rules";
import { nameKey } from "../corrections/cast";
import { pronounsOf } from "../navigation/entity-list";
import { chaptersOf, type CastText } from "./chapters";
import { charactersOf, countWords, outerSpeeches, shownName, type Character } from "./characters";
import { duplicatesAmong, type Duplicate } from "./duplicates";

/** A character in one chapter. */
export interface Appearance<Place> {
  /** A position in `chapters`. */
  chapter: number;
  mentions: number;
  spoken: number;
  /** The first line that they speak there, or else the first mention. */
  place: Place;
}

export interface CastRow<Place> {
  /** The entity's. */
  id: number;
  name: string;
  otherNames: string[];
  /** Such as "she/her". */
  pronouns?: string;
  /** The first mention. */
  first: Place;
  mentions: number;
  spoken: number;
  /** In order. Only the chapters that they are in. */
  appearances: Appearance<Place>[];
}

export interface DuplicatePair {
  /** The `id`s of two rows. `main` has more mentions. */
  main: number;
  other: number;
  /** Ready to show. */
  reason: string;
}

export interface CastSheet<Place> {
  /** What `spoken` counts. */
  unit: "word" | "character";
  /** False if the model tells no speakers, so that no count of speech means anything. */
  hasSpeakers: boolean;
  /** The speech that has no speaker. */
  unattributed: number;
  chapters: { label: string; title: string }[];
  /** The most mentioned first. */
  characters: CastRow<Place>[];
  duplicates: DuplicatePair[];
}

const REASONS: Record<Likeness, string> = {
  same: "they have the same name",
  part: "one name is part of the other",
  short: "one name may be short for the other",
  spelling: "the names differ by one letter",
};

const pairOf = ({ main, other, likeness }: Duplicate): DuplicatePair => ({
  main: main.entity.id,
  other: other.entity.id,
  reason: REASONS[likeness],
});

function otherNamesOf({ entity, names }: Character): string[] {
  const all = [entity.name, ...(entity.aliases ?? []), ...names.map(({ text }) => text)];
  const keyOf = (name: string): string => nameKey(name).replace(/^the /, "");
  return [...groupBy(all, keyOf).values()].slice(1).map(([name]) => shownName({ name }));
}

/** `document` is of the texts joined, with its singletons. `placeOf` is given ranges of it. */
export function castSheet<Place>(
  document: Document,
  texts: CastText[],
  placeOf: (range: SourceRange) => Place,
): CastSheet<Place> {
  const { words } = document;
  const rules = rulesOf(document);
  const characters = charactersOf(document);
  const present = characters.flatMap(({ entity, speeches }) => [
    ...entity.mentions.map(({ head }) => head),
    ...speeches.map(({ quotation }) => quotation.start),
  ]);
  const chapters = chaptersOf(
    document,
    texts,
    present.sort((a, b) => a - b),
  );
  const chapterOf = (word: WordIndex): number =>
    Math.max(
      0,
      lastWhere(chapters, ({ start }) => start <= word),
    );
  const spokenIn = (speeches: Character["speeches"]): number =>
    speeches.reduce((sum, { quotation }) => sum + countWords(document, quotation), 0);

  function appearancesOf({ entity, speeches }: Character): Appearance<Place>[] {
    const mentions = groupBy(entity.mentions, ({ head }) => chapterOf(head));
    const lines = groupBy(speeches, ({ quotation }) => chapterOf(quotation.start));
    const found = [...new Set([...mentions.keys(), ...lines.keys()])].sort((a, b) => a - b);
    return found.map((chapter) => {
      const [own, said] = [mentions.get(chapter) ?? [], lines.get(chapter) ?? []];
      const line = said.at(0)?.quotation;
      const range = line
        ? { start: words[line.start].start, end: words[line.end - 1].end }
        : extentOf(own[0]);
      return { chapter, mentions: own.length, spoken: spokenIn(said), place: placeOf(range) };
    });
  }

  function rowOf(character: Character): CastRow<Place> {
    const { entity, pronouns, speeches } = character;
    const label = pronouns && rules.pronouns.spell(pronouns).label;
    return {
      id: entity.id,
      name: shownName(entity),
      otherNames: otherNamesOf(character),
      pronouns: entity.pronouns ? label : (pronounsOf(document, entity) ?? label),
      first: placeOf(extentOf(entity.mentions[0])),
      mentions: entity.mentions.length,
      spoken: spokenIn(speeches),
      appearances: appearancesOf(character),
    };
  }

  return {
    unit: rules.unit.name,
    hasSpeakers: document.quotations !== undefined,
    unattributed: spokenIn(outerSpeeches(document).filter(({ speaker }) => !speaker)),
    chapters: chapters.map(({ label, title }) => ({ label, title })),
    characters: characters.map(rowOf),
    duplicates: duplicatesAmong(document, characters).map(pairOf),
  };
}
