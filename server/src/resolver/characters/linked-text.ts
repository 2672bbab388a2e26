/** What the rankers have made of a text, as the level of characters reads it. */
import { mentionText } from "../../document/entities";
import { cached } from "../../document/group";
import type { Document, WordIndex, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import type { LanguageRules } from "../../languages/rules";
import { fold } from "../../languages/spelling";
import type { LinkedMentions } from "../mention-columns";
import { KINDS, PRONOUN } from "../mentions";
import type { PackedMentions } from "../packing";
import type { Lexicon } from "./lexicon";
import { LocalKeys, type WindowKey } from "./local-memo";
import type { PlainText } from "./plain-text";

/** Plain data, so that training can keep it. */
export interface RankedText extends Pick<PackedMentions, "labels" | "syntax"> {
  document: Document;
  mentions: LinkedMentions;
  /** By mention: its entity after the blocks are joined. */
  owners: Int32Array;
  /** By quoted word: the word that the speaker head points at, or itself. -1 if it is unread. */
  pointers: Int32Array;
  /** The key of one that is not encoded yet is empty. */
  windows: WindowKey[];
}

/** The singular pronouns of people. */
export enum Person {
  None,
  He,
  She,
  First,
  Second,
}

const LIST = KINDS.indexOf("list");
const LONGEST_PRONOUN = 3;

export class LinkedText extends Grammar {
  readonly mentions: LinkedMentions;
  readonly rules: LanguageRules;
  /** These four are the plain text's. */
  readonly lexicon: Lexicon;
  readonly spellings: Int32Array;
  readonly sentences: Int32Array;
  readonly paragraphs: Int32Array;
  /** By mention. */
  readonly persons: Uint8Array;
  readonly keys: LocalKeys;
  /** By span: what `setting` has given. */
  readonly settings = new Map<WordRange, string[]>();
  private readonly animate: Uint8Array;
  /** By mention: 0 until it is asked for, and then 1 for no and 2 for yes. */
  private readonly vocatives: Uint8Array;
  private readonly bySpelling = new Map<number, Map<string, number>>();
  private nouns?: { last: Int32Array; before: Int32Array };

  constructor(
    readonly ranked: RankedText,
    plain: PlainText,
  ) {
    super(ranked.document);
    const { document, mentions, labels } = ranked;
    this.mentions = mentions;
    this.rules = rulesOf(document);
    this.keys = new LocalKeys(ranked.windows);
    this.lexicon = plain.lexicon;
    this.spellings = plain.spellings;
    this.sentences = plain.sentences;
    this.paragraphs = plain.paragraphs;
    this.persons = new Uint8Array(mentions.count);
    this.animate = new Uint8Array(mentions.count);
    this.vocatives = new Uint8Array(mentions.count);
    const persons = new Map<number | string, Person>();
    const lives = labels.types.map((type) => type === "person" || type === "animal");
    for (let mention = 0; mention < mentions.count; mention++) {
      if (mentions.kinds[mention] === PRONOUN && this.length(mention) <= LONGEST_PRONOUN) {
        const isWord = this.length(mention) === 1;
        const wording = isWord ? this.spellings[mentions.starts[mention]] : this.text(mention);
        this.persons[mention] = cached(persons, wording, () => this.personOf(mention));
      }
      const isLiving = lives[mentions.types[mention]] && !this.isList(mention);
      this.animate[mention] = Number(isLiving || this.persons[mention] !== Person.None);
    }
  }

  private personOf(mention: number): Person {
    const text = this.text(mention);
    const { pronouns } = this.rules;
    if (pronouns.isFirstPerson(text)) return Person.First;
    if (pronouns.isSecondPerson(text)) return Person.Second;
    const set = pronouns.setOfWord(text);
    return set === "he" ? Person.He : set === "she" ? Person.She : Person.None;
  }

  /** To ask an array for a negative index is very slow. */
  private has(index: WordIndex): boolean {
    return index >= 0 && index < this.spellings.length;
  }

  /** Its number in the lexicon. */
  spelling(index: WordIndex): number {
    return this.has(index) ? this.spellings[index] : 0;
  }

  override word(index: WordIndex): string {
    return this.lexicon.spellings[this.spelling(index)];
  }

  override tag(index: WordIndex): string {
    return this.has(index) ? this.ranked.labels.tags[this.ranked.syntax.tags[index]] : "";
  }

  override relation(index: WordIndex): string {
    const { labels, syntax } = this.ranked;
    return this.has(index) ? labels.relations[syntax.relations[index]] : "";
  }

  override parent(index: WordIndex): WordIndex {
    return this.has(index) ? this.ranked.syntax.parents[index] : -1;
  }

  /** Punctuation, or the edge of the text. */
  isMark(index: WordIndex): boolean {
    return this.lexicon.marks[this.spelling(index)];
  }

  length(mention: number): number {
    return this.mentions.ends[mention] - this.mentions.starts[mention];
  }

  range(mention: number): WordRange {
    return { start: this.mentions.starts[mention], end: this.mentions.ends[mention] };
  }

  text(mention: number): string {
    return this.length(mention) === 1
      ? this.document.words[this.mentions.starts[mention]].text
      : mentionText(this.document, { words: [this.range(mention)] });
  }

  type(mention: number): string {
    return this.ranked.labels.types[this.mentions.types[mention]];
  }

  isList(mention: number): boolean {
    return this.mentions.kinds[mention] === LIST;
  }

  /** A person or an animal, or a pronoun that only they take. */
  isAnimate(mention: number): boolean {
    return this.animate[mention] === 1;
  }

  /** The mention that starts this one and ends before its head: "her" in "her brother". */
  possessor(mention: number): number | undefined {
    const { starts, ends, heads } = this.mentions;
    const next = mention + 1;
    return starts[next] === starts[mention] && ends[next] <= heads[mention] ? next : undefined;
  }

  isPlural(mention: number): boolean {
    const tag = this.tag(this.mentions.heads[mention]);
    return tag === "NNS" || tag === "NNPS";
  }

  isThirdPerson(mention: number): boolean {
    return this.persons[mention] === Person.He || this.persons[mention] === Person.She;
  }

  /** -1 for "he", 1 for "she", and else 0. */
  gender(mention: number): number {
    return this.persons[mention] === Person.She ? 1 : this.persons[mention] === Person.He ? -1 : 0;
  }

  /** The head word, which in Chinese is several characters. */
  noun(mention: number): string {
    const head = this.mentions.heads[mention];
    const isWithin = head > this.mentions.starts[mention] && this.relation(head - 1) === "fixed";
    return isWithin ? this.word(head - 1) + this.word(head) : this.word(head);
  }

  /** A noun that the parser calls a vocative, or that punctuation sets off. */
  mayBeVocative(mention: number): boolean {
    const { starts, ends, heads, kinds } = this.mentions;
    if (kinds[mention] === PRONOUN || !this.isAnimate(mention)) return false;
    if (this.vocatives[mention] === 0) {
      const isSetOff = this.isMark(starts[mention] - 1) && this.isMark(ends[mention]);
      this.vocatives[mention] = isSetOff || this.relation(heads[mention]) === "vocative" ? 2 : 1;
    }
    return this.vocatives[mention] === 2;
  }

  /** The mention that a label, a signature or a salutation is, or else one that is spelt like it. */
  mentionOfName(name: WordRange | undefined): number | undefined {
    if (!name) return undefined;
    const { starts, heads } = this.mentions;
    for (let own = this.mentionFrom(name.start); starts[own] < name.end; own++) {
      if (heads[own] < name.end && this.mentions.ends[own] <= name.end + 1 && !this.isList(own))
        return own;
    }
    const spelling = fold(mentionText(this.document, { words: [name] }));
    return this.namesFrom(this.spellings[name.start]).get(spelling);
  }

  /** By spelling. Only a few first words are ever asked for, and spelling every noun is slow. */
  private namesFrom(first: number): Map<string, number> {
    return cached(this.bySpelling, first, () => {
      const { last, before } = (this.nouns ??= this.nounsByFirstWord());
      const names = new Map<string, number>();
      for (let each = last[first]; each >= 0; each = before[each]) {
        cached(names, fold(this.text(each)), () => each);
      }
      return names;
    });
  }

  /** By spelling, the last noun that starts with it; and by noun, the one before. Or -1. */
  private nounsByFirstWord(): { last: Int32Array; before: Int32Array } {
    const { count, kinds, starts } = this.mentions;
    const last = new Int32Array(this.lexicon.spellings.length).fill(-1);
    const before = new Int32Array(count);
    for (let mention = 0; mention < count; mention++) {
      if (kinds[mention] === PRONOUN || this.isList(mention)) continue;
      before[mention] = last[this.spellings[starts[mention]]];
      last[this.spellings[starts[mention]]] = mention;
    }
    return { last, before };
  }

  /** The number of the first mention that starts at the word or after it. */
  mentionFrom(word: WordIndex): number {
    return firstWhere(this.mentions.starts, (start) => start >= word);
  }
}
