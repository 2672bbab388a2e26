/** One text's corrections: in step with its edits in memory, and with the file beside it. */
import type { TextEdit } from "../../document/edit";
import { setOfWord } from "../../languages/pronouns";
import { follow } from "../../text/follow";
import { LONGEST_PLACE, type Anchor } from "./anchor";
import { mapPlaces, placesOf, supersedes, type Correction } from "./correction";
import {
  CorrectionsError,
  ENDING,
  findOrphan,
  parseCorrections,
  printCorrections,
  readIfThere,
  save,
  whileLocked,
} from "./file";
import { Place, Texts, type Neighbours } from "./place";

export interface Listed {
  correction: Correction<Anchor>;
  /** Absent if the correction no longer fits the text. */
  placed?: Correction;
}

type Entry = Correction<Place>;

const placesIn = (entries: Entry[]) => entries.flatMap((entry) => placesOf<Place>(entry));
const entryOf = (correction: Correction<Anchor>): Entry =>
  mapPlaces(correction, (anchor) => {
    const { kind, mention } = correction;
    if (kind === "pronouns") return new Place(anchor, anchor === mention ? "entity" : "use");
    if (anchor !== mention || /merge|name|narrator/.test(kind)) return new Place(anchor, "entity");
    return new Place(anchor, kind === "saidBy" ? "speech" : "mention");
  })!;
const written = (entry: Entry) =>
  mapPlaces(entry, (place: Place) => (place.isUnwritten ? undefined : place.written))!;
const saysAnything = (each: Correction<Anchor>) => each.kind !== "pronouns" || each.uses.length > 0;
const anchored = (entry: Entry) => mapPlaces(entry, ({ anchor }: Place) => anchor)!;
const placed = (entry: Entry) => mapPlaces(entry, ({ range }: Place) => range);

/** Equal for equal corrections, whatever the order of their fields. */
const keyOf = (correction: Correction<Anchor>) =>
  JSON.stringify(correction, [
    ...Object.keys(correction).sort(),
    "before",
    "text",
    "after",
    "line",
    "file",
  ]);

export class CorrectionStore {
  /** Why the file is not used. It is never written while this is set. */
  fault: CorrectionsError | undefined;
  /** Set while the text is a chapter of a manuscript. */
  neighbours: Neighbours | undefined;
  private entries: Entry[] = [];
  /** The file as it was last read or written. */
  private content: string | undefined;
  /** The file that a renamed text left behind. It is only read, since that text may come back. */
  private orphan: string | undefined;
  private sought = false;
  /** The text as it was last saved, and the edits since, each with what it removed. */
  private unsaved: { text: string; edits: [TextEdit, string][] } | undefined;

  /** A text with no path keeps its corrections in memory. */
  constructor(readonly textPath?: string) {}

