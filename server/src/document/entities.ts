/** What mentions read as, and how clusters of them become named, ordered entities. */
import type { Document, Entity, Mention, SourceRange, WordRange } from "./model";
import { bestName, type Nameable } from "./naming";
import { compareSpans } from "./spans";
import { speechesOf } from "./speech";
import { touch } from "./unspaced";

type Words = Pick<Document, "words">;

export interface Cluster {
  mentions: Mention[];
  label?: string;
  type?: string;
}

const HUGS_LEFT = /^(?:[,.;:!?%)\]}”’]+|['’](?:s|m|d|re|ve|ll)|n['’]t|-R[RSC]B-|\/[.?])$/i;
const HUGS_RIGHT = /^(?:[([{“‘$]|-L[RSC]B-)$/;

/** Whether a space follows the word; judged by punctuation where the format does not say. */
export function spaceFollows({ words }: Words, index: number): boolean {
  const word = words[index];
  if (word.spaceAfter === false) return false;
  const next = words[index + 1]?.text ?? "";
  if (next && touch(word.text, next, word.spaceAfter === true)) return false;
  return word.spaceAfter ?? (!HUGS_RIGHT.test(word.text) && !HUGS_LEFT.test(next));
}

/** The words as they read. Parts are joined by an ellipsis, and a zero mention reads as ∅. */
export function mentionText(document: Words, mention: Pick<Mention, "words">): string {
  let text = "";
  for (const { start, end } of mention.words) {
    let gap = text && " … ";
    for (let index = start; index < end; index++) {
      if (document.words[index].empty) continue;
      text += gap + document.words[index].text;
      gap = index + 1 < end && spaceFollows(document, index) ? " " : "";
    }
  }
  return text || "∅";
}

/** In a corpus, one range for each word. In prose, neighbours are joined unless markup parts them. */
export function mentionRanges(
  document: Pick<Document, "words" | "layout">,
  words: readonly WordRange[],
): SourceRange[] {
  let ranges: SourceRange[] | undefined;
  for (const part of words) {
    for (let index = part.start; index < part.end; index++) {
      const { start, end, afterMarkup } = document.words[index];
      if (!ranges) ranges = [{ start, end }];
      else if (document.layout === "prose" && index > part.start && !afterMarkup) {
        ranges[ranges.length - 1].end = end;
      } else ranges.push({ start, end });
    }
  }
  // A list that has grown keeps room for 16 more, which would double the size of a mention.
  return ranges?.length === 1 ? ranges : (ranges?.slice() ?? []);
}

/** The mention that gives an entity its name. `mentions` are in order. */
export function namingMention<M extends Nameable>(document: Words, mentions: readonly M[]): M {
  return bestName(document, mentions, (mention) => mentionText(document, mention));
}

/** Sorts, numbers and names the clusters. The mention objects are kept; empty clusters are not. */
export function buildEntities(document: Words, clusters: readonly Cluster[]): Entity[] {
  return clusters
    .filter((cluster) => cluster.mentions.length > 0)
    .map((cluster) => ({
      cluster,
      mentions: cluster.mentions.toSorted((a, b) => compareSpans(a.words, b.words)),
    }))
    .sort((a, b) => compareSpans(a.mentions[0].words, b.mentions[0].words))
    .map(({ cluster, mentions }, id) => {
      const name = mentionText(document, namingMention(document, mentions));
      const entity: Entity = { id, name, mentions };
      if (cluster.label !== undefined) entity.label = cluster.label;
      if (cluster.type !== undefined) entity.type = cluster.type;
      return entity;
    });
}

/** In prose, one who speaks or is spoken to stays, since a quotation points at that mention. */
export function withoutSingletons(document: Document): Document {
  const speeches = document.layout === "prose" ? speechesOf(document) : [];
  const inDialogue = new Set(speeches.flatMap(({ speaker, addressee }) => [speaker, addressee]));
  const clusters = document.entities.filter(
    (entity) => entity.mentions.length > 1 || inDialogue.has(entity),
  );
  const ids = new Map(clusters.map((entity, id) => [entity.id, id]));
  const renumbered = (mention: Mention): Mention => {
    const kept = mention.alternatives?.filter(({ entity }) => ids.has(entity));
    const alternatives = kept?.map((each) => ({ ...each, entity: ids.get(each.entity)! }));
    return alternatives ? { ...mention, alternatives } : mention;
  };
  const entities = clusters.map((entity, id) => {
    return { ...entity, id, mentions: entity.mentions.map(renumbered) };
  });
  return { ...document, entities };
}
