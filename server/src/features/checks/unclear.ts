/** Pronouns that a reader could stumble over. Silence is preferred to a false alarm. */
import { cached } from "../../document/group";
import { hasName, isCorrected, isOneWord, SURE, wordExtent } from "../../document/mentions";
import type { Document, Entity, Mention, WordIndex } from "../../document/model";
import { firstWhere, sentenceOf } from "../../document/spans";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { mayBeSame } from "../../languages/names";
import { setsOf } from "../../languages/pronouns";
import type { LanguageRules, Link, PronounSet } from "../../languages/rules";
import { fold } from "../../languages/spelling";
import { findQuotations, quotationAt } from "../../text/quotations";

export interface Unclear {
  kind: "ambiguous" | "unresolved" | "distant";
  mention: Mention;
  /** Likeliest first. */
  candidates: Entity[];
  /** With `distant`: how many of the document's words back the entity was last named. */
  distance?: number;
}

/** A rival this probable makes a pronoun ambiguous; with the second, it is not left without anyone. */
const LEAST_RIVAL = 0.15;
const LIKELY_RIVAL = 0.3;
/** In words. */
const NEAR = 30;
const FAR = 300;

interface Pronoun extends Link {
  set: PronounSet;
}

/** Where each entity is named, and which pronouns it takes. */
class EntityFacts {
  readonly grammar: Grammar;
  readonly rules: LanguageRules;
  private readonly byEntity = new Map<Entity, { namings: Mention[]; set?: PronounSet }>();

  private readonly namingsBySet = new Map<PronounSet, WordIndex[]>();

  constructor(readonly document: Document) {
    this.grammar = new Grammar(document);
    this.rules = rulesOf(document);
  }

  /** In words, also where the document counts characters. */
  distance(from: WordIndex, to: WordIndex): number {
    return (to - from) / this.rules.unit.perWord;
  }

  /** The head of the last mention before the word that is no pronoun. */
  lastNamed(entity: Entity, word: WordIndex): WordIndex | undefined {
    return this.lastNaming(entity, word)?.head;
  }

  lastNaming(entity: Entity, word: WordIndex): Mention | undefined {
    const { namings } = this.factsOf(entity);
    return namings[firstWhere(namings, ({ head }) => head >= word) - 1];
  }

  takes(entity: Entity, set: PronounSet): boolean {
    const own = this.factsOf(entity).set;
    if (own) return own === set;
    // "A worker" may be a person or a program.
    const mayBeThing = entity.type !== "person" || entity.mentions[0].kind === "nominal";
    return set === "they" || (set === "it" ? mayBeThing : entity.type === "person");
  }

  hasNamedNear(set: PronounSet, word: WordIndex): boolean {
    const namings = cached(this.namingsBySet, set, () =>
      this.document.entities
        .map((entity) => this.factsOf(entity))
        .flatMap((facts) => (facts.set === set ? facts.namings.map(({ head }) => head) : []))
        .sort((a, b) => a - b),
    );
    return this.distance(namings[firstWhere(namings, (head) => head >= word) - 1], word) < FAR;
  }

  private factsOf(entity: Entity) {
    return cached(this.byEntity, entity, () => {
      const namings = entity.mentions
        .filter(({ kind }) => kind !== "pronoun")
        .sort((a, b) => a.head - b.head);
      return { namings, set: setsOf(this.document, entity)[0] };
    });
  }
}

const rivalsOf = ({ entities }: Document, { alternatives = [] }: Mention, least: number) =>
  alternatives
    .filter(({ probability }) => probability >= least)
    .map(({ entity }) => entities[entity]);

