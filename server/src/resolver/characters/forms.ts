/** The ways that a text names its people, and which of them always stand for the same one. */
import { cached, totalsBy } from "../../document/group";
import type { Name } from "../../languages/rules";
import { fold } from "../../languages/spelling";
import type { SpeechSpan } from "../../text/speech";
import { sigmoid } from "../confidence";
import { KINDS, PRONOUN, PROPER } from "../mentions";
import { Person, type LinkedText } from "./linked-text";
import { bin, logCount, type Network } from "./network";

export interface NameForm {
  /** Folded, with its title. Empty for the narrator. */
  text: string;
  kind: "name" | "description" | "narrator";
  title?: string;
  /** The given names first. */
  parts: string[];
  uses: number[];
  /** The probability that all its uses are of one person. */
  stability: number;
}

/** A description with fewer uses is left to the rankers. */
const LEAST_USES = 8;
/** In words. */
const LONGEST_DESCRIPTION = 4;
/** A narration is in the first person where this share of its nearby personal pronouns are. */
const NARRATOR = { share: 0.15, among: 60 };

function narratorsMentions(text: LinkedText, quoted: Uint8Array): number[] {
  const { document, persons, mentions } = text;
  const narrated: number[] = [];
  for (let mention = 0; mention < persons.length; mention++) {
    if (persons[mention] === Person.None || quoted[mention]) continue;
    const { speaker } = document.sentences[text.sentences[mentions.starts[mention]]];
    if (speaker === undefined) narrated.push(mention);
  }
  const before = [0];
  for (const each of narrated) before.push(before.at(-1)! + Number(persons[each] === Person.First));
  return narrated.filter((mention, place) => {
    const low = Math.max(0, place - NARRATOR.among);
    const high = Math.min(narrated.length, place + NARRATOR.among);
    const share = (before[high] - before[low]) / (high - low);
    return persons[mention] === Person.First && share >= NARRATOR.share;
  });
}

/** The form that a mention has, out of `forms` or added to them; or null if it can have none. */
function formOf(text: LinkedText, mention: number, forms: Map<string, NameForm>): NameForm | null {
  const { kinds, heads } = text.mentions;
  const words = [text.range(mention)];
  const read = { words, ranges: [], head: heads[mention], kind: KINDS[kinds[mention]] };
  const name: Name | undefined = text.rules.names.in(text, { type: "person" }, read);
  // Who "her father" is depends on who she is.
  const isFixed =
    text.length(mention) <= LONGEST_DESCRIPTION && text.possessor(mention) === undefined;
  if (!name && !isFixed) return null;
  const keys = name?.parts.map(({ key }) => key);
  if (name?.title !== undefined) keys?.unshift(name.title);
  const spelt = keys?.join(" ") ?? fold(text.text(mention));
  return cached(forms, spelt, () => ({
    text: spelt,
    kind: name ? "name" : "description",
    title: name?.title,
    parts: name ? text.rules.names.partsOf(name) : [text.word(heads[mention])],
    uses: [],
    stability: 1,
  }));
}

function gatherForms(text: LinkedText, quoted: Uint8Array): NameForm[] {
  const { kinds, heads, forms: wordings } = text.mentions;
  const forms = new Map<string, NameForm>();
  // Mentions of one wording have one form, and reading a name is slow.
  const known = new Map<number, { head: number; form: NameForm | null }[]>();
  for (let mention = 0; mention < kinds.length; mention++) {
    if (kinds[mention] === PRONOUN || text.isList(mention)) continue;
    if (kinds[mention] !== PROPER && !text.isAnimate(mention)) continue;
    const head = text.spellings[heads[mention]];
    const readings = cached(known, wordings[mention], () => []);
    let reading = readings.find((each) => each.head === head);
    if (!reading) readings.push((reading = { head, form: formOf(text, mention, forms) }));
    reading.form?.uses.push(mention);
  }
  const uses = narratorsMentions(text, quoted);
  return [...forms.values(), { text: "", kind: "narrator", parts: [], uses, stability: 1 }];
}

/** `nouns` are the heads of the text's descriptions of people. */
function stabilityOf(
  text: LinkedText,
  form: NameForm,
  quoted: Uint8Array,
  nouns: Set<string>,
  net: Network,
): number {
  const { starts, heads, kinds, antecedents, forms } = text.mentions;
  const { uses, kind, title, parts } = form;
  const owners = totalsBy(uses, (use) => text.ranked.owners[use]);
  net.add(kind);
  net.add(`${kind}, uses ${bin(uses.length, 10)}`);
  net.add(`${kind}, parts ${Math.min(parts.length, 3)}`);
  net.add(`length of text ${bin(text.mentions.count >> 8, 8)}`);
  net.add(
    "also a common noun",
    kind === "name" && !title && parts.length === 1 && nouns.has(parts[0]),
  );
  net.add("titled", title !== undefined);
  net.add(
    "only a title",
    kind === "name" &&
      parts.length === 1 &&
      text.rules.names.genderOf(parts[0].replace(/\.$/, "")) !== undefined,
  );
  if (kind === "description") {
    net.add(`first ${text.word(starts[uses[0]])}`);
    net.add(`head ${parts[0]}`);
    net.add(`tag ${text.tag(heads[uses[0]])}`);
  }
  net.add("in one entity", Math.max(...owners.values()) / uses.length);
  net.add("entities", logCount(owners.size - 1));
  const counts = { proper: 0, quoted: 0, vocative: 0, subject: 0, new: 0, repeats: 0 };
  for (const use of uses) {
    counts.proper += Number(kinds[use] === PROPER);
    counts.quoted += quoted[use];
    counts.vocative += Number(text.mayBeVocative(use));
    counts.subject += Number(text.relation(heads[use]) === "nsubj");
    if (antecedents[use] < 0) counts.new++;
    else counts.repeats += Number(forms[antecedents[use]] === forms[use]);
  }
  for (const [name, count] of Object.entries(counts)) net.add(name, count / uses.length);
  return sigmoid(net.outputs(starts[uses[0]], uses[0])[0]);
}

/** Every form of a person or an animal, the commonest first. `quoted` is by mention. */
export function findForms(
  text: LinkedText,
  speech: SpeechSpan[],
  quoted: Uint8Array,
  network: Network,
): NameForm[] {
  const labels = new Set(speech.map(({ speakerName }) => text.mentionOfName(speakerName)));
  const { kinds, starts, heads } = text.mentions;
  const nouns = new Set<string>();
  for (let mention = 0; mention < kinds.length; mention++) {
    const isModified = KINDS[kinds[mention]] === "nominal" && heads[mention] > starts[mention];
    if (isModified && text.isAnimate(mention)) nouns.add(text.noun(mention));
  }
  return gatherForms(text, quoted)
    .filter((form) => {
      const { kind, uses } = form;
      if (kind === "narrator" || uses.some((use) => labels.has(use))) return uses.length > 0;
      if (kind === "description" && uses.length < LEAST_USES) return false;
      const isOne = (use: number) => text.isAnimate(use) && !text.isPlural(use);
      if (2 * uses.filter(isOne).length <= uses.length) return false;
      form.stability = stabilityOf(text, form, quoted, nouns, network);
      return true;
    })
    .sort((a, b) => b.uses.length - a.uses.length);
}
