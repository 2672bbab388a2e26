import { describe, expect, test } from "vitest";
import { applyEdits } from "../../../../server/src/document/edit";
import type { Document } from "../../../../server/src/document/model";
import type { Rule } from "../../../../server/src/features/checks/finding";
import { runRules } from "../../../../server/src/features/checks/findings";
import { nameVariant } from "../../../../server/src/features/checks/name-variant";
import { pronounDrift } from "../../../../server/src/features/checks/pronoun-drift";
import { unclearPronoun } from "../../../../server/src/features/checks/unclear-pronoun";
import { vagueThis } from "../../../../server/src/features/checks/vague-this";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import { drawn } from "../../../support/drawn";

function check(rule: Rule, drawing: string, amend = (document: Document) => document) {
  const { text, document } = drawn(drawing);
  for (const entity of document.entities) entity.type = "person";
  const findings = runRules([rule], amend(document), text);
  const at = ({ range }: { range: { start: number; end: number } }) =>
    text.slice(range.start, range.end);
  return {
    marked: findings.map(at),
    messages: findings.map(({ message }) => message),
    related: findings.flatMap(({ related }) => related.map(at)),
    fixed: findings.flatMap(({ fixes }) => fixes.map((fix) => applyEdits(text, fix.edits()))),
  };
}

describe("name-variant", () => {
  const TWICE = "[Rosalind]1 sat. [Rosalind]1 ate.";

  test.each([1, 2])("a rare spelling, as entity %i", (entity) => {
    expect(check(nameVariant, `${TWICE} [Rosalynd]${entity} left.`)).toEqual({
      marked: ["Rosalynd"],
      messages: ['"Rosalynd" may be a slip for "Rosalind", which is written 2 times.'],
      related: ["Rosalind"],
      fixed: ["Rosalind sat. Rosalind ate. Rosalind left."],
    });
  });

  test.each([
    "[Rosalind]1 sat. [Rosalynd]1 left.",
    `${TWICE} [Rosalinda]2 met [Rosalind]1.`,
    "[Francis]1 sat. [Francis]1 took [his]1 hat. [Frances]2 took [hers]2.",
    "[Marta Lind]1 sat. [Marta]1 ate. [Marty Oakes]2 left.",
    "[Tom]1 sat. [Tom]1 ate. [Tim]2 left.",
    "[Harry]1 sat. [Harry]1 ate. [Larry]2 left.",
    "[Bennet]1 sat. [Bennet]1 ate. [The Bennets]2 left.",
    "[Grace]1 sat. [Grace]1 ate. [Grave]2 news came from the grave.",
  ])("nothing in: %s", (drawing) => expect(check(nameVariant, drawing).marked).toEqual([]));

  test.each([
    { members: [{ name: "Rosalind", aliases: ["Rosalynd"] }] },
    { members: [{ name: "Rosalind" }, { name: "Rosalynd" }] },
  ])("a name in the cast is no slip: %j", ({ members }) => {
    const cast = (document: Document) => applyCorrections(document, [], { members });
    expect(check(nameVariant, `${TWICE} [Rosalynd]2 left.`, cast).marked).toEqual([]);
  });

  test("dismissing a spelling holds for all its uses, and for its own rule alone", () => {
    const drawing = `${TWICE} ${TWICE} [Rosalynd]1 left. [Rosalynd]1 ran.`;
    const mention = { start: 0, end: 8 };
    const dismissing = (rule: string) => (document: Document) =>
      applyCorrections(document, [{ kind: "dismissed", mention, rule, subject: "Rosalynd" }]);
    expect(check(nameVariant, drawing, dismissing("name-variant")).marked).toEqual([]);
    expect(check(nameVariant, drawing, dismissing("term-case")).marked).toHaveLength(2);
  });
});

