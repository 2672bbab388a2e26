/** What a user reads in the hover, judged against the gold. */
import { namingMention } from "../../server/src/document/entities";
import type { Document, Entity, Mention, SourceRange } from "../../server/src/document/model";
import type { GoldMention, GoldText } from "./gold";

const THIRD_PERSON = {
  en: /^(?:he|him|his|she|hers?|its?|they|them|theirs?|(?:him|her|it|them)sel(?:f|ves))$/i,
  zh: /^(?:[他她它牠][们們]?|其)$/,
};

export const extentOf = ({ ranges }: Mention): SourceRange => ({
  start: ranges[0].start,
  end: ranges[ranges.length - 1].end,
});

/**
 * The gold mention that a name stands for: one that shares half its text, or that starts with it and
 * holds its head. So "Ada Byron" is "Ada Byron (1815-1852), known as Lady Lovelace". A Chinese
 * head is the last letter, so there the mention must hold that, and share half or end with the name.
 */
export function goldMentionOf(
  gold: GoldText,
  { start, end }: SourceRange,
  headEnd: number,
): GoldMention | undefined {
  const share = (other: SourceRange): number =>
    (Math.min(end, other.end) - Math.max(start, other.start)) /
    (Math.max(end, other.end) - Math.min(start, other.start));
  const lastLetter = start + gold.text.slice(start, end).search(/[\p{L}\p{N}][^\p{L}\p{N}]*$/u);
  const standsFor = (m: SourceRange): boolean =>
    gold.language === "zh"
      ? m.start <= lastLetter && lastLetter < m.end && (share(m) >= 0.5 || m.end === end)
      : share(m) >= 0.5 || (m.start === start && m.end >= headEnd);
  return gold.mentions.filter(standsFor).sort((a, b) => share(b) - share(a))[0];
}

/** The gold entity that a predicted one's name belongs to. */
export function goldEntityOf(
  gold: GoldText,
  document: Document,
  entity: Entity,
): number | undefined {
  const naming = namingMention(document, entity.mentions);
  return goldMentionOf(gold, extentOf(naming), document.words[naming.head].end)?.entity;
}

const linkedMentions = ({ entities }: Document) =>
  entities
    .filter(({ mentions }) => mentions.length > 1)
    .flatMap((entity) => entity.mentions.map((mention) => ({ mention, entity })));

/** The predicted one-word mentions that have an entity to show, by where they start. */
export function linkedWords(document: Document): Map<number, { mention: Mention; entity: Entity }> {
  return new Map(
    linkedMentions(document)
      .filter(({ mention }) => mention.words[0].end - mention.words[0].start === 1)
      .map((found) => [found.mention.ranges[0].start, found]),
  );
}

export interface Hover {
  pronoun: GoldMention;
  right: boolean;
  /** Absent where there is no answer. */
  name?: string;
  confidence?: number;
}

/** One for each gold third-person pronoun whose entity has a mention that is no pronoun. */
export function judgeHovers(gold: GoldText, document: Document): Hover[] {
  const named = new Set(gold.mentions.filter((m) => !m.pronoun).map(({ entity }) => entity));
  const words = linkedWords(document);
  const place = ({ start, end }: SourceRange) => `${start}-${end}`;
  const spans = new Map(linkedMentions(document).map((m) => [place(extentOf(m.mention)), m]));
  const { language = "en" } = gold;
  return gold.mentions
    .filter(
      (m) => named.has(m.entity) && THIRD_PERSON[language].test(gold.text.slice(m.start, m.end)),
    )
    .map((pronoun) => {
      // Each Han character is a word, so 他们 is two.
      const found = language === "zh" ? spans.get(place(pronoun)) : words.get(pronoun.start);
      const naming = found && namingMention(document, found.entity.mentions);
      if (!found || !naming || naming.kind === "pronoun") return { pronoun, right: false };
      const right = goldEntityOf(gold, document, found.entity) === pronoun.entity;
      return { pronoun, right, name: found.entity.name, confidence: found.mention.confidence };
    });
}

/** For each "it" that is no gold mention, whether it was given an antecedent. */
export function judgeEmptyIts(gold: GoldText, document: Document): boolean[] {
  const marked = new Set(gold.mentions.filter((m) => m.end - m.start === 2).map((m) => m.start));
  const linked = linkedWords(document);
  return document.words
    .filter(({ text, start }) => /^it$/i.test(text) && !marked.has(start))
    .map(({ start }) => (linked.get(start)?.entity.mentions[0].ranges[0].start ?? start) < start);
}

/** The expected calibration error over ten equal bins. */
export function calibrationError(hovers: Hover[]): number {
  const gaps = new Array<number>(10).fill(0);
  const answered = hovers.filter(({ confidence }) => confidence !== undefined);
  for (const { confidence = 0, right } of answered) {
    gaps[Math.min(9, Math.floor(10 * confidence))] += confidence - Number(right);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / answered.length;
}
