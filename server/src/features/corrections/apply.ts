/** Applies corrections and a cast to a prediction. */
import { mentionText } from "../../document/entities";
import { groupBy } from "../../document/group";
import { isCorrected } from "../../document/mentions";
import type { Dismissal, Document, Mention, SourceRange, WordIndex } from "../../document/model";
import { firstWhere, wordsIn } from "../../document/spans";
import { speechAt } from "../../document/speech";
import type { Amend } from "../../engine/engine";
import { rulesOf } from "../../languages";
import { Grammar } from "../../languages/grammar";
import { nameIn } from "../../languages/names";
import { setOfWord } from "../../languages/pronouns";
import { keyOf } from "../../languages/shared";
import { fold } from "../../languages/spelling";
import { findQuotations, quotationAt } from "../../text/quotations";
import { applyCast, memberCalled, type Cast } from "./cast";
import type { Correction } from "./correction";
import { Links } from "./links";
import { Regrouping, type Group } from "./regrouping";
import { Speakers } from "./speakers";

/** The mentions that are worded as one of the names, by the group that has them. */
function bearers(regrouping: Regrouping, names: string[]): Map<Group, Mention[]> {
  const { document, groupOf } = regrouping;
  const grammar = new Grammar(document);
  const wanted = new Set(names.map(fold));
  const isBearer = (mention: Mention): boolean => {
    if (mention.kind === "pronoun") return false;
    if (wanted.has(fold(mentionText(document, mention)))) return true;
    const bare = nameIn(grammar, groupOf.get(mention)!, mention);
    return bare !== undefined && wanted.has(keyOf(bare.parts));
  };
  return groupBy([...groupOf.keys()].filter(isBearer), (mention) => groupOf.get(mention)!);
}

/** An entity that mostly goes by the names joins whole; of any other, only those mentions do. */
function gather(regrouping: Regrouping, names: string[], target: Group): void {
  if (names.length === 0) return;
  for (const [group, mentions] of bearers(regrouping, names)) {
    if (group === target) continue;
    const all = regrouping.members(group);
    const isHalf = 2 * mentions.length > all.filter(({ kind }) => kind === "proper").length;
    regrouping.move(isHalf ? all : mentions, target);
    for (const mention of mentions)
      if (regrouping.groupOf.get(mention) === target) mention.confidence = 1;
  }
}

interface Narration {
  name: string;
  known?: Group;
  narrates(word: SourceRange): boolean;
}

function nameNarrator(regrouping: Regrouping, { name, known, narrates }: Narration): void {
  const { words, sentences } = regrouping.document;
  const quotations = findQuotations(words, sentences);
  const { pronouns } = rulesOf(regrouping.document);
  const isVoice = ({ head, kind, words: span }: Mention) =>
    kind === "pronoun" &&
    pronouns.isFirstPerson(mentionText(regrouping.document, { words: span }).split(" ")[0]) &&
    narrates(words[head]) &&
    !quotationAt(quotations, head) &&
    !speechAt(regrouping.document, head);
  const narrator = known ?? { mentions: [], name };
  narrator.type = "person";
  if (!known) gather(regrouping, [name], narrator);
  const voices = [...regrouping.groupOf.keys()].filter(isVoice);
  // What the narrator says aloud comes along, unless the model has tied it to another name.
  for (const group of new Set(voices.map((mention) => regrouping.groupOf.get(mention)!))) {
    const all = regrouping.members(group);
    if (!all.every(({ kind }) => kind === "pronoun")) continue;
    regrouping.move(
      all.filter(({ head }) => narrates(words[head])),
      narrator,
    );
  }
  regrouping.move(voices, narrator);
  for (const mention of voices) mention.confidence = 1;
}

const holds = (outer: SourceRange | undefined, { start }: SourceRange) =>
  !outer || (outer.start <= start && start < outer.end);

