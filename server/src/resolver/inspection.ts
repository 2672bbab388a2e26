/** Shows training and evaluation what the resolver did, in terms of the source text. */
import type { Document } from "../document/model";
import type { Found } from "./found";
import { prune } from "./mention-ranker";
import { KINDS } from "./mentions";
import type { Networks, PlacedMention } from "./networks";

export function placeMention(found: Found, { words }: Document, number: number): PlacedMention {
  return {
    start: words[found.starts[number]].start,
    end: words[found.ends[number] - 1].end,
    headEnd: words[found.heads[number]].end,
    kind: KINDS[found.kinds[number]],
  };
}

export function reportChoices(
  found: Found,
  document: Document,
  { decoding, onChoice }: Networks,
): void {
  if (!onChoice) return;
  const placed = Array.from({ length: found.count }, (_, n) => placeMention(found, document, n));
  placed.forEach((mention, number) => {
    const shares = new Map<number, number>();
    found.forEachLikely(number, (antecedent, share) => shares.set(antecedent, share));
    // Only the probabilities were kept, and the margins over NA follow from them.
    const none = Math.max(1e-9, 1 - [...shares.values()].reduce((sum, each) => sum + each, 0));
    const candidates = Array.from(shares, ([antecedent, share]) => ({
      antecedent,
      margin: decoding.temperature * Math.log(share / none),
    }));
    onChoice({
      mention,
      candidates: prune(candidates, decoding).map(({ antecedent }) => placed[antecedent]),
      antecedent: placed[found.antecedentOf(number)],
    });
  });
}
