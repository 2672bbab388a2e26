/** Words to what the networks read of them: subword ids, shape and hashes. */
import { Tokenizer } from "@huggingface/tokenizers";
import { cached } from "../document/group";
import type { Word, WordRange } from "../document/model";
import { withAccents } from "../text/accents";
import type { QuotedRange } from "../text/quotations";
import { foldedSpelling } from "../text/spelling";
import { hanPieces, ONE_HAN } from "./han-pieces";
import { InSubword, splitHanRun } from "./han-runs";
import { hashText } from "./hash";
import { memoisedByWord } from "./memo";
import type { Tokens } from "./tokens";
import { Gap, OPAQUE_NAME, typeset } from "./typesetting";

/** An id in the encoder's vocabulary. */
export type SubwordId = number & { readonly unit?: "subword id" };

/** How a model's manifest declares its tokenizer. */
export interface TokenizerSettings {
  /** `typeset` is cased running text; `folded` is each word alone, in lower case and unaccented. */
  spelling: "typeset" | "folded";
  /** Neighbouring Han characters are split into subwords together. */
  han_runs?: boolean;
  open: string;
  close: string;
  pad: string;
  unknown: string;
}

/** What the networks read of one word. */
export interface Lexeme {
  /** Empty for a Han character whose subword ends at a later one. */
  subwords: SubwordId[];
  /** How many of the subwords are the line break or the space before the word. */
  lead: number;
  /** The word's capitals, as an index into SHAPES; or a Han character's place in its subword. */
  shape: number;
  /** From 1 to 2^23, so that a float32 holds it exactly. */
  hash: number;
  /** Summed over a mention to compare whole texts. Under 2^18; 0 for words that do not count. */
  term: number;
}

