/**
 * Scores whether two figures are one character. A pair of forms cannot tell that "Mrs. Hale" is
 * "Edith": that takes all of Edith's names, and knowing that no other Hale fits as well.
 */
import { cached } from "../../document/group";
import { firstWhere } from "../../document/spans";
import { NO_EVIDENCE } from "./alias-evidence";
import { Apart, type AliasScorer } from "./alias-features";
import type { Figure } from "./figures";
import type { LinkedText } from "./linked-text";
import { adderFor, bin, logCount, type Network } from "./network";

export interface Reunion {
  small: Figure;
  large: Figure;
  probability: number;
}

/** Two halves of one character do less harm than two characters fused. */
const LEAST_PROBABILITY = 0.6;
/** How many larger figures each one chooses among. */
const OPTIONS = 6;
/** How many of a figure's uses are looked at for who is near, and how many words are near. */
const NEAR = { uses: 24, words: 300 };
/** The evidence of which a figure's share, among all the others, is a feature. */
const CONTESTED = [
  ...(["linked", "near", "replies"] as const),
  ...(["saidBy", "calledBy", "calls", "answeredBy", "facing"] as const),
];

const overlap = (a: Set<string>, b: Set<string>): string =>
  a.size === 0 || b.size === 0
    ? `${a.size > 0} ${b.size > 0}`
    : [...a].some((each) => b.has(each))
      ? "shared"
      : "differ";

const mayBeOne = (a: Figure, b: Figure): boolean => a.gender * b.gender > -0.1;

class Reuniter {
  private readonly figureOf: Figure[] = [];
  private readonly places = new Map<Figure, number>();
  private readonly bySurname = new Map<string, Figure[]>();
  private readonly narrator: Figure | undefined;
  /** The vocatives of the figures that the narration hardly names. */
  private unnarratedCalls = 0;
  private allUses = 0;

  constructor(
    private readonly text: LinkedText,
    figures: Figure[],
    private readonly pairs: AliasScorer,
    private readonly net: Network,
  ) {
    figures.forEach((figure, place) => {
      this.places.set(figure, place);
      this.allUses += figure.uses.length;
      this.unnarratedCalls += this.unnarrated(figure);
      for (const form of figure.members) this.figureOf[form] = figure;
      for (const surname of figure.surnames) cached(this.bySurname, surname, () => []).push(figure);
    });
    this.narrator = figures.find(({ forms }) => forms.some(({ kind }) => kind === "narrator"));
  }

  private unnarrated({ counts, uses }: Figure): number {
    return counts.vocative * (counts.quoted / uses.length) ** 4;
  }

  private optionsOf(small: Figure): Figure[] {
    const merits = new Map<Figure, number>();
    const add = (figure: Figure, merit: number) =>
      merits.set(figure, (merits.get(figure) ?? 0) + merit);
    for (const form of small.members) {
      for (const other of this.pairs.spelledAlike(form)) merits.set(this.figureOf[other], 0.5);
    }
    for (const [other, { linked, joined, calls, answeredBy, facing, resumes }] of small.towards)
      add(other, (linked + joined + calls + answeredBy + facing + resumes / 4) / small.uses.length);
    if (this.narrator) add(this.narrator, small.counts.vocative / small.uses.length / 2);
    const place = this.places.get(small)!;
    return [...merits]
      .filter(([each, merit]) => merit > 0.05 && this.places.get(each)! < place)
      .filter(([each]) => mayBeOne(small, each))
      .sort((a, b) => b[1] - a[1])
      .slice(0, OPTIONS)
      .map(([figure]) => figure)
      .filter(({ members }) => this.pairs.apartness(small.members, members) !== Apart.Surely);
  }

  choose(small: Figure): Reunion | undefined {
    const { text, net } = this;
    const options = this.optionsOf(small);
    const [first] = small.forms[0].uses;
    const odds = options.map((large) => {
      net.add(`length of text ${bin(text.mentions.count >> 9, 5)}`);
      this.addFigure("small", small, large);
      this.addFigure("large", large, small);
      this.addNames(small, large);
      this.addRivals(small, large);
      return Math.exp(net.outputs(text.mentions.starts[first], first, large.forms[0].uses[0])[0]);
    });
    const best = Math.max(...odds);
    const probability = best / odds.reduce((sum, each) => sum + each, 1);
    return probability > LEAST_PROBABILITY
      ? { small, large: options[odds.indexOf(best)], probability }
      : undefined;
  }

