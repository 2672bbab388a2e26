/** The first level: clusters inside a block of a few thousand words. */
import { localBorders, type Limits } from "./borders";
import { ClusterFeatures, type BlockMember } from "./cluster-features";
import { Partition, rankClusters } from "./cluster-ranker";
import { bestAntecedents, candidatesOf, probabilities, prune } from "./mention-ranker";
import { tableOf, type WindowMentions } from "./mentions";
import { scoreMerges } from "./merges";
import type { Networks } from "./networks";
import { SCHEMES, type Ranker } from "./request";
import type { Window } from "./windows";

/** In words. */
const BLOCK: Limits = { min: 1200, max: 3000 };
/**
 * Windows of the block before that are clustered again with a block, to tie the two together. A
 * second one gains no accuracy, and makes more edits cost two blocks.
 */
const OVERLAP = 1;
/** How many of a mention's likeliest antecedents are kept, for its confidence. */
export const LIKELY = 16;

/** Positions in the list of windows. */
export interface Block {
  contextStart: number;
  start: number;
  end: number;
}

/** One entry for each mention of the block's windows, those of its context included. */
export interface BlockLinks {
  /** The antecedent that the ranker chose, or -1. */
  antecedents: Int32Array;
  /** The chosen ranker's s_NA. */
  pass: Float32Array;
  /** [mentions, LIKELY], padded with probability 0. */
  likely: Int32Array;
  probabilities: Float32Array;
}

export function blocksOf(windows: Window[]): Block[] {
  const positions = [0, ...windows.map((window) => window.end)];
  const priorities = windows.map((window) => window.priority);
  const cuts = localBorders(positions, priorities, BLOCK);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    return { contextStart: Math.max(cuts[index - 1] ?? 0, start - OVERLAP), start, end };
  });
}

/** The mentions of consecutive windows, placed by the first window, wherever that stands. */
export function membersOf(windows: Window[], mentions: WindowMentions[]): BlockMember[] {
  const members: BlockMember[] = [];
  const counts = [0, 0, 0];
  windows.forEach((window, index) => {
    const word = window.contextStart - windows[0].start;
    for (let row = 0; row < mentions[index].count; row++) {
      const order = members.length;
      const shift = [word, word, word, ...counts, order];
      members.push({ table: mentions[index], row, order, shift });
    }
    window.counts.forEach((count, column) => (counts[column] += count));
  });
  return members;
}

export async function linkBlock(
  networks: Networks,
  members: BlockMember[],
  { ranker, scheme }: { ranker: Ranker; scheme: number },
): Promise<BlockLinks> {
  const ranking = await networks.rankMentions(tableOf(members), scheme);
  const candidates = members.map((_, mention) => candidatesOf(ranking, mention));

  const likely = new Int32Array(members.length * LIKELY);
  const shares = new Float32Array(members.length * LIKELY);
  candidates.forEach((list, mention) => {
    const top = list.slice(0, LIKELY).map(({ antecedent }) => antecedent);
    likely.set(top, mention * LIKELY);
    const all = probabilities(list, networks.decoding.temperature);
    shares.set(all.slice(0, LIKELY), mention * LIKELY);
  });
  const linksOf = (antecedents: Int32Array, pass: Float32Array): BlockLinks => ({
    antecedents,
    pass,
    likely,
    probabilities: shares,
  });
  if (ranker === "mention") return linksOf(bestAntecedents(candidates), ranking.noAntecedent);

  const network = networks.decoding.feature_networks.find(({ schemes }) =>
    schemes.includes(SCHEMES[scheme]),
  );
  const clusterFeatures =
    network && new ClusterFeatures(networks, members, candidates, scheme, network.units);
  const partition = new Partition(members, networks.decoding.recent, clusterFeatures);
  const antecedents = await rankClusters(
    partition,
    candidates.map((list) => prune(list, networks.decoding)),
    ranking.pass,
    async (merges) => (await scoreMerges(networks, scheme, merges)).merges,
  );
  return linksOf(antecedents, ranking.pass);
}
