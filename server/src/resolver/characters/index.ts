/** The third level: who is who in the whole text, and who says what to whom. */
import { withFields } from "../../document/fields";
import type { Document, Quotation, WordIndex } from "../../document/model";
import type { SpeechSpan } from "../../text/speech";
import { PRONOUN } from "../mentions";
import { aliasEvidence, type FormUses } from "./alias-evidence";
import { attribute, type Attribution, type Chosen } from "./attribution";
import { gatherCast } from "./cast";
import { formsByChain } from "./chains";
import { Entities } from "./entities";
import { findForms, type NameForm } from "./forms";
import { Lexicon } from "./lexicon";
import { LinkedText, type RankedText } from "./linked-text";
import { PersonLinker } from "./links";
import { LocalMemo } from "./local-memo";
import { nearbyMentions, type NearbyMemo } from "./nearby";
import type { CharacterNetworks } from "./network";
import { followLinks, followSpeakers } from "./participants";
import { PlainText } from "./plain-text";
import { NOBODY } from "./roles";
import { isSpeech } from "./speech";

export interface Characters {
  /** By mention: its entity. */
  owners: Int32Array;
  /** The entities from this one on are characters: they have a name, or narrate. */
  firstNamed: number;
  /** By mention: the probability of a link that this level made, or 0. */
  sureness: Float32Array;
  /** By pronoun: the entities that this level chose among. */
  odds: Map<number, Chosen[]>;
  quotations: Quotation[];
  /** The entities that speak or are spoken to. */
  participants: Set<number>;
  /** For training: the forms, the stable ones or not. */
  forms: NameForm[];
  /** By mention: its entity once names were joined, before pronouns moved. */
  byNames: Int32Array;
}

function usesOf(text: LinkedText, forms: NameForm[]): FormUses {
  const formOf = new Int32Array(text.mentions.count).fill(-1);
  forms.forEach(({ uses }, form) => uses.forEach((use) => (formOf[use] = form)));
  return { forms, formOf, chained: formsByChain(text, formOf) };
}

function quotedMentions(text: LinkedText, spans: SpeechSpan[]): Uint8Array {
  const quoted = new Uint8Array(text.mentions.count);
  for (const { start, end } of spans)
    quoted.fill(1, text.mentionFrom(start), text.mentionFrom(end));
  return quoted;
}

/** By entity: the head of its first name, or else of its first noun or mention. */
function anchorsOf(text: LinkedText, entities: Entities, { forms, formOf }: FormUses) {
  const { count, kinds, heads } = text.mentions;
  const anchors = new Int32Array(entities.sizes.length);
  const merits = new Uint8Array(entities.sizes.length);
  for (let mention = 0; mention < count; mention++) {
    const entity = entities.of[mention];
    const isName = formOf[mention] >= 0 && forms[formOf[mention]].kind === "name";
    const merit = isName ? 3 : kinds[mention] === PRONOUN ? 1 : 2;
    if (merit <= merits[entity] || text.isList(mention)) continue;
    merits[entity] = merit;
    anchors[entity] = heads[mention];
  }
  return (entity: number): WordIndex | undefined =>
    entity !== NOBODY && merits[entity] > 0 ? anchors[entity] : undefined;
}

/** Resolves one text, again and again as it changes. */
export class CharacterResolver {
  private readonly memos = {
    speech: new LocalMemo<boolean>(),
    nearby: new LocalMemo() as NearbyMemo,
    turn: new LocalMemo<number[]>(),
  };
  private readonly lexicon = new Lexicon();
  private plain: PlainText | undefined;

  constructor(private readonly networks: CharacterNetworks) {}

  /** Call it ahead of `resolve` if there is time to spare. */
  read(document: Document): PlainText {
    if (this.plain?.words !== document.words) this.plain = new PlainText(document, this.lexicon);
    return this.plain;
  }

  resolve(ranked: RankedText): Characters {
    const { networks, memos } = this;
    const plain = this.read(ranked.document);
    const text = new LinkedText(ranked, plain);
    for (const memo of Object.values(memos)) memo.startVersion();
    const speechIn = (found: SpeechSpan[], scope: { start: WordIndex; end: WordIndex }) => {
      const spans = found.filter((span) => isSpeech(text, span, networks.speech, memos.speech));
      const nearby = spans.map((_, at) =>
        nearbyMentions(text, spans, at, scope, networks.nearby, memos.nearby),
      );
      return { spans, scope, nearby };
    };
    // A partial result has words that no window has read yet.
    const read = plain.spans.filter(({ start }) => ranked.pointers[start] >= 0);
    const speech = speechIn(read, { start: 0, end: plain.words.length });

    const forms = findForms(text, speech.spans, quotedMentions(text, speech.spans), networks.form);
    const uses = usesOf(
      text,
      forms.filter(({ stability }) => stability > 0.5),
    );
    const evidence = aliasEvidence(text, uses, speech.spans, speech.nearby);
    const cast = gatherCast(text, uses.forms, evidence, networks);
    const entities = new Entities(text, uses, cast);
    const byNames = entities.of.slice();

    const outer = attribute(text, entities, speech, networks, memos.turn);
    const sureness = new Float32Array(uses.formOf.length);
    uses.forms.forEach((form, place) => {
      for (const use of form.uses) sureness[use] = cast.probabilities[place];
    });
    followSpeakers(text, entities, outer, uses.formOf, sureness);
    const inner = outer.flatMap(({ span }) =>
      span.inner?.length
        ? attribute(text, entities, speechIn(span.inner, span), networks, memos.turn)
        : [],
    );
    followSpeakers(text, entities, inner, uses.formOf, sureness);
    const linker = new PersonLinker(text, entities, uses.formOf, sureness, networks.link);
    linker.linkAll(outer);
    followLinks(text, entities, [...outer, ...inner], byNames);

    const anchorOf = anchorsOf(text, entities, uses);
    const quotationOf = ({ span, speaker, addressee, tag, turn }: Attribution): Quotation => {
      const isTagged = tag !== undefined && entities.of[tag] === speaker.entity;
      return {
        start: span.start,
        end: span.end,
        speaker: isTagged ? text.mentions.heads[tag] : anchorOf(speaker.entity),
        addressee: anchorOf(addressee.entity),
        confidence: Math.min(999, Math.round(1000 * speaker.probability)) / 1000,
        isTagged,
        turn,
      };
    };
    const quotations = [
      ...outer.map(quotationOf),
      ...inner.map((each) => withFields(quotationOf(each), { isInner: true })),
    ].sort((a, b) => a.start - b.start);
    const participants = new Set(
      [...outer, ...inner].flatMap(({ speaker, addressee }) => [speaker.entity, addressee.entity]),
    );
    const { of: owners, firstNamed } = entities;
    return {
      owners,
      firstNamed,
      odds: linker.odds,
      sureness,
      quotations,
      participants,
      forms,
      byNames,
    };
  }
}
