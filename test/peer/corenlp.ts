/** Stanford CoreNLP as a peer. It needs Java 17, Maven and 900 MB, and 1.6 GB more for Chinese. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const pipeline = (algorithm: string, parser: "parse" | "depparse"): string[] => [
  `annotators=tokenize,pos,lemma,ner,${parser},coref`,
  `coref.algorithm=${algorithm}`,
  `coref.md.type=${parser === "parse" ? "rule" : "dep"}`,
  // Coreference reads neither, and they take much of the time.
  "ner.applyFineGrained=false",
  "ner.useSUTime=false",
];

export const PIPELINES = {
  neural: pipeline("neural", "parse"),
  fastneural: pipeline("fastneural", "depparse"),
  statistical: pipeline("statistical", "depparse"),
};

export const CHINESE_NEURAL = [
  "StanfordCoreNLP-chinese.properties",
  "edu/stanford/nlp/coref/properties/neural-chinese.properties",
  // No line of the texts is wrapped, and a heading has no full stop.
  "ssplit.newlineIsSentenceBreak=always",
];

type Language = "english" | "chinese";

/** Downloads the jars on first use. */
export function classPath(language: Language): string {
  const paths = resolve(`.cache/corenlp/${language}-classpath`);
  if (!existsSync(paths)) {
    mkdirSync(".cache/corenlp", { recursive: true });
    const goal = ["dependency:build-classpath", `-Dmdep.outputFile=${paths}`];
    const profile = language === "chinese" ? ["-Pchinese"] : [];
    execFileSync("mvn", ["-q", "-f", "test/peer/pom.xml", ...profile, ...goal], { stdio: "pipe" });
  }
  return readFileSync(paths, "utf8");
}

export function runCorenlp(
  language: Language,
  properties: string[],
  texts: string[],
): { seconds: number } {
  const java = ["-Xmx8g", "-cp", classPath(language), "test/peer/Peer.java", ...properties];
  const output = execFileSync("java", java, { input: texts.join("\0"), stdio: "pipe" });
  return JSON.parse(output.toString()) as { seconds: number };
}
