/** The coloured stretches of one document. Offsets count from its start, so they outlive a move. */
import { groupBy, totalsBy, ranked } from "../../document/group";
import { isSure, wordCount } from "../../document/mentions";
import type { Document, Entity, Offset, SourceRange } from "../../document/model";
import { headWord } from "../../document/segment";
import { isHan } from "../../document/unspaced";
import { innermostByWord, type Occurrence } from "../../engine/analysis";
import type { Coloured } from "./selection";

export interface DocumentColours {
  /** In order, and never overlapping: an inner mention cuts the one around it. */
  ranges: ColouredRanges;
  /** Positions in the palette. */
  colours: Map<Entity["id"], number>;
  /** The coloured mentions, by which the next analysis knows its entities again. */
  heads: Heads;
}

/** One entry for each range. A corpus file has millions, too many for an object each. */
export interface ColouredRanges {
  starts: Int32Array;
  ends: Int32Array;
  colours: Uint8Array;
  doubtful: Uint8Array;
}

/** One entry for each mention, for its head word. */
interface Heads {
  starts: Int32Array;
  ends: Int32Array;
  /** A coordination shares its head with its first part. */
  isList: Uint8Array;
  entities: Int32Array;
}

/** A colouring of the last analysis, and where a range of it now lies in the document to be painted. */
export interface PreviousColours {
  colouring: DocumentColours;
  follow: (range: SourceRange) => Offset | undefined;
}

/** Where only the main entities are coloured, a longer mention is coloured at its head alone. */
const LONGEST_MENTION = 4;
const LONGEST_IN_CHARACTERS = 9;

export function headsOf({ words, range }: Document, shown: Occurrence[]): Heads {
  const heads = {
    starts: new Int32Array(shown.length),
    ends: new Int32Array(shown.length),
    isList: new Uint8Array(shown.length),
    entities: new Int32Array(shown.length),
  };
  shown.forEach(({ entity, mention }, i) => {
    heads.starts[i] = words[mention.head].start - range.start;
    heads.ends[i] = words[mention.head].end - range.start;
    heads.isList[i] = Number(mention.kind === "list");
    heads.entities[i] = entity.id;
  });
  return heads;
}

/** Each earlier entity leaves its colour to the entity that took over most of its mentions. */
export function keptColours(
  shown: Occurrence[],
  heads: Heads,
  previous: PreviousColours[],
): Map<Entity, number> {
  if (previous.length === 0) return new Map();
  const entityAt = new Map<number, Entity>();
  shown.forEach(({ entity }, i) => entityAt.set(2 * heads.starts[i] + heads.isList[i], entity));

  const inherited = previous.flatMap(({ colouring: { heads: old, colours }, follow }) => {
    const moves = Array.from(old.entities).flatMap((id, i) => {
      const start = follow({ start: old.starts[i], end: old.ends[i] });
      const successor = start === undefined ? undefined : entityAt.get(2 * start + old.isList[i]);
      return successor ? { id, successor } : [];
    });
    return Array.from(
      groupBy(moves, ({ id }) => id),
      ([id, own]) => {
        const counts = totalsBy(own, ({ successor }) => successor);
        const [successor] = ranked(counts);
        return { successor, count: counts.get(successor)!, colour: colours.get(id)! };
      },
    );
  });
  inherited.sort((a, b) => a.count - b.count); // of two merged entities, the larger is set last
  return new Map(inherited.map(({ successor, colour }) => [successor, colour]));
}

function atHeadIfLong(occurrence: Coloured): Occurrence {
  const { document, mention } = occurrence;
  const longest = isHan(document.words[mention.head].text)
    ? LONGEST_IN_CHARACTERS
    : LONGEST_MENTION;
  if (occurrence.isSpeech || wordCount(mention) <= longest) return occurrence;
  const words = [headWord(document, mention)];
  return { ...occurrence, mention: { ...mention, words } };
}

export function rangesOf(
  document: Document,
  shown: Coloured[],
  colours: DocumentColours["colours"],
  mainOnly: boolean,
): ColouredRanges {
  const { words, layout, range } = document;
  const found: (SourceRange & { owner: Occurrence })[] = [];
  const owners = innermostByWord(document, mainOnly ? shown.map(atHeadIfLong) : shown);
  for (let i = 0; i < owners.length; i++) {
    const owner = owners[i];
    if (!owner) continue;
    const { start, end, afterMarkup } = words[i];
    const continues = layout === "prose" && i > 0 && owners[i - 1] === owner && !afterMarkup;
    if (continues) found[found.length - 1].end = end;
    else found.push({ start, end, owner });
  }
  for (const owner of shown) {
    owner.mention.markers?.forEach(({ start, end }) => found.push({ start, end, owner }));
  }
  const kept = found
    .sort((a, b) => a.start - b.start)
    .filter((span, i) => i === 0 || found[i - 1].end <= span.start);

  const ranges = {
    starts: new Int32Array(kept.length),
    ends: new Int32Array(kept.length),
    colours: new Uint8Array(kept.length),
    doubtful: new Uint8Array(kept.length),
  };
  kept.forEach(({ start, end, owner }, i) => {
    ranges.starts[i] = start - range.start;
    ranges.ends[i] = end - range.start;
    ranges.colours[i] = colours.get(owner.entity.id)!;
    ranges.doubtful[i] = Number(!isSure(owner.mention));
  });
  return ranges;
}
