/** What is not prose in reStructuredText, with the directives and roles of Sphinx. */
import { ADDRESS, LineScanner } from "./line-scanner";
import { matches, type Scan } from "../markup";

const names = (list: string) => new Set(list.split(/\s+/));

/** Their first line is prose too. */
const PROSE_DIRECTIVES = names(`admonition attention caution danger error hint important note tip
  warning seealso todo topic sidebar rubric epigraph highlights pull-quote centered compound table
  list-table csv-table header footer line-block`);
/** Their first line is a path, a class or a version. */
const BODY_DIRECTIVES = names(`figure container class rst-class only versionadded versionchanged
  deprecated glossary hlist`);
const CODE_DIRECTIVES = names(`code code-block sourcecode literalinclude parsed-literal highlight
  math raw include image toctree contents index meta doctest testcode testoutput testsetup
  testcleanup ipython jupyter-execute plot graphviz graph digraph uml mermaid autosummary
  productionlist role`);
const PROSE_ROLES = names(`emphasis strong dfn title-reference title t sub sup subscript
  superscript abbreviation ab acronym ac`);
/** Without a role, backticks hold code as often as the title of a work. */
const WORK_TITLE = /^\p{Lu}[\p{L}'’,]*(?:\s+[\p{L}'’,]+)+$/u;
/** Before the first paragraph, their values say something about the file. */
const DATA_FIELD =
  /^:(?:authors?|organization|contact|address|version|revision|status|date|modified|copyright|tags|category|slug|orphan|tocdepth):(?: |$)/i;
const TYPE_FIELD = /^:r?type(?: [^:]{1,80})?:(?: |$)/;

