import fc from "fast-check";
import { expect, test } from "vitest";
import { NOBODY, type Roles } from "../../../server/src/resolver/characters/roles";
import { marginals, Turn } from "../../../server/src/resolver/characters/turns";

type State = [speaker: number, addressee: number];

function turnBetween([speaker, addressee]: State, [next, hearer]: State): Turn {
  if (next === speaker) return hearer === addressee ? Turn.Same : Turn.TurnsAway;
  if (next === addressee) return hearer === speaker ? Turn.Reply : Turn.PassesOn;
  return hearer === speaker ? Turn.BreaksIn : hearer === addressee ? Turn.JoinsIn : Turn.New;
}

/** Sums over every path through the states. */
function byEnumeration(roles: Roles[], turns: number[][]): number[][] {
  let paths = [{ cells: [] as number[], last: undefined as State | undefined, score: 0 }];
  roles.forEach(({ entities, speaker, addressee }, at) => {
    paths = paths.flatMap(({ cells, last, score }) =>
      entities.flatMap((who, s) =>
        entities.flatMap((whom, a) => {
          if (s === a) return [];
          const step =
            speaker[s] + addressee[a] + (last ? turns[at][turnBetween(last, [who, whom])] : 0);
          return {
            cells: [...cells, s * entities.length + a],
            last: [who, whom] as State,
            score: score + step,
          };
        }),
      ),
    );
  });
  const total = paths.reduce((sum, { score }) => sum + Math.exp(score), 0);
  const sums = roles.map(({ entities }) => new Array<number>(entities.length ** 2).fill(0));
  for (const { cells, score } of paths)
    cells.forEach((cell, at) => (sums[at][cell] += Math.exp(score) / total));
  return sums;
}

const scores = (length: number) =>
  fc.array(
    fc.integer({ min: -30, max: 30 }).map((n) => n / 10),
    { minLength: length, maxLength: length },
  );
const line = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 1, maxLength: 3 }).chain((some) =>
  fc.record({
    entities: fc.constant<number[]>([...some, NOBODY]),
    speaker: scores(some.length + 1),
    addressee: scores(some.length + 1),
    turn: scores(7),
  }),
);

test("the marginals are those of all paths", () => {
  const holds = fc.property(fc.array(line, { maxLength: 3 }), (lines) => {
    const turns = lines.map(({ turn }) => turn);
    const expected = byEnumeration(lines, turns).flat();
    const found = marginals(lines, turns).flatMap((states) => [...states]);
    expect(found).toEqual(expected.map((share) => expect.closeTo(share, 6)));
  });
  fc.assert(holds, { seed: 17, numRuns: 60 });
});

test("a line with no candidate does not break the chain", () => {
  const alone = { entities: [NOBODY], speaker: [0], addressee: [0] };
  const pair = { entities: [4, NOBODY], speaker: [Math.log(3), 0], addressee: [0, 0] };
  const [, only, last] = marginals([pair, alone, pair], new Array(3).fill(new Array(7).fill(0)));
  expect([...only]).toEqual([1]);
  expect([...last]).toEqual([0, expect.closeTo(0.75), expect.closeTo(0.25), 0]);
});
