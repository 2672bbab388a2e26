/** What reading a corpus file gives, beyond the documents themselves. */
import type { TextEdit } from "../document/edit";
import type {
  Document,
  Offset,
  Quotation,
  SourceRange,
  WordIndex,
  WordRange,
} from "../document/model";

export const CORPUS_FORMATS = ["conll", "conllu", "jsonlines"] as const;
/** Those of annotation tools. They hold one document a file, and the editor does not open them. */
export const TOOL_FORMATS = ["brat", "webanno"] as const;
export type ToolFormat = (typeof TOOL_FORMATS)[number];
export type CorpusFormat = (typeof CORPUS_FORMATS)[number] | ToolFormat;

export const isToolFormat = (name: string): name is ToolFormat =>
  (TOOL_FORMATS as readonly string[]).includes(name);

/** A document's running text, with the place of each of its words. */
export interface PlacedText {
  text: string;
  places: readonly SourceRange[];
}

export interface Fix {
  title: string;
  edits: TextEdit[];
}

export interface Problem {
  range: SourceRange;
  severity: "error" | "warning";
  code: string;
  message: string;
  fixes?: Fix[];
}

export interface Corpus {
  format: CorpusFormat;
  text: string;
  documents: Document[];
  /** One for each document. */
  sources: DocumentSource[];
  /** In the order of the file. */
  problems: Problem[];
  /** The file cut at its documents' borders; what `rereadCorpus` reuses. */
  sections: Section[];
}

/** A mention as a file holds it, or is to hold it. */
export interface MentionDraft {
  label: string;
  words: WordRange[];
  /** Only where the file states one. */
  head?: WordIndex;
  /** CorefUD's other fields by name, still escaped; `entity` is read as `etype`. */
  fields?: Record<string, string>;
}

export interface WrittenMention extends MentionDraft {
  markers: SourceRange[];
}

/** An entity that speaks or is spoken to. It may have no mention. */
export interface WrittenSpeaker {
  label: string;
  name?: string;
}

export interface WrittenSpeech {
  quotation: Quotation;
  speaker?: WrittenSpeaker;
  addressee?: WrittenSpeaker;
}

/** CorefUD's `source<target`, on the row where a mention of `target` starts. */
export interface LinkDraft {
  kind: "Bridge" | "SplitAnte";
  source: string;
  target: string;
  relation?: string;
  word: WordIndex;
}

export interface WrittenLink extends LinkDraft {
  /** As written: old GUM puts a type before each id. */
  text: string;
  range: SourceRange;
}

export interface Change {
  /** First removes all annotation, the broken too. */
  clear?: boolean;
  remove?: readonly WrittenMention[];
  add?: readonly MentionDraft[];
  removeLinks?: readonly WrittenLink[];
  addLinks?: readonly LinkDraft[];
}

/**
 * How one document is written. Offsets count from the start of the document's `range`, so that
 * an edit to an earlier document leaves all of this true.
 */
export interface DocumentSource {
  /** Empty if the file gives none. */
  name: string;
  part?: number;
  /** For messages: "CoNLL-2012", "CorefUD", "e2e-coref" and so on. */
  dialect: string;
  mentions: WrittenMention[];
  links: WrittenLink[];
  /** CorefUD: the names in `global.Entity`, if it has been declared. */
  fields?: string[];
  /** CorefUD: the DEPS column of each empty node. */
  emptyDeps?: Map<WordIndex, string>;
  /** What a conversion leaves behind, such as "lemmas". */
  extras: string[];
  /** The edits that make a change, touching only its cells. Absent in read-only dialects. */
  write?: (change: Change) => TextEdit[];
  /** Stanza: the section's text with these mentions in place of its chains. */
  asCorefUd?: (mentions: readonly MentionDraft[]) => string;
  /** Where mentions are offsets into a text, which may cut its words. */
  standoff?: PlacedText;
}

/** What a format's reader makes of one section. All offsets count from the section's start. */
export interface Reading {
  problems: Problem[];
  /** Absent if the section holds no document. */
  content?: Pick<Document, "words" | "sentences" | "syntax"> & {
    source: DocumentSource;
    /** Ordered by start. */
    speeches?: WrittenSpeech[];
    /** The line or value that names the document. */
    header?: SourceRange;
  };
  /** CorefUD: the declaration that holds at the end of the section. */
  declaration?: string;
}

export interface Section extends Reading {
  text: string;
  /** The declaration that held at its start. */
  inherited?: string;
  /** Where the section lay when it was read; `document` has the offsets of that time. */
  readAt: Offset;
  document?: Document;
  /** Known without building the document's entities. */
  entityCount: number;
}

export function error(range: SourceRange, code: string, message: string, ...fixes: Fix[]): Problem {
  return { range, severity: "error", code, message, ...(fixes.length > 0 && { fixes }) };
}

export function warning(...details: Parameters<typeof error>): Problem {
  return { ...error(...details), severity: "warning" };
}

export function replacement(title: string, range: SourceRange, text: string): Fix {
  return { title, edits: [{ range, text }] };
}

export const point = (offset: Offset): SourceRange => ({ start: offset, end: offset });

export const isCorefUd = (corpora: Corpus[]) => corpora.every(({ format }) => format === "conllu");
