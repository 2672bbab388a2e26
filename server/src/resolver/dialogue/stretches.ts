/** The quoted stretches of one window. A long quotation has a stretch in each of its windows. */
import { Quoting, WordColumn, WORD_COLUMNS, type WindowInput } from "../windows";

/** Word positions count from the window's context. */
export interface Stretch {
  start: number;
  end: number;
  /** False where the quotation began in an earlier window. */
  opens: boolean;
  /** The word vectors of its first word and its last word, and the mean of all. */
  vector: Float32Array;
}

export function stretchesOf({ words }: WindowInput, wordVectors: Float32Array): Stretch[] {
  const count = words.length / WORD_COLUMNS.length;
  const cell = (word: number, column: WordColumn) => words[word * WORD_COLUMNS.length + column];
  const quoting = (word: number): Quoting =>
    word < count && cell(word, WordColumn.Own) ? cell(word, WordColumn.Quoting) : Quoting.Outside;
  const width = wordVectors.length / count;
  const vectorOf = (word: number) => wordVectors.subarray(word * width, (word + 1) * width);
  const stretches: Stretch[] = [];
  for (let start = 0, end = 1; start < count; start = end++) {
    if (quoting(start) === Quoting.Outside) continue;
    while (quoting(end) === Quoting.Inside) end++;
    const vector = new Float32Array(3 * width);
    vector.set(vectorOf(start));
    vector.set(vectorOf(end - 1), width);
    for (let word = start; word < end; word++) {
      vectorOf(word).forEach((value, at) => (vector[2 * width + at] += value / (end - start)));
    }
    stretches.push({ start, end, opens: quoting(start) === Quoting.Opening, vector });
  }
  return stretches;
}
