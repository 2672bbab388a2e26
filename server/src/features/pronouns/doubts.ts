/** Which pronouns a change to an entity concerns, and which of those need a look. */
import { cached } from "../../document/group";
import { hasName, isCorrected, isOneWord, LEAST_LISTED } from "../../document/mentions";
import type { Document, Entity, Mention, WordIndex } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { isTrusted, rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { mayBeSame } from "../../languages/names";
import { setsOf } from "../../languages/pronouns";
import type { PronounSet, PronounUse } from "../../languages/rules";
import { haveMet } from "../cast/meetings";
import { speakersOf } from "./speakers";

export interface Caution {
  /** A link less probable than this is weak. */
  sure: number;
  /** One less probable than this is as good as none. */
  least: number;
  /** The least probability at which coming second counts. */
  second: number;
  /** The least probability that is left unexplained for another's pronoun to be doubted. */
  loose: number;
  /** An unlinked or doubted pronoun could be an entity that was mentioned this many words before. */
  reach: number;
  /** Another entity could be this one's other half if it comes within this many words of it. */
  halves: number;
  /** A run of another's pronouns is worth one question if it could hold this many of the entity's. */
  run: number;
}

/** Tuned on the dev set. One wrong link misleads a chain, so an edit needs surer links than a hover. */
export const CAUTION: Caution = {
  sure: 0.8,
  least: 0.1,
  second: 0.15,
  loose: 0.5,
  reach: 200,
  halves: 400,
  run: 0.7,
};

/** In words: how far a pronoun may come before its entity's next mention. */
const AHEAD = 30;

export interface Pronoun {
  word: WordIndex;
  /** Absent if it is surely the entity's. */
  doubt?: "weak" | "second" | "unlinked";
  /** The entity that has it now. */
  owner?: Entity;
  /** That it is the entity's, where the model says. */
  probability?: number;
}

/** What is left when the mention's entity and its alternatives have had their shares. */
const unexplained = ({ confidence = 1, alternatives = [] }: Mention) =>
  alternatives.reduce((rest, { probability }) => rest - probability, 1 - confidence);

const chanceOf = ({ alternatives }: Mention, { id }: Entity) =>
  alternatives?.find(({ entity }) => entity === id)?.probability;

/** "The Colonel" and "the old Scot" have capitals, but only describe. */
const hasProperName = (grammar: Grammar, { mentions }: Entity) =>
  mentions.some(({ kind, words }) => kind === "proper" && grammar.tag(words[0].start) !== "DT");

/** An entity's pronouns that `fit`, parted at each of its nouns. */
function runsOf({ mentions }: Entity, fits: (mention: Mention) => boolean): Mention[][] {
  const runs: Mention[][] = [[]];
  for (const mention of mentions) {
    if (mention.kind !== "pronoun") runs.push([]);
    else if (fits(mention)) runs.at(-1)!.push(mention);
  }
  return runs.filter((run) => run.length > 0);
}

/**
 * A chain of pronouns goes wrong as a whole, though each link of it looks fair. One answer about its
 * first pronoun shows that. These are the first pronouns of the other's runs that are worth it.
 */
function telltales(
  grammar: Grammar,
  [entity, other]: [Entity, Entity],
  runs: Mention[][],
  least: number,
): Mention[] {
  const isAnswered = (mention: Mention) => isCorrected(mention) || chanceOf(mention, entity) === 0;
  const room = (run: Mention[]) =>
    run.reduce((sum, each) => sum + unexplained(each) + (chanceOf(each, entity) ?? 0), 0);
  const asked = runs.filter((run) => !run.some(isAnswered) && room(run) >= least);
  // The model often has "Dr. Lind" and "the doctor" as two, each with its own sure pronouns.
  const mayBeHalf =
    runs.flat().length > 1 && !(hasProperName(grammar, entity) && hasProperName(grammar, other));
  if (mayBeHalf && !other.mentions.some(isAnswered))
    asked.push(runs.reduce((longest, run) => (run.length > longest.length ? run : longest)));
  return asked.map(([first]) => first);
}

function isWithinReach(heads: WordIndex[], word: WordIndex, back: number, ahead: number): boolean {
  const next = firstWhere(heads, (head) => head > word);
  return word - heads[next - 1] <= back || heads[next] - word <= ahead;
}

/** The entity's third-person pronouns and those that could be its, in order. */
export function pronounsFor(
  document: Document,
  entity: Entity,
  set: PronounSet | undefined = setsOf(document, entity)[0],
  caution = CAUTION,
): Pronoun[] {
  const grammar = new Grammar(document);
  const { pronouns, unit } = rulesOf(document);
  const heads = entity.mentions.map(({ head }) => head).sort((a, b) => a - b);
  const found: Pronoun[] = [];
  const taken = new Set<WordIndex>();
  const alone = new Set(
    document.entities.flatMap(({ mentions }) => mentions.filter(isOneWord).map(({ head }) => head)),
  );
  // With no pronoun to go by, any that a single person takes could be the entity's.
  const fits = (other?: PronounSet) => (set ? other === set : other === "he" || other === "she");
  // Most unlinked uses of "it" and "they" refer to nothing in particular.
  const isPersonal = set !== "it" && (set !== "they" || entity.type === "person");
  const couldBeUnlinked = (word: WordIndex) =>
    isPersonal && isWithinReach(heads, word, caution.reach * unit.perWord, AHEAD * unit.perWord);

  const speakerOf = speakersOf(document);
  const usualSets = new Map<Entity, PronounSet>();
  /** A "she" among an entity's "he", or one that its own speaker says, is likely a wrong link. */
  function looksMislinked({ word, set }: PronounUse, owner: Entity): boolean {
    const usual = cached(usualSets, owner, () => setsOf(document, owner)[0]);
    return usual !== set || speakerOf(word) === owner;
  }

  const sameness = new Map<Entity, boolean>();
  const isSame = (owner: Entity) =>
    cached(
      sameness,
      owner,
      () => mayBeSame(grammar, entity, owner) && !haveMet(document, entity, owner),
    );

  function doubtOf(mention: Mention, use: PronounUse, owner: Entity, named: boolean) {
    const probability = chanceOf(mention, entity);
    if ((probability ?? 1) < LEAST_LISTED || (isCorrected(mention) && named)) return undefined;
    if (probability !== undefined && probability >= caution.second) {
      return { doubt: "second", probability, owner } as const;
    }
    // In a chain that went astray at its start, only the first pronoun names this entity as a rival.
    const isLoose = unexplained(mention) >= caution.loose || looksMislinked(use, owner);
    if (named && isLoose && couldBeUnlinked(mention.head)) {
      return { doubt: "second", owner } as const;
    }
    if (named ? isSame(owner) : couldBeUnlinked(mention.head))
      return { doubt: "unlinked", owner } as const;
    return undefined;
  }

  for (const owner of document.entities) {
    const named = hasName(owner);
    const runs = runsOf(owner, (mention) => {
      const reach = caution.halves * unit.perWord;
      return (
        isPersonal &&
        owner !== entity &&
        fits(pronouns.in(document, mention)?.set) &&
        isWithinReach(heads, mention.head, reach, reach)
      );
    });
    const asked = new Set(telltales(grammar, [entity, owner], runs, caution.run));
    for (const mention of owner.mentions) {
      const use = pronouns.in(document, mention);
      // Of 他 and 他自己 around it, the first is the one that a review has settled.
      if (!use || (use.word !== mention.head && alone.has(use.word))) continue;
      const { word, set: own } = use;
      const probability = mention.confidence;
      taken.add(word);
      if (owner === entity) {
        // A "no" leaves what hung on that pronoun in the entity, with hardly a chance.
        if ((probability ?? 1) < caution.least) continue;
        const isLikely = own === set && isTrusted(mention, caution.sure);
        const sure = isCorrected(mention) || (isLikely && speakerOf(word) !== owner);
        found.push({ word, owner, probability, ...(!sure && { doubt: "weak" }) });
      } else if (fits(own)) {
        const doubt = doubtOf(mention, use, owner, named);
        if (doubt) found.push({ word, ...doubt });
        else if (asked.has(mention)) found.push({ word, doubt: "unlinked", owner });
      }
    }
  }
  for (const word of document.unmentioned ?? []) taken.add(word);
  document.words.forEach(({ opaque }, word) => {
    if (opaque || taken.has(word)) return;
    if (fits(pronouns.at(document, word)?.set) && couldBeUnlinked(word)) {
      found.push({ word, doubt: "unlinked" });
    }
  });
  return found.sort((a, b) => a.word - b.word);
}
