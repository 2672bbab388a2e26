/** A document's quotations while its entities are regrouped, and what the user says of them. */
import { mentionText } from "../../document/entities";
import { hasName, isCorrected, SURE } from "../../document/mentions";
import type { Mention, Quotation, SourceRange, WordIndex } from "../../document/model";
import { anchorAmong, quotationIndexAt, withAnchors } from "../../document/speech";
import { rulesOf } from "../../languages";
import { SUREST } from "./links";
import type { Group, Regrouping } from "./regrouping";
import { quotationIndexOf } from "./spoken-place";
import { turnsAfter, type Line, type People } from "./turns";

const ROLES = ["speaker", "addressee"] as const;
/** Of a turn that has followed a correction and no longer fits the tagged line after it. */
const AFTER_CLASH = SURE - 0.1;

interface AnchoredLine extends Line {
  /** Its place among all the lines, and among those that are no inner quotations, or -1. */
  index: number;
  turn: number;
  anchors: { speaker?: Mention; addressee?: Mention };
}

export class Speakers {
  private readonly lines: AnchoredLine[];
  private readonly turns: AnchoredLine[] = [];

  /** Make it before anything is regrouped. */
  constructor(private readonly regrouping: Regrouping) {
    const mentionAt = (head?: WordIndex) =>
      head === undefined ? undefined : regrouping.withHead(head);
    this.lines = (regrouping.document.quotations ?? []).map((quotation, index) => {
      const [speaker, addressee] = ROLES.map((role) => mentionAt(quotation[role]));
      const line: AnchoredLine = {
        quotation: { ...quotation },
        index,
        turn: quotation.isInner ? -1 : this.turns.length,
        anchors: { speaker, addressee },
        speaker: this.groupOf(speaker),
        addressee: this.groupOf(addressee),
      };
      if (!quotation.isInner) this.turns.push(line);
      return line;
    });
  }

  /** The user has said who says the quotation at a place, if anyone does. */
  state(place: SourceRange, speaker: Group | undefined): void {
    const line = this.lines[quotationIndexOf(this.regrouping.document, place)];
    if (!line) return;
    line.quotation.confidence = 1;
    this.reassign(line, speaker);
    this.settle();
  }

  /**
   * Call it after each regrouping: a line goes where its anchors went. `linked` is a mention that
   * the user has moved. If it is a speech tag, the turns that hang on its line follow too.
   */
  follow(linked?: Mention): void {
    const tagged = this.lines.find(
      ({ quotation, anchors }) =>
        linked && anchors.speaker === linked && quotation.isTagged && quotation.confidence < 1,
    );
    const speaker = this.groupOf(linked);
    if (tagged?.speaker && this.regrouping.heirOf(tagged.speaker) !== speaker)
      this.reassign(tagged, speaker);
    const moves = this.strayed().map((line) => [line, this.peopleByAnchors(line)] as const);
    for (const [line, people] of moves) this.assign(line, people, false);
    if (moves.length > 0) this.settle();
  }

  finish(): Quotation[] {
    return this.lines.map(({ quotation, anchors }) =>
      withAnchors(quotation, anchors.speaker?.head, anchors.addressee?.head),
    );
  }

  private groupOf(mention?: Mention): Group | undefined {
    return mention && this.regrouping.groupOf.get(mention);
  }

  /** The lines with an anchor that is no longer a mention of its person. */
  private strayed(): AnchoredLine[] {
    return this.lines.filter(
      ({ anchors, speaker, addressee }) =>
        this.groupOf(anchors.speaker) !== speaker || this.groupOf(anchors.addressee) !== addressee,
    );
  }

  /** A line keeps a person whose anchor is no mention now, and a speaker that the user stated. */
  private peopleByAnchors(line: AnchoredLine): People {
    const [speaker, addressee] = ROLES.map((role) => {
      const [person, holder] = [line[role], this.groupOf(line.anchors[role])];
      if (!person || !holder || holder === person) return person;
      const isStated = role === "speaker" && line.quotation.confidence === 1;
      return isStated ? this.regrouping.heirOf(person) : holder;
    });
    return { speaker, addressee };
  }

