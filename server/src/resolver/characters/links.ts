/** Chooses a person for each "he", "she" and description, where the rankers chose a mention. */
import { LIKELY } from "../blocks";
import { KINDS, PRONOUN } from "../mentions";
import type { Attribution, Chosen } from "./attribution";
import { nounUses, type NounUses } from "./descriptions";
import type { Entities } from "./entities";
import type { LinkedText } from "./linked-text";
import { logCount, type Network } from "./network";
import { NOBODY } from "./roles";

interface Option {
  entity: number;
  /** The mention ranker's probability, in all and of nouns. */
  share: number;
  nouns: number;
}

/** The quotation that a mention stands in, and the one that it tags. */
interface Speech {
  within?: Attribution;
  tagged?: Attribution;
}

const UNLIKELY = 0.01;
/** With this much of the ranker's probability, a link to a character stays. */
const SETTLED = 0.9;
/** How many characters are remembered, and how many of them are options. */
const RECENT = { kept: 10, options: 3 };
/** In words: how fast a mention stops keeping its entity in mind. */
const FADING = 300;
/** In words: what is further back is no nearer than what was never mentioned. */
const FAR = 3000;
const LOG_FAR = Math.log1p(FAR);

const is = (chosen: Chosen | undefined, entity: number): number =>
  chosen?.entity === entity ? chosen.probability : 0;

export class PersonLinker {
  /** By entity: its latest mention, its latest that is no pronoun, and its latest in speech. */
  private readonly latest: Int32Array;
  private readonly latestNoun: Int32Array;
  private readonly latestSpoken: Int32Array;
  /** By entity: its mentions up to the latest, each the less for being further back. */
  private readonly salience: Float32Array;
  /** The characters last mentioned, the latest first. */
  private readonly recent: number[] = [];
  private readonly nouns: (NounUses[] | undefined)[];
  /** By pronoun that was chosen for: the options, with the probability of each. */
  readonly odds = new Map<number, Chosen[]>();
  /** By mention: its entity before this. */
  private readonly before: Int32Array;

  /** `sureness` is by mention, and above 0 for those that are settled. It gets each move's probability. */
  constructor(
    private readonly text: LinkedText,
    private readonly entities: Entities,
    formOf: Int32Array,
    private readonly sureness: Float32Array,
    private readonly net: Network,
  ) {
    this.latest = new Int32Array(entities.sizes.length).fill(-1);
    this.latestNoun = this.latest.slice();
    this.latestSpoken = this.latest.slice();
    this.salience = new Float32Array(entities.sizes.length);
    this.nouns = nounUses(text, entities, formOf);
    this.before = entities.of.slice();
  }

  /** In the order of the text. A mention that is not chosen for follows its antecedent. */
  linkAll(attributions: Attribution[]): void {
    const { text, entities, before } = this;
    const { starts, antecedents } = text.mentions;
    const tagged = new Map(attributions.map((each) => [each.tag, each]));
    for (let mention = 0, next = 0; mention < starts.length; mention++) {
      while (next < attributions.length && attributions[next].span.end <= starts[mention]) next++;
      const isQuoted =
        next < attributions.length && attributions[next].span.start <= starts[mention];
      const within = isQuoted ? attributions[next] : undefined;
      if (this.sureness[mention] === 0) {
        const antecedent = antecedents[mention];
        if (antecedent >= 0 && before[antecedent] === before[mention])
          entities.of[mention] = entities.of[antecedent];
        if (text.isThirdPerson(mention) || this.nouns[mention]) {
          this.choose(mention, { within, tagged: tagged.get(mention) });
        }
      }
      if (text.isAnimate(mention)) this.remember(mention, isQuoted);
    }
  }

  private remember(mention: number, isQuoted: boolean): void {
    const { text, entities, recent } = this;
    const entity = entities.of[mention];
    this.salience[entity] = this.salienceAt(entity, mention) + 1;
    this.latest[entity] = mention;
    const isNoun = text.mentions.kinds[mention] !== PRONOUN;
    if (isNoun) this.latestNoun[entity] = mention;
    if (isQuoted && (text.isThirdPerson(mention) || (isNoun && !text.mayBeVocative(mention)))) {
      this.latestSpoken[entity] = mention;
    }
    if (!entities.isNamed(entity) || recent[0] === entity) return;
    let place = recent.indexOf(entity);
    if (place < 0) place = Math.min(recent.length, RECENT.kept - 1);
    for (; place > 0; place--) recent[place] = recent[place - 1];
    recent[0] = entity;
  }

  private wordsSince(other: number, mention: number): number {
    const { starts } = this.text.mentions;
    return other < 0 ? Infinity : (starts[mention] - starts[other]) / this.text.rules.unit.perWord;
  }

  private nearness(other: number, mention: number): number {
    const words = this.wordsSince(other, mention);
    return words < FAR ? 1 - Math.log1p(words) / LOG_FAR : 0;
  }

  private salienceAt(entity: number, mention: number): number {
    return (
      this.salience[entity] * Math.exp(-this.wordsSince(this.latest[entity], mention) / FADING)
    );
  }

  /** From -1 for a man to 1 for a woman. */
  private genderOf(mention: number): number {
    const uses = this.nouns[mention]?.[0];
    return uses ? uses.gender / (uses.count + 0.5) : this.text.gender(mention);
  }

