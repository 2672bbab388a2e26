/** A group of name forms that are surely one person's, with all that the text tells of them. */
import { cached, groupBy } from "../../document/group";
import { newPair, PairEvidence, type FormEvidence } from "./alias-evidence";
import type { NameForm } from "./forms";
import type { LinkedText } from "./linked-text";

const COUNTS = ["he", "she", "quoted", "vocative", "speaks"] as const;
/** A title says as much of a gender as this many pronouns. */
export const TITLE_PRONOUNS = 3;

export class Figure {
  /** In the order of the text. */
  readonly uses: Int32Array;
  readonly counts = { he: 0, she: 0, quoted: 0, vocative: 0, speaks: 0 };
  readonly towards = new Map<Figure, PairEvidence>();
  /** The sum of those. */
  readonly towardsAll = new PairEvidence();
  readonly givenNames = new Set<string>();
  readonly surnames = new Set<string>();
  /** The commonest first. */
  readonly titles = new Set<string>();

  /** `members` are places in the text's forms, and `forms` those forms, the commonest first. */
  constructor(
    readonly members: number[],
    readonly forms: NameForm[],
  ) {
    this.uses = new Int32Array(forms[0].uses.concat(...forms.slice(1).map(({ uses }) => uses)));
    if (forms.length > 1) this.uses.sort();
  }

  /** From -1 for a man to 1 for a woman. */
  get gender(): number {
    const { he, she } = this.counts;
    return (she - he) / (she + he + 2);
  }
}

/** Whether a name of one word is a surname, as the text's full names and titles show. */
function surnameTest(forms: NameForm[]): (word: string) => boolean {
  const byWord = groupBy(
    forms.flatMap((form) =>
      form.kind === "name" ? form.parts.map((word) => ({ word, form })) : [],
    ),
    ({ word }) => word,
  );
  return (word) => {
    let [last, first, isTitled] = [0, 0, false];
    for (const { form } of byWord.get(word) ?? []) {
      if (form.parts.length === 1) isTitled ||= form.title !== undefined;
      else if (form.parts.at(-1) === word) last += form.uses.length;
      else first += form.uses.length;
    }
    return last + first > 0 ? last > first : isTitled;
  };
}

/** The largest first. */
export function figuresOf(
  text: LinkedText,
  forms: NameForm[],
  evidence: FormEvidence[],
  groups: number[][],
): Figure[] {
  const isSurname = surnameTest(forms);
  const figureOf: Figure[] = [];
  const figures = groups.map((members) => {
    const figure = new Figure(
      members,
      members.map((form) => forms[form]),
    );
    for (const form of members) {
      const { kind, title, parts, uses } = forms[form];
      figureOf[form] = figure;
      for (const count of COUNTS) figure.counts[count] += evidence[form][count];
      if (kind !== "name") continue;
      if (title) figure.titles.add(title);
      const gender = text.rules.names.genderOf(title ?? "");
      if (gender) figure.counts[gender] += TITLE_PRONOUNS * uses.length;
      if (parts.length > 1 || !isSurname(parts[0])) figure.givenNames.add(parts[0]);
      if (parts.length > 1 || isSurname(parts[0])) figure.surnames.add(parts.at(-1)!);
    }
    return figure;
  });
  evidence.forEach(({ towards }, form) => {
    const figure = figureOf[form];
    for (const [other, pair] of towards) {
      if (figureOf[other] === figure) continue;
      cached(figure.towards, figureOf[other], newPair).add(pair);
      figure.towardsAll.add(pair);
    }
  });
  return figures.sort((a, b) => b.uses.length - a.uses.length);
}
