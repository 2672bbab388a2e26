/** All that editing needs to know of a language. */
import type { Change, Doubt } from "../document/change";
import type { Document, Entity, Mention, WordIndex, WordRange } from "../document/model";
import type { Grammar } from "./grammar";

/** What pronouns can be changed to. */
export const TARGET_SETS = ["he", "she", "they"] as const;
export type TargetSet = (typeof TARGET_SETS)[number];
export type PronounSet = TargetSet | "it";

/** A determiner stands before its noun ("her map"), and a possessive alone ("hers"). */
export type Role = "subject" | "object" | "determiner" | "possessive" | "reflexive";

/** A third-person pronoun. */
export interface PronounUse {
  /** The word that tells its set. */
  word: WordIndex;
  set: PronounSet;
  /** It can only stand for several, so no change of pronouns touches it. */
  plural?: boolean;
}

/** A mention with its entity. */
export interface Link {
  entity: Entity;
  mention: Mention;
}

/** One unit of a name: "Edric", "Vane-Moss", "van Dyke". */
export interface Part extends WordRange {
  text: string;
  /** Folded. */
  key: string;
}

export interface Name {
  parts: Part[];
  /** Folded, without its full stop. */
  title?: string;
}

/** How one name could stand for the bearer of another. */
export type Likeness = "same" | "part" | "short" | "spelling";

/** One way that the text writes a name, and how often. */
export interface Form {
  parts: Part[];
  text: string;
  count: number;
}

export interface Renaming {
  /** The full name, which the user is asked to replace. */
  name: Form;
  /** The form at the cursor; absent on a pronoun or a description. */
  chosen?: Form;
  /** Nicknames and other forms that are no part of the name. */
  others: Form[];
}

export interface NewName {
  name: string;
  /** By the folded text of the form that each replaces, which may be any name in the text. */
  others: Map<string, string>;
}

/** "Joshua Norton", or "Norton". An entity with no short name has its full one for both. */
export type NameLength = "full" | "short";

/** Writes names. It gives no change where the entity has none, or the mention must stay. */
export interface Replacer {
  fullName(entity: Entity): string | undefined;
  /** In a pronoun's place. */
  replace(link: Link, doubt?: Doubt, length?: NameLength): Change[];
  /** In the place of a description such as "the company". The entity must have a proper name. */
  replaceDescription(link: Link, length: NameLength): Change[];
}

export interface PronounRules {
  /** How a set is written: for a menu ("she"), in short ("she/her") and in each of its forms. */
  spell(set: PronounSet): { word: string; label: string; forms: string[] };
  /** The same for the first person: "I" and "I/me". */
  speaker: { word: string; label: string };
  /** Of a word out of context. */
  setOfWord(word: string): PronounSet | undefined;
  isFirstPerson(mentionText: string): boolean;
  /** Not of a form that can only be plural. */
  isSecondPerson(mentionText: string): boolean;
  in(document: Document, mention: Mention): PronounUse | undefined;
  /** For a word that the model has made no mention of. */
  at(document: Document, word: WordIndex): PronounUse | undefined;
  /** Where no spaces part the words: the one that this character only seems a pronoun in. */
  wordAround?(document: Document, word: WordIndex): WordRange | undefined;
  roleOf(grammar: Grammar, word: WordIndex): { role: Role; sure: boolean };
  /** The pronoun at the word, and whatever agrees with it. */
  change(grammar: Grammar, word: WordIndex, target: TargetSet, doubt?: Doubt): Change[];
  /** Titles and nouns that tell the entity's gender. */
  changeGendered(grammar: Grammar, entity: Entity, target: TargetSet): Change[];
  /** Whether a name could stand in the mention's place. */
  isReplaceable(document: Document, mention: Mention, entity: Entity): boolean;
  replacer(text: string, document: Document): Replacer;
}

export interface NounRules {
  /** Of a mention that is not of the kind `pronoun`: false for "one another", "here" or a verb. */
  isNoun(document: Document, mention: Mention): boolean;
  /** Whether its form shows that it stands for several. */
  isPlural(document: Document, mention: Mention): boolean;
}

export interface NameRules {
  /** The name inside a mention: "Edric Vane" in "poor Mr. Edric Vane's". */
  in(grammar: Grammar, entity: Pick<Entity, "type">, mention: Mention): Name | undefined;
  /** Folded, with the given names first and the surname last. */
  partsOf(name: Name): string[];
  genderOf(title: string): "he" | "she" | undefined;
  /** Whether two entities could be halves of one. */
  mayBeSame(grammar: Grammar, first: Entity, second: Entity): boolean;
  /** Stricter, and of two people's fullest names. Undefined if they are not alike. */
  likeness(first: Name, second: Name): Likeness | undefined;
  /** Undefined if the entity has nothing to rename. */
  renamingOf(grammar: Grammar, entity: Entity, mention: Mention): Renaming | undefined;
  /** In any order. */
  rename(grammar: Grammar, entity: Entity, renaming: Renaming, newName: NewName): Change[];
}

export interface LanguageRules {
  /** Of ISO 639. The model lies in models/CODE, and its manifest names the same. */
  code: string;
  /** In English. */
  name: string;
  /** What one of `Document.words` is, and how many of them make an average word. */
  unit: { name: "word" | "character"; perWord: number };
  /** The type that the model gives to whatever it cannot tell apart, which is not shown. */
  vagueType?: string;
  pronouns: PronounRules;
  nouns: NounRules;
  names: NameRules;
}