  private optionsOf(mention: number, { within, tagged }: Speech): Option[] {
    const { text, entities } = this;
    const { likely, probabilities, kinds } = text.mentions;
    const options = [{ entity: entities.of[mention], share: 0, nouns: 0 }];
    const optionFor = (entity: number): Option => {
      for (const option of options) if (option.entity === entity) return option;
      return options[options.push({ entity, share: 0, nouns: 0 }) - 1];
    };
    const end = (mention + 1) * LIKELY;
    for (let cell = end - LIKELY; cell < end && probabilities[cell] > UNLIKELY; cell++) {
      const option = optionFor(entities.of[likely[cell]]);
      option.share += probabilities[cell];
      if (kinds[likely[cell]] !== PRONOUN) option.nouns += probabilities[cell];
    }
    const [{ entity: own, share }] = options;
    const gender = this.genderOf(mention);
    const fits = (entity: number) =>
      gender * entities.genders[entity] > -0.3 &&
      entity !== within?.speaker.entity &&
      entity !== within?.addressee.entity;
    const speaker = tagged?.speaker.entity ?? own;
    if (share > SETTLED && entities.isNamed(own) && fits(own) && speaker === own) return [];
    if (speaker !== NOBODY) optionFor(speaker);
    for (let place = 0, taken = 0; place < this.recent.length && taken < RECENT.options; place++) {
      if (!fits(this.recent[place])) continue;
      optionFor(this.recent[place]);
      taken++;
    }
    let seen = 0;
    for (const entity of this.nouns[mention]?.at(1)?.byEntity.keys() ?? []) {
      if (options.length === RECENT.kept || ++seen > RECENT.kept) break;
      if (entities.isNamed(entity)) optionFor(entity);
    }
    return options;
  }

  /** What a description says, the same for each option. */
  private wording(mention: number): string[] {
    const { text } = this;
    const { starts, heads } = text.mentions;
    if (!this.nouns[mention]) return ["pronoun"];
    return [
      text.possessor(mention) === undefined ? `first ${text.word(starts[mention])}` : "possessed",
      `noun ${text.noun(mention)}`,
      KINDS[text.mentions.kinds[mention]],
      `relation ${text.relation(heads[mention])}`,
      text.mentions.ends[mention] > heads[mention] + 1 ? "modified" : "bare",
    ];
  }

  private addOption(
    mention: number,
    { entity, share, nouns }: Option,
    { within, tagged }: Speech,
  ): void {
    const { text, entities, net } = this;
    const { starts } = text.mentions;
    const latest = this.latest[entity];
    if (share > 0) {
      net.add("share", share);
      net.add("log share", Math.log(1 + share / UNLIKELY) / 4);
      net.add("nouns", Math.sqrt(nouns));
    }
    net.add("agreement", this.genderOf(mention) * entities.genders[entity]);
    net.add("gender", entities.genders[entity]);
    net.add("named", entities.isNamed(entity));
    net.add("narrator", entity === entities.narrator);
    net.add("size", entities.magnitude(entity));
    net.add("salience", logCount(this.salienceAt(entity, mention)));
    net.add("near", this.nearness(latest, mention));
    net.add("near noun", this.nearness(this.latestNoun[entity], mention));
    if (within) net.add("spoken of", this.nearness(this.latestSpoken[entity], mention));
    const sentence = text.sentences[starts[mention]];
    net.add("same sentence", latest >= 0 && text.sentences[starts[latest]] === sentence);
    net.add("its speaker", is(within?.speaker, entity));
    net.add("its addressee", is(within?.addressee, entity));
    net.add("tags the speaker", is(tagged?.speaker, entity));
    net.add("tags the addressee", is(tagged?.addressee, entity));
  }

  private addDescription(mention: number, entity: number): void {
    const { text, entities, net } = this;
    const uses = this.nouns[mention] ?? [];
    for (let isPossessed = 0; isPossessed < uses.length; isPossessed++) {
      const { byEntity, count } = uses[isPossessed];
      const others = (byEntity.get(entity) ?? 0) - Number(this.before[mention] === entity);
      if (others === 0) continue;
      net.add(isPossessed ? "so possessed" : "so called", others / count);
      const times = logCount(Math.min(others, 20));
      net.add(isPossessed ? "times so possessed" : "times so called", times);
    }
    const possessor = text.possessor(mention);
    net.add("its possessor", possessor !== undefined && entities.of[possessor] === entity);
  }

  private choose(mention: number, speech: Speech): void {
    const { text, entities, net } = this;
    const options = this.optionsOf(mention, speech);
    if (options.length <= 1) return;
    const { within, tagged } = speech;
    for (const feature of this.wording(mention)) net.add(feature);
    net.add("the chosen is unnamed", !entities.isNamed(options[0].entity));
    net.add("share of the chosen", options[0].share);
    net.add("quoted", within !== undefined);
    net.add("a tag", tagged !== undefined);
    net.share(options.length);
    const start = text.mentions.starts[mention];
    const chances: Chosen[] = [];
    let best = 0;
    let total = 0;
    for (let place = 0; place < options.length; place++) {
      const { entity } = options[place];
      net.add("chosen", place === 0);
      this.addOption(mention, options[place], speech);
      this.addDescription(mention, entity);
      const odds = Math.exp(net.outputs(start, mention, entity, +entities.isNamed(entity))[0]);
      chances.push({ entity, probability: odds });
      total += odds;
      if (odds > chances[best].probability) best = place;
    }
    for (const chance of chances) chance.probability /= total;
    if (text.isThirdPerson(mention)) this.odds.set(mention, chances);
    const { entity, probability } = chances[best];
    entities.of[mention] = entity;
    // The network tells characters from the nameless, but not the nameless from each other.
    if (entities.isNamed(entity)) this.sureness[mention] = probability;
    else if (best > 0)
      this.sureness[mention] = probability * Math.max(options[best].share, UNLIKELY);
  }
}
