/** Who could say a line, for This Is Said By. */
import type { Range } from "vscode-languageserver-types";
import { hasName } from "../../document/mentions";
import type { Entity } from "../../document/model";
import { canSpeak, speechesOf } from "../../document/speech";
import { shortName } from "../../document/wording";
import type { SpeechOccurrence } from "../../engine/analysis";
import type { FileRange, View } from "../../engine/view";
import { categoryOf } from "../../languages/categories";
import type { Instruction } from "../corrections/instructions";
import { summarise, type EntitySummary } from "../navigation/entity-list";

/** In quotations and in words: how far on each side of a line its scene reaches. */
const NEAR_LINES = 6;
const NEAR_WORDS = 150;
const MOST_ACTIONS = 5;
const MOST_LISTED = 300;

export interface SpeakerChoice {
  /** The one who has the line now. That one is among the `candidates` too. */
  current?: EntitySummary;
  /** The likeliest first. */
  candidates: EntitySummary[];
}

/** The line's own people, the one spoken to first; those of the lines around; people named nearby. */
function peopleInScene(view: View, speech: SpeechOccurrence): Entity[] {
  const { document, quotation, index } = speech;
  const [speeches, { words }] = [speechesOf(document), document];
  const people = [speech.addressee, speech.speaker];
  for (let step = 1; step <= NEAR_LINES; step++) {
    for (const near of [speeches[index - step], speeches[index + step]])
      people.push(near?.speaker, near?.addressee);
  }
  const distance = (head: number) => Math.abs(head - quotation.start);
  const nearby = view.analysis
    .occurrencesIn({
      start: words[Math.max(0, quotation.start - NEAR_WORDS)].start,
      end: words[Math.min(words.length, quotation.start + NEAR_WORDS) - 1].end,
    })
    .filter(({ entity }) => entity.type === "person" && categoryOf(document, entity))
    .sort((a, b) => distance(a.mention.head) - distance(b.mention.head));
  const all = [...people, ...nearby.map(({ entity }) => entity)];
  return [...new Set(all.flatMap((entity) => entity ?? []))].filter(canSpeak);
}

/** Null if the range starts in no quotation. */
export function speakerChoiceAt(view: View, range: FileRange): SpeakerChoice | null {
  const speech = view.quotationAt(range);
  if (!speech) return null;
  const { document, speaker } = speech;
  const speakers = new Set(speechesOf(document).map((each) => each.speaker));
  const isCharacter = (entity: Entity) =>
    Number(
      speakers.has(entity) ||
        (entity.type === "person" && categoryOf(document, entity) !== undefined),
    );
  // In a fable or a fantasy, anything may speak.
  const rest = document.entities
    .filter((entity) => canSpeak(entity) && (hasName(entity) || speakers.has(entity)))
    .filter(
      (entity) =>
        isCharacter(entity) || entity.mentions.length > 1 || entity.mentions[0].kind === "proper",
    )
    .sort((a, b) => isCharacter(b) - isCharacter(a) || b.mentions.length - a.mentions.length);
  const summaryOf = (entity: Entity) => summarise(view.acrossChapters(), document, entity);
  const candidates = [...new Set([...peopleInScene(view, speech), ...rest])]
    .slice(0, MOST_LISTED)
    .flatMap((entity) => summaryOf(entity) ?? []);
  return { current: speaker && summaryOf(speaker), candidates };
}

/** The likely corrections of the speaker at a range, each with its title. */
export function speakerCorrectionsAt(view: View, line: Range): [string, Instruction][] {
  const speech = view.quotationAt(line);
  if (!speech) return [];
  const offers = peopleInScene(view, speech)
    .slice(0, MOST_ACTIONS)
    .flatMap((entity) => summarise(view.acrossChapters(), speech.document, entity) ?? [])
    .map((to): [string, Instruction] => [
      `This is said by ${shortName(to)}`,
      { kind: "saidBy", line, entity: to.range },
    ]);
  if (speech.speaker)
    offers.push(["This is said by nobody in the text", { kind: "saidBy", line, entity: null }]);
  return offers;
}
