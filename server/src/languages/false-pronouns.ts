/** Takes out of a prediction the pronouns that are only part of a word: the 他 of 吉他. */
import { languageCalled } from ".";
import { buildEntities } from "../document/entities";
import { wordExtent } from "../document/mentions";
import type { Document, Mention, WordIndex } from "../document/model";
import { withAnchors } from "../document/speech";

/** Gives the same object if there is none. An entity may be left with one mention. */
export function withoutFalsePronouns(prediction: Document, language: string): Document {
  const wordAround = languageCalled(language)?.pronouns.wordAround;
  if (!wordAround) return prediction;

  /** A mention of the whole word stays, as a noun. */
  function mended(mention: Mention): Mention[] {
    const { start, end } = wordExtent(mention);
    if (mention.kind !== "pronoun" && end - start > 1) return [mention];
    const word = wordAround!(prediction, start) ?? wordAround!(prediction, mention.head);
    if (!word) return [mention];
    const { alternatives: _, ...noun } = mention;
    return start <= word.start && word.end <= end ? [{ ...noun, kind: "nominal" }] : [];
  }

  const old = prediction.entities;
  const clusters = old.map((entity) => ({ ...entity, mentions: entity.mentions.flatMap(mended) }));
  const isSame = old.every(({ mentions }, id) =>
    mentions.every((mention, index) => mention === clusters[id].mentions[index]),
  );
  if (isSame) return prediction;

  const built = buildEntities(prediction, clusters);
  const ids = new Map(built.flatMap(({ id, mentions }) => mentions.map((each) => [each, id])));
  const renumbered = (mention: Mention): Mention => {
    const alternatives = mention.alternatives?.flatMap((each) => {
      const entity = ids.get(clusters[each.entity].mentions[0]);
      return entity === undefined ? [] : [{ ...each, entity }];
    });
    return alternatives ? { ...mention, alternatives } : mention;
  };
  const entities = built.map((each) => ({ ...each, mentions: each.mentions.map(renumbered) }));
  const heads = new Set([...ids.keys()].map(({ head }) => head));
  const kept = (word?: WordIndex) => (word !== undefined && heads.has(word) ? word : undefined);
  const quotations = prediction.quotations?.map((each) =>
    withAnchors(each, kept(each.speaker), kept(each.addressee)),
  );
  return { ...prediction, entities, ...(quotations && { quotations }) };
}
