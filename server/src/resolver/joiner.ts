/** The second level: joins each block's clusters to the entities of the blocks before it. */
import { cached } from "../document/group";
import { formKey, type Member } from "./cluster";
import type { Group, LinkedBlock } from "./groups";
import { JoinedEntity } from "./joined-entity";
import type { KeptTable } from "./mentions";
import { mergeOf, type Merge } from "./merges";
import { NameIndex } from "./name-index";

interface Proposal {
  group: Group;
  entity: JoinedEntity;
  antecedent: Member;
  mention: Member;
  /** A name is surer than one link over the border, so those proposals are taken first. */
  byName: boolean;
}

type Choice = Pick<Proposal, "entity" | "mention"> & { margin: number };

const serials = new WeakMap<KeptTable, number>();
let nextSerial = 0;
const newSerial = (): number => nextSerial++;

/** Equal for merges of equal content, since equal windows share one table. */
function keyOf({ mentions, antecedents, names }: Merge): string {
  const parts = [mentions[0].order];
  for (const side of [antecedents, names]) {
    for (const { table, row, order } of side) {
      if (order >= 0) parts.push(-1, order);
      else parts.push(cached(serials, table, newSerial), row);
    }
  }
  return parts.join();
}

const mergeFor = ({ group, entity, antecedent, mention }: Proposal): Merge =>
  mergeOf([antecedent, entity.cluster], [mention, group.cluster]);

export class BlockJoiner {
  readonly entities: JoinedEntity[] = [];
  /** By mention, numbered through the whole text: the place of its entity. */
  private readonly entityOf: number[] = [];
  /** For a mention that this level linked, its score less s_NA. */
  readonly margins = new Map<number, number>();
  private readonly names = new NameIndex<JoinedEntity>();
  /** The last block, and the entity of each of its groups. */
  private recent: { block: LinkedBlock; joined: JoinedEntity[] } | undefined;

  constructor(private readonly score: (merges: Merge[]) => Promise<Float32Array>) {}

  /** Blocks are added in text order. */
  async add(block: LinkedBlock): Promise<void> {
    const base = this.entityOf.length - block.contextCount;
    const proposals: Proposal[] = [];
    for (const group of block.groups) this.propose(block, group, base, proposals);
    const chosen = await this.choose(block, proposals);
    const joined = block.groups.map((group) => this.join(block, group, base, chosen.get(group)));
    this.place(block.groupOf, joined);
    this.recent = { block, joined };
  }

  private place(groupOf: Int32Array, joined: JoinedEntity[]): void {
    for (let own = 0; own < groupOf.length; own++) this.entityOf.push(joined[groupOf[own]].index);
  }

  private join(block: LinkedBlock, { first, cluster }: Group, base: number, choice?: Choice) {
    if (choice) this.margins.set(base + choice.mention.order, choice.margin);
    const antecedent = block.links.antecedents[first.order];
    // The first level has already judged a link over the border; only a name can overrule it.
    const trusted = antecedent >= 0 && cluster.names.length === 0;
    let entity = choice?.entity ?? (trusted ? this.entityAt(base + antecedent) : undefined);
    if (entity) entity.join(cluster, base);
    else this.entities.push((entity = new JoinedEntity(this.entities.length, cluster, base)));
    if (entity.mainName) this.names.add(entity);
    return entity;
  }

  private entityAt(mention: number): JoinedEntity {
    return this.entities[this.entityOf[mention]];
  }

  /** For each mention, the place of its entity in `entities`. */
  owners(): Int32Array {
    return new Int32Array(this.entityOf);
  }

  private propose(block: LinkedBlock, group: Group, base: number, proposals: Proposal[]): void {
    const { first } = group;
    const antecedent = block.links.antecedents[first.order];
    const name = group.cluster.names.at(0);
    const add = (entity: JoinedEntity, antecedent: Member, mention: Member, byName = false) =>
      proposals.push({ group, entity, antecedent, mention, byName });
    if (name) {
      for (const other of this.names.candidates(name))
        add(other.entity, other.name.first, name.first, true);
      if (antecedent >= 0) add(this.entityAt(base + antecedent), block.members[antecedent], first);
    } else if (antecedent < 0) {
      const key = formKey(first);
      const place = this.recent?.block.byWording.get(key);
      const entity = place === undefined ? undefined : this.recent?.joined[place];
      const earlier = entity?.cluster.forms.get(key)?.first;
      if (entity && earlier) add(entity, earlier, first);
    }
  }

  /**
   * For each group, a proposal that the ranker prefers to PASS. Of several it is the largest
   * entity's, so that where one was once split, its smaller half grows no further.
   */
  private async choose(block: LinkedBlock, proposals: Proposal[]): Promise<Map<Group, Choice>> {
    const merges = proposals.map(mergeFor);
    const keys = merges.map(keyOf);
    const unscored = [...keys.keys()].filter((index) => !block.scores.has(keys[index]));
    if (unscored.length > 0) {
      const scores = await this.score(unscored.map((index) => merges[index]));
      unscored.forEach((index, place) => block.scores.set(keys[index], scores[place]));
    }
    const scores = keys.map((key) => block.scores.get(key) ?? -Infinity);
    if (unscored.length > 0) block.scores = new Map(keys.map((key, index) => [key, scores[index]]));

    const chosen = new Map<Group, Choice>();
    proposals.forEach((proposal, index) => {
      const margin = scores[index] - block.links.pass[proposal.mention.order];
      const best = chosen.get(proposal.group);
      const better =
        !best || (proposal.byName && proposal.entity.cluster.size > best.entity.cluster.size);
      const { group, entity, mention } = proposal;
      if (margin > 0 && better) chosen.set(group, { entity, mention, margin });
    });
    return chosen;
  }
}
