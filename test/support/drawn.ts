/**
 * Fixtures with as much of a tree as a test needs. `likes/VBZ` tags a word, and `he/PRP/nsubj>likes`
 * also hangs it on the nearest "likes". `[she]1@0.5{2:0.4}` gives entity 2, counted by first
 * mention, as an alternative.
 */
import type { Change } from "../../server/src/document/change";
import { applyEdits } from "../../server/src/document/edit";
import type { Alternative } from "../../server/src/document/model";
import { Analysis } from "../../server/src/engine/analysis";
import { fixture } from "./fixture";
import { SPEECH_MARK } from "./speech";

const NOTE = /\/([A-Z]+\$?)(?:\/([a-z:]+)>([\w']+))?|\{(\d+):([\d.]+)\}/g;

export function drawn(drawing: string) {
  const { text, document, cursor } = fixture(drawing.replace(NOTE, ""));
  const { words } = document;
  const syntax = {
    tags: words.map(({ text }): string => (/^\p{Lu}./u.test(text) ? "NNP" : "X")),
    parents: words.map(() => -1),
    relations: words.map(() => "dep"),
  };
  const analysis = new Analysis(text, [document]);
  for (const { index, 1: tag, 2: relation, 3: parent, 4: rival, 5: share } of drawing.matchAll(
    NOTE,
  )) {
    const end = drawing
      .slice(0, index)
      .replace(NOTE, "")
      .replace(SPEECH_MARK, "")
      .replace(/\[|\]\d+(?:@\d(?:\.\d+)?)?|\|/g, "").length;
    const word = words.findIndex((each) => each.end === end);
    if (rival) {
      const alternative: Alternative = { entity: Number(rival) - 1, probability: Number(share) };
      (analysis.occurrenceAt(words[word].start)!.mention.alternatives ??= []).push(alternative);
      continue;
    }
    syntax.tags[word] = tag;
    if (!relation) continue;
    syntax.relations[word] = relation;
    const candidates = words.flatMap(({ text }, i) => (text === parent ? i : []));
    [syntax.parents[word]] = candidates.sort((a, b) => Math.abs(a - word) - Math.abs(b - word));
  }
  document.syntax = syntax;
  return { text, document, at: analysis.occurrenceAt(cursor)! };
}

/** The text after the changes, with each doubtful one in «». */
export function changed(text: string, changes: Change[]): string {
  return applyEdits(
    text,
    changes.map((change) => (change.doubt ? { ...change, text: `«${change.text}»` } : change)),
  );
}
