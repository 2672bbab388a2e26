/** What features ask of a mention or an entity. */
import type { Document, Entity, Mention, SourceRange, WordRange } from "./model";
import { spanEnd, spanStart } from "./spans";

/** A link less probable than this is weak. */
export const SURE = 0.7;
/** The model lists no less probable alternative, so a lower figure comes from a correction. */
export const LEAST_LISTED = 0.03;

export const isSure = ({ confidence = 1 }: Mention) => confidence >= SURE;

/** The model never gives a confidence of 1, so only the user can have set it. */
export const isCorrected = (mention: Mention) => mention.confidence === 1;

/** False for an entity of pronouns alone. */
export const hasName = ({ mentions }: Pick<Entity, "mentions">) =>
  mentions.some(({ kind }) => kind !== "pronoun");

/** From the mention's first word to its last, in the source. */
export const extentOf = ({ ranges }: Mention): SourceRange => ({
  start: ranges[0].start,
  end: ranges[ranges.length - 1].end,
});

export function wordCount({ words }: Mention): number {
  let count = 0;
  for (const { start, end } of words) count += end - start;
  return count;
}

export const isOneWord = (mention: Mention) => wordCount(mention) === 1;

/** From the mention's first word to its last, in words. */
export const wordExtent = ({ words }: Mention): WordRange => ({
  start: spanStart(words),
  end: spanEnd(words),
});

/** Every mention with its entity, and its position among that entity's mentions. */
export const mentionsOf = ({ entities }: Pick<Document, "entities">) =>
  entities.flatMap((entity) =>
    entity.mentions.map((mention, index) => ({ entity, mention, index, words: mention.words })),
  );
