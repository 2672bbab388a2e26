/** One spelling for what corpora and keyboards write in several ways. */
import { withAccents } from "./accents";

const TREEBANK = new Map([
  ["-LRB-", "("],
  ["-RRB-", ")"],
  ["-LSB-", "["],
  ["-RSB-", "]"],
  ["-LCB-", "{"],
  ["-RCB-", "}"],
  ["``", "“"],
  ["''", "”"],
  ["/.", "."],
  ["/?", "?"],
  ["/-", "-"],
]);

/** A corpus word as running text would have it. */
export function ordinarySpelling(word: string): string {
  return TREEBANK.get(word) ?? word;
}

function withPlainMarks(word: string): string {
  return word
    .replace(/[“”„«»]|``|''/g, '"')
    .replace(/[‘’‚`]/g, "'")
    .replace(/-{2,}|[―–]/g, "—")
    .replace(/[‐‑]/g, "-");
}

/** One kind of each quotation mark and dash, and no ligatures or invisible characters. */
export function plainSpelling(word: string): string {
  return withPlainMarks(
    withAccents(word)
      .replace(/\p{Cf}/gu, "")
      .normalize("NFKC")
      .replace(/[「」]/g, '"')
      .replace(/[『』]/g, "'"),
  );
}

/** The plain spelling in lower case, with no accents. */
export function foldedSpelling(word: string): string {
  const bare = withAccents(word)
    .normalize("NFKD")
    .replace(/[\p{Mn}\p{Cf}]/gu, "");
  return withPlainMarks(bare.toLowerCase());
}
