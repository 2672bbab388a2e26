/** The turns of a conversation that hang on a line, and who says them once that line has changed. */
import type { Quotation } from "../../document/model";
import type { Group } from "./regrouping";

export interface People {
  speaker?: Group;
  addressee?: Group;
}

export interface Line extends People {
  quotation: Quotation;
}

export interface Turns<L> {
  /** Whom the changed line is now said to. */
  addressee?: Group;
  followers: Map<L, People>;
  /** The last follower no longer fits the line after it, so one of the turns must be wrong. */
  clashes: boolean;
}

const isStated = ({ quotation }: Line) => quotation.confidence === 1;

/** "Go," she said, "now." */
const shareTag = ({ quotation: first }: Line, { quotation: second }: Line) =>
  first.isTagged && second.isTagged && second.turn === "same" && first.speaker === second.speaker;

function replyTo(lines: Line[], index: number): Line | undefined {
  let next = index + 1;
  while (lines[next]?.quotation.turn === "same") next++;
  return lines[next]?.quotation.turn === "reply" ? lines[next] : undefined;
}

/**
 * A line that seemed to go on from the one before it answers that one, once it is given to the one
 * spoken to there. This is who is then answered, unless a sure reply shows another partner.
 */
function newlyAnswered(lines: Line[], index: number, speaker?: Group): Group | undefined {
  const [last, line, reply] = [lines[index - 1], lines[index], replyTo(lines, index)];
  if (!speaker || line.quotation.turn !== "same" || last?.addressee !== speaker) return undefined;
  if (shareTag(last, line) || (reply && (reply.quotation.isTagged || isStated(reply))))
    return undefined;
  return last.speaker;
}

/**
 * `lines` are as they were, without inner quotations, and the one at `index` is now `speaker`'s.
 * Two people take turns up to a tagged or corrected line, a third voice, or a line that `calls` by
 * name the one who would say it.
 */
export function turnsAfter<L extends Line>(
  lines: L[],
  index: number,
  speaker: Group | undefined,
  calls: (line: L, person: Group) => boolean,
): Turns<L> {
  const changed = lines[index];
  const answered = changed.quotation.turn === "reply" ? lines[index - 1]?.speaker : undefined;
  // The partner is the one who replies, or else the one spoken to.
  const before = [changed.speaker, replyTo(lines, index)?.speaker ?? changed.addressee];
  const partner = newlyAnswered(lines, index, speaker);
  // If the line goes to the partner, the two change places.
  const other = (...people: (Group | undefined)[]) => people.find((one) => one && one !== speaker);
  const after = [speaker, before[1] && other(partner, before[1], before[0], answered)];

  function peopleOf({ addressee }: Line, side: number): People {
    const isPartner = !addressee || addressee === before[1 - side] || addressee === after[side];
    return { speaker: after[side], addressee: isPartner ? after[1 - side] : addressee };
  }
  const own = changed.addressee;
  const addressee =
    other(partner) ?? (own && own === speaker ? other(before[0], before[1], answered) : own);
  const followers = new Map<L, People>();
  if (speaker === changed.speaker) return { addressee, followers, clashes: false };

  for (let at = index - 1; at >= 0 && shareTag(lines[at], lines[at + 1]); at--) {
    if (isStated(lines[at])) break;
    followers.set(lines[at], { speaker, addressee });
  }
  let side = 0;
  for (let at = index + 1; lines[at]?.quotation.turn; at++) {
    const line = lines[at];
    if (line.quotation.turn === "reply") {
      if (!speaker) break;
      side = 1 - side;
    }
    const isHeld = line.quotation.isTagged && !shareTag(lines[at - 1], line);
    const isThirdVoice = line.speaker && ![before[side], after[side]].includes(line.speaker);
    const next = after[side];
    if (isHeld || isStated(line) || isThirdVoice || (next && calls(line, next))) {
      const wasRight = line.speaker !== undefined && line.speaker === before[side];
      return { addressee, followers, clashes: wasRight && line.speaker !== next };
    }
    followers.set(line, peopleOf(line, side));
  }
  return { addressee, followers, clashes: false };
}