  get path(): string | undefined {
    return this.textPath && this.textPath + ENDING;
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  /** As the last `list` gave them. */
  get listed(): Listed[] {
    if (this.fault) return [];
    return this.entries.map((entry) => ({ correction: anchored(entry), placed: placed(entry) }));
  }

  /** Those that did not fit at the last `list`. */
  get lost(): Correction<Anchor>[] {
    return this.listed.flatMap(({ correction, placed }) => (placed ? [] : correction));
  }

  /** `text` is as it was before the edit; `file` is given if it is another chapter's. */
  follow(text: string, edit: TextEdit, file?: string): void {
    for (const place of placesIn(this.entries))
      if (place.anchor.file === file) place.trail &&= follow(place.trail, text, edit);
    if (file !== undefined) return;
    // A copy, since a slice would keep this version of the whole text alive.
    const removed = structuredClone(text.slice(edit.range.start, edit.range.end));
    (this.unsaved ??= { text, edits: [] }).edits.push([edit, removed]);
  }

  /** Takes in any change to the file, and places every correction in the text as it now is. */
  list(text: string): Listed[] {
    this.reload(text);
    if (this.fault) return [];
    const texts = new Texts(text, this.neighbours);
    for (const place of placesIn(this.entries)) place.update(texts);
    return this.listed;
  }

  fitting(text: string): Correction[] {
    return this.list(text).flatMap(({ placed }) => placed ?? []);
  }

  /** `obsolete` picks further corrections to drop. Nothing changes if the file cannot be written. */
  add(text: string, corrections: Correction[], obsolete?: (earlier: Correction) => boolean): void {
    if (corrections.flatMap(placesOf).some(({ start, end }) => end - start > LONGEST_PLACE)) {
      throw new CorrectionsError(`A mention can have at most ${LONGEST_PLACE} characters.`);
    }
    const texts = new Texts(text, this.neighbours);
    const added = corrections.map((correction) => {
      const entry = entryOf(mapPlaces(correction, (range) => texts.anchorAt(range))!);
      const ranges = placesOf(correction);
      placesIn([entry]).forEach((place, index) => {
        place.trail = ranges[index];
        place.update(texts);
      });
      return entry;
    });
    const isReplaced = (earlier?: Correction) =>
      earlier && (obsolete?.(earlier) || corrections.some((each) => supersedes(each, earlier)));
    this.change(text, () => [
      ...this.entries.filter((each) => !isReplaced(placed(each))),
      ...added,
    ]);
  }

  /** Adds another text's corrections as `list` gave them, whether or not they fit. */
  adopt(text: string, corrections: Correction<Anchor>[]): void {
    this.change(text, () => [...this.entries, ...corrections.map(entryOf)]);
  }

  /** Takes corrections as `list` gave them. */
  remove(text: string, corrections: Correction<Anchor>[]): void {
    const gone = new Set(corrections.map(keyOf));
    this.change(text, () => this.entries.filter((entry) => !gone.has(keyOf(anchored(entry)))));
  }

  /** The text, or the other chapter `file`, is now on disk, so the anchors can describe it. */
  textSaved(text: string, file?: string): void {
    if (this.list(text).length > 0) {
      this.change(text, () => {
        for (const place of placesIn(this.entries))
          if (place.range && place.anchor.file === file) place.written = place.anchor;
        for (const entry of this.entries) {
          if (entry.kind !== "pronouns") continue;
          for (const use of entry.uses.filter(({ anchor }) => anchor.file === file))
            use.isUnwritten = !use.range || setOfWord(use.anchor.text) !== entry.set;
        }
        return this.entries;
      });
    }
    if (file === undefined) this.unsaved = undefined;
  }

  /** Whether the file was changed by someone else since it was last looked at. */
  reload(text: string): boolean {
    if (!this.textPath) return false;
    const before = this.content;
    try {
      let content = readIfThere(this.path!);
      if (content !== undefined) this.orphan = undefined;
      else if (!this.sought) this.orphan = findOrphan(this.textPath, text);
      this.sought = true;
      if (this.orphan) content = readIfThere(this.orphan) ?? before;
      if (content === before && !this.fault) return false;
      this.content = content;
      const known = new Map(this.entries.map((entry) => [keyOf(written(entry)), entry]));
      const stored = content === undefined ? [] : parseCorrections(content, this.path!);
      this.entries = stored.map((each) => known.get(keyOf(each)) ?? entryOf(each));
      const followed = new Set(known.values());
      this.catchUp(this.entries.filter((entry) => !followed.has(entry)));
      this.fault = undefined;
      return true;
    } catch (error) {
      if (!(error instanceof CorrectionsError)) throw error;
      this.fault = error;
      return this.content !== before;
    }
  }

  /** Corrections from outside describe the saved text, so they go through the edits since. */
  private catchUp(entries: Entry[]): void {
    if (!this.unsaved) return;
    const saved = new Texts(this.unsaved.text, this.neighbours);
    for (const place of placesIn(entries)) {
      place.update(saved);
      if (place.anchor.file !== undefined) continue;
      for (const [edit, removed] of this.unsaved.edits)
        place.trail &&= follow(place.trail, { slice: () => removed }, edit);
    }
  }

  /** Another editor may be doing the same, so the file is locked from reading it to writing it. */
  private change(text: string, changed: () => Entry[]): void {
    whileLocked(this.path, () => {
      this.list(text);
      if (this.fault)
        throw new CorrectionsError(
          `${this.fault.message} It is left as it is, and nothing was saved.`,
        );
      const entries = changed();
      const content = printCorrections(entries.map(written).filter(saysAnything));
      const isNeeded = entries.length > 0 || this.content !== undefined;
      if (this.path && isNeeded && (content !== this.content || this.orphan)) {
        save(this.path, content, this.textPath);
        this.orphan = undefined;
        this.content = content;
      }
      this.entries = entries;
    });
  }
}
