/** Gathers what the windows, the blocks and the third level have found into one prediction. */
import { withFields } from "../document/fields";
import type { Document } from "../document/model";
import type { Characters } from "./characters";
import type { RankedText } from "./characters/linked-text";
import { EntityPacker } from "./entity-packer";
import type { BlockJoiner } from "./joiner";
import { MentionColumns, type PlacedBlock } from "./mention-columns";
import type { Networks } from "./networks";
import type { PackedMentions, PackedPrediction } from "./packing";
import type { ResolveRequest } from "./request";
import type { Tokens } from "./tokens";

export interface Resolution {
  document: Document;
  tokens: Tokens;
  blocks: PlacedBlock[];
  joiner: BlockJoiner;
  windows: RankedText["windows"];
  /** The third level, if the model has one and the scheme takes it. */
  findCharacters(ranked: RankedText): Characters | undefined;
  onMentions?(columns: MentionColumns): void;
  onFound?: (mentions: PackedMentions) => Promise<void>;
}

function syntaxOf(
  { document, tokens: { origins }, blocks }: Resolution,
  unknown: { tag: number; relation: number },
): Pick<RankedText, "syntax" | "pointers"> {
  const { length } = document.words;
  const tags = new Uint8Array(length).fill(unknown.tag);
  const relations = new Uint8Array(length).fill(unknown.relation);
  const parents = new Int32Array(length).fill(-1);
  const pointers = new Int32Array(length).fill(-1);
  for (const { windows, mentions } of blocks) {
    for (const [index, { contextStart, start, end }] of windows.entries()) {
      const { choices } = mentions[index];
      for (let token = start; token < end; token++) {
        const cell = 4 * (token - contextStart);
        const target = contextStart + choices[cell + 2];
        const word = origins?.[token] ?? token;
        const parent = origins?.[target] ?? target;
        tags[word] = choices[cell];
        relations[word] = choices[cell + 1];
        parents[word] = parent === word ? -1 : parent;
        const speaker = contextStart + choices[cell + 3];
        pointers[word] = origins?.[speaker] ?? speaker;
      }
    }
  }
  return { syntax: { tags, parents, relations }, pointers };
}

export async function predictionOf(
  resolution: Resolution,
  networks: Networks,
  { singletons, antecedents }: ResolveRequest,
): Promise<PackedPrediction> {
  const columns = new MentionColumns(resolution.blocks, resolution.tokens);
  resolution.onMentions?.(columns);
  const { tags, relations, entity_types } = networks.labels;
  // The last of each is for words that no window has read.
  const labels = { tags: [...tags, "X"], relations: [...relations, "dep"], types: entity_types };
  const { syntax, pointers } = syntaxOf(resolution, {
    tag: tags.length,
    relation: relations.length,
  });
  const { starts, ends, heads, kinds } = columns;
  const mentions = { labels, syntax, starts, ends, heads, kinds };
  await resolution.onFound?.(mentions);

  const { joiner, windows } = resolution;
  const document = withFields(resolution.document, { language: networks.language });
  const ranked = {
    document,
    labels,
    syntax,
    pointers,
    windows,
    mentions: columns,
    owners: joiner.owners(),
  };
  const characters = resolution.findCharacters(ranked);
  const owners = characters?.owners ?? ranked.owners;
  const packer = new EntityPacker(resolution, networks, columns, owners, characters);
  const entities = {
    cells: packer.pack(singletons),
    quotations: characters?.quotations,
    antecedents: antecedents ? columns.ofPronouns() : undefined,
  };
  return { mentions, entities };
}
