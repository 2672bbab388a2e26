/** The names inside mentions, 孙明 in 我的朋友孙明先生, and what they are made of. */
import { cached } from "../../document/group";
import { simplified } from "../../document/han-script";
import { TITLES } from "../../document/han-titles";
import { wordExtent } from "../../document/mentions";
import type { Entity, Mention, WordIndex, WordRange } from "../../document/model";
import type { Grammar } from "../grammar";
import type { Form, Name } from "../rules";
import { rankForms } from "../shared";
import { fold } from "../spelling";
import { read, written } from "./characters";
import { anyOf, CLASSIFIERS, DOT, FAMILIAR, isSurname, ROLES } from "./lexicon";

/** A person's name. One that cannot be taken apart, such as 秀儿 or 爱丽丝, has no surname. */
export interface PersonName {
  whole: string;
  surname?: string;
  given?: string;
  /** Of a foreign name: all its parts, and what stands between them. */
  foreign?: { parts: string[]; joint: string };
}

const ALL_HAN = /^\p{Script=Han}+$/u;
const ENDS_IN_TITLE = new RegExp(`(?:${anyOf(TITLES)})$`);
const INTRODUCES = new RegExp(
  `(?:${anyOf([...ROLES, ...TITLES.filter(({ length }) => length > 1)])})$`,
);
const LONGEST_TITLE = 3;
/** In characters, for a Chinese name with a two-character surname. */
const LONGEST_NAME = 4;

export const lengthOf = (text: string) => [...text].length;

export function takeApart(whole: string): PersonName {
  const joint = DOT.exec(whole)?.[0] ?? " ";
  const parts = whole.split(joint).filter(Boolean);
  // A space lets the user say where a surname ends.
  if (parts.length === 2 && joint === " " && parts.every((part) => ALL_HAN.test(part))) {
    return { whole: parts.join(""), surname: parts[0], given: parts[1] };
  }
  if (parts.length > 1)
    return { whole, given: parts[0], surname: parts.at(-1), foreign: { parts, joint } };
  const characters = [...whole];
  if (!ALL_HAN.test(whole) || characters.length > LONGEST_NAME) return { whole };
  const opening = (count: number) => characters.slice(0, count).join("");
  const size = characters.length > 1 && isSurname(simplified(opening(2))) ? 2 : 1;
  const isKnown = isSurname(simplified(opening(size)));
  if (!isKnown || characters.length - size > 2) return { whole };
  return { whole, surname: opening(size), given: characters.slice(size).join("") || undefined };
}

export function partsOf({ parts: [{ key }] }: Name): string[] {
  const { surname, given, foreign } = takeApart(key);
  return foreign?.parts ?? (surname && given ? [given, surname] : [key]);
}

/** The entity's own forms can show where an unknown surname ends: 樋口 and 一叶. */
export function takeApartBy(forms: Form[], whole: string): PersonName {
  const name = takeApart(whole);
  const texts = forms.map(({ text }) => text);
  const surname = texts.find(
    (text) => whole.startsWith(text) && texts.includes(whole.slice(text.length)),
  );
  return surname && !name.surname ? { whole, surname, given: whole.slice(surname.length) } : name;
}

/** The title that ends a text, in Simplified script. */
export function titleEnding(text: string): string | undefined {
  const [title] = ENDS_IN_TITLE.exec(simplified(text)) ?? [];
  if (!title || title.length === text.length) return undefined;
  // 君 ends the name 王丽君, and is a title in 王君.
  const rest = simplified(text.slice(0, -title.length));
  return title.length > 1 || isSurname(rest) || /[哥姐嫂婶叔姨]/.test(title) ? title : undefined;
}

/** 老孙, and not 小明. */
export const isFamiliar = (text: string) =>
  FAMILIAR.includes(text[0]) && isSurname(simplified(text.slice(1)));

const isBorder = (word: string) =>
  word === "的" || (/^[\p{P}\p{S}]/u.test(word) && !DOT.test(word) && word !== "-");

/** 这康大叔, 你家小栓, and the 他孙老师 that the model may find in 叫他孙老师. */
const POINTS = new RegExp(`^(?:[我你妳他她]们?家?|[这那][${CLASSIFIERS}]?|其)(?=.)`);
/** The last character of many a noun for a post: 执行官, 分析师, 创始人. */
const ENDS_POST = /[官师人员长家者手]/;

