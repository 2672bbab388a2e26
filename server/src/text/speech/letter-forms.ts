/** The lines that open and close a letter or an email. */
import type { Word, WordIndex, WordRange } from "../../document/model";
import { isCapital, isHan, isSmall } from "./characters";
import { isMark } from "./marks";

/** One that is not sure counts only together with a sure one at the letter's other end. */
export interface Formula {
  name?: WordRange;
  isSure: boolean;
  /** A name with a stop or a closing mark, which a line of dialogue could be too. */
  mayBeSaid?: boolean;
}

/** Words. Addresses and dates may stand before a salutation, and a job title after a signature. */
const MARGIN = 40;
const LONGEST_LINE = 16;

// These match words that are joined by spaces, with one after the last too.
const NAME = String.raw`\p{Lu}\S* (?:(?:\p{Lu}\S*|[-.]|van|von|der?|da) ){0,4}?`;
const GREETING = String.raw`(?:(?:my )?(?:very |own )?(?:dear|dearest|darling)|hi|hello|hey|good (?:morning|afternoon|evening)) `;
const HAN = String.raw`(?:\p{Script=Han} )`;
const CHINESE_NAME = String.raw`(?:(?:[\p{Script=Han}·]|\p{Lu}\p{L}*) )`;
const HELLO = "[你您] (?:们 )?好 [！!。，] ";
const pattern = (source: string, flags = "") => new RegExp(source, `du${flags}`);

const SALUTATIONS: [RegExp, isSure: boolean][] = [
  [
    pattern(String.raw`^${GREETING}(?:, )?(?<name>(?:[\p{L}.'’&-]+ ){0,6})[,:] (?:-+ |— )?$`, "i"),
    true,
  ],
  [pattern(String.raw`^(?:MY )?DEAR(?:EST)? (?<name>(?:[\p{Lu}.]+ ){1,5})(?:[,:]|-+|—) `), true],
  [
    pattern(
      String.raw`^${GREETING}(?:, )?(?<name>(?:[\p{L}.'’&-]+ ){0,5}?)(?:[,:!.—] |-+ |$)`,
      "i",
    ),
    false,
  ],
  [pattern(String.raw`^(?:To )?(?<name>${NAME})[,:—] $`), false],
  [
    pattern(
      `^(?:亲 爱|親 愛|尊 敬|敬 [爱愛]) 的 (?<name>${CHINESE_NAME}{1,10})(?:[：:] |[，,] (?:${HELLO})?$|$)`,
    ),
    true,
  ],
  [pattern(`^(?<name>${CHINESE_NAME}{1,8})(?:[：:] ${HELLO}|[，,] ${HELLO}$)`), true],
  [pattern(`^(?<name>${CHINESE_NAME}{1,8})(?<![说說道问問答曰想是下] )[：:] $`), false],
];
const CHINESE_HELLO = pattern(`^(?:${HELLO}|[见見展] [信字] )`);

const CLOSING =
  String.raw`(?:(?:\S+ ){0,5}?(?:yours|sincerely|faithfully|regards)(?: [\p{L}&.]+| , etc \.| , & c \.){0,4}|` +
  String.raw`(?:(?:with|all|my|the|much|lots|of|many|best|warm|warmest|kind) ){0,3}(?:love|wishes|best|thanks|cheers|warmly|affectionately|respectfully|cordially)|` +
  String.raw`thank you|(?:\S+ ){0,4}?your (?:\p{L}+ ){1,4}?(?=,)|take care) ?`;
const CLOSING_LINE = pattern(String.raw`^${CLOSING}(?:[,.!—] |-+ ){0,2}$`, "i");
/** With the name on the same line, only what is never said aloud will do. */
const CLOSING_AND_NAME = pattern(
  String.raw`(?:^|[.,-] )(?:(?:Ever|Very|Always|Sincerely|Faithfully|Affectionately)(?: \p{Ll}+)? yours|Yours|Sincerely|(?:Best|Kind|Warm) [rR]egards|Regards|Best wishes)(?: \p{Ll}+ly| ever| , etc \.)? , (?<name>${NAME})(?:\. )?$`,
);
const SIGNED = pattern(String.raw`^(?:-+ |[—–] )?(?<name>${NAME})(?:\. )?$`);
const CHINESE_CLOSING = pattern(`^(?:此 致 |敬 [礼禮] |(?:[顺順谨謹敬] )?[祝颂頌] )`);
const DATE =
  "(?:[\\d〇○零一二三四五六七八九十]+ )+[年月] (?:[\\d〇○零一二三四五六七八九十年月日号]+ )*(?:。 )?";
const CHINESE_DATE = pattern(`^${DATE}$`);
const CHINESE_SIGNED = pattern(
  `^(?:— )*(?<role>(?:[爱愛想] )?[你您] (?:们 )?的 (?:(?:好 |老 )?朋 友 |[学學] 生 |[儿兒] 子 |女 [儿兒] |同 事 )?(?:[：:，] )?|${HAN}{2,3}人 [：:] )?` +
    `(?<name>${HAN}{1,4}?)(?<bow>(?:敬|[谨謹]) [上启啟] |上 )?(?<date>${DATE})?$`,
);

const isTrim = (word: Word): boolean =>
  isMark(word) || word.text === "_" || word.text === "*" || word.text === ">";

/** A line without the quotation marks and the emphasis at its ends. */
class Line {
  readonly start: WordIndex;
  readonly text: string = "";
  readonly endsWithMark: boolean;

  constructor(words: readonly Word[], { start, end }: WordRange) {
    this.endsWithMark = isMark(words[end - 1]);
    while (start < end && isTrim(words[start])) start++;
    while (start < end && isTrim(words[end - 1])) end--;
    this.start = start;
    for (let index = start; index < end; index++) {
      this.text += `${words[index].opaque ? "`" : words[index].text.replaceAll(" ", "-")} `;
    }
  }

