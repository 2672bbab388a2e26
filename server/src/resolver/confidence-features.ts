/** What tells a sound link from a doubtful one, besides `reachOfName`. Calibration weighs these. */
import { totalsBy } from "../document/group";
import type { PronounSet } from "../languages/rules";
import { logit } from "./confidence";
import type { MentionColumns } from "./mention-columns";
import { PRONOUN, PROPER } from "./mentions";

/** The texts that the weights are fitted on are short, so a longer text's counts are capped. */
const LARGEST_COUNT = 100;
const LOGS = Array.from({ length: LARGEST_COUNT + 1 }, (_, value) => Math.log1p(value));
const count = (value: number): number => LOGS[Math.min(value, LARGEST_COUNT)];

/** In the order of the manifest's weights. */
enum Feature {
  NameIsProper,
  NameIsPronoun,
  Size,
  MeanSupport,
  NameSupport,
  NameDetection,
  Support,
  IsParticipant,
  HasNoNounBefore,
  SinceNoun,
  Uses,
  Detection,
  NameUses,
  IsOverruled,
  Clash,
}
const FEATURE_COUNT = Feature.Clash + 1;
/** From this many uses on, a name is surely the entity's own. */
const USUAL_NAME = 20;

/** What is known of a pronoun, by its number. */
export interface PronounFacts {
  /** It is an "I" or a "you". */
  isParticipant(pronoun: number): boolean;
  /** In the third person. */
  setOf(pronoun: number): PronounSet | undefined;
  /** The third level has taken it out of the entity that the rankers' links lead to. */
  isOverruled(pronoun: number): boolean;
}

export interface LinkedEntity {
  /** Its mentions, in text order. */
  numbers: number[];
  /** The place of the one that names it. */
  named: number;
  /** By place: the probability that the mention's antecedent is in this entity. */
  support: number[];
  /** The features of a whole entity are fitted on short texts, and would misjudge a book's characters. */
  isCharacter: boolean;
}

const features = new Float64Array(FEATURE_COUNT);

/** Visits each place in order. The array is used again for the next one. */
export function forEachFeatures(
  columns: MentionColumns,
  facts: PronounFacts,
  { numbers, named, support, isCharacter }: LinkedEntity,
  visit: (place: number, features: Float64Array) => void,
): void {
  const uses = isCharacter ? undefined : totalsBy(numbers, (number) => columns.forms[number]);
  const name = numbers[named];
  const sets = { he: 0, she: 0, it: 0, they: 0 };
  let nameUses = 0;
  for (const number of numbers) {
    const set = columns.kinds[number] === PRONOUN ? facts.setOf(number) : undefined;
    if (set) sets[set]++;
    if (columns.forms[number] === columns.forms[name]) nameUses++;
  }
  const thirdPersons = sets.he + sets.she + sets.it + sets.they;
  if (isCharacter) features.fill(0);
  else {
    features[Feature.NameIsProper] = Number(columns.kinds[name] === PROPER);
    features[Feature.NameIsPronoun] = Number(columns.kinds[name] === PRONOUN);
    features[Feature.Size] = count(numbers.length);
    features[Feature.MeanSupport] = support.reduce((sum, each) => sum + each, 0) / numbers.length;
    features[Feature.NameSupport] = support[named];
    features[Feature.NameDetection] = logit(columns.detection[name]);
  }
  features[Feature.NameUses] = count(Math.min(nameUses, USUAL_NAME));
  for (let place = 0, lastNoun = -1; place < numbers.length; place++) {
    const number = numbers[place];
    const isPronoun = columns.kinds[number] === PRONOUN;
    features[Feature.Support] = logit(support[place]);
    features[Feature.IsParticipant] = Number(isPronoun && facts.isParticipant(number));
    features[Feature.HasNoNounBefore] = Number(lastNoun < 0);
    features[Feature.SinceNoun] = lastNoun < 0 ? 0 : count(place - lastNoun);
    features[Feature.Uses] = count(uses?.get(columns.forms[number]) ?? 0);
    features[Feature.Detection] = logit(columns.detection[number]);
    features[Feature.IsOverruled] = Number(isPronoun && facts.isOverruled(number));
    const set = isPronoun ? facts.setOf(number) : undefined;
    features[Feature.Clash] = set ? 1 - sets[set] / thirdPersons : 0;
    visit(place, features);
    if (!isPronoun) lastNoun = place;
  }
}
