/** Who speaks and who is who in a whole novel, over the characters that are not minor. */
import { cached, commonest, groupBy } from "../../server/src/document/group";
import type { Document, Entity, SourceRange } from "../../server/src/document/model";
import { firstWhere } from "../../server/src/document/spans";
import { speechesOf } from "../../server/src/document/speech";
import type { Character, Novel, Use } from "./pdnc";

const PRONOUNS = {
  I: /^(?:I|me|my|mine|myself)$/i,
  you: /^(?:you|your|yours|yourself)$/i,
  "he and she": /^(?:he|him|his|himself|she|her|hers|herself)$/i,
};
const FIRST_ROWS = 20;

export const MEASURES = [
  ...["Speaker", "with a named tag", ...Object.keys(PRONOUNS)],
  ...["Mentions, recall", "Mentions, precision", "Names in one entity"],
];

export interface Judged {
  use: Use;
  right: boolean;
  entity?: Entity;
  confidence?: number;
}

export interface Judgement {
  byMeasure: Record<string, Judged[]>;
  listedTwice: string[];
}

/** Finds the shortest mention whose head lies in a range, or else that which holds the range. */
function mentionFinder(document: Document) {
  const { words } = document;
  const links = document.entities.flatMap((entity) =>
    entity.mentions.flatMap((mention) => (mention.kind === "list" ? [] : { entity, mention })),
  );
  const byHead = new Map(links.map((link) => [link.mention.head, link]));
  return ({ start, end }: SourceRange) => {
    const first = firstWhere(words, (word) => word.end > start);
    for (let word = first; words[word]?.start < end; word++) {
      if (byHead.has(word)) return byHead.get(word);
    }
    // "Holmes" in "Sherlock Holmes", whose head is its first word.
    const before = [1, 2, 3].map((back) => byHead.get(first - back));
    return before.find(
      (link) => link?.mention.kind === "proper" && link.mention.words[0].end > first,
    );
  };
}

/** An entity is the character whose names it holds most, and the reverse. */
export function judgeCharacters(novel: Novel, document: Document): Judgement {
  const find = mentionFinder(document);
  const placed = (use: Use) => ({
    use,
    entity: find(use)?.entity,
    confidence: find(use)?.mention.confidence,
  });
  const names = novel.names.map(placed).filter(({ entity }) => entity);
  const most = <K, V>(key: (name: (typeof names)[0]) => K, value: (name: (typeof names)[0]) => V) =>
    new Map([...groupBy(names, key)].map(([each, uses]) => [each, commonest(uses.map(value))]));
  const characterOf = most(
    ({ entity }) => entity,
    ({ use }) => use.character,
  );
  const entityOf = most(
    ({ use }) => use.character,
    ({ entity }) => entity,
  );

  const counts = ({ character }: Use) => !character.isMinor;
  const isTheirs = (use: Use): Judged => ({
    ...placed(use),
    right: characterOf.get(find(use)?.entity) === use.character,
  });
  const isInTheOne = (use: Use): Judged => {
    const { entity, confidence } = placed(use);
    return {
      use,
      entity,
      confidence,
      right: isTheirs(use).right && entityOf.get(use.character) === entity,
    };
  };
  const speeches = speechesOf(document).filter(({ quotation }) => !quotation.isInner);
  const lines = novel.lines.filter(counts).map((use) => {
    const { words } = document;
    const speech =
      speeches[firstWhere(speeches, ({ quotation }) => words[quotation.end - 1].end > use.start)];
    const entity =
      speech && words[speech.quotation.start].start < use.end ? speech.speaker : undefined;
    return {
      use,
      entity,
      confidence: speech?.quotation.confidence,
      right: characterOf.get(entity) === use.character,
    };
  });

  const textOf = ({ start, end }: Use) => novel.text.slice(start, end);
  const byStart = new Map(novel.names.map((use) => [use.start, use]));
  const marked = novel.marked.filter(
    (use) =>
      byStart.get(use.start)?.end === use.end ||
      Object.values(PRONOUNS).some((forms) => forms.test(textOf(use))),
  );
  const shown = marked.filter((use) => {
    const character = characterOf.get(find(use)?.entity);
    return character && !character.isMinor && entityOf.get(character) === find(use)?.entity;
  });
  const figures = [
    lines,
    lines.filter(({ use }) => use.isExplicit),
    ...Object.values(PRONOUNS).map((forms) =>
      marked.filter((use) => counts(use) && forms.test(textOf(use))).map(isTheirs),
    ),
    marked.filter(counts).map(isInTheOne),
    shown.map(isTheirs),
    novel.names.filter(counts).map(isInTheOne),
  ];

  const rows = new Map<Character | undefined, Entity[]>();
  const people = document.entities.filter(({ type }) => type === "person");
  for (const entity of people
    .sort((a, b) => b.mentions.length - a.mentions.length)
    .slice(0, FIRST_ROWS)) {
    cached(rows, characterOf.get(entity), () => []).push(entity);
  }
  return {
    byMeasure: Object.fromEntries(MEASURES.map((measure, place) => [measure, figures[place]])),
    listedTwice: [...rows]
      .filter(([character, entities]) => character && !character.isMinor && entities.length > 1)
      .map(([, entities]) => entities.map(({ name }) => name).join(" and ")),
  };
}

/** The share of the names that stay with the greater part of their entity's names. */
export function namesKept(novel: Novel, before: Document, after: Document, added: SourceRange) {
  const [findBefore, findAfter] = [before, after].map(mentionFinder);
  const moved = novel.names.flatMap(({ start, end }) => {
    const shift = start >= added.start ? added.end - added.start : 0;
    const from = findBefore({ start, end })?.entity;
    return from ? { from, to: findAfter({ start: start + shift, end: end + shift })?.entity } : [];
  });
  const successor = (key: "from" | "to", value: "from" | "to") =>
    new Map(
      [...groupBy(moved, (each) => each[key])].map(([entity, uses]) => [
        entity,
        commonest(uses.map((use) => use[value])),
      ]),
    );
  const [forwards, backwards] = [successor("from", "to"), successor("to", "from")];
  const kept = moved.filter(
    ({ from, to }) => to && forwards.get(from) === to && backwards.get(to) === from,
  );
  return { right: kept.length, of: moved.length };
}