/** Two candidates are both likely, and were named together in this sentence or the last. */
function ambiguous(facts: EntityFacts, { entity, mention, set }: Pronoun): Unclear | undefined {
  const { document, grammar } = facts;
  const { head } = mention;
  const verbOf = (candidate: Entity) => grammar.parent(facts.lastNamed(candidate, head) ?? -1);
  // Of two that one verb has just related, the model tends to be surer than a reader can be.
  const fellows = rivalsOf(document, mention, 0).filter(
    (rival) => verbOf(rival) >= 0 && verbOf(rival) === verbOf(entity),
  );
  const rivals = [...new Set([...rivalsOf(document, mention, LEAST_RIVAL), ...fellows])];
  if (rivals.length === 0) return undefined;
  const isObject = facts.rules.pronouns.roleOf(grammar, head).role === "object";
  const namedIn = (candidate: Entity) => sentenceOf(document, facts.lastNamed(candidate, head)!);
  function isOpen(candidate: Entity): boolean {
    const named = facts.lastNamed(candidate, head);
    if (named === undefined || !facts.takes(candidate, set)) return false;
    if (facts.distance(named, head) > NEAR) return false;
    // "Her mother attended her" cannot mean the mother, who would be "herself".
    const isOwnSubject =
      grammar.relation(named) === "nsubj" && grammar.parent(named) === grammar.parent(head);
    return sentenceOf(document, head) - namedIn(candidate) <= 1 && !(isObject && isOwnSubject);
  }
  /** "The lid of the jar" and "the jar" are no choice for a reader. */
  function overlap(a: Entity, b: Entity): boolean {
    const [one, other] = [a, b].map((each) => wordExtent(facts.lastNaming(each, head)!));
    return one.start < other.end && other.start < one.end;
  }
  const candidates: Entity[] = [];
  for (const candidate of [entity, ...rivals].filter(isOpen))
    if (!candidates.some((each) => overlap(each, candidate))) candidates.push(candidate);
  if (candidates.length < 2 || (hasName(entity) && candidates[0] !== entity)) return undefined;
  const [first, second] = candidates;
  if (namedIn(first) !== namedIn(second)) return undefined;
  const isOne = fold(first.name) === fold(second.name) || mayBeSame(grammar, first, second);
  return isOne ? undefined : { kind: "ambiguous", mention, candidates };
}

/** The first "he" or "she" of someone who is never named, and who is like nobody that is. */
function unresolved(facts: EntityFacts, { entity, mention, set }: Pronoun): Unclear | undefined {
  const { document } = facts;
  if (mention !== entity.mentions[0] || hasName(entity)) return undefined;
  if (rivalsOf(document, mention, LIKELY_RIVAL).length > 0) return undefined;
  // If someone near is known to take the pronoun, the fault is more likely the model's.
  if (facts.hasNamedNear(set, mention.head)) return undefined;
  const candidates = rivalsOf(document, mention, 0.01).filter(hasName);
  return { kind: "unresolved", mention, candidates };
}

/** The name is far back, and someone else who takes the same pronoun has been named since. */
function distant(facts: EntityFacts, { entity, mention, set }: Pronoun): Unclear | undefined {
  const named = facts.lastNamed(entity, mention.head);
  if (named === undefined || facts.distance(named, mention.head) < FAR) return undefined;
  const hasRival = rivalsOf(facts.document, mention, 0.05).some(
    (rival) => facts.takes(rival, set) && (facts.lastNamed(rival, mention.head) ?? -1) > named,
  );
  if (!hasRival || (mention.confidence ?? 1) < SURE) return undefined;
  return { kind: "distant", mention, candidates: [entity], distance: mention.head - named };
}

/** In order. Speech is left alone: people point, and their listeners know. */
export function unclearPronouns(document: Document): Unclear[] {
  const facts = new EntityFacts(document);
  const { grammar } = facts;
  const { pronouns } = facts.rules;
  const quotations = findQuotations(document.words, document.sentences);
  const found: Unclear[] = [];
  for (const entity of document.entities) {
    /** One hint serves all the pronouns up to the next naming. */
    let hinted = false;
    for (const mention of entity.mentions) {
      const { head } = mention;
      const isBare = isOneWord(mention) || facts.rules.unit.name === "character";
      const set = isBare ? pronouns.in(document, mention)?.set : undefined;
      if (mention.kind !== "pronoun") hinted = false;
      if (!set || hinted || isCorrected(mention) || quotationAt(quotations, head)) continue;
      if (grammar.relation(head) === "expl" || pronouns.roleOf(grammar, head).role === "reflexive")
        continue;
      // An "it" that the model links to nothing is most likely the "it" of "it was raining".
      if (set === "it" && !hasName(entity)) continue;
      const isPerson = set === "he" || set === "she";
      const pronoun = { entity, mention, set };
      let hint = ambiguous(facts, pronoun);
      if (isPerson) hint ??= unresolved(facts, pronoun) ?? distant(facts, pronoun);
      hinted = hint !== undefined;
      if (hint) found.push(hint);
    }
  }
  return found.sort((a, b) => a.mention.head - b.mention.head);
}
