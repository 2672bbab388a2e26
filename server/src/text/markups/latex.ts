/**
 * What is not prose in LaTeX, found in one pass. A parser would need the packages' macros and
 * balanced input; a text that is being typed has neither.
 */
import type { SourceRange } from "../../document/model";
import { LATEX_LETTER } from "../accents";
import { macrosOf, type Macro } from "./latex-macros";
import {
  BREAKS,
  ENVIRONMENT_ARGUMENTS,
  FLOATS,
  HEADINGS,
  SECTIONS,
  HIDDEN_ARGUMENTS,
  HIDDEN_ENVIRONMENTS,
  LOGOS,
  MATHS_ENVIRONMENTS,
  NOTES,
  OPAQUE,
  PROSE_COMMANDS,
  PROSE_ENVIRONMENTS,
  PUNCTUATION,
  QUOTING,
  SYMBOL,
} from "./latex-names";
import { withLineFeeds } from "../lines";
import { disjoint, type Heading, type Mask, type Scan } from "../markup";

const SPECIAL = /[\\%${}~&]/g;
const COMMAND = /\\(?:([a-zA-Z@]+)\*?|[^])?/y;
const LETTER = new RegExp(LATEX_LETTER, "y");
const ENVIRONMENT = /\s{0,9}\{([a-zA-Z]{1,40})(\*?)\}/y;
const OPTION = /\[[^[\]\n]{0,300}\]/y;
const COMMENT = /%.*(?:\r?\n(?![ \t]*\r?\n)[ \t]*)?/y;
const SPACES = /[ \t]{0,40}/y;
const BEFORE_ARGUMENT = /[ \t]{0,40}(?:%?\r?\n[ \t]{0,40})?/y;
const BLANK_LINE = /\n[ \t\r]*\n/y;
/** What follows a macro that stands where a name would: `\hero{} left`, `\hero's`. */
const AFTER_NAME = /(?:\{\}|\\(?=\s))\s[a-z]|(?:\{\})?['’]s\b/y;
/** Code units. An argument or formula that is not closed by then is taken as unfinished. */
const LONGEST = 2000;

interface Group {
  endsParagraph: boolean;
  unknown?: SourceRange;
  /** The command's mask, if the group is a note. */
  note?: Mask;
  heading?: Heading;
  isQuotation: boolean;
}

class Scanner {
  private readonly masks: Mask[] = [];
  /** Options that are printed, as in `\item[Ada]`, and the names that macros print. */
  private readonly asides: SourceRange[] = [];
  /** The arguments of unknown commands, and unknown environments. Each reaches to the end of the text until it is closed. */
  private readonly unknown: SourceRange[] = [];
  private readonly braces: Group[] = [];
  private readonly floats: Mask[] = [];
  private readonly macros: Map<string, Macro>;
  private readonly unknownEnvironments: { name: string; range: SourceRange }[] = [];
  private readonly headings: Heading[] = [];
  private headingAt = -1;
  private noteAt = -1;
  private openQuotations = 0;
  private unknownArgumentAt = -1;
  /** Closers known to be absent from the rest of the text. */
  private readonly absent = new Set<string>();

  constructor(private readonly text: string) {
    this.macros = macrosOf(text);
    for (const { body } of this.macros.values()) if (body) this.asides.push(body);
  }

  scan(): Scan {
    const { text } = this;
    const body = /^[^%\n]{0,200}?\\begin\{document\}/m.exec(text);
    let at = body ? this.mask(0, body.index + body[0].length, "block") : 0;
    for (;;) {
      SPECIAL.lastIndex = at;
      const found = SPECIAL.exec(text);
      if (!found)
        return {
          masks: disjoint(this.masks),
          asides: this.asides,
          unknown: this.unknown,
          headings: this.headings,
        };
      at = this.special(found[0], found.index);
    }
  }

  /** Each of these returns the offset at which the scan goes on. */
  private mask(start: number, end: number, kind: Mask["kind"] = "inline"): number {
    this.masks.push({ start, end, kind });
    return end;
  }

  private print(start: number, end: number, prints: string): number {
    this.masks.push({ start, end, kind: "text", prints });
    return end;
  }

  /** Until it is closed, a note is a paragraph like any other. */
  private closeNote(opener: Mask, start: number, end: number): number {
    opener.note = "opens";
    this.masks.push({ start, end, kind: "block", note: "closes" });
    return end;
  }

  private special(sign: string, at: number): number {
    // An accented letter is left to its word, but not the braces of \emph{\'E}.
    const isArgument = sign === "{" && this.masks.at(-1)?.end === at && this.text[at - 1] !== "{";
    const pastLetter = isArgument ? at : this.past(LETTER, at);
    if (pastLetter > at) return pastLetter;
    if (sign === "\\") return this.command(at);
    if (sign === "%") return this.mask(at, this.past(COMMENT, at));
    if (sign === "$") {
      return this.text[at + 1] === "$"
        ? this.formula(at, "$$", "inline")
        : this.formula(at, "$", "opaque");
    }
    if (sign === "{") {
      const unknown = at === this.unknownArgumentAt ? this.openUnknown(at) : undefined;
      const note = at === this.noteAt ? this.masks.at(-1) : undefined;
      const heading = at === this.headings.at(-1)?.start ? this.headings.at(-1) : undefined;
      this.braces.push({
        endsParagraph: at === this.headingAt,
        unknown,
        note,
        heading,
        isQuotation: false,
      });
    }
    const closed = sign === "}" ? this.braces.pop() : undefined;
    if (closed?.heading) closed.heading.end = at;
    if (closed?.note) return this.closeNote(closed.note, at, at + 1);
    if (closed?.isQuotation) return this.print(at, at + 1, --this.openQuotations % 2 ? "’" : "”");
    if (closed?.unknown) {
      closed.unknown.end = at;
      this.expectUnknown(at + 1);
    }
    return this.mask(at, at + 1, sign === "&" || closed?.endsParagraph ? "block" : "inline");
  }

  private openUnknown(start: number): SourceRange {
    const range = { start, end: this.text.length };
    this.unknown.push(range);
    return range;
  }

  /** Any options and group that follow may be arguments of an unknown command. */
  private expectUnknown(from: number): void {
    const start = this.past(BEFORE_ARGUMENT, from);
    const end = this.past(OPTION, this.past(OPTION, start));
    if (end > start) this.unknown.push({ start, end });
    this.unknownArgumentAt = this.past(BEFORE_ARGUMENT, end);
  }

  private noteAside(at: number): void {
    const end = this.past(OPTION, at);
    if (end > at) this.asides.push({ start: at + 1, end: end - 1 });
  }

  private command(at: number): number {
    const end = this.past(COMMAND, at);
    const name = this.text.slice(at + 1, end).replace(/(?<=.)\*$/, "");
    if (name === "(") return this.formula(at, "\\)", "opaque");
    if (name === "[") return this.formula(at, "\\]", "inline");
    if (name === "\\") return this.mask(at, this.past(OPTION, end));
    if (/^[%&$#_{}]$/.test(name)) return this.mask(at, at + 1) + 1;
    if (!/^[a-zA-Z@]/.test(name)) return this.mask(at, end);
    if (name === "begin" || name === "end") return this.environment(at, end, name === "begin");
    if (name === "verb" || name === "lstinline") return this.verbatim(at, this.past(OPTION, end));
    if (name === "iffalse") return this.mask(at, this.pastFi(end) ?? end);
    if (name === "def")
      return this.mask(at, this.pastArguments(this.past(/\\[a-zA-Z@]{1,80}[#\d]{0,18}/y, end), 1));
    if (LOGOS.has(name)) return this.mask(at, end, "opaque");
    if (OPAQUE.has(name))
      return this.mask(at, this.pastArguments(end, name === "SI" ? 2 : 1), "opaque");
    const next = this.pastArguments(end, HIDDEN_ARGUMENTS.get(name) ?? 0);
    const sign = PUNCTUATION.get(name);
    if (sign) return this.print(at, this.past(/\{\}/y, end), sign);
    const brace = QUOTING.has(name) ? this.past(SPACES, next) : next;
    if (QUOTING.has(name) && this.text[brace] === "{") {
      this.braces.push({ endsParagraph: false, isQuotation: true });
      return this.print(at, brace + 1, this.openQuotations++ % 2 ? "‘" : "“");
    }
    if (NOTES.has(name)) this.noteAt = this.past(SPACES, next);
    const isBlock = HEADINGS.has(name) || BREAKS.has(name);
    if (HEADINGS.has(name)) this.headingAt = this.past(SPACES, next);
    const level = SECTIONS.indexOf(name) + 1;
    if (level > 0) this.headings.push({ start: this.headingAt, end: this.headingAt, level });
    if (isBlock) this.noteAside(end);
    else if (!PROSE_COMMANDS.has(name)) {
      const pastName = HIDDEN_ARGUMENTS.has(name) ? undefined : this.nameMacro(name, at, end);
      if (pastName) return pastName;
      this.expectUnknown(next);
    }
    return this.mask(at, next, isBlock ? "block" : "inline");
  }

  /** A macro that another file defines is known only by where it stands. */
  private nameMacro(command: string, at: number, end: number): number | undefined {
    const macro = this.macros.get(command);
    const past = this.past(/\{\}/y, end);
    if (macro) return macro.name ? this.print(at, past, macro.name) : undefined;
    const isName = !SYMBOL.test(command) && this.past(AFTER_NAME, end) > end;
    return isName ? this.mask(at, past, "opaque") : undefined;
  }

  private environment(at: number, nameAt: number, begins: boolean): number {
    ENVIRONMENT.lastIndex = nameAt;
    const [whole, name, star] = ENVIRONMENT.exec(this.text) ?? [""];
    const end = nameAt + whole.length;
    if (!begins) {
      const open = this.unknownEnvironments;
      if (open.length > 0 && open.at(-1)!.name === name) open.pop()!.range.end = at;
      if (FLOATS.has(name) && this.floats.length > 0)
        return this.closeNote(this.floats.pop()!, at, end);
      return this.mask(at, name === "document" ? this.text.length : end, "block");
    }
    const isMaths = MATHS_ENVIRONMENTS.has(name);
    if (isMaths || HIDDEN_ENVIRONMENTS.has(name)) {
      const close = this.find(`\\end{${name}${star}}`, end) ?? end;
      return this.mask(at, close, isMaths ? "inline" : "block");
    }
    this.noteAside(end);
    if (!PROSE_ENVIRONMENTS.has(name) && !ENVIRONMENT_ARGUMENTS.has(name)) {
      this.unknownEnvironments.push({ name, range: this.openUnknown(at) });
    }
    const next = this.mask(
      at,
      this.pastArguments(end, ENVIRONMENT_ARGUMENTS.get(name) ?? 0),
      "block",
    );
    if (FLOATS.has(name)) this.floats.push(this.masks.at(-1)!);
    return next;
  }

  private verbatim(at: number, open: number): number {
    const closer = this.text[open] === "{" ? "}" : this.text.charAt(open);
    const line = this.text.slice(open + 1, open + LONGEST).split("\n", 1)[0];
    const close = closer ? line.indexOf(closer) : -1;
    return close < 0 ? this.mask(at, open) : this.mask(at, open + close + 2, "opaque");
  }

  /** A formula cannot cross a blank line, so one that is left open hides nothing. */
  private formula(at: number, closer: string, kind: Mask["kind"]): number {
    const { text } = this;
    const start = at + closer.length;
    for (let index = start; index < Math.min(text.length, start + LONGEST); index++) {
      if (text.startsWith(closer, index)) return this.mask(at, index + closer.length, kind);
      if (text[index] === "\\") index++;
      else if (text[index] === "\n" && this.past(BLANK_LINE, index) > index) break;
    }
    return this.mask(at, start);
  }

  /** Past any options, and `count` braced arguments with the options between them. */
  private pastArguments(start: number, count: number): number {
    const pastOptions = (from: number) => this.past(OPTION, this.past(OPTION, from));
    let at = pastOptions(start);
    for (let left = count; left > 0; left--) {
      const open = this.past(SPACES, at);
      const end = this.text[open] === "\\" ? this.past(COMMAND, open) : this.pastGroup(open);
      if (end === undefined) break;
      at = left > 1 ? pastOptions(end) : end;
    }
    return at;
  }

  private pastGroup(open: number): number | undefined {
    const { text } = this;
    if (text[open] !== "{") return undefined;
    let depth = 0;
    for (let index = open; index < Math.min(text.length, open + LONGEST); index++) {
      if (text[index] === "\\") index++;
      else if (text[index] === "{") depth++;
      else if (text[index] === "}" && --depth === 0) return index + 1;
    }
    return undefined;
  }

  /** The offset after the next \fi that is no start of a longer command, such as \fill. */
  private pastFi(from: number): number | undefined {
    let end = this.find("\\fi", from);
    while (end !== undefined && /[a-zA-Z@]/.test(this.text.charAt(end))) {
      end = this.find("\\fi", end);
    }
    return end;
  }

  /** The offset after the next `closer`. */
  private find(closer: string, from: number): number | undefined {
    const index = this.absent.has(closer) ? -1 : this.text.indexOf(closer, from);
    if (index < 0) this.absent.add(closer);
    return index < 0 ? undefined : index + closer.length;
  }

  /** `at` itself if the sticky pattern does not match there. */
  private past(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : at;
  }
}

export const scanLatex = (text: string): Scan => new Scanner(withLineFeeds(text)).scan();

export const latexMasks = (text: string): Mask[] => scanLatex(text).masks;
