/** The names inside mentions: "Edric Vane" in "poor Mr. Edric Vane's". */
import { cached } from "../../document/group";
import { wordExtent } from "../../document/mentions";
import type { Document, Entity, Mention, WordIndex, WordRange } from "../../document/model";
import type { Grammar } from "../grammar";
import type { Form, Name, Part } from "../rules";
import { rankForms } from "../shared";
import { fold, isAllCapitals, isCapitalised } from "../spelling";

const MALE_TITLE =
  /^(?:mr|mister|sir|lord|master|uncle|father|brother|king|prince|monsieur|signor|signore|herr|se[nñ]or|count|duke|baron|marquis|marquess|viscount|emperor|monsignor|squire|grandfather|grandpa)$/;
const FEMALE_TITLE =
  /^(?:mrs|ms|miss|lady|dame|madame?|mme|mlle|mademoiselle|aunt|mother|sister|queen|princess|signora|signorina|frau|fr[aä]ulein|se[nñ]ora|se[nñ]orita|countess|duchess|baroness|marchioness|empress|mistress|auntie|aunty|grandmother|grandma|granny)$/;
const OTHER_TITLE =
  /^(?:mx|dr|doctor|prof|professor|rev|reverend|hon|capt|captain|col|colonel|gen|general|lt|lieutenant|sgt|sergeant|maj|major|admiral|inspector|judge|president|gov|governor|sen|senator|rep|cousin|comrade|commander|corporal|constable|detective|superintendent|pastor|rabbi)$/;
export const PARTICLE = /^(?:de|del|della|der|den|di|da|du|la|le|van|von|bin|ibn|al|of|&)$/;
/** These belong to the surname even with a capital, unlike the "Al" of "Al Smith". */
export const SURNAME_PARTICLE = /^(?:de|du|la|le|van|von)$/;
/** They have a capital only by their place. */
const FUNCTION_WORD =
  /^(?:the|an?|this|that|each|every|any|no|my|your|his|her|its|our|their|and|but|or|if|when|then|oh|dear|poor|i)$/;

export const isTitle = (word: string) =>
  [MALE_TITLE, FEMALE_TITLE, OTHER_TITLE].some((title) =>
    title.test(fold(word).replace(/\.$/, "")),
  );

export function genderOf(title = ""): "he" | "she" | undefined {
  return MALE_TITLE.test(title) ? "he" : FEMALE_TITLE.test(title) ? "she" : undefined;
}

const particlePairs = new WeakMap<Document, Set<string>>();

/** "Van" in "Van Orsel", and "Di" in "Di Marco" if the text also has "di Marco". */
export function isParticle(grammar: Grammar, index: WordIndex): boolean {
  const { document } = grammar;
  const word = grammar.word(index);
  if (!PARTICLE.test(word) || word === "of" || word === "&") return false;
  const next = document.words[index + 1]?.text ?? "";
  if (!isCapitalised(next) && !/^(?:de[rn]?|la)$/.test(next)) return false;
  const pairAt = (at: WordIndex) => `${grammar.word(at)} ${grammar.word(at + 1)}`;
  const pairs = cached(
    particlePairs,
    document,
    () =>
      new Set(document.words.flatMap(({ text }, at) => (PARTICLE.test(text) ? pairAt(at) : []))),
  );
  const isSecond = /^de[rn]$/.test(word) && SURNAME_PARTICLE.test(grammar.word(index - 1));
  return SURNAME_PARTICLE.test(word) || isSecond || pairs.has(pairAt(index));
}

export function isNameWord(grammar: Grammar, index: WordIndex): boolean {
  const word = grammar.document.words[index];
  if (!word || word.opaque || !isCapitalised(word.text)) return false;
  if (FUNCTION_WORD.test(grammar.word(index))) return false;
  if (SURNAME_PARTICLE.test(grammar.word(index)) || isParticle(grammar, index)) return false;
  const explained = grammar.opensSentence(index) || isAllCapitals(word.text);
  return !explained || /^(?:NNP|$)/.test(grammar.tag(index)) || isTitle(word.text);
}

function partOf(grammar: Grammar, start: WordIndex, end: WordIndex): Part {
  let text = "";
  for (let word = start; word < end; word++) {
    text +=
      (word > start && !grammar.isAttached(word) ? " " : "") + grammar.document.words[word].text;
  }
  return { start, end, text, key: fold(text) };
}

