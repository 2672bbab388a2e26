/** Requests for the writer's views and commands. Rename and the rewrites are standard LSP. */
import { RequestType, type Range } from "vscode-languageserver-protocol";
import type { FileRange } from "../../engine/view";
import type { Instruction } from "../../features/corrections/instructions";
import type { SpeakerChoice } from "../../features/dialogue/candidates";
import type { Lines } from "../../features/dialogue/lines";
import type {
  EntitySummary,
  MentionLine,
  PronounWords,
} from "../../features/navigation/entity-list";
import type { PronounChoice } from "../../features/pronouns/change";
import type { DoubtfulPronoun } from "../../features/pronouns/review";

export type { DoubtfulPronoun, EntitySummary, FileRange, Instruction, MentionLine, PronounWords };

/** A cursor, or a mention's exact range. In a manuscript, the range may name another chapter. */
export interface Place {
  uri: string;
  range: FileRange;
}

export interface ListedCorrection {
  description: string;
  /** The words around it when it last fitted. */
  context: string;
  fits: boolean;
  range?: Range;
  /** To hand back to `removeCorrections`. */
  correction: unknown;
}

/** With `near`, the list is of what a mention there could refer to. */
export const EntitiesRequest = new RequestType<
  { uri: string; near?: Range },
  { entities: EntitySummary[]; focused?: EntitySummary },
  void
>("corefer/entities");

/** `rank` is that of the mention at the place; `rivals` are the likely other entities for it. */
export const MentionsRequest = new RequestType<
  Place,
  {
    entity: EntitySummary;
    mentions: MentionLine[];
    rank: number;
    rivals: EntitySummary[];
    pronounWords: PronounWords;
  } | null,
  void
>("corefer/mentions");

/** Waits for the analysis of the current text. */
export const DoubtsRequest = new RequestType<
  Place,
  { entity: EntitySummary; doubts: DoubtfulPronoun[]; choices: PronounChoice[] } | null,
  void
>("corefer/doubtfulPronouns");

/** The nicknames that a rename at the place would leave unless they are mapped. */
export const OtherNamesRequest = new RequestType<Place, { text: string; count: number }[], void>(
  "corefer/otherNames",
);

/** All that the character at the place says. */
export const LinesRequest = new RequestType<Place, Lines | null, void>("corefer/lines");

/** Who could say the quotation at the place. Waits for the analysis of the current text. */
export const SpeakersRequest = new RequestType<Place, SpeakerChoice | null, void>(
  "corefer/speakers",
);

export const CorrectionsRequest = new RequestType<
  { uri: string },
  { corrections: ListedCorrection[]; fault?: string },
  void
>("corefer/corrections");

/** For `workspace/executeCommand`. The first argument of each but `say` is a file's URI. */
export const WritingCommand = {
  /** Then the version that the ranges are of, and an `Instruction`. */
  correct: "corefer.server.correct",
  /** Then a list of `ListedCorrection.correction`. */
  removeCorrections: "corefer.server.removeCorrections",
  /** Then a rewrite's title, and any message to show. It follows the edit of a change of pronouns. */
  keepPronouns: "corefer.server.keepPronouns",
  /** Then a mention's range, or nothing to colour every entity again. */
  focus: "corefer.server.focus",
  /** Then whether to show the hints in that file. Returns them. */
  unclearPronouns: "corefer.server.unclearPronouns",
  /** Takes a message, and shows it. */
  say: "corefer.server.say",
} as const;

export const CORRECTIONS_GLOB = "**/{corefer.json,*.corefer.json}";