  private reassign(line: AnchoredLine, speaker: Group | undefined): void {
    const calls = (other: AnchoredLine, person: Group) => this.calls(other, person);
    const [lines, index] = line.turn < 0 ? [[line], 0] : [this.turns, line.turn];
    const { addressee, followers, clashes } = turnsAfter(lines, index, speaker, calls);
    for (const [follower, people] of followers) {
      if (clashes && follower.speaker !== people.speaker)
        follower.quotation.confidence = Math.min(follower.quotation.confidence, AFTER_CLASH);
    }
    const changes = new Map([...followers, [line, { speaker, addressee }]]);
    for (const [each, people] of changes) this.assign(each, people, true);
    for (const each of changes.keys()) this.anchor(each);
  }

  private calls(line: AnchoredLine, person: Group): boolean {
    const relations = this.regrouping.document.syntax?.relations;
    return this.mentionsIn(line).some(
      (mention) => relations?.[mention.head] === "vocative" && this.groupOf(mention) === person,
    );
  }

  /** Less those of the speech within it. */
  private mentionsIn({ quotation, index }: AnchoredLine): Mention[] {
    const { regrouping } = this;
    const mentions: Mention[] = [];
    for (let word = quotation.start; word < quotation.end; word++) {
      const mention = regrouping.withHead(word);
      if (this.groupOf(mention) && quotationIndexAt(regrouping.document, word) === index)
        mentions.push(mention!);
    }
    return mentions;
  }

  /**
   * Gives the line its people, and "I" and "you" in it follow. Unless it `isCorrection`, only those
   * that were with the old people do.
   */
  private assign(line: AnchoredLine, now: People, isCorrection: boolean): void {
    const { regrouping } = this;
    const [speaker, addressee] = ROLES.map((role) => line[role] && regrouping.heirOf(line[role]));
    const was: People = { speaker, addressee };
    Object.assign(line, now);
    const isSame = ROLES.every((role) => was[role] === now[role]);
    if (isSame && !(isCorrection && line.quotation.confidence === 1)) return;
    const { document } = regrouping;
    const { pronouns } = rulesOf(document);
    const unknown: Required<People> = { speaker: { mentions: [] }, addressee: { mentions: [] } };

    /** "You" may be anyone, or a second listener, and then it stays. */
    const isAddressee = (own: Group) =>
      own === was.addressee ||
      (isCorrection && own === now.speaker) ||
      (isCorrection &&
        !was.addressee &&
        now.addressee !== undefined &&
        !hasName({ mentions: regrouping.members(own) }));
    const isSpeaker = (own: Group) =>
      own === was.speaker ||
      (isCorrection && (line.quotation.confidence === 1 || was.speaker !== now.speaker));

    for (const mention of this.mentionsIn(line)) {
      if (mention.kind !== "pronoun" || isCorrected(mention)) continue;
      const [own, text] = [this.groupOf(mention)!, mentionText(document, mention)];
      const isI = pronouns.isFirstPerson(text) && isSpeaker(own);
      if (!isI && !(pronouns.isSecondPerson(text) && isAddressee(own))) continue;
      const role = isI ? "speaker" : "addressee";
      const to = now[role] ?? unknown[role];
      if (regrouping.rivalsOf(mention).get(to) === 0 || (to === own && !isI)) continue;
      to.type ??= own.type;
      regrouping.move([mention], to);
      const { confidence } = line.quotation;
      if (!now[role]) delete mention.confidence;
      else if (isCorrection)
        mention.confidence = Math.min(SUREST, confidence, isI ? 1 : (mention.confidence ?? 1));
    }
  }

  /** In `"I said 'go'"`, the inner quotation goes with "I". Any other keeps its people. */
  private settle(): void {
    const inner = this.strayed().filter(({ quotation }) => quotation.isInner);
    for (const line of inner) this.assign(line, this.peopleByAnchors(line), false);
    for (const line of this.strayed()) this.anchor(line);
  }

  /** Points the line at other mentions of its people, where its anchors are no longer theirs. */
  private anchor(line: AnchoredLine): void {
    const { regrouping } = this;
    for (const role of ROLES) {
      const person = line[role];
      if (this.groupOf(line.anchors[role]) === person) continue;
      const mentions = person ? regrouping.members(person) : [];
      const reachable = mentions.filter((each) => regrouping.withHead(each.head) === each);
      line.anchors[role] = anchorAmong(reachable, line.quotation);
      if (!line.anchors[role]) line[role] = undefined;
    }
  }
}
