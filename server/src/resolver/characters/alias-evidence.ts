/** What a whole text tells of each name form, and of each pair of them. */
import { cached } from "../../document/group";
import type { SpeechSpan } from "../../text/speech";
import { forEachLikely } from "../mention-columns";
import type { NameForm } from "./forms";
import { Person, type LinkedText } from "./linked-text";
import type { Nearby } from "./nearby";
import { spanAt } from "./speech";

/** Counts, or sums of probabilities, for one form towards another. */
export class PairEvidence {
  /** The mention ranker's probability that its uses have an antecedent of the other. */
  linked = 0;
  /** Its uses that closely follow one of the other. */
  near = 0;
  sameSentence = 0;
  adjacent = 0;
  /** Its uses in the entity that holds most of the other's. */
  joined = 0;
  /** It is said by the other. */
  saidBy = 0;
  /** It is a vocative, and the other is addressed, or speaks just before or after. */
  calls = 0;
  answeredBy = 0;
  /** It is a vocative, and the other tags a line an odd or an even number of turns away. */
  facing = 0;
  calledBy = 0;
  /** It tags the turn after one of the other's, or the next but one. */
  replies = 0;
  resumes = 0;
  /** It is an argument of the same verb. */
  sameVerb = 0;

  add(other: PairEvidence): void {
    this.linked += other.linked;
    this.near += other.near;
    this.sameSentence += other.sameSentence;
    this.adjacent += other.adjacent;
    this.joined += other.joined;
    this.saidBy += other.saidBy;
    this.calls += other.calls;
    this.answeredBy += other.answeredBy;
    this.facing += other.facing;
    this.calledBy += other.calledBy;
    this.replies += other.replies;
    this.resumes += other.resumes;
    this.sameVerb += other.sameVerb;
  }
}

export const newPair = (): PairEvidence => new PairEvidence();
export const NO_EVIDENCE: Readonly<PairEvidence> = newPair();

export class FormEvidence {
  he = 0;
  she = 0;
  quoted = 0;
  vocative = 0;
  /** Quotations that it tags. */
  speaks = 0;
  readonly towards = new Map<number, PairEvidence>();
}

export interface FormUses {
  forms: NameForm[];
  /** By mention: the form that it is a use of, and that which its chain leads to; or -1. */
  formOf: Int32Array;
  chained: Int32Array;
}

/** How many uses back, and how many words, count as close. */
const NEAR = { uses: 8, words: 250, turns: 8 };
/** What a tag counts for with each turn between it and a vocative. */
const FADING = 0.8;
const UNLIKELY = 0.05;

class Gatherer {
  readonly evidence: FormEvidence[];
  /** By span: the forms that tag it, with their probabilities. */
  private readonly tags: { form: number; share: number }[][] = [];

  constructor(
    private readonly text: LinkedText,
    private readonly uses: FormUses,
    private readonly spans: SpeechSpan[],
    private readonly nearby: Nearby[][],
  ) {
    this.evidence = uses.forms.map(() => new FormEvidence());
    for (const mentions of nearby) {
      const tags = [];
      for (const { mention, speaker, isBeside } of mentions) {
        const form = uses.chained[mention];
        if (isBeside && speaker > UNLIKELY && form >= 0) tags.push({ form, share: speaker });
      }
      this.tags.push(tags);
    }
  }

  private pair(form: number, other: number): PairEvidence {
    return cached(this.evidence[form].towards, other, newPair);
  }

  addMentions(): void {
    const { text } = this;
    const { formOf, chained } = this.uses;
    const recent: number[] = [];
    for (let mention = 0; mention < formOf.length; mention++) {
      if (chained[mention] >= 0 && text.isThirdPerson(mention)) {
        const evidence = this.evidence[chained[mention]];
        if (text.persons[mention] === Person.He) evidence.he++;
        else evidence.she++;
      }
      if (formOf[mention] >= 0) this.addUse(mention, recent);
    }
  }

