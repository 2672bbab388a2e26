/** Texts that hold their own labels, in the format of models/training/labelled/README.md. */

export interface Labels {
  /** In code points. Entity 0 is a mention that nothing else refers to. */
  mentions: [start: number, end: number, entity: number, flags?: string][];
  /** The last two are entities, and 0 is nobody. */
  quotations?: [start: number, end: number, speaker: number, addressee: number][];
}

const MENTION = /\{p?(\d+)\*?\||\}/g;
const QUOTATION = /\[(\d+)>(\d+)\|([^[\]]*)\]/g;

const withoutMarks = (marked: string): string =>
  marked.replace(QUOTATION, "$3").replace(MENTION, "");
const lengthOf = (marked: string): number => [...withoutMarks(marked)].length;

/** Training reads them so too: `read_marked`. */
export function readMarked(marked: string): Required<Labels> & { text: string } {
  const quotations: Labels["quotations"] = [];
  for (const { index, 1: speaker, 2: addressee, 3: said } of marked.matchAll(QUOTATION)) {
    const start = lengthOf(marked.slice(0, index));
    quotations.push([start, start + lengthOf(said), Number(speaker), Number(addressee)]);
  }
  const rest = marked.replace(QUOTATION, "$3");
  const mentions: Labels["mentions"] = [];
  const open: Labels["mentions"] = [];
  for (const { index, 1: entity } of rest.matchAll(MENTION)) {
    const at = lengthOf(rest.slice(0, index));
    if (entity) {
      mentions.push([at, at, Number(entity)]);
      open.push(mentions.at(-1)!);
    } else {
      const closed = open.pop();
      if (!closed) throw new Error(`The } at character ${at} closes no mention.`);
      closed[1] = at;
    }
  }
  if (open.length > 0) throw new Error(`The mention at character ${open[0][0]} is not closed.`);
  return { text: withoutMarks(marked), mentions, quotations };
}
