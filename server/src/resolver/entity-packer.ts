/** Gives each entity its name, and each link its confidence and its alternatives. */
import { namingMention } from "../document/entities";
import { commonest } from "../document/group";
import { LEAST_LISTED } from "../document/mentions";
import type { Document } from "../document/model";
import { LIKELY } from "./blocks";
import type { Characters } from "./characters";
import { calibrate, reachOfName, rivalProbability, sigmoid, UNCALIBRATED } from "./confidence";
import { forEachFeatures, isParticipant, localFeatures } from "./confidence-features";
import type { BlockJoiner } from "./joiner";
import { forEachLikely, type MentionColumns } from "./mention-columns";
import { KINDS, PRONOUN, PROPER } from "./mentions";
import type { Networks } from "./networks";
import { MENTION_CELLS } from "./packing";
import type { ResolveOptions } from "./request";
import type { Tokens } from "./tokens";

/** Several tokens may make one corpus word, and so two mentions one span. The linked one stays. */
function repeatedSpans(columns: MentionColumns, owners: Int32Array): Set<number> {
  const sizes = new Int32Array(columns.count);
  for (const owner of owners) sizes[owner]++;
  const kept = new Map<number, number>();
  const dropped = new Set<number>();
  for (let number = 0; number < columns.count; number++) {
    const key = columns.starts[number] * 2 ** 24 + columns.ends[number];
    const other = kept.get(key);
    const wins = other === undefined || sizes[owners[number]] > sizes[owners[other]];
    if (other !== undefined) dropped.add(wins ? other : number);
    if (wins) kept.set(key, number);
  }
  return dropped;
}

/** An entity is known by its owner, the number that the last level gave it, until it has its id. */
export class EntityPacker {
  /** By mention: its place in its owner's list, or -1 if it was dropped. */
  private readonly places: Int32Array;
  /** By owner: its mentions, in order of number. */
  private readonly lists: (number[] | undefined)[];
  /** By owner; -1 for one that is left out. */
  private readonly ids: Int32Array;
  private readonly participants: Set<string>;

  constructor(
    private readonly resolution: { document: Document; tokens: Tokens; joiner: BlockJoiner },
    private readonly networks: Networks,
    private readonly columns: MentionColumns,
    /** By mention. */
    private readonly owners: Int32Array,
    private readonly characters?: Characters,
  ) {
    const { tokens } = resolution;
    const count = owners.reduce((most, owner) => Math.max(most, owner + 1), 0);
    this.participants = new Set(networks.decoding.participants);
    this.places = new Int32Array(this.columns.count).fill(-1);
    this.lists = new Array<undefined>(count);
    this.ids = new Int32Array(count).fill(-1);
    const dropped = tokens.origins && repeatedSpans(this.columns, this.owners);
    this.owners.forEach((owner, number) => {
      if (dropped?.has(number)) return;
      const list = this.lists[owner];
      this.places[number] = list ? list.push(number) - 1 : 0;
      if (!list) this.lists[owner] = [number];
    });
  }

  pack(singletons: ResolveOptions["singletons"]): Int32Array {
    const { columns, networks } = this;
    const kept: { owner: number; numbers: number[]; ordered: number[] }[] = [];
    this.lists.forEach((numbers, owner) => {
      if (!numbers) return;
      const likely = columns.detection[numbers[0]] > networks.decoding.singleton;
      const isWanted =
        (singletons === "keep" && likely) || this.characters?.participants.has(owner);
      if (numbers.length === 1 && !isWanted) return;
      // Where tokens are not the document's words, the order of spans can be another.
      const inOrder = numbers.every(
        (each, i) => i === 0 || columns.bySpan(numbers[i - 1], each) <= 0,
      );
      kept.push({ owner, numbers, ordered: inOrder ? numbers : numbers.toSorted(columns.bySpan) });
    });
    kept.sort((a, b) => columns.bySpan(a.ordered[0], b.ordered[0]));
    kept.forEach(({ owner }, id) => (this.ids[owner] = id));

    const pronouns = columns.kinds.reduce((sum, kind) => sum + Number(kind === PRONOUN), 0);
    const cells = new Int32Array(
      3 * kept.length + MENTION_CELLS * columns.count + 2 * LIKELY * pronouns,
    );
    let cell = 0;
    const put = (value: number): void => void (cells[cell++] = value);
    for (const { owner, numbers, ordered } of kept) {
      // A ship may be "she", so only an entity of pronouns takes its type from them.
      const nouns = numbers.filter((number) => columns.kinds[number] !== PRONOUN);
      const type = commonest(
        (nouns.length > 0 ? nouns : numbers).map((number) => columns.types[number]),
      )!;
      const named = this.namingPlace(numbers);
      const confidences = numbers.length > 1 && this.confidences(owner, numbers, named, type);
      put(type);
      put(numbers.length);
      put(ordered === numbers ? named : this.namingPlace(ordered));
      for (const number of ordered) {
        put(columns.starts[number]);
        put(columns.ends[number]);
        put(columns.heads[number]);
        put(columns.kinds[number]);
        const confidence = confidences ? confidences[this.places[number]] : -1;
        put(confidence);
        if (columns.kinds[number] === PRONOUN) this.packAlternatives(number, confidence, put);
        else put(0);
      }
    }
    return cells.slice(0, cell);
  }

