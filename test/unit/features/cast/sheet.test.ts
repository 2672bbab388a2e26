import { describe, expect, test } from "vitest";
import type { Document } from "../../../../server/src/document/model";
import { castSheet, type CastSheet } from "../../../../server/src/features/cast/sheet";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import { chinese } from "../../../support/chinese";
import { fixture } from "../../../support/fixture";

/** A place is the text that it holds. */
function sheetOf({ text, document }: { text: string; document: Document }): CastSheet<string> {
  const texts = [{ name: "a.txt", text, markup: "plain" as const, range: document.range }];
  return castSheet(document, texts, ({ start, end }) => text.slice(start, end));
}

function people(drawing: string): { text: string; document: Document } {
  const drawn = fixture(drawing);
  for (const entity of drawn.document.entities) entity.type = "person";
  return drawn;
}

function offersIn(drawn: { text: string; document: Document }): string[] {
  const { characters, duplicates } = sheetOf(drawn);
  const nameOf = (id: number): string => characters.find((row) => row.id === id)!.name;
  return duplicates.map(({ main, other }) => `${nameOf(main)} = ${nameOf(other)}`);
}

test("a row has names, pronouns and counts, and tells speaking from being mentioned", () => {
  const sheet = sheetOf(
    people(`Chapter 1

[Ada Byron]1 waited for [Bo]2. <<"I don't like well-known songs,">>(1) [she]1 said.

Chapter 2

<<"[Miss Byron]1 said <<'never'>>(1) to me.">>(2) [Bo]2 sat. <<"Who knows?">>(?)

Chapter 3

<<"Home.">>(1) It was late.`),
  );
  expect(sheet).toMatchObject({ unit: "word", hasSpeakers: true, unattributed: 2 });
  expect(sheet.characters[0]).toEqual({
    id: 0,
    name: "Ada Byron",
    otherNames: ["Miss Byron"],
    pronouns: "she/her",
    first: "Ada Byron",
    mentions: 3,
    spoken: 6,
    appearances: [
      { chapter: 0, mentions: 2, spoken: 5, place: `"I don't like well-known songs,"` },
      { chapter: 1, mentions: 1, spoken: 0, place: "Miss Byron" },
      { chapter: 2, mentions: 0, spoken: 1, place: '"Home."' },
    ],
  });
  expect(sheet.characters[1]).toMatchObject({ name: "Bo", spoken: 6 });
});

test("Chinese speech is counted in characters, and a name keeps its title", () => {
  const sheet = sheetOf(
    chinese(
      "第一章\n\n[孙明]p1来了。\n\n第二章\n\n<<“我要去Oslo，好吗？”>>(1)[孙老师]p1说。[他]1笑了。",
    ),
  );
  expect(sheet).toMatchObject({
    unit: "character",
    characters: [
      {
        name: "孙明",
        otherNames: ["孙老师"],
        pronouns: "he/他",
        spoken: 6,
        appearances: [{ spoken: 0 }, { spoken: 6 }],
      },
    ],
  });
});

test("someone named once is listed only if they speak, and a group or a stray pronoun never", () => {
  const { characters } = sheetOf(
    people(
      '[Ada]1 read [Byron]2. <<"Tea?">>(3) said [Bo]3. [Ada]1 nodded. [We]4 sat. [Cy and Di]5 left, and [they]5 saw [us]4.',
    ),
  );
  expect(characters.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
});

describe("likely duplicates", () => {
  const pair = (first: string, second: string, more = ""): string[] =>
    offersIn(
      people(
        `[${first}]1 sat. [${first}]1 ate. [${first}]1 slept. [${second}]2 ran. [${second}]2 hid. ${more}`,
      ),
    );

  test.each([
    ["Mr. Daniel Okoro", "Mr. Okoro"],
    ["Daniel Okoro", "Daniel Okoro"],
    ["Daniel Okoro", "Dan"],
    ["Dan Okoro", "Daniel Okoro"],
    ["Imogen", "Immy"],
    ["Elizabeth Vane", "Lizzie"],
    ["Katherine", "Katharine"],
  ])("%s may be %s", (first, second) => {
    expect(pair(first, second)).toEqual([`${first} = ${second}`]);
  });

  test.each([
    ["Daniel Okoro", "Peter Okoro"],
    ["Mr. Okoro", "Mrs. Okoro"],
    ["Miss Okoro", "Mrs. Okoro"],
    ["Mr. Thomas Vane", "Mr. Thomas"],
    ["Daniel Okoro", "Mrs. Okoro"],
    ["Daniel Okoro Jr", "Daniel Okoro"],
    ["Martha", "Mary"],
    ["Jane", "June"],
  ])("%s is not %s", (first, second) => {
    expect(pair(first, second)).toEqual([]);
  });

  test.each([
    ["their pronouns differ", "[He]1 woke, and [she]2 did."],
    ["one addresses the other", '<<"Go.">>(1 to 2)'],
    ["one answers the other", '<<"Go.">>(1) <<"No.">>(2, reply)'],
    ["they are listed together", "[[Sam Vane]1 and [Sam]2]3 left."],
  ])("there is no offer if %s", (_, more) => {
    expect(pair("Sam Vane", "Sam", '<<"Go.">>(1) <<"No.">>(2)')).toHaveLength(1);
    expect(pair("Sam Vane", "Sam", more)).toEqual([]);
  });

  test("two members of the cast are two", () => {
    const { text, document } = people("[Sam Vane]1 sat. [Sam Vane]1 ate. [Sam]2 ran. [Sam]2 hid.");
    const members = [{ name: "Sam Vane" }, { name: "Sam" }];
    expect(offersIn({ text, document: applyCorrections(document, [], { members }) })).toEqual([]);
  });

  test.each([
    ["林晓梅", "晓梅", true],
    ["林晓梅", "小梅", true],
    ["孙志远", "孙经理", true],
    ["孫志遠", "老孙", true],
    ["林晓梅", "林晓兰", false],
    ["林先生", "林太太", false],
    ["老孙", "小孙", false],
  ])("%s and %s: %s", (first, second, isOffered) => {
    const drawn = chinese(
      `[${first}]p1来了。[${first}]p1走了。[${second}]p2笑了。[${second}]p2哭了。`,
    );
    expect(offersIn(drawn)).toHaveLength(Number(isOffered));
  });
});
