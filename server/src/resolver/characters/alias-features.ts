/** Scores whether two name forms are one person's. */
import { cached } from "../../document/group";
import { NO_EVIDENCE, type FormEvidence } from "./alias-evidence";
import type { NameForm } from "./forms";
import type { LinkedText } from "./linked-text";
import { adderFor, bin, logCount, type Network } from "./network";

/** A word that more forms share finds none of them. This keeps time linear. */
const COMMON = 40;
/** In letters, as in "Lizzy". */
const LONGEST_ENDING = 2;
const GENERATION = /^(?:jr|sr|junior|senior|ii|iii|iv)\.?$/;

/** How far the spelling of two names says that they are two people's. */
export enum Apart {
  Not,
  Likely,
  Surely,
}

const isWithin = (inner: NameForm, outer: NameForm): boolean =>
  inner.parts.length > 0 && inner.parts.every((part) => outer.parts.includes(part));

/** Jr. and Sr., or II and III, say outright that they are two. */
function areTwoGenerations(first: NameForm, second: NameForm): boolean {
  const [a, b] = [first, second].map(({ parts }) => GENERATION.exec(parts.at(-1) ?? "")?.[0]);
  return a !== undefined && b !== undefined && (a[0] === "i" ? a !== b : a[0] !== b[0]);
}

/** How much of the shorter is a stretch of the longer, and whether that stretch starts both. */
function likeness(a: string, b: string): string {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  let length = short.length;
  while (length > 0 && !long.includes(short.slice(0, length))) length--;
  const place = long.startsWith(short.slice(0, length)) ? "start" : "inside";
  if (length === short.length) return `whole ${place}`;
  // A pet name adds a short ending. With more, it is another name that starts alike, as a sister's may.
  const isOther = short.length - length > LONGEST_ENDING || /\p{Script=Han}/u.test(short);
  return `${Math.min(isOther ? 1 : 4, length)} ${place}`;
}

export class AliasScorer {
  private readonly byPart = new Map<string, number[]>();
  private readonly scores = new Map<number, number>();
  /** By form. */
  private readonly titleGenders: (string | undefined)[];
  private readonly keys: Set<string>[];

  constructor(
    private readonly text: LinkedText,
    private readonly forms: NameForm[],
    private readonly evidence: FormEvidence[],
    private readonly net: Network,
  ) {
    this.titleGenders = forms.map(({ title }) => title && text.rules.names.genderOf(title));
    this.keys = forms.map((_, form) => this.keysOf(form));
    this.keys.forEach((keys, form) => {
      for (const key of keys) cached(this.byPart, key, () => []).push(form);
    });
  }

  /** Its parts and its title, and how a nickname of it would start. */
  private keysOf(form: number): Set<string> {
    const { parts, title, kind } = this.forms[form];
    if (kind !== "name") return new Set(parts);
    const short = /\p{Script=Han}/u.test(parts[0]) ? parts[0].slice(-1) : parts[0].slice(0, 3);
    return new Set([...parts, `${short}…`, ...(title && !this.titleGenders[form] ? [title] : [])]);
  }

  private sharing(key: string): number[] {
    const forms = this.byPart.get(key) ?? [];
    return forms.length > COMMON ? [] : forms;
  }

  spelledAlike(form: number): number[] {
    return [...this.keys[form]].flatMap((key) => this.sharing(key));
  }

  /** The forms that something ties to this one. */
  candidates(form: number): Set<number> {
    const others = new Set(this.spelledAlike(form));
    for (const [other, { linked, joined, calls, answeredBy, resumes }] of this.evidence[form]
      .towards) {
      if (linked + joined + calls + answeredBy + resumes / 4 >= 0.3) others.add(other);
    }
    others.delete(form);
    return others;
  }

  /** From -1 for a man to 1 for a woman. */
  gender(form: number): number {
    const { he, she } = this.evidence[form];
    const titled = this.titleGenders[form];
    return titled ? (titled === "she" ? 1 : -1) : (she - he) / (she + he + 2);
  }

  /**
   * Two names may contradict each other, as Mr. and Mrs. or two sisters' do. The labelled texts have too few
   * such pairs to teach that.
   */
  private apartnessOfPair(first: number, second: number): Apart {
    const [a, b] = [this.forms[first], this.forms[second]];
    const [one, other] = [first, second].map((form) => this.titleGenders[form]);
    if ((one && other && one !== other) || areTwoGenerations(a, b)) return Apart.Surely;
    if (a.parts.length < 2 || b.parts.length < 2 || isWithin(a, b) || isWithin(b, a))
      return Apart.Not;
    const given = [a, b].map(({ parts }) => parts[0].replace(/\.$/, ""));
    const isShortForm = /^(?:whole|[34])/.test(likeness(given[0], given[1]));
    if (isShortForm && a.parts.at(-1) === b.parts.at(-1)) return Apart.Not;
    // A first word that also stands alone is a given name, and no title that we do not know.
    const standsAlone = (part: string) =>
      this.sharing(part).some((form) => this.forms[form].text === part);
    if (given[0] !== given[1] && given.every(standsAlone)) return Apart.Surely;
    const joined = (form: number, to: number) =>
      (this.evidence[form].towards.get(to) ?? NO_EVIDENCE).joined / this.forms[form].uses.length;
    return Math.max(joined(first, second), joined(second, first)) < 0.5 ? Apart.Likely : Apart.Not;
  }

  /** Of two groups of forms. */
  apartness(first: number[], second: number[]): Apart {
    let most = Apart.Not;
    for (const a of first)
      for (const b of second) most = Math.max(most, this.apartnessOfPair(a, b));
    return most;
  }