  /** A pronoun names only an entity of pronouns, so the others alone are weighed. */
  private namingPlace(numbers: number[]): number {
    const { starts, ends, heads, kinds } = this.columns;
    if (numbers.length === 1) return 0;
    const candidates = [];
    for (let place = 0; place < numbers.length; place++) {
      const number = numbers[place];
      if (kinds[number] === PRONOUN) continue;
      const words = [{ start: starts[number], end: ends[number] }];
      candidates.push({ words, head: heads[number], kind: KINDS[kinds[number]], place });
    }
    return candidates.length > 0 ? namingMention(this.resolution.document, candidates).place : 0;
  }

  /** In thousandths; -1 for the mention that names the entity. */
  private confidences(owner: number, numbers: number[], named: number, type: number): number[] {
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
      direct: (place) =>
        sureness(place) ||
        sigmoid((joiner.margins.get(numbers[place]) ?? -Infinity) / decoding.temperature),
      isAnchor: (place) => columns.forms[numbers[place]] === name,
      isSettled: (place) => sureness(place) > 0 && columns.kinds[numbers[place]] !== PROPER,
    });
    const isCharacter = owner >= (this.characters?.firstNamed ?? Infinity);
    const isPerson = labels.entity_types[type] === "person";
    const confidences = new Array<number>(numbers.length).fill(-1);
    const entity = { numbers, named, support };
    forEachFeatures(columns, document.words, this.participants, entity, (place, all) => {
      const number = numbers[place];
      if (place === named) return;
      const kind = KINDS[columns.kinds[number]];
      const ofRankers = kind === "pronoun" && isPerson ? "personal" : kind;
      const group = isCharacter ? "character" : ofRankers;
      if (isCharacter && (kind !== "pronoun" || isParticipant(all))) {
        // The third level's own probabilities were learnt on whole books.
        confidences[place] = Math.round(1000 * calibrate(reach[place], UNCALIBRATED, []));
        return;
      }
      const features = isCharacter ? localFeatures(all) : all;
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
        reach: reach[place],
        features: Array.from(features),
      });
    });
    return confidences;
  }

  private packAlternatives(
    pronoun: number,
    confidence: number,
    put: (value: number) => void,
  ): void {
    const { owners, ids } = this;
    const rivals: { id: number; share: number }[] = [];
    let own = 0;
    const add = (owner: number, share: number): void => {
      if (owner === owners[pronoun]) own += share;
      const id = owner === owners[pronoun] ? -1 : ids[owner];
      if (!(id >= 0)) return;
      for (const rival of rivals) if (rival.id === id) return void (rival.share += share);
      rivals.push({ id, share });
    };
    const odds = this.characters?.odds.get(pronoun);
    if (odds) for (const { entity, probability } of odds) add(entity, probability);
    else
      forEachLikely(this.columns, pronoun, (antecedent, share) => add(owners[antecedent], share));
    if (confidence >= 0) {
      for (const rival of rivals)
        rival.share = rivalProbability(rival.share, own, confidence / 1000);
    }
    const likely = rivals.filter(({ share }) => share >= LEAST_LISTED);
    put(likely.length);
    if (likely.length > 1) likely.sort((a, b) => b.share - a.share);
    for (const { id, share } of likely) {
      put(id);
      put(Math.round(1000 * share));
    }
  }
}
