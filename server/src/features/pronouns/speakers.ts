/** Who surely says a word. */
import { mentionsOf, SURE } from "../../document/mentions";
import type { Document, Entity, WordIndex } from "../../document/model";
import { sentenceOf } from "../../document/spans";
import { speechAt } from "../../document/speech";
import { findQuotations, quotationAt } from "../../text/quotations";

/** In words, from the quotation mark to the head of the tag's subject. */
const TAG_LENGTH = 4;

type SpeakerOf = (word: WordIndex) => Entity | undefined;

export function speakersOf(document: Document): SpeakerOf {
  if (!document.quotations?.length) return taggedSpeakers(document);
  return (word) => {
    const speech = speechAt(document, word);
    return speech && speech.quotation.confidence >= SURE ? speech.speaker : undefined;
  };
}

/** For a model that gives no speakers, those that a tag tells: "…," said the Duchess. */
function taggedSpeakers(document: Document): SpeakerOf {
  const quotations = findQuotations(document.words, document.sentences);
  const subjects = new Map<WordIndex, Entity>();
  for (const { entity, mention } of mentionsOf(document)) {
    if (document.syntax?.relations[mention.head] === "nsubj") subjects.set(mention.head, entity);
  }
  return (word) => {
    const quotation = quotationAt(quotations, word);
    if (!quotation) return undefined;
    for (let step = 1; step <= TAG_LENGTH; step++) {
      for (const [mark, near] of [
        [quotation.end - 1, quotation.end - 1 + step],
        [quotation.start, quotation.start - step],
      ]) {
        if (!subjects.has(near) || quotationAt(quotations, near)) continue;
        if (sentenceOf(document, near) === sentenceOf(document, mark)) return subjects.get(near);
      }
    }
    return undefined;
  };
}
