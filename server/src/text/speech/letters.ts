/** Finds how far each letter reaches, from its salutation, its signature or both. */
import type { Word, WordRange } from "../../document/model";
import { opensWithDash } from "./dashes";
import { salutationIn, signatureIn, type Formula } from "./letter-forms";
import type { SpeechSpan } from "./span";
import { endsWithStop, talkIn } from "./talk";

/** Words. */
const LONGEST = 3000;
/** Words. So many may stand before the salutation of a text that is only a letter. */
const LETTERHEAD = 60;

export interface Letter {
  /** The numbers of its first and last paragraphs. */
  first: number;
  last: number;
  /** It stands in quotation marks, so what lies outside them is the narrator's. */
  isQuoted: boolean;
  speakerName?: WordRange;
  addresseeName?: WordRange;
}

class Finder {
  private readonly letters: Letter[] = [];

  constructor(
    private readonly words: readonly Word[],
    private readonly paragraphs: WordRange[],
    private readonly speech: SpeechSpan[][],
  ) {}

  find(): Letter[] {
    const { words, paragraphs } = this;
    let opened: (Formula & { number: number }) | undefined;
    const endUnsigned = (before: number): void => {
      // "Good evening," alone may open a speech, and tells of no one.
      if (opened?.isSure && opened.name)
        this.add(opened.number, this.lastFrom(opened.number, before), opened);
      opened = undefined;
    };
    paragraphs.forEach((paragraph, number) => {
      if (this.speech[number].at(0)?.setting === "label") return endUnsigned(number);
      if (opened && !this.reaches(opened.number, number)) endUnsigned(number);
      const [previous, next] = [paragraphs[number - 1], paragraphs.at(number + 1)];
      const salutation = salutationIn(words, paragraph, next);
      if (salutation && (salutation.isSure || !opened?.isSure)) {
        endUnsigned(number);
        opened = { name: salutation.name, isSure: salutation.isSure, number };
      }
      const signature = signatureIn(words, paragraph, previous, next);
      if (!signature) return;
      if (!signature.isSure && signature.mayBeSaid && !(number > 0 && this.runsOn(number - 1)))
        return;
      if (
        opened &&
        (signature.isSure || (opened.isSure && this.isUnbroken(opened.number, number)))
      ) {
        const isBelow = (signature.name?.start ?? 0) > (opened.name?.end ?? 0);
        if (!isBelow || this.isAnswered(number, signature)) return;
        const isOwn = opened.isSure || this.isUnbroken(opened.number, number);
        const first = isOwn ? opened.number : this.firstUpTo(number);
        this.add(first, this.withPostscripts(number), isOwn ? opened : undefined, signature);
        opened = undefined;
      } else if (signature.isSure) {
        this.add(this.firstUpTo(number), this.withPostscripts(number), undefined, signature);
      }
    });
    endUnsigned(paragraphs.length);
    return this.letters;
  }

  private add(first: number, last: number, salutation?: Formula, signature?: Formula): void {
    this.letters.push({
      first: Math.max(first, (this.letters.at(-1)?.last ?? -1) + 1),
      last,
      isQuoted: this.opensWithMark(first) && this.runsOn(first) === last > first,
      speakerName: signature?.name,
      addresseeName: salutation?.name,
    });
  }

  /** A bare name that the writer goes on after is a heading. */
  private isAnswered(number: number, { isSure }: Formula): boolean {
    const next = this.paragraphs.at(number + 1);
    if (isSure || !next || this.isPostscript(number + 1)) return false;
    return this.speech[number + 1].length === 0 && talkIn(this.words, next).hasYou;
  }

  private opensWithMark = (number: number): boolean =>
    this.speech[number].at(0)?.start === this.paragraphs[number].start;

  /** It opens with a speaker's mark and then the letter's own. */
  private isReadAloud = (number: number): boolean =>
    this.speech[number].at(0)?.inner?.[0].start === this.paragraphs[number].start + 1;

  private runsOn = (number: number): boolean => Boolean(this.speech[number].at(-1)?.isOpen);

  private isDialogue = (number: number): boolean =>
    (this.opensWithMark(number) && !this.runsOn(number)) ||
    opensWithDash(this.words, this.paragraphs[number]);

  /** A quoted letter ends soon after its marks close. */
  private reaches(first: number, number: number): boolean {
    if (this.paragraphs[number].start - this.paragraphs[first].start > LONGEST) return false;
    if (!this.opensWithMark(first)) return true;
    if (this.isReadAloud(first) && !this.isReadAloud(number)) return false;
    const { start, end } = this.paragraphs[number];
    return (
      this.runsOn(number - 1) ||
      (end - start <= 10 && number - first > 1 && this.runsOn(number - 2))
    );
  }

  private isUnbroken(first: number, last: number): boolean {
    for (let number = last - 1; number >= first; number--) {
      if (this.isDialogue(number)) return false;
    }
    return true;
  }

  private isPostscript(number: number): boolean {
    const { start, end } = this.paragraphs[number];
    const opening = this.words.slice(start, Math.min(end, start + 5)).map(({ text }) => text);
    return /^\P{L}*(?:(?:P\.?){1,2}S\b|又及|附言)/u.test(opening.join(""));
  }

  private withPostscripts(last: number): number {
    while (last + 1 < this.paragraphs.length && this.isPostscript(last + 1)) last++;
    return last;
  }

  /** Where a letter without a signature ends, short of the paragraph `limit`. */
  private lastFrom(first: number, limit: number): number {
    const { words, paragraphs } = this;
    let last = first;
    if (this.opensWithMark(first)) {
      while (last + 1 < limit && this.runsOn(last)) last++;
      return last;
    }
    const head = paragraphs.slice(0, Math.min(first, LETTERHEAD));
    const isAlone =
      paragraphs[first].start <= LETTERHEAD &&
      !head.some((each) => endsWithStop(words, each) || /^[:：]$/.test(words[each.end - 1].text));
    for (let number = first + 1; number < limit && !this.isDialogue(number); number++) {
      const { hasI, hasYou } = talkIn(words, paragraphs[number]);
      const isBody = number === first + 1 && !endsWithStop(words, paragraphs[first]);
      if (isAlone || isBody || hasYou) last = number;
      else if (!hasI) break;
    }
    return last;
  }

  /** Where a letter without a salutation starts. */
  private firstUpTo(last: number): number {
    const { words, paragraphs } = this;
    const floor = (this.letters.at(-1)?.last ?? -1) + 1;
    const isNear = (number: number) =>
      number >= floor && paragraphs[last].start - paragraphs[number].start <= LONGEST;
    let first = last;
    while (isNear(first - 1) && this.runsOn(first - 1)) first--;
    if (this.opensWithMark(first)) return first;
    for (let number = last - 1; isNear(number) && !this.isDialogue(number); number--) {
      if (/^[:：]$/.test(words[paragraphs[number].end - 1].text)) break;
      const { hasI, hasYou } = talkIn(words, paragraphs[number]);
      if (hasI || hasYou) first = number;
      else if (last - number > 2 && endsWithStop(words, paragraphs[number])) break;
    }
    return first;
  }
}

/** `speech` has, for each paragraph, the speech that is set in other ways. */
export const findLetters = (
  words: readonly Word[],
  paragraphs: WordRange[],
  speech: SpeechSpan[][],
): Letter[] => new Finder(words, paragraphs, speech).find();
