/** The one model that prose and corpus files both become. Every range is half-open. */

/** UTF-16 code units into the file's source text. */
export type Offset = number & { readonly unit?: "offset" };
/** A position in `Document.words`. */
export type WordIndex = number & { readonly unit?: "word" };

export interface SourceRange {
  start: Offset;
  end: Offset;
}

export interface WordRange {
  start: WordIndex;
  end: WordIndex;
}

/** In a corpus file the range is that of the word's cell, and `text` is the cell's content. */
export interface Word extends SourceRange {
  /** In prose, as it is printed: `Ren&eacute;e` is "Renée", and so shorter than its range. */
  text: string;
  /** False when the next word follows with no space. Absent where the format does not say. */
  spaceAfter?: boolean;
  /** A CorefUD empty node: it can belong to mentions but is no part of the text. */
  empty?: boolean;
  /** Inline code, a formula, an address or a reference: one opaque name. */
  opaque?: boolean;
  /** Masked markup lies between this word and the one before. */
  afterMarkup?: boolean;
  /** It starts a line inside a paragraph, after one that is too short to have been wrapped. */
  startsLine?: boolean;
  /** The colon that a screenplay's character cue is read with. */
  endsCue?: boolean;
}

export interface Sentence extends WordRange {
  /** From a corpus's speaker column. For the model, also from a transcript's labels. */
  speaker?: string;
  startsParagraph?: boolean;
  /** In a footnote or a float. The sentence before it may go on after it. */
  inNote?: boolean;
}

export type MentionKind = "pronoun" | "nominal" | "proper" | "list";

export interface Mention {
  /** In order. Markup inside a mention of prose is left out; a corpus file has one for each word. */
  ranges: SourceRange[];
  /** In order; more than one only if the mention is discontinuous. */
  words: WordRange[];
  head: WordIndex;
  kind: MentionKind;
  /** Where a corpus file writes the mention: its brackets, or its pair of offsets. */
  markers?: SourceRange[];
  /**
   * The calibrated probability that a predicted mention belongs to its entity. Absent in a file's
   * own annotation and on the mention that gives the entity its name.
   */
  confidence?: number;
  /** It is certain by a manuscript's cast, and not by a correction. */
  byCast?: boolean;
  /** It is a term or an acronym that the text defines, so its link is no guess. */
  isTerm?: boolean;
  /** The member of the cast that the model linked a pronoun to, against their declared pronouns. */
  refusedBy?: { name: string; confidence?: number };
  /** Other entities that a predicted pronoun could belong to, likeliest first. */
  alternatives?: Alternative[];
}

export interface Alternative {
  entity: Entity["id"];
  probability: number;
}

export interface Entity {
  /** The entity's position in `Document.entities`, which is ordered by first mention. */
  id: number;
  /** The id as a corpus file writes it. */
  label?: string;
  /** The text of the best mention. */
  name: string;
  /** Other names that the user has given it. */
  aliases?: string[];
  /** Those that a manuscript's cast declares. */
  pronouns?: "he" | "she" | "they" | "it";
  /** CorefUD's etype: person, place, organization, object and so on. */
  type?: string;
  /** Ordered by start, and the longer first. */
  mentions: Mention[];
}

/** One entry for each word: predicted, or read from a treebank. */
export interface Syntax {
  /** Penn Treebank tags. */
  tags: string[];
  /** The dependency parent; -1 for a root. */
  parents: WordIndex[];
  /** Universal Dependencies relations. */
  relations: string[];
}

/** How many antecedents of a pronoun are kept. */
export const ANTECEDENTS = 6;

/** The mention ranker's likeliest antecedents of each pronoun. A mention is given by its head. */
export interface Antecedents {
  /** In order. */
  pronouns: Int32Array;
  /** [pronouns, ANTECEDENTS]. A list shares its head with its first item, so it is `~head`. */
  heads: Int32Array;
  probabilities: Float32Array;
}

/** One stretch of speech, with its marks. */
export interface Quotation extends WordRange {
  /**
   * The head word of one of the speaker's mentions, which is no list: the speech tag's if there is
   * one, and else a name. So a quotation follows whatever regroups the entities. A negative
   * number is `~index` in `Document.speakers`.
   */
  speaker?: WordIndex;
  addressee?: WordIndex;
  /** The probability that the speaker is right. Only the user's correction makes it 1. */
  confidence: number;
  /** A speech tag or a label beside it says who speaks, so it does not hang on other turns. */
  isTagged?: boolean;
  /** It goes on from the quotation before it, or answers it. Absent where a conversation starts. */
  turn?: "same" | "reply";
  /** It stands inside another one, and is no turn of the conversation. */
  isInner?: boolean;
}

/** A finding of a check that the user has called right. With `subject`, all that are about it. */
export interface Dismissal {
  range: SourceRange;
  rule?: string;
  subject?: string;
}

export interface Document {
  id: string;
  /** A file of prose is one document; a corpus file may hold many. */
  range: SourceRange;
  layout: "prose" | "corpus";
  words: Word[];
  /** They cover all the words. A corpus file without sentence breaks has one. */
  sentences: Sentence[];
  entities: Entity[];
  /** Where the entities come from; `none` is a corpus document with no annotation. */
  origin: "annotation" | "prediction" | "none";
  /** Of a prediction: the code of the language whose model made it. */
  language?: string;
  syntax?: Syntax;
  /** Of a prediction. Ordered by start. */
  quotations?: Quotation[];
  /** Those who speak or are spoken to, in a document that may lack their mentions: one chapter. */
  speakers?: Entity[];
  /** Of a prediction that corrections are to be applied to. */
  antecedents?: Antecedents;
  /** Words that the user has marked as no mention. */
  unmentioned?: WordIndex[];
  dismissed?: Dismissal[];
}
