/** Writes a document's words in each format, with no mention yet. */
import type { Document, Sentence } from "../document/model";
import { STANDARD_FIELDS } from "./conllu/entity";
import { mainSpeech, type SpokenWord } from "./speakers";

export type Text = Pick<Document, "sentences" | "syntax"> & { words: SpokenWord[] };

const unspaced = (value: string) => value.replace(/\s+/g, "_");
const oneLine = (value: string) => value.replace(/[^\S ]+/g, " ").trim();

/** The parse, the lemma, the frameset and the word sense. */
const UNKNOWN_COLUMNS = ["-", "-", "-", "-"];

export function conllSkeleton(
  { words, sentences, syntax }: Text,
  name: string,
  part: number,
): string {
  const id = unspaced(name);
  const lines = [`#begin document (${id}); part ${String(part).padStart(3, "0")}`];
  for (const { start, end, speaker = "-" } of sentences) {
    for (let index = start; index < end; index++) {
      const word = unspaced(words[index].text) || "_";
      const tag = unspaced(syntax?.tags[index] ?? "") || "-";
      const own = [id, part, index - start, word, tag];
      const saidBy = unspaced(words[index].speaker ?? speaker);
      lines.push([...own, ...UNKNOWN_COLUMNS, saidBy, "*", "-"].join("\t"));
    }
    lines.push("");
  }
  return `${lines.join("\n")}\n#end document\n`;
}

/** UD's validator needs a tree, so the first word is the root, with UD's labels for the unknown. */
export function conlluSkeleton({ words, sentences, syntax }: Text, name: string): string {
  const id = unspaced(name);
  const lines = [`# newdoc id = ${id}`, `# global.Entity = ${STANDARD_FIELDS}`];
  sentences.forEach(({ start, end, speaker: stated, startsParagraph }, number) => {
    const own = words.slice(start, end);
    const { speaker = stated, addressee } = mainSpeech(own);
    const forms = own.map((word) => oneLine(word.text) || "_");
    // The validator takes a new paragraph for a space.
    const endsParagraph = sentences[number + 1]?.startsParagraph ?? end === words.length;
    const touches = (index: number) =>
      own[index].spaceAfter === false && !(endsParagraph && index === own.length - 1);
    const text = forms.map((form, index) => (touches(index) ? form : `${form} `));
    if (startsParagraph) lines.push("# newpar");
    // A slash in a sentence's id would start what Udapi calls its zone.
    lines.push(`# sent_id = ${id.replaceAll("/", "_")}-${number + 1}`);
    if (speaker) lines.push(`# speaker = ${oneLine(speaker)}`);
    if (addressee) lines.push(`# addressee = ${oneLine(addressee)}`);
    lines.push(`# text = ${text.join("").trimEnd()}`);
    own.forEach((_, index) => {
      const tag = unspaced(syntax?.tags[start + index] ?? "") || "_";
      const misc = touches(index) ? "SpaceAfter=No" : "_";
      const parent = index === 0 ? [0, "root"] : [1, "dep"];
      lines.push([index + 1, forms[index], "_", "X", tag, "_", ...parent, "_", misc].join("\t"));
    });
    lines.push("");
  });
  return `${lines.join("\n")}\n`;
}

export function jsonSkeleton({ words, sentences }: Text, key: string): object {
  const own = ({ start, end }: Sentence) => words.slice(start, end);
  return {
    doc_key: key,
    sentences: sentences.map((sentence) => own(sentence).map((word) => word.text)),
    speakers: sentences.map((sentence) =>
      own(sentence).map((word) => word.speaker ?? sentence.speaker ?? "-"),
    ),
  };
}
