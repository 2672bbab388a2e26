/** What is not prose in HTML. The tokenizer is enough, and unlike a tree it is linear at any depth. */
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { SourceRange } from "../../document/model";
import { entityMasks } from "./entities";
import { frontMatterLength } from "./front-matter";
import { withLineFeeds } from "../lines";
import { disjoint, matches, type Heading, type Mask, type Scan } from "../markup";

const names = (list: string) => new Set(list.split(/\s+/));

const HIDDEN = names("script style pre xmp textarea template select svg iframe noscript noframes");
/** Ruby annotations stand inside a word. */
const HIDDEN_INLINE = names("rt rp");
const OPAQUE = names("code kbd samp var tt math");
/** Any other element, known or not, stands inside a paragraph. */
const BLOCKS = names(`html head title body main article section nav aside header footer address div
  p h1 h2 h3 h4 h5 h6 hgroup hr blockquote center figure figcaption ul ol menu li dl dt dd table
  caption thead tbody tfoot tr th td form fieldset legend label button details summary dialog`);
const TEMPLATE = /\{\{[^{}]{0,500}\}\}\}?|\{%[^%]{0,500}%\}|<\?[^?]{0,2000}\?>|<%[^%]{0,2000}%>/g;
const BLANK_LINES = /\n[^\S\n]*\n\s*/g;

class Scanner implements TokenizerCallbacks {
  private readonly masks: Mask[] = [];
  private readonly asides: SourceRange[] = [];
  private readonly headings: Heading[] = [];
  /** The markup since the last prose. */
  private gap = { start: 0, isBlock: false, breaks: 0 };
  /** The outermost element whose content is no prose. */
  private skipped: { name: string; start: number; depth: number } | undefined;
  private tag = "";
  private attribute = "";
  private openQuotations = 0;

  constructor(private readonly text: string) {}

  scan(): Scan {
    const { text, masks, asides, headings } = this;
    const body = frontMatterLength(text);
    const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, this);
    // A template's tags may hold angle brackets.
    const blank = (tag: string) => " ".repeat(tag.length);
    tokenizer.write(" ".repeat(body) + text.slice(body).replace(TEMPLATE, blank));
    tokenizer.end();
    this.endGap(text.length);
    if (body > 0) masks.push({ start: 0, end: body, kind: "block" });
    return {
      masks: disjoint([...masks, ...matches(TEMPLATE, text)]),
      asides,
      unknown: [],
      headings,
    };
  }

  private endGap(end: number, next = end): void {
    const { start, isBlock, breaks } = this.gap;
    if (start < end) {
      const kind = isBlock || breaks > 1 ? "block" : "inline";
      this.masks.push({ start, end, kind, spaced: breaks > 0 });
    }
    this.gap = { start: next, isBlock: false, breaks: 0 };
  }

  /** Inline markup that is never closed ends with its block. */
  private passTag(name: string, start: number): void {
    const { skipped } = this;
    const isBlock = BLOCKS.has(name) || HIDDEN.has(name);
    if (skipped && !HIDDEN.has(skipped.name) && (isBlock || name === "ruby")) this.endSkip(start);
    if (this.skipped) return;
    if (isBlock) this.gap.isBlock = true;
    const heading = this.headings.at(-1);
    if (isBlock && heading?.end === this.text.length) heading.end = start;
    if (name === "br") this.gap.breaks++;
  }

  /** A `q` element prints quotation marks. Its tag's first code unit stands for the mark. */
  private printMark(start: number, opens: boolean): void {
    if (this.skipped || (!opens && this.openQuotations === 0)) return;
    const isInner = (opens ? this.openQuotations++ : --this.openQuotations) % 2;
    this.endGap(start, start + 1);
    const prints = (opens ? "“‘" : "”’")[isInner];
    this.masks.push({ start, end: start + 1, kind: "text", prints });
  }

  private endSkip(end: number): void {
    const { name, start } = this.skipped!;
    this.skipped = undefined;
    if (!OPAQUE.has(name)) return;
    this.endGap(start, end);
    this.masks.push({ start, end, kind: "opaque" });
  }

  ontext(start: number, end: number): void {
    if (this.skipped) return;
    const piece = this.text.slice(start, end);
    const isBetweenTags = this.gap.isBlock || this.gap.breaks > 0;
    if (isBetweenTags && !piece.trim()) return;
    this.endGap(start, end);
    for (const mask of entityMasks(piece, start)) this.masks.push(mask);
    for (const mask of matches(BLANK_LINES, piece, start)) this.masks.push(mask);
  }

  onopentagname(start: number, end: number): void {
    const name = (this.tag = this.text.slice(start, end).toLowerCase());
    this.passTag(name, start - "<".length);
    if (!this.skipped && /^h[1-6]$/.test(name))
      this.headings.push({
        start: start - "<".length,
        end: this.text.length,
        level: Number(name[1]),
      });
    if (name === "q") this.printMark(start - "<".length, true);
    if (this.skipped?.name === name && !HIDDEN_INLINE.has(name)) this.skipped.depth++;
    else if (HIDDEN.has(name) || HIDDEN_INLINE.has(name) || OPAQUE.has(name)) {
      this.skipped ??= { name, start: start - "<".length, depth: 1 };
    }
  }

  onselfclosingtag(last: number): void {
    if (this.skipped?.name === this.tag && --this.skipped.depth === 0) this.endSkip(last + 1);
  }

  onclosetag(start: number, end: number): void {
    const name = this.text.slice(start, end).toLowerCase();
    if (name === "q") this.printMark(start - "</".length, false);
    if (this.skipped?.name !== name) this.passTag(name, start - "</".length);
    else if (--this.skipped.depth === 0) this.endSkip(this.text[end] === ">" ? end + 1 : end);
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.text.slice(start, end).toLowerCase();
  }

  onattribdata(start: number, end: number): void {
    if (this.attribute === "alt" || this.attribute === "title") this.asides.push({ start, end });
  }

  // The rest lies between two pieces of text, and is masked with the tags.
  onattribentity(): void {}
  onattribend(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onopentagend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}

export const scanHtml = (text: string): Scan => new Scanner(withLineFeeds(text)).scan();
