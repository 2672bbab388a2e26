/** Makes each defined term of a prediction one entity. */
import { buildEntities, mentionRanges, mentionText, type Cluster } from "../document/entities";
import { cached, groupBy } from "../document/group";
import { findHead } from "../document/heads";
import { mentionsOf, SURE, wordExtent } from "../document/mentions";
import type { Document, Entity, Mention, WordRange } from "../document/model";
import { compareSpans, crosses, firstWhere } from "../document/spans";
import { isHan } from "../document/unspaced";
import { isCapitalised } from "../languages/spelling";
import { glossaryOf, type Term, type Use } from "./glossary";
import { DETERMINERS, lowerAt, sentenceAt, textAt, textOf } from "./phrases";
import { referentOf } from "./referents";
import { quotationsFor } from "./speakers";

/** In words: how far before a place a mention that reaches it is looked for. */
const REACH = 60;
/** Of a pronoun whose entity the definitions have split. The model's figure was for the whole. */
const AFTER_SPLIT = SURE - 0.1;

const holds = (outer: WordRange, inner: WordRange) =>
  outer.start <= inner.start && inner.end <= outer.end;
const isHeadedIn = ({ head }: Mention, { start, end }: WordRange) => start <= head && head < end;

class TermLinker {
  /** The model's, in order. */
  private readonly mentions: Mention[];
  private readonly dropped = new Set<Mention>();
  /** The model's mentions that the text ties to a term. Most are dropped for one drawn anew. */
  private readonly anchors = new Map<Mention, Term>();
  private readonly clusters = new Map<Term, Cluster>();
  /** Terms that one aside gives to the same thing lead to the first of them. */
  private readonly synonyms = new Map<Term, Term>();
  /** The proper name that a term stands for. */
  private readonly parties = new Map<Term, string>();
  private readonly referents = new Set<Mention>();

  constructor(private readonly document: Document) {
    this.mentions = mentionsOf(document)
      .map(({ mention }) => mention)
      .sort((a, b) => compareSpans(a.words, b.words));
  }

  link(): Entity[] {
    const { uses } = glossaryOf(this.document);
    let previous: Use | undefined;
    for (const use of uses) {
      if (!use.definition?.aside) continue;
      this.readAside(use, previous);
      previous = use;
    }
    uses.forEach((use, index) => this.addUse(use, uses[index - 1]?.end ?? 0));
    return this.finish();
  }

  private touching({ start, end }: WordRange): Mention[] {
    const from = (word: number) => firstWhere(this.mentions, ({ words }) => words[0].start >= word);
    return this.mentions
      .slice(from(start - REACH), from(end))
      .filter((mention) => wordExtent(mention).end > start);
  }

  private add(term: Term, range: WordRange, core: WordRange, more: Partial<Mention>): void {
    const [{ document }, words] = [this, [range]];
    const head = isHan(textAt(document, core.end - 1)) ? core.end - 1 : findHead(document, [core]);
    const kind = /^\p{Ll}/u.test(textAt(document, head)) ? "nominal" : "proper";
    const mention: Mention = { words, ranges: mentionRanges(document, words), head, kind, ...more };
    this.clusterOf(term).mentions.push(mention);
  }

  private clusterOf(term: Term): Cluster {
    return cached(this.clusters, this.synonyms.get(term) ?? term, () => ({ mentions: [] }));
  }

  private replace(mention: Mention, term: Term): void {
    this.dropped.add(mention);
    if (!this.anchors.has(mention)) this.anchors.set(mention, this.synonyms.get(term) ?? term);
  }