  /** `recent` has the last use of each of the last forms, and gets this one. */
  private addUse(mention: number, recent: number[]): void {
    const { text } = this;
    const { starts, ends, heads } = text.mentions;
    const { formOf, chained } = this.uses;
    const form = formOf[mention];
    const link = (antecedent: number, probability: number): void => {
      const other = chained[antecedent];
      if (other >= 0 && other !== form) this.pair(form, other).linked += probability;
    };
    forEachLikely(text.mentions, mention, link, UNLIKELY);
    const same = recent.findIndex((use) => formOf[use] === form);
    if (same >= 0) recent.splice(same, 1);
    for (const use of recent) {
      if (starts[mention] - starts[use] > NEAR.words) continue;
      const both = this.pair(form, formOf[use]);
      both.near++;
      both.sameSentence += Number(text.sentences[starts[use]] === text.sentences[starts[mention]]);
      const verb = text.parent(heads[use]);
      both.sameVerb += Number(verb >= 0 && verb === text.parent(heads[mention]));
      both.adjacent += Number(starts[mention] - ends[use] <= 1);
    }
    if (recent.push(mention) > NEAR.uses) recent.shift();
  }

  addEntities(): void {
    const { forms } = this.uses;
    const held = new Map<number, Map<number, number>>();
    for (let form = 0; form < forms.length; form++) {
      for (const use of forms[form].uses) {
        const counts = cached(held, this.text.ranked.owners[use], () => new Map<number, number>());
        counts.set(form, (counts.get(form) ?? 0) + 1);
      }
    }
    for (const counts of held.values()) {
      if (counts.size === 1) continue;
      const holds = [...counts].filter(([form, uses]) => 2 * uses >= forms[form].uses.length);
      for (const [other] of holds.slice(0, NEAR.uses)) {
        for (const [form, uses] of counts)
          if (form !== other) this.pair(form, other).joined += uses;
      }
    }
  }

  addSpeech(index: number): void {
    const { text } = this;
    for (const { form, share } of this.tags[index]) this.addSpeaker(index, form, share);
    const { start, end } = this.spans[index];
    for (let mention = text.mentionFrom(start); text.mentions.starts[mention] < end; mention++) {
      const form = this.uses.formOf[mention];
      if (form < 0) continue;
      this.evidence[form].quoted++;
      for (const tag of this.tags[index]) this.pair(form, tag.form).saidBy += tag.share;
      if (text.mayBeVocative(mention)) this.addVocative(index, form);
    }
  }

  /** How many paragraphs later than the span at `index` another starts. NaN if there is none. */
  private paragraphsTo(other: number, index: number): number {
    const { paragraphs } = this.text;
    const span = spanAt(this.spans, other);
    return span ? paragraphs[span.start] - paragraphs[this.spans[index].start] : NaN;
  }

  private addSpeaker(index: number, form: number, share: number): void {
    this.evidence[form].speaks += share;
    for (let at = index - 1; at >= Math.max(0, index - NEAR.uses); at--) {
      const back = this.paragraphsTo(index, at);
      if (back !== 1 && back !== 2) continue;
      for (const tag of this.tags[at]) {
        if (tag.form === form) continue;
        if (back === 1) this.pair(form, tag.form).replies += share * tag.share;
        else this.pair(form, tag.form).resumes += share * tag.share;
      }
    }
  }

  private addVocative(index: number, form: number): void {
    this.evidence[form].vocative++;
    for (const { mention, addressee } of this.nearby[index]) {
      const other = this.uses.chained[mention];
      if (other >= 0 && other !== form && addressee > UNLIKELY)
        this.pair(form, other).calls += addressee;
    }
    for (const step of [-1, 1]) {
      let at = index + step;
      while (this.paragraphsTo(at, index) === 0 && Math.abs(at - index) < NEAR.uses) at += step;
      if (this.paragraphsTo(at, index) !== step) continue;
      for (const tag of this.tags[at]) this.pair(form, tag.form).answeredBy += tag.share;
    }
    for (const step of [-1, 1]) {
      for (let at = index + (step + 1) / 2, turns = 0; turns <= NEAR.turns; at += step) {
        const apart = step * this.paragraphsTo(at, index);
        if (!(apart <= turns + 1) || Math.abs(at - index) > 2 * NEAR.turns) break;
        turns = apart;
        for (const tag of this.tags[at]) {
          const weight = FADING ** turns * tag.share;
          if (turns % 2) this.pair(form, tag.form).facing += weight;
          else this.pair(form, tag.form).calledBy += weight;
        }
      }
    }
  }
}

export function aliasEvidence(...given: ConstructorParameters<typeof Gatherer>): FormEvidence[] {
  const gatherer = new Gatherer(...given);
  gatherer.addMentions();
  gatherer.addEntities();
  given[2].forEach((_, index) => gatherer.addSpeech(index));
  return gatherer.evidence;
}