/** The prediction itself is not altered. A correction overrules the cast. */
export function applyCorrections(
  document: Document,
  corrections: Correction[],
  cast: Cast = { members: [] },
): Document {
  if (corrections.length + cast.members.length === 0 && !cast.narrator) return document;
  const regrouping = new Regrouping(document);
  const speakers = new Speakers(regrouping);
  const members = applyCast(regrouping, cast.members);
  speakers.follow();
  const member = (name: string) => members.get(memberCalled(cast, name)!);
  if (cast.narrator) {
    const others = corrections.filter((each) => each.kind === "narrator");
    const narrates = (word: SourceRange) => !others.some(({ within }) => holds(within, word));
    nameNarrator(regrouping, { name: cast.narrator, known: member(cast.narrator), narrates });
    for (const mention of regrouping.groupOf.keys())
      if (isCorrected(mention)) mention.byCast = true;
    speakers.follow();
  }

  const links = new Links(regrouping);
  const unmentioned: WordIndex[] = [];
  const dismissed: Dismissal[] = [];
  const byTime = (a: Correction, b: Correction) => (a.made ?? "").localeCompare(b.made ?? "");
  for (const each of corrections.toSorted(byTime)) {
    if (each.kind === "dismissed")
      dismissed.push({ range: each.mention, rule: each.rule, subject: each.subject });
    else if (each.kind === "notMention") {
      const mention = regrouping.mentionAt(each.mention);
      if (mention) regrouping.remove(mention);
      const word = firstWhere(document.words, ({ end }) => end > each.mention.start);
      if (document.words[word]?.end >= each.mention.end) unmentioned.push(word);
    } else if (each.kind === "narrator") {
      const { name, mention, within } = each;
      const known = (mention && regrouping.groupAt(mention)) ?? member(name);
      nameNarrator(regrouping, { name, known, narrates: (word) => holds(within, word) });
    } else if (each.kind === "name") {
      const group = regrouping.groupAt(each.mention);
      if (!group) continue;
      Object.assign(group, { name: each.name, aliases: each.aliases });
      gather(regrouping, each.aliases ?? [], group);
    } else if (each.kind === "saidBy") {
      speakers.state(each.mention, each.to ? regrouping.groupAt(each.to) : undefined);
    } else if (each.kind === "pronouns") keepPronouns(regrouping, each);
    else applyLink(regrouping, links, each);
    speakers.follow(each.kind === "link" ? regrouping.mentionAt(each.mention) : undefined);
  }
  const quotations = document.quotations && { quotations: speakers.finish() };
  return { ...document, entities: regrouping.finish(), ...quotations, unmentioned, dismissed };
}

function keepPronouns(
  regrouping: Regrouping,
  { mention: place, set, uses }: Extract<Correction, { kind: "pronouns" }>,
): void {
  const { words } = regrouping.document;
  const changed = uses.filter(
    (use) => setOfWord(words.at(wordsIn(words, use).start)?.text ?? "") === set,
  );
  const group = changed.length > 0 && regrouping.groupAt(place);
  if (!group) return;
  for (const use of changed) {
    const mention = regrouping.mentionAt(use) ?? regrouping.require(use);
    if (!mention) continue;
    regrouping.state(mention, group);
    mention.confidence = 1;
    delete mention.byCast;
  }
}

function applyLink(
  regrouping: Regrouping,
  links: Links,
  correction: Extract<Correction, { kind: "link" | "merge" | "apart" }>,
) {
  const to = correction.to ? regrouping.groupAt(correction.to) : { mentions: [] };
  if (correction.kind === "merge") {
    const from = regrouping.groupAt(correction.mention);
    return from && to && links.merge(from, to);
  }
  const mention = regrouping.require(correction.mention);
  if (!mention || !to) return;
  if (correction.kind === "apart") return links.part(mention, to);
  const from = regrouping.groupOf.get(mention)!;
  const isFirst = () => regrouping.members(from).every(({ head }) => head >= mention.head);
  if (correction.carries && isFirst()) links.merge(from, to);
  links.link(mention, to);
}

/** The corrections and the cast, as the engine takes them. */
export function amendmentOf(corrections: Correction[], cast?: Cast): Amend | undefined {
  if (corrections.length === 0 && !cast) return undefined;
  return (prediction) => applyCorrections(prediction, corrections, cast);
}
