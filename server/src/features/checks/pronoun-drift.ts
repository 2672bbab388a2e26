/** A pronoun that clashes with the declared or usual ones of the person it stands for. */
import { tidy } from "../../document/change";
import { cached } from "../../document/group";
import { extentOf, isCorrected, isOneWord } from "../../document/mentions";
import type { Document, Entity, Mention, Word, WordRange } from "../../document/model";
import { firstWhere, lastWhere } from "../../document/spans";
import { shortName } from "../../document/wording";
import { isTrusted, rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { genderOf, nameIn } from "../../languages/names";
import { setOf } from "../../languages/pronouns";
import type { Link, PronounSet } from "../../languages/rules";
import { findQuotations } from "../../text/quotations";
import { paragraphsOf } from "../../text/speech/paragraphs";
import { findTurns } from "../../text/speech/turns";
import type { Finding, Rule } from "./finding";

/** A set is usual once it has this many uses, and this share of all. */
const LEAST_USES = 2;
const LEAST_SHARE = 2 / 3;
/** In words: how much of its paragraph a reader has in mind at a pronoun. */
const NEAR = 300;
/** A link to somebody outside the paragraph is believed if it is this probable. */
const CERTAIN = 0.95;
/** In words: whoever was mentioned so lately is still in mind, across the start of a paragraph. */
const LATELY = 50;

const isGendered = (set?: PronounSet) => set === "he" || set === "she";

interface Reference extends Link {
  /** Of a pronoun. */
  set?: PronounSet;
  /** The person whom the model, or the user, takes the pronoun for, against the cast. */
  owner?: Entity;
}

const byHead = (a: Reference, b: Reference) => a.mention.head - b.mention.head;
const isNoun = ({ kind }: Mention) => kind !== "pronoun";

function declaredOwner(document: Document, entity: Entity, mention: Mention, set: PronounSet) {
  if (set === "it") return undefined;
  if (isCorrected(mention)) return entity.pronouns && entity.pronouns !== set ? entity : undefined;
  if (!mention.refusedBy) return undefined;
  const { name, confidence } = mention.refusedBy;
  if (!name || !isTrusted({ ...mention, confidence })) return undefined;
  return document.entities.find((each) => each.pronouns && each.name === name);
}

const knownSpeech = new WeakMap<readonly Word[], Uint8Array>();

/** By word: 1 in a quotation or a transcript's turn. */
const spokenWords = ({ words, sentences }: Document): Uint8Array =>
  cached(knownSpeech, words, () => {
    const spoken = new Uint8Array(words.length);
    const turns = findTurns(words, paragraphsOf(sentences)).values();
    for (const { start, end } of [...findQuotations(words, sentences), ...turns])
      spoken.fill(1, start, end);
    return spoken;
  });

class People {
  readonly grammar: Grammar;
  /** The mentions of people outside speech, in order. */
  readonly narrated: Reference[] = [];
  /** The pronouns, in speech too, that go against what the user has said of a person. */
  readonly declared: Reference[] = [];
  /** How often each person takes each set. */
  private readonly sets = new Map<Entity, Map<PronounSet, number>>();
  private readonly taken = new Map<Reference, PronounSet | undefined>();

  constructor(readonly document: Document) {
    this.grammar = new Grammar(document);
    const { pronouns } = rulesOf(document);
    const spoken = spokenWords(document);
    const seen = new Uint8Array(document.words.length);
    for (const entity of document.entities) {
      for (const mention of entity.mentions) {
        const use = mention.kind === "pronoun" ? pronouns.in(document, mention) : undefined;
        // 他们 says nothing of one person, and 他自己 may have a second mention inside it.
        if (use && (use.plural || seen[use.word])) continue;
        if (use) seen[use.word] = 1;
        const set = use?.set;
        const isPerson = entity.type === "person" && mention.kind !== "list";
        if (!isPerson && !isGendered(set) && !mention.refusedBy) continue;
        const reference = {
          entity,
          mention,
          set,
          owner: set && declaredOwner(document, entity, mention, set),
        };
        if (set) {
          const totals = cached(this.sets, entity, () => new Map<PronounSet, number>());
          totals.set(set, (totals.get(set) ?? 0) + 1);
        }
        if (reference.owner) this.declared.push(reference);
        if (!spoken[mention.head]) this.narrated.push(reference);
      }
    }
    this.narrated.sort(byHead);
  }

  private usualSet(entity: Entity): PronounSet | undefined {
    const totals = this.sets.get(entity) ?? new Map<PronounSet, number>();
    let all = 0;
    for (const uses of totals.values()) all += uses;
    for (const [set, uses] of totals)
      if (uses >= Math.max(LEAST_USES, LEAST_SHARE * all)) return set;
    return undefined;
  }

  /** A title goes first, since the model may have fused a husband and wife. */
  takenBy(reference: Reference): PronounSet | undefined {
    const { entity, mention, set } = reference;
    if (set || entity.pronouns) return set ?? entity.pronouns;
    return cached(this.taken, reference, () => {
      const name = isOneWord(mention) ? undefined : nameIn(this.grammar, entity, mention);
      return (name && genderOf(name)) ?? this.usualSet(entity);
    });
  }

  /** The pronoun's own person was mentioned just before it, and the paragraph returns to them. */
  private staysInScene(index: number, paragraph: WordRange): boolean {
    const { narrated } = this;
    const { entity, mention, set } = narrated[index];
    const { perWord } = rulesOf(this.document).unit;
    const last = lastWhere(entity.mentions, (each) => each.head < mention.head);
    if (last < 0 || mention.head - entity.mentions[last].head >= LATELY * perWord) return false;
    const end = Math.min(paragraph.end, mention.head + NEAR * perWord);
    const later = narrated.slice(
      index + 1,
      firstWhere(narrated, (each) => each.mention.head >= end),
    );
    return (
      this.usualSet(entity) === set &&
      later.some((each) => each.set === set || each.entity === entity)
    );
  }

  /**
   * The name that a narrated pronoun follows, if nobody in its paragraph so far takes that pronoun.
   * `index` is its place.
   */
  clashingName(index: number, paragraph: WordRange): Reference | undefined {
    const { narrated, grammar } = this;
    const { entity, mention, set } = narrated[index];
    const { pronouns, unit } = rulesOf(this.document);
    const from = Math.max(paragraph.start, mention.head - NEAR * unit.perWord);
    let first = index;
    for (; first > 0 && narrated[first - 1].mention.head >= from; first--) {
      if (narrated[first - 1].set === set) return undefined;
    }
    const scene = narrated.slice(first, index).reverse();
    if (scene.some((each) => this.takenBy(each) === set)) return undefined;
    const names = scene.filter((each) => each.mention.kind === "proper" && this.takenBy(each));
    const linked = names.find((each) => each.entity === entity);
    if (linked) return linked;
    if ((mention.confidence ?? 0) >= CERTAIN) return undefined;
    // The model follows gender, so it often links a slip to somebody who is not in the paragraph.
    if (scene.some((each) => each.entity === entity)) return undefined;
    // An object is seldom the person who was just named: "Ada looked at him".
    const { role } = pronouns.roleOf(grammar, mention.head);
    if (role === "object") return undefined;
    if (role !== "subject" && this.staysInScene(index, paragraph)) return undefined;
    const isOnePerson = names.every((each) => each.entity === names[0].entity);
    return isOnePerson && isGendered(names[0] && this.takenBy(names[0])) ? names[0] : undefined;
  }
}

function find(document: Document, text: string): Finding[] {
  const people = new People(document);
  const { grammar, narrated } = people;
  const { pronouns } = rulesOf(document);

  function findingOf(pronoun: Reference, owner: Entity, right: PronounSet): Finding {
    const { mention } = pronoun;
    const { head } = mention;
    const { word, forms } = pronouns.spell(right);
    const label = forms.slice(0, 2).join("/");
    const naming =
      owner.mentions.findLast((each) => each.head < head && isNoun(each)) ??
      owner.mentions.find(isNoun);
    const example = owner.mentions.find((each) => setOf(document, each) === right);
    const name = shortName(owner);
    const related = [
      naming && { range: extentOf(naming), message: `${name} is named here` },
      example && { range: extentOf(example), message: `${name} is "${word}" here` },
    ].filter((place) => place !== undefined);
    const use = pronouns.in(document, mention)!;
    const how = owner.pronouns ? "whom the cast gives" : "who is otherwise";
    return {
      rule: "pronoun-drift",
      range: extentOf(mention),
      message: `"${document.words[use.word].text}" seems to be ${name}, ${how} ${label}.`,
      related,
      fixes:
        right === "it"
          ? []
          : [
              {
                title: `Change to ${label}`,
                edits: () => tidy(text, pronouns.change(grammar, use.word, right)),
              },
            ],
    };
  }

  const findings = people.declared.map((each) =>
    findingOf(each, each.owner!, each.owner!.pronouns!),
  );
  const paragraphs = document.sentences.filter(({ startsParagraph }) => startsParagraph);
  for (let index = 0, next = 0; index < narrated.length; index++) {
    const { mention, set, owner } = narrated[index];
    if (owner || !isGendered(set)) continue;
    while (next < paragraphs.length && paragraphs[next].start <= mention.head) next++;
    const start = next > 0 ? paragraphs[next - 1].start : 0;
    const end = paragraphs.at(next)?.start ?? document.words.length;
    const name = people.clashingName(index, { start, end });
    if (name) findings.push(findingOf(narrated[index], name.entity, people.takenBy(name)!));
  }
  return findings.sort((a, b) => a.range.start - b.range.start);
}

export const pronounDrift: Rule = {
  id: "pronoun-drift",
  description: "A pronoun that clashes with its person's declared or usual ones.",
  severity: "warning",
  isOnByDefault: true,
  prepare: (document) => void spokenWords(document),
  find,
};
