// All that `import ... from "corefer"` gives. The build ships this file as the package's types.

export interface ResolverOptions {
  /** By default `auto`, which judges each text and refuses a language that has no model. */
  language?: "auto" | "en" | "zh";
  /** By default `cluster`. */
  ranker?: "cluster" | "mention";
  /** The annotation rules. By default `prose`. */
  scheme?: "prose" | "ontonotes" | "gum" | "litbank";
  /** Entities with one mention. By default kept under `gum` and `litbank` only. */
  singletons?: "keep" | "drop";
  /** `large`, once `corefer model add large` has fetched it, or a model folder. */
  model?: string;
  /** By default `cpu`. A GPU that fails gives way to the CPU, with a process warning. */
  provider?: "cpu" | "webgpu" | "dml" | "coreml";
  /** The most threads that the model may use. */
  threads?: number;
}

export interface Text {
  text: string;
  /** Comes back in the result. By default the text's place in its batch, from "0". */
  id?: string;
  /** Markup is skipped, and offsets still count into the source. By default `text`. */
  format?: "text" | "markdown" | "latex" | "html" | "rst" | "asciidoc" | "fountain";
  /** Who is who, as in a manuscript's corefer.json. */
  cast?: CastMember[];
  /** The name of the "I" outside quotations. */
  narrator?: string;
  /** What the editor keeps in FILE.corefer.json: that file's content, parsed or not. */
  corrections?: string | object;
}

/** All of a member's names are one entity, and no two members are. */
export interface CastMember {
  name: string;
  aliases?: string[];
  pronouns?: "he" | "she" | "they" | "it";
}

export interface CallOptions {
  /** Aborting drops the work, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface RewriteOptions extends CallOptions {
  /** A mention whose link is less probable stays. By default 0.7. */
  minConfidence?: number;
  /** Also replace descriptions, such as "the company", of what has a proper name. */
  descriptions?: boolean;
  /** Write a full name where a paragraph has not yet named the entity, and leave the rest. */
  oncePerParagraph?: boolean;
}

export interface CheckOptions extends CallOptions {
  /** Run only these, as `--rules` does: `["all"]`, or `["name-variant", "vague-this=warning"]`. */
  rules?: string[];
}

/** In UTF-16 code units, end excluded: `text.slice(start, end)`. */
export interface Range {
  start: number;
  end: number;
}

export interface Mention extends Range {
  text: string;
  kind: "proper" | "nominal" | "pronoun" | "list";
  /** The probability that it belongs to its entity, from 0 to 1. */
  confidence?: number;
  /** Only where markup interrupts the mention: its pieces, and its text without the markup. */
  parts?: Range[];
  words?: string;
}

export interface Entity {
  id: number;
  /** The text of its best mention. */
  name: string;
  /** Such as "person" or "place". */
  type?: string;
  /** In the order of the text. */
  mentions: Mention[];
}

/** One stretch of speech, with its quotation marks. */
export interface Quotation extends Range {
  /** The `id` of the entity that says it, or null. */
  speaker: number | null;
  /** The `id` of the entity that it is said to, or null. */
  addressee: number | null;
  /** The probability that the speaker is right, from 0 to 1. */
  confidence: number;
}

export interface Result {
  id: string;
  language: string;
  text: string;
  entities: Entity[];
  /** Ordered by start. Speech within speech has its own, after the one around it. */
  quotations: Quotation[];
  /** Only if there are any: corrections that no longer fit, and cast members that the text lacks. */
  warnings?: string[];
}

export interface Edit extends Range {
  /** What stands there in the source. */
  text: string;
  replacement: string;
}

/** All offsets count into `text`, the source. */
export interface Rewriting extends Result {
  rewritten: string;
  /** In order, and never overlapping. */
  edits: Edit[];
}

export interface Finding extends Range {
  /** Both from 1. Columns count code points. */
  line: number;
  column: number;
  /** Such as "unclear-pronoun". */
  rule: string;
  severity: "error" | "warning" | "information" | "hint";
  message: string;
}

export interface Report extends Pick<Result, "id" | "warnings"> {
  /** In the order of the text. */
  findings: Finding[];
}

/** Stands in a batch for the result of a text that failed. */
export interface Failure {
  id: string;
  error: string;
}

/**
 * One result for each text, in their order. If one fails, the call rejects and names it, or with
 * `continueOnError` gives a `Failure` in its place. A damaged model and an abort always reject.
 */
export interface Batch<Options, Each> {
  (
    texts: Iterable<string | Text>,
    options?: Options & { continueOnError?: false },
  ): Promise<Each[]>;
  (
    texts: Iterable<string | Text>,
    options: Options & { continueOnError: boolean },
  ): Promise<(Each | Failure)[]>;
}

export interface Resolver {
  resolve(text: string | Text, options?: CallOptions): Promise<Result>;
  /** Puts names in place of third-person pronouns, as `corefer resolve --rewrite` does. */
  rewrite(text: string | Text, options?: RewriteOptions): Promise<Rewriting>;
  /** Finds what `corefer check` does. */
  check(text: string | Text, options?: CheckOptions): Promise<Report>;
  resolveBatch: Batch<CallOptions, Result>;
  rewriteBatch: Batch<RewriteOptions, Rewriting>;
  checkBatch: Batch<CheckOptions, Report>;
  /** Frees the model. Calls that are under way reject, and so do later ones. */
  dispose(): Promise<void>;
}

/** The model loads at the first call, in a process of its own. Nothing is written to disk. */
export function createResolver(options?: ResolverOptions): Resolver;

/**
 * The text of a Word file, as the command line reads it: with tracked changes accepted, and without
 * comments. Give it to a resolver. It rejects with the reason if the file cannot be read.
 */
export function readDocx(bytes: Uint8Array): Promise<string>;
