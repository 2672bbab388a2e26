/** Who could say or hear each quotation, scored without the turns around it. */
import { cached } from "../../document/group";
import type { WordRange } from "../../document/model";
import type { SpeechSpan } from "../../text/speech";
import { PRONOUN } from "../mentions";
import type { Entities } from "./entities";
import { Person, type LinkedText } from "./linked-text";
import type { Nearby } from "./nearby";
import { logCount, type Network } from "./network";
import { spanAt } from "./speech";
import { Styles } from "./style";

/** Stands for a speaker or an addressee who is no candidate, or for none. */
export const NOBODY = -1;

export interface Roles {
  /** NOBODY is the last. */
  entities: number[];
  /** Log potentials. */
  speaker: number[];
  addressee: number[];
}

const CANDIDATES = 6;
/** What is summed for each entity, in the order of `Sum`. */
const SUMS = [
  ...["speaker", "speaker by chain", "tagged", "addressee", "vocative", "spoken of"],
  ...["spoke", "spoke lately", "speaks next", "speaks later", "heard", "hears next"],
  ...["mentioned", "mentioned lately", "mentioned next", "just spoken of", "spoken of next"],
];
enum Sum {
  Speaker,
  SpeakerByChain,
  Tagged,
  Addressee,
  Vocative,
  SpokenOf,
  Spoke,
  SpokeLately,
  SpeaksNext,
  SpeaksLater,
  Heard,
  HearsNext,
  Mentioned,
  MentionedLately,
  MentionedNext,
  JustSpokenOf,
  SpokenOfNext,
}
/** How much each sum counts in choosing the candidates. */
const CHOICE = [6, 3, 0, 4, 1, 0, 1, 1, 0.7, 0.7, 0.7, 0.5, 0.3, 0.15, 0.1, 0, 0];
/** In quotations, and in words of narration, which also make a speaker fade. */
const REACH = { quotations: 60, before: 700, after: 120 };
const FADING = { near: 0.7, far: 0.93, words: 150 };
const UNLIKELY = 0.1;
const SURE_TAG = 0.6;
const IMPOSSIBLE = -50;

/** Near 0 for all but the surest. */
const fourthPower = (share: number): number =>
  share < 0.2 ? 0 : Math.min(1, share * share * share * share);

/** The entities around one quotation. */
const MOST_ROWS = 256;

/** Each speech with speech in it has a scorer of its own, so they share these. */
const tables = new WeakMap<Entities, { rows: Int32Array; sums: Float32Array; touched: number[] }>();

class RoleScorer {
  private readonly sums: Float32Array;
  private readonly touched: number[];
  /** By entity: its row in `sums`, counted from 1. */
  private readonly rows: Int32Array;
  /** By span: the words of narration before it. */
  private readonly narrated: number[] = [];
  /** By span: its likely speakers and addressees, as its own paragraph tells. */
  private readonly told: { entity: number; speaker: number; addressee: number }[][] = [];
  /** By entity: how many quotations it tags in the whole text. */
  private readonly speeches = new Map<number, number>();
  /** The mentions of people outside the spans, and for each span the first that follows it. */
  private readonly outside: number[] = [];
  private readonly following: number[] = [];
  private readonly styles: Styles;

  constructor(
    private readonly text: LinkedText,
    private readonly entities: Entities,
    private readonly spans: SpeechSpan[],
    private readonly nearby: Nearby[][],
    scope: WordRange,
    private readonly net: Network,
  ) {
    const { starts } = text.mentions;
    ({
      rows: this.rows,
      sums: this.sums,
      touched: this.touched,
    } = cached(tables, entities, () => ({
      rows: new Int32Array(entities.sizes.length),
      sums: new Float32Array(SUMS.length * MOST_ROWS),
      touched: [],
    })));
    let [word, narrated] = [scope.start, 0];
    for (const { start, end } of [...spans, { start: scope.end, end: scope.end }]) {
      for (let mention = text.mentionFrom(word); starts[mention] < start; mention++) {
        if (text.isAnimate(mention)) this.outside.push(mention);
      }
      this.following.push(this.outside.length);
      this.narrated.push((narrated += start - word));
      word = end;
    }
    const tagged = nearby.map((_, index) => this.tell(index));
    this.styles = new Styles(text, spans, tagged);
  }