/** Where a person's name starts, after any words that describe them. */
function pastDescription(
  grammar: Grammar,
  { start, end }: WordRange,
  hasTitle: boolean,
): WordIndex {
  const { document } = grammar;
  const [pointer] = POINTS.exec(read(document, start, end)) ?? [];
  // 那 also starts names: 那拉.
  if (pointer && (pointer !== "那" || hasTitle)) {
    return pastDescription(grammar, { start: start + pointer.length, end }, hasTitle);
  }
  let firstEnd = start + 1;
  while (firstEnd < end && !DOT.test(grammar.word(firstEnd))) firstEnd++;
  for (let word = firstEnd - (hasTitle ? 1 : 2); word > start; word--) {
    if (INTRODUCES.test(read(document, Math.max(start, word - LONGEST_TITLE), word))) return word;
  }
  if (firstEnd - start < LONGEST_NAME) return start;
  const earliest = Math.max(start + 2, end - LONGEST_NAME);
  for (let word = earliest; word < end - 1 && firstEnd === end; word++) {
    const { given } = takeApart(written(document, { start: word, end }));
    if (given && ENDS_POST.test(read(document, word - 1, word))) return word;
  }
  let run = firstEnd;
  while (run > start && grammar.tag(run - 1) === "NNP") run--;
  const isWhole = takeApart(written(document, { start, end })).surname && firstEnd === end;
  return firstEnd - run >= 2 && !isWhole ? run : start;
}

/** The name is one part. Its title, or the 老 of 老孙, is in Simplified script. */
export function nameIn(
  grammar: Grammar,
  { type }: Pick<Entity, "type">,
  mention: Mention,
): Name | undefined {
  const { document } = grammar;
  if (mention.kind === "pronoun" || mention.kind === "list") return undefined;
  const bounds = wordExtent(mention);
  let end = mention.head + 1;
  let start = mention.head;
  while (start > bounds.start && !isBorder(grammar.word(start - 1))) start--;
  if (document.words.slice(start, end).some(({ opaque }) => opaque)) return undefined;

  let title: string | undefined;
  // A corpus file's words are whole, and cannot be cut.
  if (type === "person" && document.layout === "prose") {
    title = titleEnding(written(document, { start, end }));
    end -= title?.length ?? 0;
    start = pastDescription(grammar, { start, end }, title !== undefined);
    if (end - start > 1 && isFamiliar(written(document, { start, end }))) {
      title ??= grammar.word(start);
      start++;
    }
  }
  const text = written(document, { start, end });
  if (mention.kind !== "proper" && !(title && isSurname(simplified(text)))) return undefined;
  return { parts: [{ start, end, text, key: fold(text) }], title };
}

export const formsOf = (grammar: Grammar, entity: Entity) =>
  rankForms(entity, (mention) => nameIn(grammar, entity, mention));

/** Whether a text is the name, or a part that can stand for it. */
export function isPartOf(text: string, { whole, surname, given, foreign }: PersonName): boolean {
  if (!foreign) return [whole, surname, given].includes(text);
  return (takeApart(text).foreign?.parts ?? [text]).every((part) => foreign.parts.includes(part));
}

/** 小梅, 阿梅, 梅梅 and 梅儿 for 林晓梅. */
export function isNickname(text: string, { whole, given = whole, foreign }: PersonName): boolean {
  const last = [...given].at(-1)!;
  const forms = [`小${last}`, `阿${last}`, last + last, `${last}儿`, `${last}兒`, `${last}子`];
  return !foreign && text !== whole && text !== given && forms.includes(text);
}

/** The commonest of the forms that spell a person's name out: 孙明 for the 孙 of 孙老师. */
export function fullest(forms: Form[], form: Form): Form {
  const fuller = forms.find(({ text }) => {
    const name = takeApartBy(forms, text);
    const isLonger = text.length > form.text.length;
    // 梅 is a surname too, so 小梅 is read as that with a prefix.
    const isShort = [form.text, `小${form.text}`].some((each) => isNickname(each, name));
    return isLonger && (isPartOf(form.text, name) || isShort);
  });
  return fuller ? fullest(forms, fuller) : form;
}

const fullNames = new WeakMap<Entity, PersonName | undefined>();

export const fullNameOf = (grammar: Grammar, entity: Entity) =>
  cached(fullNames, entity, () => {
    const forms = formsOf(grammar, entity);
    if (forms.length === 0) return undefined;
    if (entity.type !== "person") return { whole: forms[0].text };
    return takeApartBy(forms, fullest(forms, forms[0]).text);
  });

export function mayBeSame(grammar: Grammar, first: Entity, second: Entity): boolean {
  const [a, b] = [fullNameOf(grammar, first), fullNameOf(grammar, second)];
  const isShortFor = (short: PersonName, full: PersonName) =>
    isPartOf(short.whole, full) || isNickname(short.whole, full);
  return Boolean(a && b && (isShortFor(a, b) || isShortFor(b, a)));
}