  /** The logit. */
  score(first: number, second: number): number {
    const [a, b] = [this.forms[first], this.forms[second]];
    const order =
      a.parts.length - b.parts.length || Number(!!a.title) - Number(!!b.title) || second - first;
    const [short, full] = order < 0 ? [first, second] : [second, first];
    return cached(this.scores, short * this.forms.length + full, () => {
      this.addSpelling(short, full);
      this.addRivals(short, full);
      this.addUse("short", short, full);
      this.addUse("full", full, short);
      const [one, other] = [short, full].map((form) => this.forms[form].uses[0]);
      return this.net.outputs(this.text.mentions.starts[one], one, other)[0];
    });
  }

  private addSpelling(short: number, full: number): void {
    const { net, forms } = this;
    const [a, b] = [forms[short], forms[full]];
    const ends = [0, -1].flatMap((x) => [0, -1].map((y) => +(a.parts.at(x) === b.parts.at(y))));
    const sizes = `${Math.min(a.parts.length, 2)} ${Math.min(b.parts.length, 3)}`;
    const [he, she] = [short, full].map((form) => this.titleGenders[form]);
    const same =
      a.title === b.title ? "same" : he && she ? (he === she ? "alike" : "clash") : "other";
    const titles = a.title && b.title ? same : `${Boolean(a.title)} ${Boolean(b.title)}`;
    const overlap = isWithin(a, b) ? "within" : ends.includes(1) ? "shared" : "apart";
    net.add(`kinds ${a.kind} ${b.kind}`);
    net.add(`parts ${sizes} ${ends.join("")}`);
    net.add(overlap);
    net.add(`titles ${titles}`);
    net.add(`${overlap} titles ${titles}`);
    net.add(`title pair ${[a.title, b.title].sort().join()}`);
    net.add("its title", a.parts[0] === b.title || b.parts[0] === a.title);
    if (a.kind === "name" && b.kind === "name" && a.parts[0] !== b.parts[0]) {
      net.add(`likeness ${likeness(a.parts[0], b.parts[0])}`);
      net.add("initial", /^\p{L}\.$/u.test(a.parts[0]) && a.parts[0][0] === b.parts[0][0]);
    }
    const agreement = this.gender(short) * this.gender(full);
    net.add("genders agree", Math.max(0, agreement));
    net.add("genders clash", Math.max(0, -agreement));
    net.add("women", Math.max(0, this.gender(short) + this.gender(full)) / 2);
    net.add(`length of text ${bin(this.text.mentions.count >> 8, 8)}`);
  }

  /** The other people whom the short form could mean, and the fuller forms that hold both. */
  private addRivals(short: number, full: number): void {
    const { net, forms } = this;
    const [a, b] = [forms[short], forms[full]];
    let [bridges, rivals, rivalUses] = [0, 0, 0];
    for (const other of this.sharing(a.parts.at(-1) ?? "")) {
      const form = forms[other];
      if (other === short || other === full || !isWithin(a, form)) continue;
      if (this.gender(other) * this.gender(short) < -0.3) continue;
      const fitsFull = this.gender(other) * this.gender(full) > -0.3;
      if (fitsFull && isWithin(b, form) && form.parts.length > b.parts.length)
        bridges += form.uses.length;
      else if (!fitsFull || !isWithin(form, b)) {
        rivals++;
        rivalUses += form.uses.length;
      }
    }
    const given = b.parts.length > 1 ? forms[this.sharing(b.parts[0])[0] ?? full] : b;
    net.add("bridged", bridges > 0);
    net.add("bridges", logCount(bridges));
    net.add("rivals", logCount(rivals));
    net.add("rivals' share", rivalUses / (rivalUses + b.uses.length));
    net.add("uses of the given name", logCount(given.uses.length));
  }

  private addUse(side: string, form: number, other: number): void {
    const { net, forms } = this;
    const add = adderFor(net, side);
    const { uses, kind, title } = forms[form];
    const { quoted, vocative, speaks, towards } = this.evidence[form];
    const pair = towards.get(other) ?? NO_EVIDENCE;
    const [first, last] = [forms[other].uses[0], forms[other].uses.at(-1)!];
    add("uses", logCount(uses.length));
    net.add(`${side} title ${title}`);
    add("quoted", quoted / uses.length);
    net.add(`${side} ${kind} vocative`, vocative / (uses.length + 1));
    add("speaks", logCount(speaks));
    add("never meets", uses[0] > last || uses.at(-1)! < first);
    add("near", logCount(pair.near));
    add("joined", pair.joined / uses.length);
    add("linked when near", Math.min(1, pair.linked / (pair.near + 0.5)));
    add("linked", pair.linked / uses.length);
    add("links", logCount(pair.linked));
    add("same sentence", pair.sameSentence / (pair.near + 1));
    add("adjacent", pair.adjacent / (pair.near + 1));
    add("same verb", Math.min(1, (3 * pair.sameVerb) / (pair.near + 1)));
    add("replies", logCount(pair.replies));
    add("resumes", logCount(pair.resumes));
    add("resumes more", (pair.resumes - pair.replies) / (pair.resumes + pair.replies + 1));
    add("said by", pair.saidBy / (quoted + 1));
    add("sayings", logCount(pair.saidBy));
    add("calls", pair.calls / (vocative + 1));
    add("answered", pair.answeredBy / (vocative + 1));
    add("answers", logCount(pair.answeredBy + pair.calls));
  }
}
