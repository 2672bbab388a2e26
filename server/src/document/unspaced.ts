/** Han script: it has no spaces and no capitals, and in prose each character is a word. */
import { groupBy } from "./group";
import { simplified } from "./han-script";
import { TITLES } from "./han-titles";

const WIDE = String.raw`[\p{Script=Han}\u3000-\u303F\uFF00-\uFF65]`;
const WIDE_MARK = String.raw`[\u3000-\u303F\uFF00-\uFF0F\uFF1A-\uFF20]`;
const STARTS = { wide: new RegExp(`^${WIDE}`, "u"), mark: new RegExp(`^${WIDE_MARK}`) };
const ENDS = { wide: new RegExp(`${WIDE}$`, "u"), mark: new RegExp(`${WIDE_MARK}$`) };
const PUNCTUATION = /^\p{P}+$/u;
/** No wide character lies below this. */
const FIRST_WIDE = 0x2e80;

export const isHan = (text: string) =>
  text.charCodeAt(0) >= FIRST_WIDE && /^\p{Script=Han}/u.test(text);

/**
 * Whether two words touch although a line break or a segmented corpus parts them. A space beside a
 * Latin word is the writer's choice, so it stays if `isSpaced`.
 */
export function touch(left: string, right: string, isSpaced: boolean): boolean {
  if (left.charCodeAt(left.length - 1) < FIRST_WIDE && right.charCodeAt(0) < FIRST_WIDE)
    return false;
  const [leftWide, rightWide] = [ENDS.wide.test(left), STARTS.wide.test(right)];
  if (!leftWide && !rightWide) return false;
  if (!isSpaced || (leftWide && rightWide)) return true;
  return (
    ENDS.mark.test(left) || STARTS.mark.test(right) || PUNCTUATION.test(leftWide ? right : left)
  );
}

/** A description, a list or an aside, more than a name. */
const NO_BARE_NAME = /[的，、（(：；]|^[我你他她它其这這那一]./u;
const DOTTED = /[·‧•・]/;
/** Of the commonest name's uses; a form used less often than this is likely a wrong link. */
export const RAREST_NAME = 0.02;

/**
 * Of an entity's proper names, the commonest, unless a fuller one is usual too: 林晓梅 for 晓梅,
 * 孙明 for 孙老师, and 乔治·拜伦 for 拜伦.
 */
export function bestHanName<M>(names: readonly M[], read: (name: M) => string): M {
  const all = [...groupBy(names, read)].map(([text, uses]) => ({ text, uses }));
  const bare = all.filter(({ text }) => !NO_BARE_NAME.test(text));
  if (bare.length === 0)
    return all.reduce((a, b) => (b.text.length < a.text.length ? b : a)).uses[0];
  const commonest = bare.reduce((a, b) => (b.uses.length > a.uses.length ? b : a));
  const [first, ...rest] = commonest.text.replace(/^[老小阿](?=.)/, "");
  // 孙老师 and 老孙 leave a given name out. 孙中山 does not, so a 孙科 beside it is a wrong link.
  const lacksGivenName = rest.length === 0 || TITLES.includes(simplified(rest.join("")));

  function merit({ text, uses }: (typeof bare)[number]): number {
    const recurs = uses.length >= Math.max(2, RAREST_NAME * commonest.uses.length);
    // A fuller form that introduces the entity counts, however rare it is.
    const introduces = names.indexOf(uses[0]) < 2;
    if (!recurs && !introduces) return 0;
    const added = [...text].length - [...commonest.text].length;
    if (text.includes(commonest.text) && added > 0) {
      if (DOTTED.test(text)) return 4;
      // One more character is a surname, and more are as likely a description: 诗人拜伦.
      const isSurname = text.endsWith(commonest.text) && !/^[老小阿]/.test(text);
      return isSurname && (added === 1 || (added === 2 && recurs)) ? 3 : 0;
    }
    const isPetName = /^[小阿].$/u.test(commonest.text) && text.endsWith(first);
    if (isPetName && text !== commonest.text && [...text].length <= 3) return 2;
    const isPlain =
      [...text].length <= 3 && text.startsWith(first) && !commonest.text.includes(text);
    return text === commonest.text ? 1 : lacksGivenName && isPlain && uses[0] === names[0] ? 2 : 0;
  }
  const merits = bare.map((form) => merit(form) || Number(form === commonest));
  const best = bare[merits.indexOf(Math.max(...merits))];
  // 诗人拜伦 and 拜伦, each met once.
  const longestFirst = bare.toSorted((a, b) => b.text.length - a.text.length);
  const within = longestFirst.find(
    ({ text }) => best.text.endsWith(text) && best.text.length - text.length > 1,
  );
  const losesPart = within && DOTTED.test(best.text.slice(0, -within.text.length));
  const isDescribed = within && best.uses.length === 1 && best.text.length > 4 && !losesPart;
  return (isDescribed ? within : best).uses[0];
}
