/** What is not prose in AsciiDoc, as Asciidoctor reads it. */
import { entityMasks } from "./entities";
import { ADDRESS, LineScanner } from "./line-scanner";
import { matches, type Mask, type Scan } from "../markup";

const VERBATIM = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,})$|^```(?=[\w,+ -]*$)/;
const DELIMITER = /^(?:={4,}|\*{4,}|_{4,}|--|\+|'{3,}|<{3,}|---|\*\*\*|~{4,}|\^{4,})$/;
const TABLE = /^[|!,:]={3,}$/;
const CELL = /(?:(?<=^|\s)[\d.+*<^>]{0,12}[adehlms]?)?(?<!\\)\|/g;
const ATTRIBUTE_ENTRY = /^:!?\w[\w-]{0,80}!?:(?:\s|$)/;
const ATTRIBUTE_LIST = /^\[(?:\[[^\]]*\]|[^[\]]*)\]$/;
const VERBATIM_STYLE =
  /^\[(?:,|(?:source|listing|literal|pass|stem|latexmath|asciimath|comment)\b)/;
const PROSE_STYLE = /^\[(verse|quote|normal|NOTE|TIP|IMPORTANT|WARNING|CAUTION)(?:,(.*))?\]$/d;
const BLOCK_MACRO = /^[a-z][\w-]{0,40}::(?:[^\s[][^[]*)?\[(.*)\]$/d;
const DIRECTIVE = /^(?:ifn?def|ifeval|endif)::/;
const HEADING = /^(?:={1,6}|#{1,6})\s+/;
const ITEM = /^(?:(?:\*{1,5}|-|\.{1,5})\s+(?:\[[ x*]\]\s+)?|<(?:\d{1,3}|\.)>\s+)/;
/** A wrapped line of a paragraph may start so too. */
const NUMBERED_ITEM = /^(?:\d{1,4}\.|[a-z]\.|[ivx]{1,6}\))\s+/;
const LABEL = /^(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+|\.(?=[^\s.])|>\s+|--\s+)/;
const TERM_END = /(?<=[^\s:;])(?::{2,4}|;;)(?=\s|$)/;
const EDGE = String.raw`[\p{L}\p{N}]`;
const INLINE = new RegExp(
  [
    String.raw`(?<quote>["']\x60(?=\S)(?<!${EDGE}..)|(?<=\S)\x60["']|\x60'(?=\d))`,
    String.raw`\x60\x60[^\x60]{1,500}\x60\x60|(?<![a-zA-Z\d])\x60(?=\S)[^\x60]{1,500}(?<=\S)\x60`,
    String.raw`(?<![\w+])\+{2,3}[^+]{1,500}\+{2,3}|(?<![\w+])\+[^\s+](?:[^+]{0,500}[^\s+])?\+(?!\w)`,
    String.raw`<<(?<id>[^<>,]{1,300})(?:,\s?(?<label>[^<>]{1,300}))?>>`,
    String.raw`(?<note>(?:footnote|footnoteref):[\w-]{0,80}\[)`,
    String.raw`(?<macro>https?|link|mailto|xref|image|icon|kbd|btn|menu|pass|stem|latexmath|asciimath|anchor|indexterm):(?<target>[^\s[\]]{0,1000})\[(?<shown>[^\]^]{0,500}?)(?:\^|,\s?\w{1,20}=[^\]]{0,200})?\]`,
    ADDRESS,
    String.raw`(?<mark>\[\[[^[\]]{1,200}\]\]|\(\(\([^()]{1,200}\)\)\)|\[[.#][\w.#-]{1,80}\](?=[#*_\x60])|(?<!\S)\[[a-z][a-z -]{1,80}\](?=[#*_\x60]{1,2}${EDGE})|\{(?:empty|zwsp|wj)\}|\\(?=[*_#\x60+{\[<])|(?<= )\+(?=\r?$)|\*\*|__|##|(?<!${EDGE})[*_#](?=\S)|(?<=\S)[*_#](?!${EDGE}))`,
    String.raw`\(\((?<term>[^()]{1,200})\)\)`,
    // A link whose address starts with an attribute.
    String.raw`\{[\w-]{1,80}\}[^\s[\]{]{0,300}\[(?<linked>[^\]^]{1,500})\^?\]`,
    String.raw`\{(?<attribute>\w[\w:-]{0,80})\}`,
  ].join("|"),
  "dgmu",
);
const PRINTED = new Map(
  Object.entries({
    '"`': "“",
    '`"': "”",
    "'`": "‘",
    "`'": "’",
    "{nbsp}": " ",
    "{sp}": " ",
    "{apos}": "'",
    "{quot}": '"',
    "{lsquo}": "‘",
    "{rsquo}": "’",
    "{ldquo}": "“",
    "{rdquo}": "”",
  }),
);
/** Code units. A footnote that is not closed by then is taken as unfinished. */
const LONGEST_NOTE = 2000;

class Scanner extends LineScanner {
  /** Whether an attribute list has made the next block code. */
  private isVerbatim = false;
  /** The style that an attribute list has given the next block, if it is one of prose. */
  private style: string | undefined;
  /** The delimiter that closes the verse block that is open. */
  private verseEnd: string | undefined;
  private inTable = false;
  private inList = false;
  /** Whether the last line was a term without its definition. */
  private afterTerm = false;

  protected block(index: number): number {
    const { text, indent, start, end } = this.lines[index];
    const continues = this.followsProse(index);
    const isFlush = indent === 0;
    if (isFlush && (/^\/\/(?!\/)/.test(text) || DIRECTIVE.test(text))) {
      this.mask(start, end);
      return index + 1;
    }
    if (isFlush && ATTRIBUTE_LIST.test(text)) {
      this.isVerbatim ||= VERBATIM_STYLE.test(text);
      const style = PROSE_STYLE.exec(text);
      this.style = style?.[1] ?? this.style;
      const [from, to] = style?.indices![2] ?? [];
      if (from) this.asides.push({ start: start + from, end: start + to! });
      return this.hide(index);
    }
    if (isFlush && !continues && /^\.[^\s.]/.test(text)) return this.heading(index, 1, 0);
    const { isVerbatim, style, afterTerm } = this;
    this.isVerbatim = this.afterTerm = false;
    this.style = undefined;
    if (text === this.verseEnd) this.verseEnd = undefined;
    else if (this.verseEnd) return this.prose(index);
    else if (style === "verse" && /^(?:_{4,}|--)$/.test(text)) this.verseEnd = text;
    if (isFlush) {
      const next = this.flush(index, isVerbatim);
      if (next !== undefined) return next;
    }

    if (!continues) this.inList = false;
    const item = ITEM.exec(text) ?? (!continues || this.inList ? NUMBERED_ITEM.exec(text) : null);
    const marker = (item ?? (continues ? null : LABEL.exec(text)))?.[0].length;
    const term = TERM_END.exec(text);
    const mayBeIndented = this.inTable || style || afterTerm;
    const isLiteral = !isFlush && !mayBeIndented && marker === undefined && !term;
    if (!continues && (isVerbatim || isLiteral)) {
      // A plus sign attaches the next block to a list item.
      const next = this.lineWhere(
        index + 1,
        (line) => !line.text || (line.text === "+" && line.indent === 0),
      );
      return this.hide(index, next);
    }
    this.inList ||= item !== null || term !== null;
    this.afterTerm = term !== null && term.index + term[0].length === text.length;
    if (term) this.mask(start + term.index, start + term.index + term[0].length, "block");
    if (this.inTable) {
      for (const cell of matches(CELL, text, start)) this.mask(cell.start, cell.end, "block");
    }
    return this.prose(index, marker ?? (term ? 0 : undefined));
  }

  /** The blocks that must start in the first column. */
  private flush(index: number, isVerbatim: boolean): number | undefined {
    const { text, start } = this.lines[index];
    const continues = this.followsProse(index);
    const above = this.lines[index - 1];
    const underlines =
      continues &&
      !this.lines[index - 2]?.text &&
      /^[-=~^+]+$/.test(text) &&
      text.length > 2 &&
      Math.abs(above.text.length - text.length) <= 1;
    if (underlines) {
      this.titles.push({ ...above, level: "=-~^+".indexOf(text[0]) + 1 });
      return this.hide(index);
    }
    const fence = VERBATIM.exec(text)?.[0] ?? (isVerbatim && text === "--" ? text : undefined);
    if (fence) {
      const close = this.lineWhere(index + 1, (line) => line.text === fence && line.indent === 0);
      return this.hide(index, Math.min(close + 1, this.lines.length));
    }
    if (TABLE.test(text)) this.inTable = !this.inTable;
    if (TABLE.test(text) || DELIMITER.test(text)) return this.hide(index);
    const macro = BLOCK_MACRO.exec(text);
    if (macro) {
      const [from, to] = macro.indices![1]!;
      if (text.startsWith("image")) this.asides.push({ start: start + from, end: start + to });
      return this.hide(index);
    }
    if (continues) return undefined;
    if (ATTRIBUTE_ENTRY.test(text)) {
      const last = this.lineWhere(index, (line) => !line.text.endsWith(" \\"));
      return this.hide(index, Math.min(last + 1, this.lines.length));
    }
    const heading = HEADING.exec(text)?.[0];
    if (!heading) return undefined;
    this.heading(index, heading.length, heading.trim().length);
    // The author and the revision stand under the document's title.
    const hasHeader = /^=\s/.test(heading) && this.lines[index + 1]?.text;
    return hasHeader ? this.hide(index + 1, this.nextBlank(index + 1)) : index + 1;
  }

  private heading(index: number, marker: number, level: number): number {
    const { start, end } = this.lines[index];
    this.titles.push({ start: start + marker, end, level });
    this.prose(index, marker);
    this.endParagraph(index);
    return index + 1;
  }

  protected inline(paragraph: string, shift: number): void {
    for (const mask of entityMasks(paragraph, shift)) this.masks.push(mask);
    for (const match of paragraph.matchAll(INLINE)) {
      const { id, note, macro, target, mark, term, linked } = match.groups!;
      const [start, end] = [shift + match.index, shift + match.index + match[0].length];
      const prints = PRINTED.get(match[0]);
      if (id || macro === "xref") this.linksTo(id ?? target);
      if (prints) this.masks.push({ start, end, kind: "text", prints });
      else if (mark || /^(?:image|icon|anchor|indexterm)$/.test(macro)) this.mask(start, end);
      else if (note) this.footnote(paragraph, shift, { start, end, kind: "block" });
      else if (linked) this.show(match, shift, "linked");
      else if (id || term) this.show(match, shift, id ? "label" : "term");
      else this.show(match, shift, /^(?:http|link|mailto|xref)/.test(macro) ? "shown" : undefined);
    }
  }

  private footnote(paragraph: string, shift: number, opener: Mask): void {
    this.masks.push(opener);
    const from = opener.end - shift;
    let depth = 1;
    for (const { index, 0: sign } of paragraph
      .slice(from, from + LONGEST_NOTE)
      .matchAll(/\\.|[[\]]/g)) {
      if (sign === "[") depth++;
      else if (sign === "]" && --depth === 0) {
        const start = opener.end + index;
        opener.note = "opens";
        return void this.masks.push({ start, end: start + 1, kind: "block", note: "closes" });
      }
    }
  }
}

export const scanAsciidoc = (text: string): Scan => new Scanner(text).scan();
