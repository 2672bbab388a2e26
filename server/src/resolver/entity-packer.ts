/** Orders and names the entities, and writes them with their mentions into a prediction's cells. */
import { namingMention } from "../document/entities";
import { commonest } from "../document/group";
import type { Document } from "../document/model";
import { LIKELY } from "./blocks";
import type { Characters } from "./characters";
import type { BlockJoiner } from "./joiner";
import { LinkRater } from "./link-rater";
import { countOf, type MentionColumns } from "./mention-columns";
import { KINDS, PRONOUN } from "./mentions";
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
  /** Each owner's mentions in order of number, and by owner where they start there. */
  private readonly listed: Int32Array;
  private readonly listStarts: Int32Array;
  /** By owner; -1 for one that is left out. */
  private readonly ids: Int32Array;
  private readonly rater: LinkRater;

  constructor(
    private readonly resolution: { document: Document; tokens: Tokens; joiner: BlockJoiner },
    private readonly networks: Networks,
    private readonly columns: MentionColumns,
    /** By mention. */
    private readonly owners: Int32Array,
    private readonly characters?: Characters,
  ) {
    const { tokens } = resolution;
    const count = countOf(owners);
    this.places = new Int32Array(this.columns.count).fill(-1);
    this.rater = new LinkRater(resolution, networks, columns, owners, this.places, characters);
    this.ids = new Int32Array(count).fill(-1);
    const starts = (this.listStarts = new Int32Array(count + 1));
    const dropped = tokens.origins && repeatedSpans(columns, owners);
    for (let number = 0; number < owners.length; number++) {
      if (!dropped?.has(number)) this.places[number] = starts[owners[number] + 1]++;
    }
    for (let owner = 0; owner < count; owner++) starts[owner + 1] += starts[owner];
    this.listed = new Int32Array(starts[count]);
    for (let number = 0; number < owners.length; number++) {
      if (this.places[number] >= 0)
        this.listed[starts[owners[number]] + this.places[number]] = number;
    }
  }

  pack(singletons: ResolveOptions["singletons"]): Int32Array {
    const kept = this.keptOwners(singletons);
    for (let id = 0; id < kept.length; id++) this.ids[kept[id]] = id;
    const { count, kinds } = this.columns;
    let most = 3 * kept.length + MENTION_CELLS * count;
    for (let number = 0; number < count; number++)
      if (kinds[number] === PRONOUN) most += 2 * LIKELY;
    const cells = new Int32Array(most);
    let cell = 0;
    for (const owner of kept) cell = this.packEntity(owner, cells, cell);
    return cells.slice(0, cell);
  }

  /** In the order of their first mentions. */
  private keptOwners(singletons: ResolveOptions["singletons"]): number[] {
    const { columns, owners, listed, listStarts } = this;
    const firsts: number[] = [];
    for (let owner = 0; owner < this.ids.length; owner++) {
      const size = listStarts[owner + 1] - listStarts[owner];
      if (size === 0) continue;
      let first = listed[listStarts[owner]];
      const likely = columns.detection[first] > this.networks.decoding.singleton;
      const isWanted =
        (singletons === "keep" && likely) || this.characters?.participants.has(owner);
      if (size === 1 && !isWanted) continue;
      // Where tokens are not the document's words, the order of spans can be another.
      for (let at = listStarts[owner] + 1; at < listStarts[owner + 1]; at++) {
        if (columns.bySpan(listed[at], first) < 0) first = listed[at];
      }
      firsts.push(first);
    }
    return firsts.sort((a, b) => columns.bySpan(a, b)).map((first) => owners[first]);
  }

  /** Writes from `cell` on, and gives the cell that follows. */
  private packEntity(owner: number, cells: Int32Array, cell: number): number {
    const { columns, listed, listStarts } = this;
    const numbers = [listed[listStarts[owner]]];
    let isOrdered = true;
    for (let at = listStarts[owner] + 1; at < listStarts[owner + 1]; at++) {
      numbers.push(listed[at]);
      isOrdered &&= columns.bySpan(listed[at - 1], listed[at]) <= 0;
    }
    const ordered = isOrdered ? numbers : numbers.toSorted((a, b) => columns.bySpan(a, b));
    const type = this.typeOf(numbers);
    const named = this.namingPlace(numbers);
    const confidences = numbers.length > 1 && this.rater.confidences(owner, numbers, named, type);
    cells[cell++] = type;
    cells[cell++] = numbers.length;
    cells[cell++] = isOrdered ? named : this.namingPlace(ordered);
    for (const number of ordered) {
      const confidence = confidences ? confidences[this.places[number]] : -1;
      const rivals =
        columns.kinds[number] === PRONOUN ? this.rater.rivalsOf(number, confidence, this.ids) : [];
      cells[cell++] = number;
      cells[cell++] = confidence;
      cells[cell++] = rivals.length;
      for (const { entity, probability } of rivals) {
        cells[cell++] = entity;
        cells[cell++] = Math.round(1000 * probability);
      }
    }
    return cell;
  }

  /** A ship may be "she", so only an entity of pronouns takes its type from them. */
  private typeOf(numbers: number[]): number {
    const { kinds, types } = this.columns;
    if (numbers.length === 1) return types[numbers[0]];
    const nouns = numbers.filter((number) => kinds[number] !== PRONOUN);
    return commonest((nouns.length > 0 ? nouns : numbers).map((number) => types[number]))!;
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
}