  /** Ties the term to what its aside follows, and lets no mention run on through the aside. */
  private readAside({ term, definition }: Use, previous: Use | undefined): void {
    const { document } = this;
    const { aside, isAlias, longForm } = definition!;
    const before = previous?.definition;
    if (before?.aside!.start === aside!.start) {
      const first = this.synonyms.get(previous!.term) ?? previous!.term;
      if (isAlias && before.isAlias && !this.clusters.has(term)) this.synonyms.set(term, first);
      return;
    }
    const end = aside!.start - Number(textAt(document, aside!.start - 1) === ",");
    let start = Math.max(end - REACH, before?.aside!.end ?? 0);
    start = Math.max(start, sentenceAt(document, Math.max(0, end - 2)).start);
    for (let word = start; word < end; word++)
      if (/^(?:between|among|;|:)$/.test(lowerAt(document, word))) start = word + 1;
    if (lowerAt(document, start) === ",") start++;
    if (lowerAt(document, start) === "and") start++;

    const near = this.touching({ start: Math.min(start, end), end: aside!.end });
    const inClause = near.filter(({ words }) => words[0].start >= start && words[0].start < end);
    const referent = isAlias
      ? referentOf(document, definition!, { start, end }, inClause)
      : undefined;
    for (const mention of near) {
      const extent = wordExtent(mention);
      const runsOn = extent.start < aside!.start && extent.end > aside!.start;
      const isOverBoth = before && !before.longForm && extent.start < before.aside!.start;
      // "A write-ahead log (WAL) entry" is one phrase, as is "the size of the log (WAL)".
      const isNamed = !longForm || mention.head >= longForm.start;
      if (runsOn && isNamed && (mention.head < aside!.end || (isOverBoth && !longForm)))
        this.dropped.add(mention);
      if (referent && isHeadedIn(mention, referent) && mention.kind !== "list") {
        if (
          mention.kind === "pronoun" ||
          (holds(referent, extent) && extent.start > referent.start)
        )
          continue;
        this.replace(mention, term);
        this.referents.add(mention);
      } else if (referent && crosses(extent, referent)) this.dropped.add(mention);
    }
    if (!referent) return;
    this.add(term, referent, referent, {});
    const name = textOf(document, referent);
    const isName = isCapitalised(name) && !DETERMINERS.has(lowerAt(document, referent.start));
    if ((isName || isHan(name[0])) && !this.parties.has(term)) this.parties.set(term, name);
  }