  nameIn(match: RegExpExecArray): WordRange | undefined {
    const wordAt = (offset: number) =>
      this.start + this.text.slice(0, offset).split(" ").length - 1;
    const [start, end] = match.indices!.groups!.name!.map(wordAt);
    return start < end ? { start, end } : undefined;
  }
}

/** The lines of a range, as far as short lines show them. */
function linesIn(words: readonly Word[], { start, end }: WordRange): WordRange[] {
  const lines = [{ start, end }];
  for (let index = start + 1; index < end; index++) {
    if (!words[index].startsLine) continue;
    lines[lines.length - 1].end = index;
    lines.push({ start: index, end });
  }
  return lines;
}

const GREETS = /^(?:dear(?:est)?|darling|hi|hello|hey|good)$/i;

/** A cheap test that most lines fail. */
function mayGreet(words: readonly Word[], { start, end }: WordRange): boolean {
  if (end - start <= LONGEST_LINE && ",:，：—-".includes(words[end - 1].text[0])) return true;
  while (start + 1 < end && !isCapital(words[start].text) && isTrim(words[start])) start++;
  const { text } = words[start];
  if (isHan(text)) {
    for (let index = start + 1; index < Math.min(end, start + LONGEST_LINE); index++) {
      if (words[index].text === "好" && "你您们".includes(words[index - 1].text)) return true;
    }
    return "亲親尊敬".includes(text);
  }
  if (start + 2 < end && (text === "My" || text === "MY")) {
    start += /^(?:own|very)$/.test(words[start + 1].text) ? 2 : 1;
  }
  return "DdHhG".includes(words[start].text[0]) && GREETS.test(words[start].text);
}

export function salutationIn(
  words: readonly Word[],
  paragraph: WordRange,
  next?: WordRange,
): Formula | undefined {
  const end = Math.min(paragraph.end, paragraph.start + MARGIN);
  for (const range of linesIn(words, { start: paragraph.start, end })) {
    if (!mayGreet(words, range)) continue;
    const line = new Line(words, range);
    // "Love," has the form of a name with a comma.
    if (CLOSING_LINE.test(line.text)) continue;
    for (const [form, isSure] of SALUTATIONS) {
      const match = form.exec(line.text);
      if (!match || (line.endsWithMark && range.end - range.start <= LONGEST_LINE)) continue;
      const after = range.end < paragraph.end ? { start: range.end, end } : next;
      const opening = after && { ...after, end: Math.min(after.end, after.start + 4) };
      const isGreeted = opening && CHINESE_HELLO.test(new Line(words, opening).text);
      return { name: line.nameIn(match), isSure: isSure || Boolean(isGreeted) };
    }
  }
  return undefined;
}

const lastLines = (words: readonly Word[], { start, end }: WordRange): WordRange[] =>
  linesIn(words, { start: Math.max(start, end - MARGIN), end });

const shortLine = (words: readonly Word[], range?: WordRange): string =>
  range && range.end - range.start <= LONGEST_LINE ? new Line(words, range).text : "";

const isClosing = (line: string): boolean => CLOSING_LINE.test(line) || CHINESE_CLOSING.test(line);

/** `previous` and `next` are the paragraphs beside it. */
export function signatureIn(
  words: readonly Word[],
  paragraph: WordRange,
  previous?: WordRange,
  next?: WordRange,
): Formula | undefined {
  const lines = lastLines(words, paragraph);
  let unsure: Formula | undefined;
  for (let place = 0; place < lines.length; place++) {
    const range = lines[place];
    let last = range.end - 1;
    while (last > range.start && (isTrim(words[last]) || words[last].text === ".")) last--;
    if (!isCapital(words[last].text) && !isHan(words[last].text)) continue;
    // The name fills its line or follows a comma.
    let first = last;
    while (first > range.start && !isSmall(words[first - 1].text) && words[first - 1].text !== ",")
      first--;
    const followsComma = first > range.start && words[first - 1].text === ",";
    if (!followsComma && range.end - range.start > LONGEST_LINE) continue;
    const line = new Line(words, { ...range, start: Math.max(range.start, last - LONGEST_LINE) });
    const together = CLOSING_AND_NAME.exec(line.text);
    if (together) return { name: line.nameIn(together), isSure: true };

    if (range.end - range.start > LONGEST_LINE) continue;
    const signed = SIGNED.exec(line.text) ?? CHINESE_SIGNED.exec(line.text);
    if (!signed || isClosing(line.text) || CHINESE_DATE.test(line.text)) continue;
    const before = shortLine(
      words,
      place > 0 ? lines[place - 1] : previous && lastLines(words, previous).at(-1),
    );
    const { role, bow, date } = signed.groups as Partial<Record<string, string>>;
    const isDated = date ?? CHINESE_DATE.test(shortLine(words, lines.at(place + 1) ?? next));
    // “Thank you.” and a name that follows it are two lines of dialogue.
    const isClosed = isClosing(before) && !(line.endsWithMark && /[.!] $/.test(before));
    const name = line.nameIn(signed);
    if (isClosed || role || bow?.includes(" ", 2)) return { name, isSure: true };
    const isHeading = /\d|(?:^| )[IVXLC]+ (?:\. )?$|^第 /.test(line.text) && !date;
    const isBare = !line.endsWithMark && !line.text.endsWith(". ");
    if (isHeading || paragraph.end - range.end > LONGEST_LINE) continue;
    const mayBeSaid = !isBare && !before.endsWith(", ");
    unsure ??= { name, isSure: Boolean(isDated) && line.text.length > 2, mayBeSaid };
  }
  return unsure;
}
