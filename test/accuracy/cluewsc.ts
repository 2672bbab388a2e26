/** CLUEWSC2020: does a pronoun refer to a candidate? Several pairs may share one text. */
import type { Document, SourceRange } from "../../server/src/document/model";
import { countOf } from "./bootstrap";
import { readShared } from "./gold";
import { extentOf, goldMentionOf } from "./hover";

export interface Pair {
  text: string;
  candidate: SourceRange;
  pronoun: SourceRange;
  corefer: boolean;
}

export interface JudgedPair {
  corefer: boolean;
  right: boolean;
}

interface Row {
  text: string;
  label: "true" | "false";
  target: { span1_index: number; span1_text: string; span2_index: number; span2_text: string };
}

/** The offsets count code points, and these texts have none beyond one UTF-16 unit. */
export function cluewscPairs(): Pair[] {
  const range = (start: number, { length }: string) => ({ start, end: start + length });
  return readShared("test-only/cluewsc/pairs.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Row)
    .map(({ text, label, target }) => ({
      text,
      candidate: range(target.span1_index, target.span1_text),
      pronoun: range(target.span2_index, target.span2_text),
      corefer: label === "true",
    }));
}

/**
 * A candidate is often a bare head, so it stands for the predicted mention that fits it best, as a
 * shown name does for a gold one. Where either is no mention, the answer is "no".
 */
export function judgePair(
  { text, candidate, pronoun, corefer }: Pair,
  { entities }: Pick<Document, "entities">,
): JudgedPair {
  const mentions = entities.flatMap(({ id, mentions }) =>
    mentions.map((m) => ({ ...extentOf(m), entity: id, pronoun: m.kind === "pronoun" })),
  );
  const own = mentions.find(({ start, end }) => start === pronoun.start && end === pronoun.end);
  const other = goldMentionOf(
    { name: "", language: "zh", text, mentions },
    candidate,
    candidate.end,
  );
  return { corefer, right: corefer === (own !== undefined && own.entity === other?.entity) };
}

export const countPairs = (pairs: JudgedPair[], corefer: boolean) =>
  countOf(pairs.filter((pair) => pair.corefer === corefer));

/** The mean of the accuracies on true and on false pairs, so that one fixed answer gets a half. */
export function balancedAccuracy(pairs: JudgedPair[]): number {
  const [yes, no] = [countPairs(pairs, true), countPairs(pairs, false)];
  return (yes.right / yes.of + no.right / no.of) / 2;
}
