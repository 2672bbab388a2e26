/** Moves the mentions that the speakers decide, and those that hang on them. */
import { forEachLikely } from "../mention-columns";
import { PRONOUN } from "../mentions";
import type { Attribution, Chosen } from "./attribution";
import type { Entities } from "./entities";
import { Person, type LinkedText } from "./linked-text";
import { logCount, type Network } from "./network";
import { NOBODY } from "./roles";

/** By mention: the probability that this level gave its link, or 0. */
export type Sureness = Float32Array;

interface Option {
  entity: number;
  /** The mention ranker's probability, in all and of nouns. */
  share: number;
  nouns: number;
}

const UNLIKELY = 0.01;

export class PronounLinker {
  /** By entity: its latest mention, and its latest that is no pronoun. */
  private readonly latest: Int32Array;
  private readonly latestNoun: Int32Array;
  /** By mention: its entity before this. */
  private readonly before: Int32Array;
  readonly sureness: Sureness;

  constructor(
    private readonly text: LinkedText,
    private readonly entities: Entities,
    private readonly net: Network,
  ) {
    this.latest = new Int32Array(entities.sizes.length).fill(-1);
    this.latestNoun = this.latest.slice();
    this.before = entities.of.slice();
    this.sureness = new Float32Array(text.mentions.count);
  }

  /** In the order of the text. `formOf` is -1 for the mentions that are free to move. */
  linkAll(attributions: Attribution[], formOf: Int32Array): void {
    const { text, entities, before } = this;
    const { starts, antecedents, kinds } = text.mentions;
    const tagged = new Map(attributions.map((each) => [each.tag, each]));
    for (let mention = 0, next = 0; mention < starts.length; mention++) {
      while (attributions[next]?.span.end <= starts[mention]) next++;
      const within =
        attributions[next]?.span.start <= starts[mention] ? attributions[next] : undefined;
      if (formOf[mention] < 0) {
        const antecedent = antecedents[mention];
        if (before[antecedent] === before[mention]) entities.of[mention] = entities.of[antecedent];
        if (text.isThirdPerson(mention)) this.choose(mention, within, tagged.get(mention));
        else if (within) this.follow(mention, within);
      }
      this.latest[entities.of[mention]] = mention;
      if (kinds[mention] !== PRONOUN) this.latestNoun[entities.of[mention]] = mention;
    }
  }

  /** "I" is the speaker, and "you" and a vocative are the addressee. */
  follow(mention: number, { speaker, addressee }: Attribution): void {
    const { text } = this;
    const person = text.persons[mention];
    const isCalled =
      text.isAnimate(mention) && text.relation(text.mentions.heads[mention]) === "vocative";
    const chosen: Chosen | undefined =
      person === Person.First
        ? speaker
        : person === Person.Second || isCalled
          ? addressee
          : undefined;
    if (!chosen || chosen.entity === NOBODY) return;
    this.entities.of[mention] = chosen.entity;
    this.sureness[mention] = chosen.probability;
  }

  private optionsOf(mention: number, tagged: Attribution | undefined): Option[] {
    const { text, entities } = this;
    const options = [{ entity: entities.of[mention], share: 0, nouns: 0 }];
    const optionFor = (entity: number): Option =>
      options.find((each) => each.entity === entity) ??
      options[options.push({ entity, share: 0, nouns: 0 }) - 1];
    forEachLikely(text.mentions, mention, (antecedent, share) => {
      if (share < UNLIKELY) return;
      const option = optionFor(entities.of[antecedent]);
      option.share += share;
      if (text.mentions.kinds[antecedent] !== PRONOUN) option.nouns += share;
    });
    if (tagged && tagged.speaker.entity !== NOBODY) optionFor(tagged.speaker.entity);
    return options;
  }

  /** Chooses among entities, where the rankers chose among mentions. */
  private choose(mention: number, within?: Attribution, tagged?: Attribution): void {
    const { text, entities, net } = this;
    const options = this.optionsOf(mention, tagged);
    if (options.length === 1) return;
    const { starts } = text.mentions;
    const is = (chosen: Chosen | undefined, entity: number) =>
      chosen?.entity === entity ? chosen.probability : 0;
    const since = (other: number) =>
      other < 0 ? 2 : logCount(Math.min(400, starts[mention] - starts[other]));
    let [best, bestOdds, total] = [0, 0, 0];
    options.forEach(({ entity, share, nouns }, place) => {
      net.add("chosen", place === 0);
      net.add("share", share);
      net.add("log share", Math.log(share + UNLIKELY) / 4);
      net.add("nouns", Math.sqrt(nouns));
      net.add("agreement", entities.agreement(entity, mention));
      net.add("named", entities.isNamed(entity));
      net.add("narrator", entity === entities.narrator);
      net.add("size", logCount(Math.min(entities.sizes[entity], 100)));
      net.add("words since", since(this.latest[entity]));
      net.add("words since a noun", since(this.latestNoun[entity]));
      net.add("quoted", within !== undefined);
      net.add("its speaker", is(within?.speaker, entity));
      net.add("its addressee", is(within?.addressee, entity));
      net.add("a tag", tagged !== undefined);
      net.add("tags the speaker", is(tagged?.speaker, entity));
      net.add("tags the addressee", is(tagged?.addressee, entity));
      const odds = Math.exp(net.outputs(starts[mention], mention, entity)[0]);
      total += odds;
      if (odds > bestOdds) [best, bestOdds] = [place, odds];
    });
    entities.of[mention] = options[best].entity;
    if (best > 0) this.sureness[mention] = bestOdds / total;
  }
}
