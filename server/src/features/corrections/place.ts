/** One place of a correction, followed through edits and found again after unseen ones. */
import type { SourceRange } from "../../document/model";
import { Anchors, type Anchor } from "./anchor";
import type { ChapterRange } from "./correction";
import { settle, type PlaceKind } from "./settle";

/** The texts of a manuscript's other chapters, by their paths from this one's folder. */
export type Neighbours = () => ReadonlyMap<string, string>;

/** A text and its neighbours as they are now, each indexed when it is first needed. */
export class Texts {
  private readonly known = new Map<string | undefined, Anchors>();
  private others: ReadonlyMap<string, string> | undefined;

  constructor(
    private readonly own: string,
    private readonly neighbours?: Neighbours,
  ) {}

  get files(): ReadonlyMap<string, string> {
    return (this.others ??= this.neighbours?.() ?? new Map());
  }

  /** A chapter that is gone reads as empty, so nothing fits it. */
  of(file?: string): Anchors {
    if (!this.known.has(file))
      this.known.set(
        file,
        new Anchors(file === undefined ? this.own : (this.files.get(file) ?? "")),
      );
    return this.known.get(file)!;
  }

  anchorAt({ file, byName, ...range }: ChapterRange): Anchor {
    return { ...this.of(file).at(range), ...(file && { file }), ...(byName && { byName }) };
  }
}

export class Place {
  /** Absent while it does not fit. */
  range: ChapterRange | undefined;
  /** As it read when it last fitted, which may be in the middle of typing. */
  anchor: Anchor;
  /** Where edits have taken it. Half a word may stand there, and fit again when it is typed out. */
  trail: SourceRange | undefined;
  /** A use that the saved text lacks. It stays in memory, since an undo may bring it back. */
  isUnwritten = false;
  /** How often its text held the name when it last fitted. */
  private uses = 0;

  constructor(
    /** As the file has it. Unsaved edits may yet be thrown away, so it changes only on a save. */
    public written: Anchor,
    private readonly kind: PlaceKind,
  ) {
    this.anchor = written;
  }

  update(texts: Texts): void {
    const { file, byName } = this.anchor;
    // A chapter may have been renamed.
    const files = file === undefined || texts.files.has(file) ? [file] : texts.files.keys();
    this.range = undefined;
    for (const each of files) {
      const anchors = texts.of(each);
      const range = this.findIn(anchors, each === file ? this.trail : undefined);
      if (!range) continue;
      const { start, end } = (this.trail = range);
      this.range = { start, end, ...(each && { file: each }), ...(byName && { byName }) };
      this.anchor = texts.anchorAt(this.range);
      if (byName) this.uses = anchors.uses(this.anchor.text).length;
      return;
    }
  }

  private findIn(anchors: Anchors, trail?: SourceRange): SourceRange | undefined {
    const { anchor, written, kind } = this;
    const settled = (old: Anchor) => trail && settle(trail, anchors.text, old.text, kind);
    const followed = settled(anchor) ?? settled(written);
    const find = (old: Anchor) => (kind === "use" ? anchors.findUnchanged(old) : anchors.find(old));
    const found = () => find(anchor) ?? find(written);
    if (!anchor.byName || (followed && anchors.at(followed).text === anchor.text))
      return followed ?? found();
    // If most uses of the name went with this one, the entity was renamed.
    const isRenamed = 2 * anchors.uses(anchor.text).length < this.uses;
    return (isRenamed ? followed : undefined) ?? found() ?? anchors.nearestUse(anchor) ?? followed;
  }
}
