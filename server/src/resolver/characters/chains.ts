/** Cuts the rankers' chains at each name, so that one wrong link cannot fuse two characters. */
import type { LinkedText } from "./linked-text";

/**
 * For each mention, the form that its chain of antecedents leads to, or -1 if its entity has no use
 * of a form. `formOf` is by mention, and -1 for those that are no such use.
 */
export function formsByChain(text: LinkedText, formOf: Int32Array): Int32Array {
  const { owners } = text.ranked;
  const { count, antecedents } = text.mentions;
  /** By entity: at first its first form, and then the last that was used. */
  const latest = new Int32Array(count).fill(-1);
  for (let mention = count - 1; mention >= 0; mention--) {
    if (formOf[mention] >= 0) latest[owners[mention]] = formOf[mention];
  }
  /** By mention: the use of a form, or the mention with no antecedent, that starts its chain. */
  const roots = new Int32Array(count);
  const forms = new Int32Array(count).fill(-1);
  const isNamed = new Uint8Array(count);
  for (let mention = 0; mention < count; mention++) {
    const owner = owners[mention];
    const form = formOf[mention];
    const antecedent = antecedents[mention];
    const root = antecedent >= 0 && owners[antecedent] === owner ? roots[antecedent] : mention;
    roots[mention] = form >= 0 ? mention : root;
    if (form >= 0) {
      // "A tall woman" is whoever is first named in her chain.
      if (!isNamed[root]) forms[root] = form;
      isNamed[root] = isNamed[mention] = 1;
      forms[mention] = latest[owner] = form;
    } else if (root === mention) forms[mention] = latest[owner];
  }
  for (let mention = 0; mention < count; mention++) roots[mention] = forms[roots[mention]];
  return roots;
}
