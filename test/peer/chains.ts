/** The answers of CoreNLP's neural systems, with the properties that it ships for them. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { buildEntities } from "../../server/src/document/entities";
import type { Document, Mention, SourceRange } from "../../server/src/document/model";
import { CHINESE_NEURAL, classPath } from "./corenlp";

const VERSION = "4.5.10";
const PROPERTIES = {
  english: [
    "edu/stanford/nlp/coref/properties/neural-english.properties",
    "tokenize.whitespace=true",
    "ssplit.eolonly=true",
  ],
  chinese: CHINESE_NEURAL,
};
type Language = keyof typeof PROPERTIES;

/** Runs on one core. Each answer is kept as it comes, so a text is only ever run once. */
async function chainsOf(language: Language, texts: string[]): Promise<SourceRange[][][]> {
  const properties = PROPERTIES[language];
  const jobs = texts.map((text) => {
    const key = createHash("sha256").update(JSON.stringify([VERSION, properties, text]));
    return { text, file: `.cache/corenlp/${key.digest("hex")}.json` };
  });
  const waiting = jobs.filter(({ file }) => !existsSync(file));
  if (waiting.length > 0) {
    const options = ["-Xmx8g", "-XX:ActiveProcessorCount=1", "-cp", classPath(language)];
    const java = spawn("java", [...options, "test/peer/Chains.java", ...properties]);
    let log = "";
    java.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));
    // If Java ends before it has read the texts, its own log gives the cause.
    java.stdin.on("error", () => undefined).end(waiting.map(({ text }) => text).join("\0"));
    createInterface(java.stdout).on("line", (line) => {
      if (/^\[[[\]\d, ]*\]$/.test(line)) writeFileSync(waiting.shift()!.file, line);
    });
    await once(java, "close");
    if (waiting.length > 0) throw new Error(`CoreNLP stopped early:\n${log.slice(-2000)}`);
  }
  return jobs.map(({ file }) =>
    (JSON.parse(readFileSync(file, "utf8")) as number[][][]).map((chain) =>
      chain.map(([start, end]) => ({ start, end })),
    ),
  );
}

/** From raw text: CoreNLP finds the words and sentences itself. */
export function corenlpOnChinese(texts: string[]): Promise<SourceRange[][][]> {
  return chainsOf("chinese", texts);
}

/** A sentence a line, with the word that starts and that ends at each offset. */
function spelledOut({ sentences, words }: Document) {
  let text = "";
  const [starting, ending] = [new Map<number, number>(), new Map<number, number>()];
  for (const { start, end } of sentences) {
    for (let word = start; word < end; word++) {
      if (words[word].empty) continue;
      starting.set(text.length, word);
      text += words[word].text.replace(/\s/g, "_");
      ending.set(text.length, word);
      text += " ";
    }
    text = `${text.trimEnd()}\n`;
  }
  return { text, starting, ending };
}

/** On an English corpus file's own words and sentences. This model has no speaker features. */
export async function corenlpOnWords(documents: Document[]): Promise<Document[]> {
  const inputs = documents.map(spelledOut);
  const texts = inputs.map(({ text }) => text);
  const chains = await chainsOf("english", texts);
  return documents.map((document, index) => {
    const { starting, ending } = inputs[index];
    const mentionOf = ({ start, end }: SourceRange): Mention => {
      const [first, last] = [starting.get(start), ending.get(end)];
      if (first === undefined || last === undefined) {
        throw new Error(`CoreNLP's mention at ${start} of ${document.id} cuts a word.`);
      }
      return { ranges: [], words: [{ start: first, end: last + 1 }], head: last, kind: "nominal" };
    };
    const clusters = chains[index].map((chain) => ({ mentions: chain.map(mentionOf) }));
    return { ...document, entities: buildEntities(document, clusters) };
  });
}
