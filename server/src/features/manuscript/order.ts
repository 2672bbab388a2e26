/** The order in which a reader would take files, judged by their names. */
import { groupBy } from "../../document/group";
import { numeralsIn, type Numeral } from "./numerals";

/** Fixed, so that the order is the same on every machine. */
const COLLATOR = new Intl.Collator("en", { numeric: true });
/** Unicode's collation puts these before and after every other character. */
const [FIRST, LAST] = ["\uFFFE", "\uFFFF"];

/** The parts of a book around its chapters, in their usual order. */
const FRONT = [
  "front[-_ ]?matter|title[-_ ]?page|title$",
  "dedication|献词|獻詞",
  "epigraph|题记|題記",
  "contents|目录|目錄",
  "abstract|摘要",
  "foreword",
  "preface|序言|自序|前言|序",
  "introduction|intro|引言|绪论|緒論",
  "prologue|prolog|prelude|序章|序幕|楔子|引子",
];
const BACK = [
  "conclusions?|结论|結論|结语|結語|终章|終章",
  "epilogue|epilog|coda|尾声|尾聲",
  "afterword|postscript|后记|後記|跋",
  "番外篇?",
  "appendix|appendices|附录|附錄",
  "glossary",
  "bibliography|参考文献|參考文獻",
  "acknowledge?ments?|致谢|致謝",
  "back[-_ ]?matter|about[-_ ]the[-_ ]author",
];
/** Has a group for each part. A number may follow, as in 附录一. */
const PART = new RegExp(
  `(?<!\\p{L})(?:the[-_ ])?(?:${[...FRONT, ...BACK].map((part) => `(${part})`).join("|")})(?![^\\P{L}一二三四五六七八九十])`,
  "gu",
);

const partOf = (groups: unknown[]) => groups.slice(1).findIndex(Boolean);

/** In lower case, with "ChapterIX" as two words. */
const folded = (name: string) =>
  name
    .normalize("NFKC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase();

/**
 * Of the numerals that follow one prefix in the names of a folder, those that count. "Li.md" and
 * "First draft.md" alone are no numbers, nor are "c" and "i" in a series from "a".
 */
function counting(prefix: string, series: (Numeral & { name: string })[], names: string[]) {
  const isLettered = () =>
    names.some(
      (name) =>
        name.startsWith(prefix) && /^[abd](?![\p{L}'’]| \p{L})/u.test(name.slice(prefix.length)),
    );
  const kinds = [...groupBy(series, ({ kind }) => kind)];
  return kinds.flatMap(([kind, ofKind]) => {
    if (kind === "digits") return [];
    const peers = /\p{L}/u.test(prefix) ? series : ofKind;
    if (peers.every(({ value }) => value === peers[0].value)) return [];
    return kind === "roman" && isLettered()
      ? ofKind.filter(({ start, end }) => end - start > 1)
      : ofKind;
  });
}

/** For the names in one folder, texts that the collator puts in reading order. */
function keysOf(names: string[]): Map<string, string> {
  const plain = [...new Set(names.map(folded))];
  const numerals = plain.flatMap((name) => numeralsIn(name).map((each) => ({ ...each, name })));
  const byPrefix = groupBy(numerals, ({ name, start }) => name.slice(0, start));
  const counted = [...byPrefix].flatMap(([prefix, series]) => counting(prefix, series, plain));
  const byName = groupBy(counted, ({ name }) => name);
  function keyOf(name: string): string {
    const fromLast = (byName.get(name) ?? []).toSorted((a, b) => b.start - a.start);
    for (const { start, end, value } of fromLast)
      name = name.slice(0, start) + value + name.slice(end);
    return name.replace(PART, (...groups: unknown[]) => {
      const part = partOf(groups);
      return `${part < FRONT.length ? FIRST : LAST}${part} `;
    });
  }
  return new Map(names.map((name) => [name, keyOf(folded(name))]));
}

const stepsOf = (path: string) => path.replace(/\.\w+$/, "").split("/");

/** "Prologue", "1", "1-b", "2", "10", "Epilogue"; "V" before "IX", and 第三章 before 第七章. */
export function inReadingOrder(paths: string[]): string[] {
  const stepsIn = (path: string) =>
    stepsOf(path).map((name, depth, all) => ({ name, folder: all.slice(0, depth).join("/") }));
  const folders = groupBy(paths.flatMap(stepsIn), ({ folder }) => folder);
  const keys = new Map(
    Array.from(folders, ([folder, steps]) => [folder, keysOf(steps.map(({ name }) => name))]),
  );
  const keyed = paths.map((path) => {
    return { path, key: stepsIn(path).map(({ folder, name }) => keys.get(folder)!.get(name)!) };
  });
  keyed.sort((a, b) => {
    for (const [depth, step] of a.key.entries()) {
      const order = COLLATOR.compare(step, b.key[depth] ?? "");
      if (order) return order;
    }
    return a.key.length - b.key.length || (a.path < b.path ? -1 : 1);
  });
  return keyed.map(({ path }) => path);
}

export const isBackMatter = (path: string) =>
  stepsOf(path).some((name) =>
    [...folded(name).matchAll(PART)].some((groups) => partOf(groups) >= FRONT.length),
  );

/** How much of a title's start names a part around the chapters, such as "Prologue" or 尾声. */
export function matterLength(title: string): number {
  const [found] = title.toLowerCase().matchAll(PART);
  return found?.index === 0 ? found[0].length : 0;
}
