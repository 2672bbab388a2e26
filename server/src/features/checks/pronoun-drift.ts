/** A pronoun that clashes with the declared or usual ones of the person it stands for. */
import { tidy } from "../../document/change";
import { cached, groupBy, ranked, totalsBy } from "../../document/group";
import { extentOf, isCorrected, isOneWord } from "../../document/mentions";
import type { Document, Entity, WordIndex } from "../../document/model";
import { firstWhere, lastWhere } from "../../document/spans";
import { shortName } from "../../document/wording";
import { isTrusted, rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { genderOf, nameIn } from "../../languages/names";
import { setOf } from "../../languages/pronouns";
import type { Link, PronounSet } from "../../languages/rules";
import { findQuotations, quotationAt } from "../../text/quotations";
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

const isGendered = (set?: PronounSet) => set === "he" || set === "she";

interface Reference extends Link {
  /** Of a pronoun. */
  set?: PronounSet;
}

class People {
  readonly grammar: Grammar;
  /** The mentions of people, in order. */
  readonly references: Reference[] = [];
  private readonly byEntity: Map<Entity, Reference[]>;
  private readonly taken = new Map<Reference, PronounSet | undefined>();
  private readonly usual = new Map<Entity, PronounSet | undefined>();

  constructor(readonly document: Document) {
    this.grammar = new Grammar(document);
    const { pronouns } = rulesOf(document);
    const seen = new Set<WordIndex>();
    for (const entity of document.entities) {
      for (const mention of entity.mentions) {
        const use = mention.kind === "pronoun" ? pronouns.in(document, mention) : undefined;
        // 他们 says nothing of one person, and 他自己 may have a second mention inside it.
        if (use && (use.plural || seen.has(use.word))) continue;
        if (use) seen.add(use.word);
        const set = use?.set;
        const isPerson = entity.type === "person" && mention.kind !== "list";
        if (isPerson || isGendered(set) || mention.refusedBy)
          this.references.push({ entity, mention, set });
      }
    }
    this.references.sort((a, b) => a.mention.head - b.mention.head);
    this.byEntity = groupBy(this.references, ({ entity }) => entity);
  }

  usualSet(entity: Entity): PronounSet | undefined {
    return cached(this.usual, entity, () => {
      if (entity.pronouns) return entity.pronouns;
      const sets = this.byEntity.get(entity)!.flatMap(({ set }) => set ?? []);
      const totals = totalsBy(sets, (set) => set);
      const [set] = ranked(totals);
      const least = Math.max(LEAST_USES, LEAST_SHARE * sets.length);
      return set && totals.get(set)! >= least ? set : undefined;
    });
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

  /** Those from the word `from` up to the one at `index`, the nearest first. */
  between(from: WordIndex, index: number): Reference[] {
    const { references } = this;
    const first = firstWhere(references, ({ mention }) => mention.head >= from);
    return references.slice(first, index).reverse();
  }
}

function find(document: Document, text: string): Finding[] {
  const people = new People(document);
  const { grammar, references } = people;
  const { pronouns, unit } = rulesOf(document);
  const quotations = findQuotations(document.words, document.sentences);
  const turns = [...findTurns(document.words, paragraphsOf(document.sentences)).values()];
  const isSpoken = ({ mention }: Reference) =>
    [quotations, turns].some((ranges) => quotationAt(ranges, mention.head));
  const paragraphs = document.sentences.filter(({ startsParagraph }) => startsParagraph);

  /** The person whom the model, or the user, takes the pronoun for, against the cast. */
  function declaredOwner({ entity, mention, set }: Reference): Entity | undefined {
    if (isCorrected(mention))
      return entity.pronouns && entity.pronouns !== set ? entity : undefined;
    const { name, confidence } = mention.refusedBy ?? {};
    if (!name || !isTrusted({ ...mention, confidence })) return undefined;
    return document.entities.find((each) => each.pronouns && each.name === name);
  }

  /** The name that the pronoun follows, if nobody in the paragraph so far takes that pronoun. */
  function clashingName(pronoun: Reference, index: number): Reference | undefined {
    const { entity, mention, set } = pronoun;
    if (!isGendered(set) || isSpoken(pronoun)) return undefined;
    const paragraph = paragraphs[lastWhere(paragraphs, ({ start }) => start <= mention.head)];
    const from = Math.max(paragraph?.start ?? 0, mention.head - NEAR * unit.perWord);
    const before = people.between(from, index);
    if (before.some((each) => people.takenBy(each) === set && !isSpoken(each))) return undefined;
    const scene = before.filter((each) => !isSpoken(each));
    const names = scene.filter((each) => each.mention.kind === "proper" && people.takenBy(each));
    const linked = names.find((each) => each.entity === entity);
    if (linked && isTrusted(mention)) return linked;
    if ((mention.confidence ?? 0) >= CERTAIN) return undefined;
    // The model follows gender, so it often links a slip to somebody who is not in the paragraph.
    if (!linked && scene.some((each) => each.entity === entity)) return undefined;
    // An object is seldom the person who was just named: "Ada looked at him".
    if (pronouns.roleOf(grammar, mention.head).role === "object") return undefined;
    const isOnePerson = names.every((each) => each.entity === names[0].entity);
    return isOnePerson && isGendered(names[0] && people.takenBy(names[0])) ? names[0] : undefined;
  }

  function findingOf(pronoun: Reference, owner: Entity, right: PronounSet): Finding {
    const { mention } = pronoun;
    const { head } = mention;
    const { word, forms } = pronouns.spell(right);
    const label = forms.slice(0, 2).join("/");
    const namings = owner.mentions.filter(({ kind }) => kind !== "pronoun");
    const naming = namings.findLast((each) => each.head < head) ?? namings.at(0);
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

  return references.flatMap((pronoun, index) => {
    if (!pronoun.set || pronoun.set === "it") return [];
    const declared = declaredOwner(pronoun);
    const name = declared ? undefined : clashingName(pronoun, index);
    if (!declared && !name) return [];
    return declared
      ? findingOf(pronoun, declared, declared.pronouns!)
      : findingOf(pronoun, name!.entity, people.takenBy(name!)!);
  });
}

export const pronounDrift: Rule = {
  id: "pronoun-drift",
  description: "A pronoun that clashes with its person's declared or usual ones.",
  severity: "warning",
  isOnByDefault: true,
  find,
};