  /** The mention is the term with its determiner. `from` is where the use before it ends. */
  private addUse(use: Use, from: number): void {
    const { document } = this;
    const near = this.touching(use);
    if (near.some((each) => this.referents.has(each) && isHeadedIn(each, use))) return;
    // Chinese has no capitals to show that 公司 is only the end of a longer name.
    const isInName = (each: Mention) =>
      each.kind === "proper" && isHeadedIn(each, use) && each.words[0].start < use.start;
    if (isHan(use.term.text[0]) && !use.definition && near.some(isInName)) return;

    const isModifier =
      near.every((each) => !isHeadedIn(each, use) || each.words[0].start >= use.start) &&
      near.some(
        (each) =>
          !this.dropped.has(each) && each.head >= use.end && each.words[0].start === use.start - 1,
      ) &&
      !/^['’]s?$/.test(textAt(document, use.end));
    const hasDeterminer =
      use.start > Math.max(from, sentenceAt(document, use.start).start) &&
      DETERMINERS.has(lowerAt(document, use.start - 1)) &&
      !/^(?:that|its|their|our|your)$/.test(lowerAt(document, use.start - 1));
    const range = { start: use.start - Number(hasDeterminer && !isModifier), end: use.end };
    let head: number | undefined;
    for (const mention of near) {
      const extent = wordExtent(mention);
      if (isHeadedIn(mention, use) && holds(extent, use) && mention.kind !== "list") {
        this.replace(mention, use.term);
        head = mention.head;
      } else if (holds(range, extent) || crosses(extent, range)) this.dropped.add(mention);
    }
    this.add(use.term, range, use, { isTerm: true, ...(head !== undefined && { head }) });
  }

  /** "Harbor Foods" is the party "Harbor Foods Inc.", unless another's name starts so too. */
  private partiesByShortName(): Map<string, Term | undefined> {
    const byName = new Map<string, Term | undefined>();
    for (const [term, name] of this.parties) {
      const parts = name.split(/,? /);
      for (let count = 1; count <= parts.length; count++) {
        const short = count === parts.length ? name : parts.slice(0, count).join(" ");
        byName.set(short, byName.has(short) ? undefined : term);
      }
    }
    return byName;
  }

  /** Shares out one of the model's entities, and gives the cluster that has most claim to it. */
  private share({ mentions, type }: Entity, rest: Cluster, byName: Map<string, Term | undefined>) {
    const nouns = mentions.filter(({ kind }) => kind !== "pronoun");
    const termOf = (noun: Mention) =>
      this.anchors.get(noun) ??
      (noun.kind === "proper" &&
      type !== "place" &&
      !isCapitalised(textAt(this.document, wordExtent(noun).end))
        ? byName.get(mentionText(this.document, noun))
        : undefined);
    const byTerm = groupBy(nouns, termOf);
    const others = byTerm.get(undefined)?.length ?? 0;
    byTerm.delete(undefined);
    const isWhole =
      byTerm.size === 1 &&
      (2 * others <= nouns.length || nouns.some((noun) => this.referents.has(noun)));
    const home = isWhole ? this.clusterOf([...byTerm.keys()][0]!) : rest;
    const homeOf = (mention: Mention) => {
      const term = termOf(mention);
      return term ? this.clusterOf(term) : home;
    };
    // A pronoun goes with the last noun before it.
    let current = nouns.length > 0 ? homeOf(nouns[0]) : home;
    const first = current;
    for (const mention of mentions) {
      if (mention.kind !== "pronoun" || this.anchors.has(mention)) current = homeOf(mention);
      if (this.referents.has(mention)) current.type = type;
      else current.type ??= type;
      if (this.dropped.has(mention)) continue;
      const isShaken = byTerm.size > 1 && mention.kind === "pronoun";
      const confidence = Math.min(mention.confidence ?? 1, AFTER_SPLIT);
      current.mentions.push({ ...mention, ...(isShaken && { confidence }) });
    }
    return first;
  }

  private finish(): Entity[] {
    const { document } = this;
    const byName = this.partiesByShortName();
    const rests = document.entities.map((): Cluster => ({ mentions: [] }));
    const heirs = document.entities.map((entity, id) => this.share(entity, rests[id], byName));
    const clusters = [...rests, ...this.clusters.values()];
    const entities = buildEntities(document, clusters);
    const entityOf = new Map(mentionsOf({ entities }).map((each) => [each.mention, each.entity]));
    for (const [term, { mentions }] of this.clusters) {
      const entity = entityOf.get(mentions[0]);
      if (entity) entity.name = this.parties.get(term) ?? term.text;
    }
    for (const [mention, own] of entityOf) {
      if (!mention.alternatives) continue;
      const heirOf = (id: Entity["id"]) => entityOf.get(heirs[id].mentions[0])?.id;
      mention.alternatives = [...groupBy(mention.alternatives, ({ entity }) => heirOf(entity))]
        .flatMap(([entity, shares]) => {
          const probability = shares.reduce((sum, each) => sum + each.probability, 0);
          return entity === undefined || entity === own.id ? [] : { entity, probability };
        })
        .sort((a, b) => b.probability - a.probability);
    }
    return entities;
  }
}

export const definesTerms = (document: Document) =>
  document.layout === "prose" && glossaryOf(document).terms.length > 0;

/** The prediction itself is not altered. */
export function withTerms(prediction: Document): Document {
  if (!definesTerms(prediction)) return prediction;
  const entities = new TermLinker(prediction).link();
  const quotations = prediction.quotations && quotationsFor(prediction, entities);
  return { ...prediction, entities, ...(quotations && { quotations }) };
}
