/** What the rankers have made of a text, as the level of characters reads it. */
import { mentionText } from "../../document/entities";
import { cached, groupBy } from "../../document/group";
import type { Document, WordIndex, WordRange } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import type { LanguageRules } from "../../languages/rules";
import { fold } from "../../languages/spelling";
import { plainSpelling } from "../../text/spelling";
import { memoisedByWord } from "../memo";
import type { LinkedMentions } from "../mention-columns";
import { KINDS, PRONOUN } from "../mentions";
import type { PackedPrediction } from "../packing";

/** Plain data, so that training can keep it. */
export interface RankedText extends Pick<PackedPrediction, "labels" | "syntax"> {
  document: Document;
  mentions: LinkedMentions;
  /** By mention: its entity after the blocks are joined. */
  owners: Int32Array;
  /** By quoted word: the word that the speaker head points at, or itself. -1 if it is unread. */
  pointers: Int32Array;
  /** Where each encoded window starts, and the key of its content. */
  windows: { start: WordIndex; key: string }[];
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
/** However a mark is typed, the networks see one. */
const folded = memoisedByWord((word) => plainSpelling(word).toLowerCase());
const isMark = memoisedByWord((word) => !/[\p{L}\p{N}]/u.test(word));

export class LinkedText extends Grammar {
  readonly mentions: LinkedMentions;
  readonly rules: LanguageRules;
  /** By word, counted through the text. */
  readonly sentences: Int32Array;
  readonly paragraphs: Int32Array;
  /** By mention. */
  readonly persons: Uint8Array;
  private readonly animate: Uint8Array;
  /** By mention: 0 until it is asked for, and then 1 for no and 2 for yes. */
  private readonly vocatives: Uint8Array;
  private byFirstWord?: Map<string | undefined, number[]>;
  private readonly bySpelling = new Map<string, Map<string, number>>();

  constructor(readonly ranked: RankedText) {
    super(ranked.document);
    const { document, mentions, labels } = ranked;
    this.mentions = mentions;
    this.rules = rulesOf(document);
    this.sentences = new Int32Array(document.words.length);
    this.paragraphs = new Int32Array(document.words.length);
    let paragraph = 0;
    document.sentences.forEach(({ start, end, startsParagraph }, sentence) => {
      this.sentences.fill(sentence, start, end);
      this.paragraphs.fill((paragraph += Number(Boolean(startsParagraph))), start, end);
    });
    const personOf = memoisedByWord((text) => this.personOf(text));
    this.persons = mentions.kinds.map((kind, mention) =>
      kind === PRONOUN && this.length(mention) <= LONGEST_PRONOUN
        ? personOf(this.text(mention))
        : Person.None,
    );
    const lives = labels.types.map((type) => type === "person" || type === "animal");
    this.animate = mentions.types.map((type, mention) =>
      Number((lives[type] && !this.isList(mention)) || this.persons[mention] !== Person.None),
    );
    this.vocatives = new Uint8Array(mentions.count);
  }

  private personOf(text: string): Person {
    const { pronouns } = this.rules;
    if (pronouns.isFirstPerson(text)) return Person.First;
    if (pronouns.isSecondPerson(text)) return Person.Second;
    const set = pronouns.setOfWord(text);
    return set === "he" ? Person.He : set === "she" ? Person.She : Person.None;
  }

  override word(index: WordIndex): string {
    return folded(this.document.words[index]?.text ?? "");
  }

  override tag(index: WordIndex): string {
    return this.ranked.labels.tags[this.ranked.syntax.tags[index]] ?? "";
  }

  override relation(index: WordIndex): string {
    return this.ranked.labels.relations[this.ranked.syntax.relations[index]] ?? "";
  }

  override parent(index: WordIndex): WordIndex {
    return this.ranked.syntax.parents[index] ?? -1;
  }

  /** Punctuation, or the edge of the text. */
  isMark(index: WordIndex): boolean {
    return isMark(this.document.words[index]?.text ?? "");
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
    return this.namesFrom(this.word(name.start)).get(spelling);
  }

  /** By spelling. Only a few first words are ever asked for, and spelling every noun is slow. */
  private namesFrom(word: string): Map<string, number> {
    const { kinds, starts } = this.mentions;
    const byFirstWord = (this.byFirstWord ??= groupBy(kinds.keys(), (each) =>
      kinds[each] === PRONOUN || this.isList(each) ? undefined : this.word(starts[each]),
    ));
    return cached(
      this.bySpelling,
      word,
      () => new Map(byFirstWord.get(word)?.map((each) => [fold(this.text(each)), each])),
    );
  }

  /** The number of the first mention that starts at the word or after it. */
  mentionFrom(word: WordIndex): number {
    return firstWhere(this.mentions.starts, (start) => start >= word);
  }
}