/** The name that holds a word, as far as it goes within some bounds. */
export function nameAround(
  grammar: Grammar,
  index: WordIndex,
  bounds: WordRange,
  keepTitles = false,
): Name {
  const joins = (word: WordIndex) =>
    grammar.word(word) === "-" && grammar.isAttached(word) && grammar.isAttached(word + 1);
  const bridges = (word: WordIndex) =>
    joins(word) ||
    (PARTICLE.test(grammar.word(word)) && (keepTitles || grammar.word(word) !== "of"));
  /** The next name word in a direction, over any particles. */
  function step(from: WordIndex, by: number): WordIndex | undefined {
    for (let word = from + by; word >= bounds.start && word < bounds.end; word += by) {
      if (isNameWord(grammar, word)) return word;
      if (!bridges(word)) break;
    }
    return undefined;
  }
  const core = (isParticle(grammar, index) && step(index, 1)) || index;
  const run = [core];
  for (let word = step(core, -1); word !== undefined; word = step(word, -1)) run.unshift(word);
  for (let word = step(core, 1); word !== undefined; word = step(word, 1)) run.push(word);

  let [start] = run;
  const leads = (word: string) => PARTICLE.test(word) && word !== "of" && word !== "&";
  while (start > bounds.start && leads(grammar.word(start - 1))) start--;

  const parts: Part[] = [];
  for (const word of run) {
    const last = parts.at(-1);
    if (last && (joins(last.end) || (last.end === word && grammar.isAttached(word)))) {
      parts[parts.length - 1] = partOf(grammar, last.start, word + 1);
    } else parts.push(partOf(grammar, last?.end ?? start, word + 1));
  }
  // A title starts the name, whatever stands before it: "Dear Mr. Vane".
  const title = keepTitles ? -1 : parts.slice(0, -1).findLastIndex(({ text }) => isTitle(text));
  return { parts: parts.slice(title + 1), title: parts[title]?.key.replace(/\.$/, "") };
}

/** "General" is a title in a person's name, and a part of a company's. */
export const hasTitles = ({ type }: Pick<Entity, "type">) =>
  type !== "organization" && type !== "place";

/** An entity of unknown type may be one. */
export const isPerson = ({ type = "person" }: Pick<Entity, "type">) => type === "person";

export function nameIn(
  grammar: Grammar,
  entity: Pick<Entity, "type">,
  mention: Mention,
): Name | undefined {
  const { head, kind } = mention;
  if (kind === "pronoun" || kind === "list") return undefined;
  const { text, opaque } = grammar.document.words[head];
  const isName = kind === "proper" ? isCapitalised(text) : isNameWord(grammar, head);
  if (opaque || !isName) return undefined;
  return nameAround(grammar, head, wordExtent(mention), !hasTitles(entity));
}

export const formsOf = (grammar: Grammar, entity: Entity) =>
  rankForms(entity, (mention) => nameIn(grammar, entity, mention));

export const isWithin = (inner: Part[], outer: Part[]) =>
  inner.every(({ key }) => outer.some((part) => part.key === key));

/** The commonest of the forms that spell a name out: "Edric Vane" for "Vane". */
export function fullest(forms: Form[], form: Form): Form {
  const fuller = forms.find(
    ({ parts }) => parts.length > form.parts.length && isWithin(form.parts, parts),
  );
  return fuller ? fullest(forms, fuller) : form;
}

const fullNames = new WeakMap<Entity, Part[] | undefined>();

const fullNameOf = (grammar: Grammar, entity: Entity) =>
  cached(fullNames, entity, () => {
    const forms = formsOf(grammar, entity);
    return forms[0] && fullest(forms, forms[0]).parts;
  });

/** A nickname mostly starts as a piece of the name: "Lizzy" of "Elizabeth". */
export const mayShorten = (nickname: Part, name: Part) =>
  nickname.key.length >= 3 && name.key.includes(nickname.key.slice(0, 3));

/** Whether two entities could be halves of one: the name of one is a part or a short form of the other's. */
export function mayBeSame(grammar: Grammar, first: Entity, second: Entity): boolean {
  const [a, b] = [fullNameOf(grammar, first), fullNameOf(grammar, second)];
  const isShortFor = (short: Part[], full: Part[]) =>
    isWithin(short, full) || (short.length === 1 && mayShorten(short[0], full[0]));
  return Boolean(a && b && (isShortFor(a, b) || isShortFor(b, a)));
}
