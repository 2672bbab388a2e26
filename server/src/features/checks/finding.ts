/** What a rule for prose is, and what it finds. */
import type { TextEdit } from "../../document/edit";
import type { Document, SourceRange } from "../../document/model";

export const RULE_IDS = [
  "name-variant",
  "pronoun-drift",
  "unclear-pronoun",
  "vague-this",
  "term-undefined",
  "term-unused",
  "term-before-definition",
  "term-case",
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export const SEVERITIES = ["error", "warning", "information", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Another place that explains a finding, such as a definition or the usual spelling. */
export interface RelatedPlace {
  range: SourceRange;
  message: string;
}

export interface Fix {
  title: string;
  /** Worked out only when the fix is offered, since that can cost more than the finding. */
  edits(): TextEdit[];
}

/** Every range is into the checked text. For a manuscript, that is its chapters joined. */
export interface Finding {
  rule: RuleId;
  range: SourceRange;
  message: string;
  related: RelatedPlace[];
  /** Likeliest first. */
  fixes: Fix[];
  /**
   * The spelling or term, if the finding is about that and not about its place. Dismissing one
   * finding then dismisses all of the rule's findings with this subject.
   */
  subject?: string;
}

export interface Rule {
  id: RuleId;
  /** What it finds, in one sentence. */
  description: string;
  /** Unless the user sets another. */
  severity: Severity;
  isOnByDefault: boolean;
  /** Does ahead of `find` what needs only the document's words. */
  prepare?(document: Document): void;
  /** In any order. `text` is the source that the document's offsets refer to. */
  find(document: Document, text: string): Finding[];
}
