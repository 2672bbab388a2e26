/** A copy of a document's entities that can be regrouped. */
import { buildEntities, mentionRanges, mentionText, type Cluster } from "../../document/entities";
import { groupBy } from "../../document/group";
import { findHead, findKind } from "../../document/heads";
import { extentOf } from "../../document/mentions";
import type { Document, Entity, Mention, SourceRange } from "../../document/model";
import { wordsIn } from "../../document/spans";
import { fold } from "../../languages/spelling";
import type { ChapterRange } from "./correction";

/** An entity while it is being changed. `mentions` are those that the model gave it. */
export interface Group extends Cluster, Partial<Pick<Entity, "name" | "aliases" | "pronouns">> {}

/** A string for each of a novel's mentions would be slow. No text is this long. */
const keyOf = ({ start, end }: SourceRange) => start * 2 ** 26 + end;

export class Regrouping {
  readonly groupOf = new Map<Mention, Group>();
  /** By the prediction's entity ids. */
  readonly originals: Group[];
  /** The mentions whose entity the user has stated. Nothing else moves them. */
  readonly stated = new Set<Mention>();
  private readonly membersOf = new Map<Group, Set<Mention>>();
  private readonly successors = new Map<Group, Group>();
  /** For the mentions whose alternatives have changed. A probability of 0 rules an entity out. */
  private readonly rivals = new Map<Mention, Map<Group, number>>();
  private readonly byExtent = new Map<number, Mention>();
  private readonly byHead = new Map<number, Mention>();
  private byName: Map<string, Mention[]> | undefined;

  constructor(readonly document: Document) {
    this.originals = document.entities.map(({ type, name, mentions }) => {
      const group: Group = { type, mentions: mentions.map((mention) => ({ ...mention })) };
      if (mentions.some(({ isTerm }) => isTerm)) group.name = name;
      for (const mention of group.mentions) this.add(mention, group);
      return group;
    });
  }

  withHead(head: number): Mention | undefined {
    return this.byHead.get(head);
  }

  /** Another model may draw a mention's borders otherwise, and then its last word finds it. */
  mentionAt(range: SourceRange): Mention | undefined {
    const { start, end } = this.wordsAt(range);
    if (start >= end) return undefined;
    const found = this.byExtent.get(keyOf(range)) ?? this.byHead.get(end - 1);
    return found && this.groupOf.has(found) ? found : undefined;
  }

  /** The mention with just these borders. It is made if the model found none there. */
  require(range: SourceRange): Mention | undefined {
    const { document } = this;
    const words = [this.wordsAt(range)];
    if (words[0].start >= words[0].end) return undefined;
    const head = findHead(document, words);
    const ranges = mentionRanges(document, words);
    const known = this.mentionAt(range);
    const mention = known
      ? Object.assign(known, { words, ranges })
      : { words, ranges, head, kind: findKind(document, words, head) };
    this.add(mention, this.groupOf.get(mention) ?? { mentions: [] });
    return mention;
  }

  /** The entity that a place stands for. */
  groupAt(place: ChapterRange): Group | undefined {
    const words = [this.wordsAt(place)];
    const bearer = place.byName
      ? this.mainBearer(mentionText(this.document, { words }))
      : undefined;
    return bearer ?? this.groupOf.get((this.mentionAt(place) ?? this.require(place))!);
  }

  /** The entity that has most uses of a proper name. */
  mainBearer(name: string): Group | undefined {
    this.byName ??= groupBy(
      [...this.groupOf.keys()].filter(({ kind }) => kind === "proper"),
      (mention) => fold(mentionText(this.document, mention)),
    );
    const uses = groupBy(this.byName.get(fold(name)) ?? [], (each) => this.groupOf.get(each));
    uses.delete(undefined);
    return [...uses].sort((a, b) => b[1].length - a[1].length).at(0)?.[0];
  }

  members(group: Group): Mention[] {
    return [...(this.membersOf.get(group) ?? [])];
  }

  /** The group itself, or the one that it has joined whole. */
  heirOf(group: Group): Group {
    return this.membersOf.get(group)?.size ? group : (this.successors.get(group) ?? group);
  }

  move(mentions: Mention[], to: Group): void {
    const members = this.membersOf.get(to) ?? new Set();
    this.membersOf.set(to, members);
    for (const mention of mentions.filter((each) => !this.stated.has(each))) {
      const from = this.groupOf.get(mention);
      if (from === to) continue;
      this.remove(mention);
      if (from && this.membersOf.get(from)?.size === 0) this.successors.set(from, to);
      this.groupOf.set(mention, to);
      members.add(mention);
    }
  }

  /** The user has said which entity the mention is. */
  state(mention: Mention, group: Group): void {
    this.stated.delete(mention);
    this.move([mention], group);
    this.stated.add(mention);
  }

  merge(from: Group, into: Group): void {
    if (from === into) return;
    for (const mention of this.members(from)) {
      if (this.stated.has(mention)) this.state(mention, into);
      else this.move([mention], into);
    }
    into.name ??= from.name;
    into.type ??= from.type;
    into.pronouns ??= from.pronouns;
    into.aliases = [...new Set([...(into.aliases ?? []), ...(from.aliases ?? [])])];
  }

  remove(mention: Mention): void {
    this.membersOf.get(this.groupOf.get(mention)!)?.delete(mention);
    this.groupOf.delete(mention);
  }

  /** The probabilities of a mention's other entities, which may be changed. */
  rivalsOf(mention: Mention): Map<Group, number> {
    if (!this.rivals.has(mention)) {
      const listed = mention.alternatives ?? [];
      this.rivals.set(
        mention,
        new Map(listed.map((each) => [this.originals[each.entity], each.probability])),
      );
    }
    return this.rivals.get(mention)!;
  }

  finish(): Entity[] {
    const { groupOf } = this;
    const groups = [...this.membersOf.keys()];
    for (const group of groups) group.mentions = this.members(group);
    const entities = buildEntities(this.document, groups);
    const ids = new Map<Group, Entity["id"]>();
    for (const entity of entities) {
      const group = groupOf.get(entity.mentions[0])!;
      ids.set(group, entity.id);
      if (group.name) entity.name = group.name;
      if (group.aliases?.length) entity.aliases = group.aliases;
      if (group.pronouns) entity.pronouns = group.pronouns;
    }
    // An entity that has joined another whole leaves its chances as a rival to that one.
    const idOf = (group?: Group): number | undefined =>
      group && (ids.get(group) ?? idOf(this.successors.get(group)));
    for (const [mention, group] of groupOf) {
      if (!mention.alternatives && !this.rivals.has(mention)) continue;
      const chances = new Map<Entity["id"], number>();
      for (const [rival, probability] of this.rivalsOf(mention)) {
        const id = idOf(rival);
        const isOpen = id !== undefined && id !== ids.get(group) && mention.confidence !== 1;
        if (isOpen) chances.set(id, probability && (chances.get(id) ?? 0) + probability);
      }
      mention.alternatives = Array.from(chances, ([entity, probability]) => ({
        entity,
        probability,
      })).sort((a, b) => b.probability - a.probability);
    }
    return entities;
  }

  private add(mention: Mention, group: Group): void {
    this.move([mention], group);
    this.byExtent.set(keyOf(extentOf(mention)), mention);
    if (mention.kind !== "list") this.byHead.set(mention.head, mention);
  }

  private wordsAt(range: SourceRange) {
    return wordsIn(this.document.words, range);
  }
}
