/** Gives each link its confidence, and each pronoun the rivals of its entity. */
import { mentionText } from "../document/entities";
import { cached, commonest } from "../document/group";
import { LEAST_LISTED } from "../document/mentions";
import type { Document } from "../document/model";
import { rulesOf } from "../languages";
import { LIKELY } from "./blocks";
import type { Characters } from "./characters";
import type { Chosen } from "./characters/attribution";
import { calibrate, reachOfName, rivalProbability, sigmoid, UNCALIBRATED } from "./confidence";
import { forEachFeatures, type PronounFacts } from "./confidence-features";
import type { BlockJoiner } from "./joiner";
import { forEachLikely, type MentionColumns } from "./mention-columns";
import { KINDS, PROPER } from "./mentions";
import type { Networks } from "./networks";

/** The mention ranker's probabilities, summed by the antecedents' owners. */
function sharesOf(columns: MentionColumns, number: number, owners: Int32Array): Chosen[] {
  const { likely, probabilities } = columns;
  const shares: Chosen[] = [];
  for (let cell = number * LIKELY; cell < (number + 1) * LIKELY; cell++) {
    if (probabilities[cell] === 0) break;
    const entity = owners[likely[cell]];
    const known = shares.find((each) => each.entity === entity);
    if (known) known.probability += probabilities[cell];
    else shares.push({ entity, probability: probabilities[cell] });
  }
  return shares;
}

export class LinkRater {
  private readonly facts: PronounFacts;

  /** `owners` and `places` are by mention: its entity, and its place there or -1. */
  constructor(
    private readonly resolution: { document: Document; joiner: BlockJoiner },
    private readonly networks: Networks,
    private readonly columns: MentionColumns,
    private readonly owners: Int32Array,
    private readonly places: Int32Array,
    private readonly characters?: Characters,
  ) {
    const { document } = resolution;
    const participants = new Set(networks.decoding.participants);
    const { pronouns } = rulesOf({ words: document.words, language: networks.language });
    const read = (pronoun: number) => {
      const range = { start: columns.starts[pronoun], end: columns.ends[pronoun] };
      const isParticipant = participants.has(document.words[range.start].text.toLowerCase());
      return { isParticipant, set: pronouns.setOfWord(mentionText(document, { words: [range] })) };
    };
    const byWording = new Map<number, ReturnType<typeof read>>();
    const wordingOf = (pronoun: number) =>
      cached(byWording, columns.forms[pronoun], () => read(pronoun));
    this.facts = {
      isParticipant: (pronoun) => wordingOf(pronoun).isParticipant,
      setOf: (pronoun) => wordingOf(pronoun).set,
      isOverruled: (pronoun) => (characters?.byNames ?? owners)[pronoun] !== owners[pronoun],
    };
  }

  /** In thousandths; -1 for the mention that names the entity. */
  confidences(owner: number, numbers: number[], named: number, type: number): number[] {
    const { columns, owners, places } = this;
    const { joiner, document } = this.resolution;
    const { decoding, labels } = this.networks;
    const names = numbers.filter((number) => columns.kinds[number] === PROPER);
    const name = commonest(names.map((number) => columns.forms[number]));
    const sureness = (place: number): number => this.characters?.sureness[numbers[place]] ?? 0;
    const { reach, support } = reachOfName(numbers.length, named, {
      forEachAntecedent: (place, visit) =>
        forEachLikely(columns, numbers[place], (antecedent, probability) => {
          if (owners[antecedent] === owner && places[antecedent] >= 0)
            visit(places[antecedent], probability);
        }),
      direct: (place) => {
        if (sureness(place) > 0) return sureness(place);
        const margin = joiner.margins.get(numbers[place]);
        return margin === undefined ? 0 : sigmoid(margin / decoding.temperature);
      },
      isAnchor: (place) => columns.forms[numbers[place]] === name,
      isSettled: (place) => sureness(place) > 0 && columns.kinds[numbers[place]] !== PROPER,
    });
    const isCharacter = owner >= (this.characters?.firstNamed ?? Infinity);
    const isPerson = labels.entity_types[type] === "person";
    const confidences = new Array<number>(numbers.length).fill(-1);
    const entity = { numbers, named, support, isCharacter };
    forEachFeatures(columns, this.facts, entity, (place, features) => {
      const number = numbers[place];
      if (place === named) return;
      const kind = KINDS[columns.kinds[number]];
      const ofRankers = kind === "pronoun" && isPerson ? "personal" : kind;
      const group = isCharacter ? "character" : ofRankers;
      if (isCharacter && (kind !== "pronoun" || this.facts.isParticipant(number))) {
        // The third level's own probabilities were learnt on whole books.
        confidences[place] = Math.round(1000 * calibrate(reach[place], UNCALIBRATED, []));
        return;
      }
      const confidence = calibrate(
        reach[place],
        decoding.calibration[group] ?? UNCALIBRATED,
        features,
      );
      confidences[place] = Math.round(1000 * confidence);
      this.networks.onLink?.({
        group,
        mention: columns.inSource(document, number),
        name: columns.inSource(document, numbers[named]),
        size: numbers.length,
        reach: reach[place],
        features: Array.from(features),
      });
    });
    return confidences;
  }

  /** The entities besides its own that a pronoun could belong to. `ids` are by owner, or -1. */
  rivalsOf(pronoun: number, confidence: number, ids: Int32Array): Chosen[] {
    const { owners } = this;
    // The rivals share no more than the doubt.
    if (1000 - confidence < 1000 * LEAST_LISTED) return [];
    const odds = this.characters?.odds.get(pronoun) ?? sharesOf(this.columns, pronoun, owners);
    const own = odds.find(({ entity }) => entity === owners[pronoun])?.probability ?? 0;
    const rivals: Chosen[] = [];
    for (const { entity, probability: share } of odds) {
      if (entity === owners[pronoun] || !(ids[entity] >= 0)) continue;
      const probability = confidence < 0 ? share : rivalProbability(share, own, confidence / 1000);
      if (probability >= LEAST_LISTED) rivals.push({ entity: ids[entity], probability });
    }
    return rivals.length > 1 ? rivals.sort((a, b) => b.probability - a.probability) : rivals;
  }
}
