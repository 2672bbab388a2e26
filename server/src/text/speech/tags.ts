/** Recognises the start of a speech tag, such as "said Piet", where no mark sets it off. */
import type { Word, WordIndex, WordRange } from "../../document/model";
import { isCapital, isHan, isSmall } from "./characters";

const SAYS = new Set([
  ..."said says told tells began replied replies cried cries".split(" "),
  ..."ask answer add call shout whisper mutter murmur exclaim repeat insist"
    .split(" ")
    .flatMap((verb) => [`${verb}ed`, `${verb}s`]),
  ..."continue inquire enquire agree".split(" ").flatMap((verb) => [`${verb}d`, `${verb}s`]),
]);
const PRONOUNS = new Set(["he", "she", "they", "He", "She", "They"]);
const DETERMINERS = new Set(["the", "his", "her", "my", "a", "an", "The", "His", "Her"]);
const NO_NAME = new Set(["You", "We", "It", "That", "This", "Who", "What"]);
const OBJECTS = new Set(["him", "her", "me", "them"]);
/** "He said that …" reports speech, and is no tag. */
const NO_CLAUSE = /^(?:[,.;:—–-]*|[a-z]+(?:ly|ing)|to|with|in|at|from|again)$/;
const CHINESE =
  /^[^我你您，。？！—][^，。？！—]{0,9}(?<![知难味听据虽小再])[说說道问問答喊][。，：—]/;
/** In words, which in Chinese are characters. */
const LONGEST = { subject: 3, chinese: 12 };

/** `sure` has a verb of saying, and `likely` any verb in the past. */
export function tagAt(
  words: readonly Word[],
  { start, end }: WordRange,
): "sure" | "likely" | undefined {
  const textAt = (index: WordIndex): string => (index < end ? words[index].text : "");
  const first = textAt(start);
  if (isHan(first)) {
    let text = "";
    for (let index = start; index < start + LONGEST.chinese; index++) text += textAt(index);
    return CHINESE.test(text) ? "sure" : undefined;
  }
  const isPast = (text: string) => text.length > 3 && isSmall(text) && text.endsWith("ed");
  if (SAYS.has(first) || isPast(first)) {
    const subject = textAt(start + 1);
    if (!isCapital(subject) && !PRONOUNS.has(subject) && !DETERMINERS.has(subject))
      return undefined;
    return SAYS.has(first) ? "sure" : "likely";
  }

  const isPhrase = DETERMINERS.has(first);
  if (!isPhrase && !PRONOUNS.has(first) && (!isCapital(first) || NO_NAME.has(first)))
    return undefined;
  for (let verb = start + 1; verb <= start + LONGEST.subject + 1; verb++) {
    const text = textAt(verb);
    if (SAYS.has(text)) {
      const after = OBJECTS.has(textAt(verb + 1)) ? verb + 2 : verb + 1;
      if (NO_CLAUSE.test(textAt(after))) return "sure";
    }
    if (SAYS.has(text) || isPast(text)) return first === "I" ? undefined : "likely";
    const goesOn = isCapital(text)
      ? text !== "I"
      : isSmall(text) && (isPhrase || text.endsWith("ly"));
    if (!goesOn) break;
  }
  return undefined;
}
