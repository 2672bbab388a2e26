/** Which mentions get a colour. */
import { hasName, isSure } from "../../document/mentions";
import type { Document, Entity, Mention } from "../../document/model";
import { speechAt, speechesOf } from "../../document/speech";
import { allOccurrences, type Occurrence } from "../../engine/analysis";

/** How much of prose is coloured. A corpus file is always coloured in full. */
export const COLOUR_SCOPES = ["main", "all"] as const;
/** `speech` is `main` with each quotation in the colour of its speaker. */
export type ColourScope = (typeof COLOUR_SCOPES)[number] | "speech";

const MAIN_IN_A_SHORT_TEXT = 5;
/** A longer text has a larger cast, of which few are on any one page. */
const WORDS_PER_FURTHER_ENTITY = 3000;
const MOST_MAIN = 60;
/** Readers follow people more than things. */
const PERSON_WEIGHT = 3;

/** Named entities with a sure link, the most mentioned first. */
function mainEntities(document: Document): Entity[] {
  const count = MAIN_IN_A_SHORT_TEXT + document.words.length / WORDS_PER_FURTHER_ENTITY;
  return document.entities
    .filter((entity) => entity.mentions.length > 1 && hasName(entity))
    .map((entity) => ({ entity, sure: entity.mentions.filter(isSure).length }))
    .filter(({ sure }) => sure > 1)
    .map(({ entity, sure }) => ({
      entity,
      weight: sure * (entity.type === "person" ? PERSON_WEIGHT : 1),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, Math.min(MOST_MAIN, Math.floor(count)))
    .map(({ entity }) => entity);
}

export const coloursMainOnly = (document: Document, scope: ColourScope) =>
  scope !== "all" && document.layout === "prose";

/** A mention, or a quotation as if it were a mention of its speaker, with its first word as head. */
export interface Coloured extends Occurrence {
  isSpeech?: boolean;
}

export function colouredSpeech(document: Document, scope: ColourScope): Coloured[] {
  if (scope !== "speech" || document.layout !== "prose") return [];
  return speechesOf(document).flatMap(({ quotation, speaker }) => {
    const { start, end, confidence } = quotation;
    const mention: Mention = {
      words: [{ start, end }],
      ranges: [],
      head: start,
      kind: "nominal",
      confidence,
    };
    return speaker ? { document, entity: speaker, mention, rank: -1, isSpeech: true } : [];
  });
}

/** In the order of their heads. A coloured quotation is not cut by the mentions in it. */
export function colouredOccurrences(document: Document, scope: ColourScope): Coloured[] {
  const mainOnly = coloursMainOnly(document, scope);
  const speech = colouredSpeech(document, scope);
  const speakers = speech.map(({ entity }) => entity);
  const entities = mainOnly ? new Set([...mainEntities(document), ...speakers]) : document.entities;
  return allOccurrences(document, [...entities])
    .filter(({ mention }) => !mainOnly || isSure(mention))
    .filter(({ mention }) => speech.length === 0 || !speechAt(document, mention.head)?.speaker)
    .concat(speech)
    .sort((a, b) => a.mention.head - b.mention.head);
}
