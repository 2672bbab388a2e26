/** Keeps each quotation with its people when defined terms draw the mentions anew. */
import { cached, commonest } from "../document/group";
import { mentionsOf, wordCount } from "../document/mentions";
import type { Document, Entity, Quotation, WordIndex } from "../document/model";
import { spanHas } from "../document/spans";
import { anchorAmong, speechesOf, withAnchors } from "../document/speech";

/** The prediction's quotations, pointing at mentions of `entities`. */
export function quotationsFor(prediction: Document, entities: Entity[]): Quotation[] {
  const mentions = mentionsOf({ entities }).filter(({ mention }) => mention.kind !== "list");
  const byHead = new Map(mentions.map(({ entity, mention }) => [mention.head, entity]));
  const successors = new Map<WordIndex, Entity | undefined>();

  /** The term that took the word in, or else the entity that has most of the old one's mentions. */
  function successorOf(word: WordIndex, old: Entity): Entity | undefined {
    const [around] = mentions
      .filter(({ words }) => spanHas(words, word))
      .sort((a, b) => wordCount(a.mention) - wordCount(b.mention));
    return around?.entity ?? commonest(old.mentions.flatMap(({ head }) => byHead.get(head) ?? []));
  }

  return speechesOf(prediction).map(({ quotation, ...people }) => {
    const [speaker, addressee] = (["speaker", "addressee"] as const).map((role) => {
      const [word, old] = [quotation[role], people[role]];
      if (word === undefined || !old) return undefined;
      if (byHead.has(word)) return word;
      const successor = cached(successors, word, () => successorOf(word, old));
      return successor && anchorAmong(successor.mentions, quotation)?.head;
    });
    return withAnchors(quotation, speaker, addressee);
  });
}
