/** What the readers of reStructuredText and AsciiDoc share: blocks by line, then inline markup. */
import type { SourceRange } from "../../document/model";
import { linesOf, type Line } from "../lines";
import { disjoint, type Heading, type Mask, type Scan } from "../markup";

/** A pattern for a URL or an e-mail address that stands bare in the text. */
export const ADDRESS = String.raw`(?:https?|ftp|file|irc)://[^\s<>"]{0,1000}[\w/]|(?<![\w.+-])[a-zA-Z\d][\w.+-]{0,60}@[\w-]{1,60}(?:\.[a-zA-Z\d-]{1,60}){1,6}`;

const keyOf = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

export abstract class LineScanner {
  protected readonly lines: Line[];
  protected readonly masks: Mask[] = [];
  protected readonly asides: SourceRange[] = [];
  protected readonly unknown: SourceRange[] = [];
  /** A link may point at a title by its words. That of a block has the level 0. */
  protected readonly titles: Heading[] = [];
  private readonly targets = new Set<string>();
  /** Inline markup may cross the line ends within one. */
  private readonly paragraphs: SourceRange[] = [];
  private lastProse = -2;

  constructor(protected readonly text: string) {
    this.lines = linesOf(text);
  }

  /** Reads what starts at a line that is not blank, and gives the line at which to go on. */
  protected abstract block(index: number): number;

  protected abstract inline(paragraph: string, shift: number): void;

  scan(): Scan {
    const { text, lines, masks, asides, unknown } = this;
    for (let index = 0; index < lines.length;) {
      index = lines[index].text ? this.block(index) : index + 1;
    }
    for (const { start, end } of this.paragraphs) this.inline(text.slice(start, end), start);
    for (const title of this.titles) {
      if (this.targets.has(keyOf(text.slice(title.start, title.end)))) unknown.push(title);
    }
    return {
      masks: disjoint(masks),
      asides,
      unknown,
      headings: this.titles.filter(({ level }) => level > 0),
    };
  }

  protected mask(start: number, end: number, kind: Mask["kind"] = "inline"): void {
    this.masks.push({ start, end, kind });
  }

  /** Masks the lines from `first` up to `next`, and gives `next`. */
  protected hide(first: number, next = first + 1): number {
    this.mask(this.lines[first].start, this.lines[next - 1].end, "block");
    return next;
  }

  /** The first line from `from` on that passes, or the number of lines. */
  protected lineWhere(from: number, passes: (line: Line, index: number) => boolean): number {
    let index = from;
    while (index < this.lines.length && !passes(this.lines[index], index)) index++;
    return index;
  }

  protected followsProse(index: number): boolean {
    return this.lastProse === index - 1;
  }

  /** Takes a line as prose. With `marker`, that many code units are none, and start a paragraph. */
  protected prose(index: number, marker?: number): number {
    const { start, end } = this.lines[index];
    if (marker !== undefined) this.mask(start, start + marker, "block");
    if (marker === undefined && this.followsProse(index)) this.paragraphs.at(-1)!.end = end;
    else this.paragraphs.push({ start: start + (marker ?? 0), end });
    this.lastProse = index;
    return index + 1;
  }

  protected endParagraph(index: number): void {
    this.mask(this.lines[index].end, this.lines[index].end, "block");
    this.lastProse = -2;
  }

  protected nextBlank(from: number): number {
    return this.lineWhere(from, ({ text }) => !text);
  }

  protected linksTo(target: string): void {
    this.targets.add(keyOf(target));
  }

  /** Masks a match but for one of its groups. Without the group, it is one opaque name. */
  protected show(match: RegExpExecArray, shift: number, group?: string): SourceRange | undefined {
    const [from, to] = [shift + match.index, shift + match.index + match[0].length];
    if (!group || !match.groups![group]) return void this.mask(from, to, "opaque");
    const [start, end] = match.indices!.groups![group]!.map((offset) => shift + offset);
    if (from < start) this.masks.push({ start: from, end: start, kind: "inline", spaced: false });
    if (end < to) this.masks.push({ start: end, end: to, kind: "inline", spaced: false });
    return { start, end };
  }
}