  private addNames(small: Figure, large: Figure): void {
    const { net } = this;
    const [given, surname, title] = (["givenNames", "surnames", "titles"] as const).map((names) =>
      overlap(small[names], large[names]),
    );
    net.add(`given ${given}`);
    net.add(`surname ${surname}`);
    net.add(`titles ${title}`);
    net.add(`given ${given}, surname ${surname}`);
    net.add(`surname ${surname}, titles ${title}`);
    net.add(
      `title pair ${[small, large]
        .map(({ titles }) => [...titles][0])
        .sort()
        .join()}`,
    );
    net.add("genders agree", Math.max(0, small.gender * large.gender));
    net.add("genders clash", Math.max(0, -small.gender * large.gender));
    net.add("women", Math.max(0, small.gender + large.gender) / 2);
    net.add("two full names", this.pairs.apartness(small.members, large.members) === Apart.Likely);
    const scores = small.members
      .slice(0, 3)
      .flatMap((a) => large.members.slice(0, 4).map((b) => this.pairs.score(a, b)));
    net.add("best pair", Math.tanh(Math.max(...scores) / 4));
    net.add("first pair", Math.tanh(scores[0] / 4));
  }

  /** The others who bear the surname, and could be the small figure too. */
  private addRivals(small: Figure, large: Figure): void {
    const { net } = this;
    const [surname] = small.surnames;
    const rivals = (this.bySurname.get(surname) ?? [])
      .slice(0, 2 * OPTIONS)
      .filter((each) => each !== small && each !== large && mayBeOne(each, small));
    const untitled = rivals.filter(({ titles }) => overlap(titles, small.titles) !== "differ");
    for (const [name, figures] of Object.entries({ rivals, "rivals by title": untitled })) {
      const uses = figures.reduce((sum, { uses }) => sum + uses.length, 0);
      net.add(name, logCount(figures.length));
      net.add(`${name}, share`, uses / (uses + large.uses.length));
    }
    net.add("only bearer", untitled.length === 0 && large.surnames.has(surname));
    if (large !== this.narrator) return;
    net.add("narrator, share of calls", this.unnarrated(small) / (this.unnarratedCalls + 1));
    net.add("narrator, unnarrated", logCount(this.unnarrated(small)));
    net.add("narrator, nameless", large.members.length === 1);
  }

  /** The share of a figure's uses that stand near one of the other's. */
  private presence(figure: Figure, other: Figure): number {
    const { starts } = this.text.mentions;
    const reach = NEAR.words * this.text.rules.unit.perWord;
    const step = Math.ceil(figure.uses.length / NEAR.uses);
    let [near, seen] = [0, 0];
    for (let place = 0; place < figure.uses.length; place += step, seen++) {
      const word = starts[figure.uses[place]];
      const next = firstWhere(other.uses, (use) => starts[use] > word - reach);
      near += Number(starts[other.uses[next]] < word + reach);
    }
    return near / seen;
  }

  private addFigure(side: string, figure: Figure, other: Figure): void {
    const { net } = this;
    const add = adderFor(net, side);
    const { quoted, vocative, speaks } = figure.counts;
    const [pair, all] = [figure.towards.get(other) ?? NO_EVIDENCE, figure.towardsAll];
    const uses = figure.uses.length;
    net.add(`${side} ${figure === this.narrator ? "narrator" : figure.forms[0].kind}`);
    net.add(`${side} title ${figure.forms[0].title}`);
    add("uses", logCount(uses));
    add("share of uses", Math.sqrt(uses / this.allUses));
    add("stability", 2 * figure.forms[0].stability - 1);
    add("gender known", Math.abs(figure.gender));
    add("quoted", quoted / uses);
    add("vocative", vocative / (uses + 1));
    add("speaks", Math.min(1, speaks / (uses + 1)));
    add("presence", this.presence(figure, other));
    add("joined", pair.joined / uses);
    add("linked", Math.sqrt(pair.linked / uses));
    add("links", logCount(pair.linked));
    add("linked when near", Math.min(1, pair.linked / (pair.near + 0.5)));
    add("same sentence", pair.sameSentence / (pair.near + 1));
    add("same sentences", logCount(pair.sameSentence));
    add("adjacent", pair.adjacent / (pair.near + 1));
    add("same verb", logCount(pair.sameVerb));
    add("replies", logCount(pair.replies));
    add("resumes", logCount(pair.resumes));
    add("sayings", logCount(pair.saidBy));
    add("answers", logCount(pair.facing));
    add("faces more", (pair.facing - pair.calledBy) / (pair.facing + pair.calledBy + 1));
    for (const count of CONTESTED)
      net.add(`${side} share of ${count}`, pair[count] / (all[count] + 1));
  }
}

/** Each figure that is `asked` may join a larger one. `figures` are the largest first. */
export function reunionsOf(
  asked: (figure: Figure) => boolean,
  ...given: ConstructorParameters<typeof Reuniter>
): Reunion[] {
  const reuniter = new Reuniter(...given);
  return given[1].filter(asked).flatMap((figure) => reuniter.choose(figure) ?? []);
}