  /** Notes what a span's own paragraph tells. Gives the entity that its tag surely names. */
  private tell(index: number): number | undefined {
    const { starts } = this.text.mentions;
    const { start, end } = this.spans[index];
    const told = [];
    let tagged;
    for (const { mention, speaker, addressee, isBeside } of this.nearby[index]) {
      const isInside = starts[mention] >= start && starts[mention] < end;
      if (!(isBeside || isInside) || speaker + addressee < UNLIKELY) continue;
      const entity = this.entities.of[mention];
      this.speeches.set(entity, (this.speeches.get(entity) ?? 0) + speaker);
      told.push({ entity, speaker, addressee });
      if (speaker > SURE_TAG) tagged ??= entity;
    }
    this.told.push(told);
    return tagged;
  }

  private add(entity: number, sum: Sum, value: number): void {
    const isFull = (this.touched.length + 2) * SUMS.length > this.sums.length;
    if (this.rows[entity] === 0 && !isFull) this.rows[entity] = this.touched.push(entity);
    this.sums[this.rows[entity] * SUMS.length + sum] += value;
  }

  private addNeighbours(index: number, step: 1 | -1): void {
    let [near, far] = [1, 1];
    for (let away = 1; away <= REACH.quotations && far > UNLIKELY / 2; away++) {
      const other = index + step * away;
      if (other < 0 || other >= this.spans.length) break;
      const words = Math.abs(this.narrated[other] - this.narrated[other - step]) / FADING.words;
      // The paragraphs of one long speech are one turn.
      const runsOn = this.spans[Math.min(other, other - step)].isOpen && words === 0;
      near *= runsOn ? 1 : FADING.near / (1 + words);
      far *= runsOn ? 1 : FADING.far / (1 + words / 4);
      for (const { entity, speaker, addressee } of this.told[other]) {
        this.add(entity, step < 0 ? Sum.Spoke : Sum.SpeaksNext, near * speaker);
        this.add(entity, step < 0 ? Sum.SpokeLately : Sum.SpeaksLater, (far * speaker) / 3);
        this.add(entity, step < 0 ? Sum.Heard : Sum.HearsNext, (far * addressee) / 2);
      }
    }
  }

  private addMentions(index: number): void {
    const { text, entities, outside, spans } = this;
    const { starts } = text.mentions;
    const { end } = spans[index];
    let first = index;
    while (spanAt(spans, first - 1)?.isOpen && index - first < REACH.quotations) first--;
    const { start } = spans[first];
    for (let place = this.following[first] - 1; place >= 0; place--) {
      const words = (start - starts[outside[place]]) / text.rules.unit.perWord;
      if (words > REACH.before) break;
      this.add(entities.of[outside[place]], Sum.Mentioned, 10 / (20 + words));
      this.add(entities.of[outside[place]], Sum.MentionedLately, 0.2);
    }
    for (let place = this.following[index]; starts[outside[place]] < end + REACH.after; place++) {
      this.add(
        entities.of[outside[place]],
        Sum.MentionedNext,
        10 / (20 + starts[outside[place]] - end),
      );
    }
    [Sum.JustSpokenOf, Sum.SpokenOf, Sum.SpokenOfNext].forEach((sum, place) => {
      const span = spanAt(spans, index + place - 1);
      if (!span) return;
      for (let mention = text.mentionFrom(span.start); starts[mention] < span.end; mention++) {
        const isThird = text.mentions.kinds[mention] !== PRONOUN || text.isThirdPerson(mention);
        if (!isThird || !text.isAnimate(mention)) continue;
        if (!text.mayBeVocative(mention)) this.add(entities.of[mention], sum, 0.5);
        else if (sum === Sum.SpokenOf) this.add(entities.of[mention], Sum.Vocative, 1);
      }
    });
  }

