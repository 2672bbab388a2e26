/** Plants slips in a labelled Chinese text by a seeded script. It knows the labels, and no model. */
import { applyEdits } from "../../server/src/document/edit";
import { groupBy } from "../../server/src/document/group";
import { simplified } from "../../server/src/document/han-script";
import type { SourceRange } from "../../server/src/document/model";
import { ROLES } from "../../server/src/languages/chinese/lexicon";
import { isFamiliar, takeApart, titleEnding } from "../../server/src/languages/chinese/names";
import { readingsOf } from "../../server/src/languages/chinese/sounds";
import type { GoldMention, GoldText } from "./gold";
import { shuffled, type Planted, type Slip } from "./planting";

/** A name is misspelled only if the text has it this often. */
const LEAST_USES = 3;
const FLIPPED: Record<string, string> = { 他: "她", 她: "他" };

const textOf = ({ text }: GoldText, { start, end }: SourceRange) => text.slice(start, end);

/** The entities that are 他 or 她 somewhere, or that speak or are spoken to. */
function peopleOf(gold: GoldText): Set<number | undefined> {
  const { mentions, quotations = [] } = gold;
  return new Set([
    ...mentions.filter((each) => textOf(gold, each) in FLIPPED).map(({ entity }) => entity),
    ...quotations.flatMap(({ speaker, addressee }) => [speaker, addressee]),
  ]);
}

function isFullName(text: string): boolean {
  const { given, foreign } = takeApart(text);
  return !!given && !foreign && !titleEnding(text) && !ROLES.includes(simplified(text));
}

function isName(text: string): boolean {
  const bare = text.slice(0, text.length - (titleEnding(text)?.length ?? 0));
  return isFullName(bare) || isFamiliar(bare) || (bare !== text && !!takeApart(bare).surname);
}

/**
 * For each full name, the slips to choose from: one character of a use becomes another of the
 * same sound. That is one of the text's own, so it is common and in the same script.
 */
function nameSlips(gold: GoldText): Planted[][] {
  const people = peopleOf(gold);
  const names = gold.mentions.filter(
    (each) => people.has(each.entity) && isFullName(textOf(gold, each)),
  );
  const bySound = groupBy(new Set(gold.text.match(/[一-鿿]/g)), (each) => readingsOf(each)[0]);
  return [...groupBy(names, (each) => textOf(gold, each))]
    .filter(([, uses]) => uses.length >= LEAST_USES)
    .map(([name, uses]) => {
      const spellings = [...name]
        .flatMap((own, at, all) =>
          (bySound.get(readingsOf(own)[0]) ?? []).map((other) =>
            all.toSpliced(at, 1, other).join(""),
          ),
        )
        .filter((spelling) => !gold.text.includes(spelling));
      return shuffled(spellings)
        .slice(0, uses.length)
        .map((text, turn): Planted => {
          const { start, end } = shuffled(uses)[turn];
          return { rule: "name-variant", range: { start, end }, text };
        });
    });
}

/**
 * For each person, the pronouns to flip: those outside speech where a reader could tell, since the
 * paragraph has named that person and has so far had nobody else but "I".
 */
function pronounSlips(gold: GoldText): Planted[][] {
  const people = peopleOf(gold);
  const isSpoken = ({ start }: GoldMention) =>
    gold.quotations?.some((each) => each.start <= start && start < each.end);
  const told = gold.mentions.filter(
    (each) => people.has(each.entity) && !isSpoken(each) && textOf(gold, each) !== "我",
  );
  const possible = told.filter((pronoun) => {
    if (!(textOf(gold, pronoun) in FLIPPED)) return false;
    const from = gold.text.lastIndexOf("\n", pronoun.start);
    const before = told.filter(({ start, end }) => start > from && end <= pronoun.start);
    return (
      before.every(({ entity }) => entity === pronoun.entity) &&
      before.some((each) => isName(textOf(gold, each)))
    );
  });
  return [...groupBy(possible, ({ entity }) => entity).values()].map((pronouns) =>
    shuffled(pronouns).map(({ start, end }) => ({
      rule: "pronoun-drift",
      range: { start, end },
      text: FLIPPED[textOf(gold, { start, end })],
    })),
  );
}

/** The texts are short, so a copy has one slip at most for each name and each person's pronouns. */
export function plantChinese(gold: GoldText, copies: number): { text: string; slips: Slip[] }[] {
  const choices = [...nameSlips(gold), ...pronounSlips(gold)];
  return Array.from({ length: copies }, (_, copy) => choices.flatMap((each) => each[copy] ?? []))
    .filter((edits) => edits.length > 0)
    .map((edits) => ({
      text: applyEdits(gold.text, edits),
      slips: edits.map(({ rule, range }) => ({ rule, range })),
    }));
}
