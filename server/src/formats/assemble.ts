/** Turns what a format's reader found into a Document. */
import { cached, groupBy } from "../document/group";
import { shiftRange } from "../document/edit";
import { buildEntities, mentionRanges } from "../document/entities";
import { findHead, findKind } from "../document/heads";
import type { Document, Entity, Mention, SourceRange } from "../document/model";
import { listedSpeeches } from "../document/speech";
import type { Reading, WrittenMention, WrittenSpeaker, WrittenSpeech } from "./corpus";

function entitiesOf(document: Document, mentions: WrittenMention[]): Entity[] {
  const clusters = [...groupBy(mentions, ({ label }) => label)].map(([label, written]) => ({
    label,
    type: written.find((mention) => mention.fields?.etype)?.fields?.etype,
    mentions: written.map((mention): Mention => {
      const head = mention.head ?? findHead(document, mention.words);
      return {
        ranges: mentionRanges(document, mention.words),
        words: mention.words,
        head,
        kind: findKind(document, mention.words, head),
        markers: mention.markers.map((marker) => shiftRange(marker, document.range.start)),
      };
    }),
  }));
  return buildEntities(document, clusters);
}

/** A speaker keeps the name that the file gives. */
function speechFields({ entities }: Document, speeches: WrittenSpeech[]) {
  const byLabel = new Map(entities.map((entity) => [entity.label, entity]));
  function entityOf({ label, name }: WrittenSpeaker): Entity {
    const unmentioned = (): Entity => ({ id: byLabel.size, label, name: label, mentions: [] });
    const entity = cached(byLabel, label, unmentioned);
    entity.name = name ?? entity.name;
    return entity;
  }
  return listedSpeeches(
    speeches.map(({ quotation, speaker, addressee }) => ({
      quotation,
      speaker: speaker && entityOf(speaker),
      addressee: addressee && entityOf(addressee),
    })),
  );
}

/**
 * Takes the content's words over, and moves them to their offsets in the file. The entities are
 * built when first asked for: a check needs none, and a screen shows few documents.
 */
export function assemble(content: NonNullable<Reading["content"]>, range: SourceRange): Document {
  const { words, sentences, syntax, source, speeches } = content;
  for (const word of words) {
    word.start += range.start;
    word.end += range.start;
  }
  let entities: Entity[] | undefined;
  const document: Document = {
    id: source.part ? `${source.name}:${source.part}` : source.name,
    range,
    layout: "corpus",
    words,
    sentences,
    get entities() {
      return (entities ??= entitiesOf(document, source.mentions));
    },
    origin: source.mentions.length > 0 ? "annotation" : "none",
    ...(syntax && { syntax }),
  };
  return speeches?.length ? Object.assign(document, speechFields(document, speeches)) : document;
}