  private gather(index: number): number[] {
    const { entities, sums, touched } = this;
    for (const entity of touched) this.rows[entity] = 0;
    sums.fill(0, 0, (touched.length + 1) * SUMS.length);
    touched.length = 0;
    for (const { mention, speaker, addressee, isBeside } of this.nearby[index]) {
      this.add(entities.of[mention], Sum.SpeakerByChain, speaker);
      if (isBeside) this.add(entities.of[mention], Sum.Tagged, speaker);
      if (speaker + addressee < 0.02) continue;
      entities.forEachPossible(mention, (entity, share) => {
        this.add(entity, Sum.Speaker, speaker * share);
        this.add(entity, Sum.Addressee, addressee * share);
      });
    }
    this.addNeighbours(index, -1);
    this.addNeighbours(index, 1);
    this.addMentions(index);
    const [best, merits]: number[][] = [[], []];
    touched.forEach((entity, place) => {
      let merit = 0;
      const row = (place + 1) * SUMS.length;
      for (let sum = 0; sum < SUMS.length; sum++) merit += CHOICE[sum] * sums[row + sum];
      if (entities.isNamed(entity)) merit *= 2;
      // Sorting them all would take longer than to score the best.
      let rank = best.length;
      for (; rank > 0 && merits[rank - 1] < merit; rank--) {
        if (rank === CANDIDATES) continue;
        best[rank] = best[rank - 1];
        merits[rank] = merits[rank - 1];
      }
      if (rank === CANDIDATES) return;
      best[rank] = entity;
      merits[rank] = merit;
    });
    return best;
  }

  score(index: number): Roles {
    const { text, entities, net, sums } = this;
    const span = this.spans[index];
    const candidates = [...this.gather(index), NOBODY];
    // What the speech tag and the vocative say of a person, whoever their links take them for.
    const tag = { named: 0, unnamed: 0, he: 0, she: 0, vocative: 0, gender: 0 };
    for (const { mention, speaker, addressee, isBeside } of this.nearby[index]) {
      const [entity, person] = [entities.of[mention], text.persons[mention]];
      if (!isBeside) {
        if (!entities.isNamed(entity)) tag.vocative += addressee;
        tag.gender += addressee * entities.genders[entity];
      } else if (person === Person.He) tag.he += speaker;
      else if (person === Person.She) tag.she += speaker;
      else tag[entities.isNamed(entity) ? "named" : "unnamed"] += speaker;
    }
    const roles: Roles = { entities: candidates, speaker: [], addressee: [] };
    net.add("named tag", tag.named);
    net.add("unnamed tag", tag.unnamed);
    net.add("pronoun tag", tag.he + tag.she);
    net.add("unnamed vocative", tag.vocative);
    net.share(candidates.length);
    for (const entity of candidates) {
      if (entity === NOBODY) net.add("nobody");
      else {
        const row = this.rows[entity] * SUMS.length;
        for (let sum = 0; sum < SUMS.length; sum++) {
          if (sums[row + sum] > 0.01) net.add(SUMS[sum], Math.sqrt(Math.min(sums[row + sum], 4)));
        }
        net.add("sure speaker", fourthPower(sums[row + Sum.SpeakerByChain]));
        net.add("sure addressee", fourthPower(sums[row + Sum.Addressee]));
        net.add("style", Math.tanh(this.styles.likeness(index, entity)));
        net.add("named", entities.isNamed(entity));
        net.add("narrator", entity === entities.narrator);
        net.add("size", entities.magnitude(entity));
        net.add("speeches", logCount(Math.min(this.speeches.get(entity) ?? 0, 60)));
        net.add("gender known", Math.abs(entities.genders[entity]));
        net.add("fits the tag", (tag.she - tag.he) * entities.genders[entity]);
        net.add("fits the addressee", tag.gender * entities.genders[entity]);
      }
      const scores = net.outputs(span.start, span.end, entity);
      roles.speaker.push(scores[0]);
      roles.addressee.push(scores[1]);
    }
    for (const [name, scores] of [
      [span.speakerName, roles.speaker],
      [span.addresseeName, roles.addressee],
    ] as const) {
      if (!name) continue;
      const stated = candidates.indexOf(entities.of[text.mentionOfName(name) ?? -1] ?? NOBODY);
      scores.fill(IMPOSSIBLE)[stated] = 0;
    }
    return roles;
  }
}

export function scoreRoles(...given: ConstructorParameters<typeof RoleScorer>): Roles[] {
  const scorer = new RoleScorer(...given);
  return given[2].map((_, index) => scorer.score(index));
}