const SHAPES = [/^\p{Lu}\p{M}*\p{Ll}/u, /^\p{Lu}\P{Ll}*$/u, /\p{Lu}/u, /^\p{L}/u, /^/];
export const NO_LETTER_SHAPE = SHAPES.length - 1;
const OPAQUE_SHAPE = SHAPES.length;
const MOST_SUBWORDS = 6;
const NO_TERM = /^(?:the|'s|[^\p{L}\p{N}]+)$/u;

export class Vocabulary {
  readonly open: SubwordId;
  readonly close: SubwordId;
  readonly pad: SubwordId;
  private readonly unknown: SubwordId;
  private readonly lineBreak: SubwordId[];
  private readonly tokenizer: Tokenizer;
  /** For each Gap, by the text that the encoder reads. */
  private readonly lexemes = [Gap.None, Gap.Space, Gap.Paragraph].map((gap) =>
    memoisedByWord((word) => this.lexeme(word, gap)),
  );
  private readonly hanRuns = [Gap.None, Gap.Space, Gap.Paragraph].map((gap) =>
    memoisedByWord((run) => this.hanRun(run, gap)),
  );
  private readonly isKnownHan = memoisedByWord(
    (word) => ONE_HAN.test(word) && this.tokenizer.token_to_id(word) !== undefined,
  );
  /** A book has many runs, but few kinds of lexeme in them. */
  private readonly hanLexemes = new Map<string, Lexeme>();

  /** `definition` is the content of a Hugging Face tokenizer.json. */
  constructor(
    definition: object,
    private readonly settings: TokenizerSettings,
  ) {
    this.tokenizer = new Tokenizer(definition, {});
    const { open, close, pad, unknown } = settings;
    [this.open, this.close, this.pad, this.unknown] = [open, close, pad, unknown].map((piece) => {
      const id = this.tokenizer.token_to_id(piece);
      if (id === undefined) throw new Error(`the vocabulary has no ${piece}`);
      return id;
    });
    // SentencePiece has no line break. Its encoders were trained with this between paragraphs.
    this.lineBreak = settings.han_runs ? [this.close] : this.encode("\n");
  }

  /** One lexeme for each word. */
  read(tokens: Tokens, quotations: QuotedRange[]): Lexeme[] {
    if (this.settings.han_runs) return this.readWithHanRuns(tokens, quotations);
    if (this.settings.spelling === "folded") return this.readFolded(tokens);
    const lexemes: Lexeme[] = [];
    typeset(tokens, quotations, (word, gap, text) =>
      lexemes.push(this.lexemeOf(tokens.words[word], gap, text)),
    );
    return lexemes;
  }

  private readWithHanRuns(tokens: Tokens, quotations: QuotedRange[]): Lexeme[] {
    const lexemes: Lexeme[] = [];
    let run = { text: "", gap: Gap.None };
    const endRun = (): void => {
      if (run.text) for (const lexeme of this.hanRuns[run.gap](run.text)) lexemes.push(lexeme);
      run.text = "";
    };
    typeset(tokens, quotations, (word, gap, text) => {
      const isHan = this.isKnownHan(text);
      if (!isHan || gap !== Gap.None) endRun();
      if (!isHan) lexemes.push(this.lexemeOf(tokens.words[word], gap, text));
      else if (run.text) run.text += text;
      else run = { text, gap };
    });
    endRun();
    return lexemes;
  }

  private readFolded({ words, sentences }: Tokens): Lexeme[] {
    const lexemes = words.map((word) =>
      this.lexemeOf(word, Gap.None, word.opaque ? OPAQUE_NAME : word.text),
    );
    for (const sentence of sentences) this.joinHan(words, sentence, lexemes);
    return lexemes;
  }

  /** `text` is what the encoder reads in the word's place. */
  private lexemeOf({ opaque, text: written }: Word, gap: Gap, text: string): Lexeme {
    const lexeme = this.lexemes[gap](text);
    return opaque ? { ...lexeme, ...hashes(written), shape: OPAQUE_SHAPE } : lexeme;
  }

  private hanRun(run: string, gap: Gap): Lexeme[] {
    const characters = [...run];
    return splitHanRun(this.spaced(run, gap), this.tokenizer).map((split, index) => {
      const lead = index === 0 && gap === Gap.Paragraph ? this.lineBreak : [];
      const subwords = [...lead, ...split.subwords];
      const key = [characters[index], split.place, ...subwords].join();
      return cached(this.hanLexemes, key, () => ({
        ...this.lexemes[Gap.None](characters[index]),
        subwords,
        lead: lead.length + split.lead,
        ...(split.place !== InSubword.Alone && { shape: OPAQUE_SHAPE + split.place }),
      }));
    });
  }

  private spaced(text: string, gap: Gap): string {
    const hasSpace = gap === Gap.Space || (gap === Gap.Paragraph && this.settings.han_runs);
    return hasSpace ? ` ${text}` : text;
  }

  /** For a list of WordPiece entries, which format 1 has. */
  private joinHan(words: readonly Word[], { start, end }: WordRange, lexemes: Lexeme[]): void {
    for (let word = start, run = start; word <= end; word++) {
      if (word < end && ONE_HAN.test(words[word].text)) continue;
      if (word - run > 1) {
        const characters = words.slice(run, word).map(({ text }) => text);
        const pieces = hanPieces(characters, (piece) => this.tokenizer.token_to_id(piece));
        pieces.forEach((subwords, place) => {
          if (subwords) lexemes[run + place] = { ...lexemes[run + place], subwords };
        });
      }
      run = word + 1;
    }
  }

  private lexeme(word: string, gap: Gap): Lexeme {
    const folded = foldedSpelling(word.slice(0, 60));
    const text = this.settings.spelling === "folded" ? folded : word;
    const own = this.encode(this.spaced(text, gap)).slice(0, MOST_SUBWORDS);
    const lead = gap === Gap.Paragraph ? this.lineBreak : [];
    return {
      subwords: [...lead, ...(own.length > 0 ? own : [this.unknown])],
      lead: lead.length,
      shape: SHAPES.findIndex((shape) => shape.test(withAccents(word))),
      ...hashes(folded),
    };
  }

  private encode(text: string): SubwordId[] {
    return this.tokenizer.encode(text, { add_special_tokens: false }).ids;
  }
}

function hashes(spelling: string): Pick<Lexeme, "hash" | "term"> {
  const hash = hashText(spelling.length > 1 ? spelling.replace(/\.$/, "") : spelling);
  return { hash: (hash >>> 9) + 1, term: NO_TERM.test(spelling) ? 0 : hash & 0x3ffff };
}
