/** What tells talk from lists and notes: people say "I" and "you", and ask. */
import type { Word, WordRange } from "../../document/model";
import { isSmall } from "./characters";

export interface Talk {
  hasI: boolean;
  /** Also "we". Manuals say both. */
  hasYou: boolean;
  /** It asks or exclaims. */
  isLively: boolean;
}

const SIGNS = new Map<string, keyof Talk>();
for (const [sign, list] of [
  ["hasI", "I i me my My mine myself 我 俺"],
  ["hasYou", "you You your Your yours yourself we We us our Our 你 您 咱"],
  ["isLively", "? ! ？ ！"],
] as const) {
  for (const word of list.split(" ")) SIGNS.set(word, sign);
}
const STARTS_SIGN = new Uint8Array(0x10000);
for (const word of SIGNS.keys()) STARTS_SIGN[word.charCodeAt(0)] = 1;
const AFTER_I = /^['’,?!…—*_]|^\.\.|^--/;
const STOP = /^(?:[.!?…。！？—]|\.{2,}|-{2,})$/;
const AFTER_STOP = /^[)\]）"'”’»」』*_]$/;

export function talkIn(words: readonly Word[], { start, end }: WordRange): Talk {
  const talk = { hasI: false, hasYou: false, isLively: false };
  for (let index = start; index < end; index++) {
    const { text } = words[index];
    const sign = STARTS_SIGN[text.charCodeAt(0)] === 1 && SIGNS.get(text);
    if (!sign) continue;
    const next = index + 1 < end ? words[index + 1].text : "";
    // Not the numeral of "Part I." or "I-95".
    if (text === "I" && !isSmall(next) && !AFTER_I.test(next)) {
      if (index === start || !isSmall(words[index - 1].text) || !/^\.?$/.test(next)) continue;
    }
    talk[next === "们" ? "hasYou" : sign] = true;
  }
  return talk;
}

/** Whether it ends as a sentence does, and not as a heading or a field's value. */
export function endsWithStop(words: readonly Word[], { start, end }: WordRange): boolean {
  let last = end - 1;
  while (last > start && AFTER_STOP.test(words[last].text)) last--;
  return last >= start && STOP.test(words[last].text);
}