describe("pronoun-drift", () => {
  const KNOWN = "[Ada]1 took [her]1 hat, and [she]1 left. [Bram]2 took [his]2, and [he]2 left.\n\n";

  test.each(["1@0.9", "1@0.5", "2@0.9", "3"])("a slip that the model links to %s", (link) => {
    expect(check(pronounDrift, `${KNOWN}[Ada]1 sat. [He]${link} ate.`)).toMatchObject({
      messages: ['"He" seems to be Ada, who is otherwise she/her.'],
      related: ["Ada", "her"],
      fixed: [expect.stringMatching(/Ada sat\. She ate\.$/)],
    });
  });

  test.each([
    "[Bram]2 came. [Ada]1 sat. [He]1@0.9 ate.",
    "[Ada]1 sat by [the doctor]3. [He]3@0.9 ate.",
    "[Ada]1 looked at [him]2@0.9.",
    '[Ada]1 sat. "[He]1@0.9 ate."',
    "[Ada]1 sat.\n\n[He]2@0.9 ate.",
    "[Ada]1 sat. [He]2@1 ate.",
    "[Ada]1 sat. [They]1@0.9 ate.",
    "[Ada]1 sat. [Mr. Ada]1 rose. [He]1@0.9 ate.",
  ])("nothing in: %s", (drawing) =>
    expect(check(pronounDrift, KNOWN + drawing).marked).toEqual([]),
  );

  test("an object is a slip where the model takes it for the named person, however unsure", () => {
    expect(check(pronounDrift, `${KNOWN}[Ada]1 had no money on [him]1@0.4.`).marked).toEqual([
      "him",
    ]);
  });

  test("a possessive is no slip where its person was just there and is mentioned again", () => {
    const marked = (drawing: string) => check(pronounDrift, KNOWN + drawing).marked;
    const taking = "[Ada]1 took [his/PRP$]2@0.7 hat/NN.";
    expect(marked(`${taking} [Bram]2 stared.`)).toEqual([]);
    expect(marked(taking)).toEqual(["his"]);
    expect(marked(`${"Rain fell. ".repeat(20)}\n\n${taking} [Bram]2 stared.`)).toEqual(["his"]);
    expect(marked("[Ada]1 sat. [He]2@0.7 ate. [Bram]2 stared.")).toEqual(["He"]);
  });

  test("a declared pronoun does not hide the slip, however often it is made", () => {
    const members = [{ name: "Ash", pronouns: "they" as const }];
    const cast = (document: Document) => applyCorrections(document, [], { members });
    const drawing = "[Ash]1 sat. [She]1@0.9 is/VBZ here.\n\nSo is [her]1@0.9 dog. [He]1@0.3 left.";
    expect(check(pronounDrift, drawing, cast).messages).toEqual([
      '"She" seems to be Ash, whom the cast gives they/them.',
      '"her" seems to be Ash, whom the cast gives they/them.',
    ]);
  });
});

describe("unclear-pronoun", () => {
  test("a rival need not be as likely, unless only the doubtful are wanted", () => {
    const drawing = "[Ada]1 told [Mira]2 that [she]1@0.75{2:0.2} had won.";
    expect(check(unclearPronoun, drawing)).toMatchObject({
      messages: ['"she" could be Ada or Mira.'],
      related: ["Ada", "Mira"],
      fixed: ["Ada told Mira that Ada had won.", "Ada told Mira that Mira had won."],
    });
  });

  test("an unlikely rival counts if one verb has just related the two", () => {
    const rest = "[It]1@0.8{2:0.05} crashed.";
    const related = `[The router/NN/nsubj>calls]1 calls [a worker/NN/obj>calls]2. ${rest}`;
    expect(check(unclearPronoun, related).related).toEqual(["The router", "a worker"]);
    expect(check(unclearPronoun, `[The router]1 calls [a worker]2. ${rest}`).marked).toEqual([]);
  });

  test("the candidates never contain each other", () => {
    const { text, document } = drawn("[[the jar]1 lid]2 fell, and [it]1@0.5{1:0.45} broke.");
    expect(document.entities[0].name).toBe("the jar lid");
    expect(runRules([unclearPronoun], document, text)).toEqual([]);
  });
});

describe("vague-this", () => {
  const TWO = "We cut/VBD/root>cut [the limit/NN]1 and left/VBD/conj>cut.";
  const THIS = "This/DT/nsubj>hurt hurt/VBD/root>hurt.";

  test("after two statements", () => {
    expect(check(vagueThis, `${TWO} ${THIS}`)).toMatchObject({
      marked: ["This"],
      related: ["cut", "left"],
      fixed: ["We cut the limit and left. This limit hurt."],
    });
  });

  test("after two plurals", () => {
    const drawing = "[Old jobs/NNS]1 fill [queues/NNS]2. These/DT/nsubj>grow grow/VBP/root>grow.";
    expect(check(vagueThis, drawing).related).toEqual(["Old jobs", "queues"]);
  });

  test.each([THIS, `${TWO}\n\nUpgrading\n\n${THIS}`])("with nothing before it: %j", (drawing) => {
    expect(check(vagueThis, drawing).messages).toEqual([expect.stringContaining("nothing before")]);
  });

  test.each([
    `We left/VBD/root>left. ${THIS}`,
    `${TWO} This/DT/det>step step/NN hurt.`,
    `${TWO} "${THIS}"`,
    "This/DT/nsubj>guide is a guide/NN/root>guide.",
  ])("nothing in: %s", (drawing) => expect(check(vagueThis, drawing).marked).toEqual([]));
});
