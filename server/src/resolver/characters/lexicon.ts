/** Numbers a text's words by their spelling, again and again as it changes. */
import { sharedWords } from "../../document/difference";
import { cached } from "../../document/group";
import type { Word } from "../../document/model";
import { plainSpelling } from "../../text/spelling";
import { memoisedByWord } from "../memo";

/** However a mark is typed, the networks see one. */
const folded = memoisedByWord((word) => plainSpelling(word).toLowerCase());

export class Lexicon {
  /** By number: in lower case. The first stands for what is outside the text. */
  readonly spellings: string[] = [];
  /** By number: it has no letter or digit. */
  readonly marks: boolean[] = [];
  private readonly numbers = new Map<string, number>();
  private last = { words: [] as readonly Word[], numbers: new Int32Array() };

  constructor() {
    this.numberOf("");
  }

  /** Which number a spelling gets depends on earlier versions, so compare them only for equality. */
  numberOf(written: string): number {
    const spelling = folded(written);
    return cached(this.numbers, spelling, () => {
      this.marks.push(!/[\p{L}\p{N}]/u.test(spelling));
      return this.spellings.push(spelling) - 1;
    });
  }

  /** By word. Only those that differ from the last version's are looked up. */
  read(words: readonly Word[]): Int32Array {
    const { words: old, numbers: known } = this.last;
    const { head, tail } = sharedWords(old, words);
    const numbers = new Int32Array(words.length);
    numbers.set(known.subarray(0, head));
    numbers.set(known.subarray(old.length - tail), words.length - tail);
    for (let word = head; word < words.length - tail; word++) {
      numbers[word] = this.numberOf(words[word].text);
    }
    this.last = { words, numbers };
    return numbers;
  }
}
