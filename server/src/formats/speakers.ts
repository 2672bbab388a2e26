/** Who says each word of prose, for the speaker column of a corpus file. */
import { cached, commonest } from "../document/group";
import type { Document, Entity, Word } from "../document/model";
import { speechesOf } from "../document/speech";
import { shorten } from "../document/wording";

export interface SpokenWord extends Word {
  speaker?: string;
  addressee?: string;
}

const LONGEST_NAME = 100;
/** What readers of corpora take for no speaker. */
const NOBODY = /^(?:[-_*]?|\[SPL\])$/;

/** Readers compare speakers by spelling, so the second entity of one name is "the man (2)". */
function namer(): (entity?: Entity) => string | undefined {
  const names = new Map<Entity["id"], string>();
  const taken = new Set<string>();
  const keyOf = (name: string) => name.replaceAll(" ", "_");
  function newName(entity: Entity): string {
    const line = shorten(entity.name.replace(/\p{Cc}/gu, " "), LONGEST_NAME);
    const wanted = NOBODY.test(line) ? `"${line}"` : line;
    let name = wanted;
    for (let copy = 2; taken.has(keyOf(name)); copy++) name = `${wanted} (${copy})`;
    taken.add(keyOf(name));
    return name;
  }
  return (entity) => entity && cached(names, entity.id, () => newName(entity));
}

/**
 * Speech within speech is said by the one who quotes it. A corpus file that was predicted keeps
 * the speakers that it had.
 */
export function spokenWords(document: Document): SpokenWord[] {
  if (document.layout === "corpus" && document.origin === "prediction") return document.words;
  const words: SpokenWord[] = [...document.words];
  const nameOf = namer();
  for (const { quotation, speaker, addressee } of speechesOf(document)) {
    if (quotation.isInner) continue;
    const people = { speaker: nameOf(speaker), addressee: nameOf(addressee) };
    for (let word = quotation.start; word < quotation.end; word++)
      words[word] = { ...words[word], ...people };
  }
  return words;
}

/** For a format with one speaker to a sentence: the one who says most of its words. */
export function mainSpeech(words: SpokenWord[]): Pick<SpokenWord, "speaker" | "addressee"> {
  const speaker = commonest(words.flatMap((word) => word.speaker ?? []));
  const own = words.filter((word) => word.speaker === speaker);
  return { speaker, addressee: commonest(own.flatMap((word) => word.addressee ?? [])) };
}
