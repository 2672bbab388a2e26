/** What the rankers chose among, for finding the cause of a miss. */
import type { Document } from "../../server/src/document/model";
import { forEachLikely, type MentionColumns } from "../../server/src/resolver/mention-columns";
import { prune } from "../../server/src/resolver/mention-ranker";
import type { Decoding, PlacedMention } from "../../server/src/resolver/networks";

/** What the rankers did for one mention of a block. */
export interface Choice {
  mention: PlacedMention;
  /** Those that pruning left. */
  candidates: PlacedMention[];
  antecedent?: PlacedMention;
}

export function choicesOf(
  columns: MentionColumns,
  document: Document,
  decoding: Decoding,
): Choice[] {
  const placed = Array.from({ length: columns.count }, (_, n) => columns.inSource(document, n));
  return placed.map((mention, number) => {
    const shares = new Map<number, number>();
    forEachLikely(columns, number, (antecedent, share) => shares.set(antecedent, share));
    // Only the probabilities were kept, and the margins over NA follow from them.
    const none = Math.max(1e-9, 1 - [...shares.values()].reduce((sum, each) => sum + each, 0));
    const candidates = Array.from(shares, ([antecedent, share]) => ({
      antecedent,
      margin: decoding.temperature * Math.log(share / none),
    }));
    return {
      mention,
      candidates: prune(candidates, decoding).map(({ antecedent }) => placed[antecedent]),
      antecedent: placed[columns.antecedents[number]],
    };
  });
}
