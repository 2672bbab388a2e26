/**
 * Keeps changed pronouns with their entity. The model alone would give many a new "he" or "they" to
 * someone whom the word suits better.
 */
import { shiftRange, type TextEdit } from "../../document/edit";
import type { Offset, SourceRange } from "../../document/model";
import type { OpenFile } from "../../engine/open-file";
import type { FileChanges } from "../../engine/workspace-edit";
import { setOfWord } from "../../languages/pronouns";
import type { PronounSet } from "../../languages/rules";
import { WORDS } from "../../text/follow";
import type { Correction } from "../corrections/correction";
import { placeFor } from "../corrections/operations";
import { textsOf } from "../manuscript/texts";
import type { Rewrite } from "./rewrites";

/** An edit that was made, and where its words now start. */
interface Applied extends TextEdit {
  now: Offset;
}

/** The protocol does not say which edits were ticked, so the new text must tell. */
export function appliedEdits(before: string, edits: TextEdit[], after: string): Applied[] {
  const applied: Applied[] = [];
  let growth = 0;
  for (const [index, { range, text }] of edits.entries()) {
    const now = range.start + growth;
    const following = before.slice(range.end, edits.at(index + 1)?.range.start ?? range.end + 1);
    if (after.startsWith(text + following, now)) {
      applied.push({ range, text, now });
      growth += text.length - (range.end - range.start);
    }
  }
  return applied;
}

/** Where an offset lies after the edits, which are in order. */
function moved(offset: Offset, applied: Applied[]): Offset {
  const last = applied.findLast(({ range }) => range.end <= offset);
  return last ? offset + last.now + last.text.length - last.range.end : offset;
}

const pronounsIn = ({ text, now }: Applied, set: PronounSet): SourceRange[] =>
  [...text.matchAll(WORDS)]
    .filter(([word]) => setOfWord(word) === set)
    .map(({ index, 0: word }) => ({ start: now + index, end: now + index + word.length }));

/**
 * Call it as the changes are offered, and its result once the editor has applied them. That gives no
 * correction if no pronoun was changed.
 */
export function expectChange(
  file: OpenFile,
  offered: FileChanges[],
  { document, entity, set }: NonNullable<Rewrite["pronouns"]>,
): () => Correction | undefined {
  const name = placeFor(document, entity);
  const before = textsOf(file).map(({ source, text, start }) => {
    return { text, start, edits: offered.find((each) => each.source === source)?.changes ?? [] };
  });
  return () => {
    const after = textsOf(file);
    if (after.length !== before.length) return undefined;
    let mention = name;
    const uses = before.flatMap(({ text, start, edits }, index) => {
      const applied = appliedEdits(text, edits, after[index].text);
      const place = (offset: Offset) => after[index].start + moved(offset - start, applied);
      if (start <= name.start)
        mention = { ...name, start: place(name.start), end: place(name.end) };
      return applied
        .flatMap((each) => pronounsIn(each, set))
        .map((range) => shiftRange(range, after[index].start));
    });
    return uses.length > 0 ? { kind: "pronouns", mention, set, uses } : undefined;
  };
}