const ADORNMENT = /^([!-/:-@[-`{-~])\1{1,400}$/;
const TABLE_BORDER = /^(?:\+[-=][-=+]*\+|==+ [= ]*=|--+ [- ]*-)$/;
const EXPLICIT = /^(?:\.\.|__)(?:\s|$)/;
const FOOTNOTE = /^\.\.\s+\[[^\]\s]{1,80}\](?:\s+|$)/;
const DIRECTIVE = /^\.\.\s+(\w[\w.:+-]{0,80}?) ?::(?:\s+|$)/;
const FIELD = /^:[^:`\s][^:`]{0,80}:(?:\s+|$)/;
const ITEM = /^(?:[-*+•‣⁃]|(?:\d{1,4}|#|[a-z]|[ivxlc]{2,6})[.)]|\((?:\w{1,4}|#)\))(?:\s+|$)/;
/** These are also initials, so the next line must fit a list. */
const CAPITAL_ITEM = /^(?:[A-Z]|[IVXLC]{2,6})[.)]\s+/;
const OPTIONS = /^(?:--?[a-zA-Z][\w-]{0,40}(?:[= ][^\s,]{1,40})?(?:, )?){1,4}(?: {2,}|$)/;
const CSV_BORDER = /^"|"$|",\s*"?|,\s*"|,(?=\S)/g;
const INLINE = new RegExp(
  [
    String.raw`\\(?<escaped>[^])`,
    String.raw`\x60\x60\S[^]{0,500}?\x60\x60(?!\x60)`,
    String.raw`(?::(?<role>[\w.:+-]{1,40}):|(?<anchor>_)|(?<!\w))\x60(?=\S)(?<title>[^\x60<]{0,500}?)(?:\s?<(?<target>[^\x60<>]{1,500})>)?(?<=\S)\x60(?:(?<link>__?)|:[\w.+-]{1,40}:)?`,
    String.raw`(?<!\w)\|[^|\s](?:[^|\n]{0,80}[^|\s])?\|_{0,2}`,
    ADDRESS,
    String.raw`(?<mark>\[[\w#*.-]{1,80}\]_|(?<![\w*])\*{1,2}(?=[^\s*])|(?<=[^\s*])\*{1,2}(?![\w*]))`,
    String.raw`(?<![\p{L}\p{N}_.-])(?<name>[\p{L}\p{N}][\p{L}\p{N}.-]{0,80})__?(?![\p{L}\p{N}_])`,
  ].join("|"),
  "dgu",
);

class Scanner extends LineScanner {
  /** Whether the lines since the last blank one began with a list item. */
  private inList = false;
  /** The column at which the last line's prose starts. */
  private margin = 0;
  private inTable = false;
  /** The first line past the last `csv-table`. */
  private pastCsv = 0;
  /** Lines of paragraphs and of titles. */
  private textLines = 0;
  /** The adornments of titles. The first that is met is the highest level. */
  private readonly styles: string[] = [];

  protected block(index: number): number {
    const { text, indent, start, end } = this.lines[index];
    const continues = this.followsProse(index);
    if (!this.lines[index - 1]?.text) this.inList = this.inTable = false;
    // A definition is indented under its term. The lines of a field may be indented by any amount.
    const isDefinition = continues && !this.inList && indent !== this.margin;
    const opens = !continues || isDefinition;
    if (EXPLICIT.test(text) && (opens || indent < this.margin)) return this.explicit(index);
    if (text.startsWith(">>> ") && opens) return this.hide(index, this.nextBlank(index));
    if (TYPE_FIELD.test(text) || (this.textLines <= this.titles.length && DATA_FIELD.test(text))) {
      return this.hide(index, this.pastIndented(index + 1, indent));
    }
    if (TABLE_BORDER.test(text)) {
      this.inTable = true;
      return this.hide(index);
    }
    if (ADORNMENT.test(text) && text !== "::") {
      if (continues) this.title(index - 1);
      return this.hide(index);
    }
    if (this.inTable || index < this.pastCsv) {
      const pattern = !this.inTable ? CSV_BORDER : text[0] === "|" ? /\|/g : / {2,}/g;
      for (const border of matches(pattern, text, start))
        this.mask(border.start, border.end, "block");
      return this.prose(index, 0);
    }

    const item = opens || this.inList ? this.itemAt(index) : null;
    if (item && EXPLICIT.test(text.slice(item[0].length))) {
      const { length } = item[0];
      this.mask(start, start + length, "block");
      this.lines[index] = {
        text: text.slice(length),
        indent: indent + length,
        start: start + length,
        end,
      };
      return this.explicit(index);
    }
    const marker = (item ?? /^\|(?:\s+|$)/.exec(text))?.[0].length;
    this.inList ||= item !== null;
    if (!this.inList) this.textLines++;
    this.margin = indent + (marker ?? 0);
    this.prose(index, marker ?? (isDefinition ? 0 : undefined));
    if (!text.endsWith("::") || this.lines[index + 1]?.text) return index + 1;
    this.mask(end - (/\S::$/.test(text) ? 1 : 2), end);
    return this.literal(index + 1);
  }

  private title(index: number): void {
    const underline = this.lines[index + 1].text;
    const style = underline[0].repeat(this.lines[index - 1]?.text === underline ? 2 : 1);
    if (!this.styles.includes(style)) this.styles.push(style);
    this.titles.push({ ...this.lines[index], level: this.styles.indexOf(style) + 1 });
  }

  private itemAt(index: number): RegExpExecArray | null {
    const { text, indent } = this.lines[index];
    const next = this.lines.at(index + 1);
    const fitsList = !next?.text || next.indent > indent || CAPITAL_ITEM.test(next.text);
    const options = OPTIONS.exec(text);
    const isDescribed = options?.[0] !== text || (next?.indent ?? 0) > indent;
    const item = ITEM.exec(text) ?? FIELD.exec(text) ?? (isDescribed ? options : null);
    return item ?? (fitsList ? CAPITAL_ITEM.exec(text) : null);
  }

  private pastIndented(from: number, margin: number): number {
    return this.lineWhere(from, ({ text, indent }) => text !== "" && indent <= margin);
  }

  /** It is indented, or each of its lines starts with one sign. */
  private literal(from: number): number {
    const first = this.lineWhere(from, ({ text }) => text !== "");
    const line = this.lines.at(first);
    if (!line || line.indent < this.margin) return first;
    if (line.indent > this.margin) return this.hide(first, this.pastIndented(first, this.margin));
    if (!/^[>$%#!|]/.test(line.text)) return first;
    return this.hide(
      first,
      this.lineWhere(first, ({ text }) => text[0] !== line.text[0]),
    );
  }

  /** A footnote, a directive, or else a comment, a target or a substitution. */
  private explicit(index: number): number {
    const { text, indent } = this.lines[index];
    this.inList = true;
    this.margin = indent + 1;
    const footnote = FOOTNOTE.exec(text);
    if (footnote) return this.prose(index, footnote[0].length);
    if (text === ".." && !this.lines[index + 1]?.text) return this.hide(index);
    const [marker, written] = DIRECTIVE.exec(text) ?? [];
    const name = written?.toLowerCase();
    const pastOptions = this.lineWhere(
      index + 1,
      (line) => line.indent <= indent || !FIELD.test(line.text),
    );
    if (!marker || CODE_DIRECTIVES.has(name)) {
      this.noteDescriptions(index + 1, pastOptions);
      return this.hide(index, this.pastIndented(index + 1, indent));
    }
    if (name === "csv-table" && index >= this.pastCsv) {
      this.pastCsv = this.pastIndented(index + 1, indent);
    }
    if (PROSE_DIRECTIVES.has(name)) this.prose(index, marker.length);
    else this.hide(index);
    const isNew = (this.unknown.at(-1)?.end ?? 0) <= this.lines[index].start;
    if (isNew && !PROSE_DIRECTIVES.has(name) && !BODY_DIRECTIVES.has(name)) {
      const { end } = this.lines[this.pastIndented(index + 1, indent) - 1];
      this.unknown.push({ start: this.lines[index].start, end });
    }
    this.noteDescriptions(index + 1, pastOptions);
    return pastOptions > index + 1 ? this.hide(index + 1, pastOptions) : pastOptions;
  }

  private noteDescriptions(first: number, next: number): void {
    for (const { text, start, end } of this.lines.slice(first, next)) {
      const option = /^:(?:alt|caption): /.exec(text);
      if (option) this.asides.push({ start: start + option[0].length, end });
    }
  }

  protected inline(paragraph: string, shift: number): void {
    for (const match of paragraph.matchAll(INLINE)) {
      const { escaped, role, anchor, title, target, link, mark, name } = match.groups!;
      const start = shift + match.index;
      if (mark) this.mask(start, start + mark.length);
      else if (escaped === " ")
        this.masks.push({ start, end: start + 2, kind: "text", prints: "" });
      else if (escaped) this.mask(start, start + 1);
      else if (name || (!target && (link || anchor || role === "term"))) {
        // The words are also the name of what they point at.
        const shown = this.show(match, shift, name ? "name" : "title");
        if (shown) this.unknown.push(shown);
        this.linksTo(name ?? title);
      } else {
        if (target ?? title) this.linksTo(target ?? title);
        const isTitled = target ? link || role : !role && WORK_TITLE.test(title ?? "");
        this.show(match, shift, isTitled || PROSE_ROLES.has(role) ? "title" : undefined);
      }
    }
  }
}

export const scanRst = (text: string): Scan => new Scanner(text).scan();
