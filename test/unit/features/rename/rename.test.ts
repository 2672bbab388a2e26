import { expect, test } from "vitest";
import { parseNewName } from "../../../../server/src/features/rename/rename";
import { changed, drawn } from "../../../support/drawn";
import { inMarkup, rename, renamingOf } from "../../../support/rename";

function renamed(drawing: string, name: string): string {
  const { text, document, at } = drawn(drawing);
  const changes = rename(
    text,
    document,
    at.entity,
    renamingOf(document, at.entity, at.mention)!,
    parseNewName(name),
  );
  return changed(text, inMarkup(text, "markdown", changes));
}

test.each([
  ["[Edric Vane]1 met [Edric Moss]2. [Vane]1 bowed.", "Alder Finch met Edric Moss. Finch bowed."],
  [
    "[Edric Vane]1 sat. [Mr. Vane]1's hat fell. [EDRIC]1! [H|e]1 rose.",
    "Alder Finch sat. Mr. Finch's hat fell. ALDER! He rose.",
  ],
  ["[Edric\nVane]1 came. [Poor/JJ Edric]1 wept.", "Alder\nFinch came. Poor Alder wept."],
  ["[Edric Vane]1 saw [the vane]2 turn.", "Alder Finch saw the vane turn."],
  ["[Edric Vane]1 met [Edric Moss]2. [Edric]2 bowed.", "Alder Finch met Edric Moss. Edric bowed."],
  [
    "[Mr. Edric Vane]1 met [Mrs. Vane]2 at [Vane Hall]3.",
    "Mr. Alder Finch met Mrs. Vane at Vane Hall.",
  ],
  ["[Edric Tobias Vane]1 left. [Edric Vane]1 ran.", "Alder Finch left. Alder Finch ran."],
  ["[Edric Vane]1 left. [Count Vane]1 ran.", "Alder Finch left. Count Finch ran."],
  [
    "[Edric Baron]1 left. [Mr. Baron]1 ran. [Baron]1 fell.",
    "Alder Finch left. Mr. Finch ran. Finch fell.",
  ],
  ["[Edric van Dyke]1 left with [van Dyke]1's dog.", "Alder Finch left with Finch's dog."],
  ["[Edric Vane-Moss]1 left. [Vane-Moss]1 ran.", "Alder Finch left. Finch ran."],
  ["[Edric James]1 took [James]1'/POS hat.", "Alder Finch took Finch's hat."],
  ["[Will Vane]1 left. Will/MD you come?", "Alder Finch left. Will you come?"],
  ["[Edric Vane]1 left. [Vane]1@0.3 ran.", "Alder Finch left. Finch ran."],
])("%s", (drawing, result) => expect(renamed(drawing, "Alder Finch")).toBe(result));

test.each([
  ["no mention", "[Edric Vane]1 left. Then Vane ran.", "Alder Finch left. Then «Finch» ran."],
  ["an entity of its own", "[Edric Vane]1 left. [Vane]2 ran.", "Alder Finch left. «Finch» ran."],
  ["fused with a namesake", "[Edric Vane]1 met [Edric Moss]1.", "Alder Finch met «Alder» Moss."],
  [
    "weakly ours",
    "[Edric Vane]1 met [Edric Moss]2. [Edric]1@0.5 ran.",
    "Alder Finch met Edric Moss. «Alder» ran.",
  ],
  [
    "weakly another's",
    "[Edric Vane]1 met [Edric Moss]2. [Edric]2@0.5 ran.",
    "Alder Finch met Edric Moss. «Alder» ran.",
  ],
  ["half a surname", "[Edric van Dyke]1 left. [Dyke]1 ran.", "Alder Finch left. «Finch» ran."],
  [
    "after an epithet",
    "[Edric Vane]1 was dearest. [Dearest Edric]2!",
    "Alder Finch was dearest. Dearest «Alder»!",
  ],
  [
    "under another title",
    "[Mr. Edric Vane]1 wed [Mrs. Edric Vane]2.",
    "Mr. Alder Finch wed Mrs. «Alder» «Finch».",
  ],
  ["the family", "[Edric Vane]1 visited [the Vanes]2.", "Alder Finch visited the «Finches»."],
])("a use is offered: %s", (_, drawing, result) =>
  expect(renamed(drawing, "Alder Finch")).toBe(result),
);

test("a name that could be a title", () =>
  expect(renamed("[Duke]1 barked, and Ada fed [Duke]1.", "Rook")).toBe(
    "Rook barked, and Ada fed Rook.",
  ));

test("names of another length", () => {
  const drawing = "[Edric Vane]1 left. [Edric]1 ran. [Vane]1 fell.";
  expect(renamed(drawing, "Alder John van Finch")).toBe(
    "Alder John van Finch left. Alder ran. Van Finch fell.",
  );
  expect(renamed(drawing, "Rook")).toBe("Rook left. Rook ran. Rook fell.");
  expect(renamed("[Edric Vane]1 left. [Edric]1 ran. [Va|ne]1 fell.", "Finch")).toBe(
    "Edric Finch left. Edric ran. Finch fell.",
  );
  expect(renamed("[Dr. Oake]1 left. [Oake]1 ran.", "Dr. Pell")).toBe("Dr. Pell left. Pell ran.");
});

test("nicknames are listed, and changed only when they are mapped", () => {
  const drawing = "[Edric Vane]1 left. [Ned]1 ran. [Ned Vane]1 fell.";
  const { document, at } = drawn(drawing);
  expect(renamingOf(document, at.entity, at.mention)!.others).toMatchObject([
    { text: "Ned", count: 2 },
  ]);
  expect(renamed(drawing, "Alder Finch")).toBe("Alder Finch left. Ned ran. Ned «Finch» fell.");
  expect(renamed(drawing, "Alder Finch; ned = Al")).toBe(
    "Alder Finch left. Al ran. Al Finch fell.",
  );
});

test("a fuller name that the model kept apart is offered", () => {
  expect(renamed("[Ada]1 left. [Ada Byron]2 ran.", "Mira")).toBe("Mira left. «Mira» Byron ran.");
  expect(renamed("[Ada]1 left. [Ada Byron]2 ran.", "Mira Byron")).toBe(
    "Mira Byron left. «Mira» Byron ran.",
  );
});

test("a nickname that the model kept apart is listed by its spelling, or can be named", () => {
  const drawing = "[Elizabeth]1 met [Jane]2. [Lizzy]3 sat. [Bess]4 rose.";
  const { document, at } = drawn(drawing);
  for (const entity of document.entities) entity.type = "person";
  expect(renamingOf(document, at.entity, at.mention)!.others).toMatchObject([{ text: "Lizzy" }]);
  expect(renamed(drawing, "Morgan; Bess=Mo")).toBe("Morgan met Jane. Lizzy sat. «Mo» rose.");
});

test("a defined term is renamed, and the party's own name is not", () => {
  expect(
    renamed(
      '[Brindle Ltd]1 ([the "Supp|lier]1") acts. [The Supplier]1 is no supplier.',
      "Service Provider",
    ),
  ).toBe('Brindle Ltd (the "Service Provider") acts. The Service Provider is no supplier.');
  expect(renamed("[A tenant]1 pays. [The tenant]1 stays.", "occupier")).toBe(
    "«An» occupier pays. The occupier stays.",
  );
});

test("links to a renamed heading follow it", () => {
  expect(renamed("# On [Ad|a]1\n\n[Ada]1 left.\n", "Mira")).toBe("# On Mira\n\nMira left.\n");
  const text = "# On Ada\n\nSee [this](#on-ada) and [that](#ada).";
  const changes = [{ range: { start: 5, end: 8 }, text: "Mira" }];
  expect(changed(text, inMarkup(text, "markdown", changes))).toContain(
    "[this](#on-mira) and [that](#ada)",
  );
});

test.each(["[She]1 left. [She]1 ran.", "[The mill]1 stood. [It]1 fell."])(
  "nothing to rename in: %s",
  (drawing) => {
    const { document, at } = drawn(drawing);
    expect(renamingOf(document, at.entity, at.mention)).toBeUndefined();
  },
);

test.each([
  [
    "[Ada Vane]2 cooked. [Ada]2 and [Ed|ric Vane]1 ate.",
    "Ada Vane cooked. Ada« Vane» and Alder «Finch» ate.",
  ],
  [
    "[Edric Vane]1 cooked. [Edric]1 and [Ada Vane]2 ate.",
    "Alder Finch cooked. Alder« Finch» and Ada Vane ate.",
  ],
  ["[Ada]2 and [Ed|ric Vane]1 ate.", "Ada and Alder «Finch» ate."],
  [
    "[Edric Vane]1 is [Mr. Vane]1. Mr. and [Mrs. Vane]2 ate.",
    "Alder Finch is Mr. Finch. Mr.« Finch» and Mrs. Vane ate.",
  ],
  [
    "[Ada Vane]1 cooked. Mr. and [Mrs. Vane]1 ate.",
    "Alder Finch cooked. Mr.« Vane» and Mrs. «Finch» ate.",
  ],
  [
    "[Ada Moss]2 cooked. [Ada]2 and [Ed|ric Vane]1 ate.",
    "Ada Moss cooked. Ada and Alder Finch ate.",
  ],
  ["[Dr. Oake]2 and [Ed|ric Vane]1 ate.", "Dr. Oake and Alder Finch ate."],
  ["[Ada Vane]2 and [Ed|ric Vane]1 ate.", "Ada Vane and Alder Finch ate."],
  ["[Edric Vane]1 sat. [Edric]1 and [Ada Moss]2 ate.", "Alder Finch sat. Alder and Ada Moss ate."],
])("a surname that two may share is asked about: %s", (drawing, result) =>
  expect(renamed(drawing, "Alder Finch")).toBe(result),
);

test("a shared surname that stays raises no question", () => {
  expect(renamed("[Ada]2 and [Ed|ric Vane]1 ate.", "Alder Vane")).toBe("Ada and Alder Vane ate.");
});

test.each([
  [
    "[Piet van Loon]1 rowed. [Van Loon]1 rested.",
    "Alder Finch",
    "Alder Finch rowed. Finch rested.",
  ],
  ["[Piet van der Loon]1 rowed. [Van Der Loon]1 sat.", "Al Finch", "Al Finch rowed. Finch sat."],
  ["[Gia di Rosa]1 rowed. [Di Rosa]1 rested.", "Mira Finch", "Mira Finch rowed. Finch rested."],
  ["[Di Rosa]1 rowed. [Di]1 rested.", "Mira Finch", "Mira Finch rowed. Mira rested."],
  ["[Edric Vane]1 rowed. [Vane]1 sat.", "Piet Van Loon", "Piet Van Loon rowed. Van Loon sat."],
  ["[Edric Vane]1 rowed. [Va|ne]1 sat.", "De Witt", "Edric De Witt rowed. De Witt sat."],
])("a particle goes with its surname: %s", (drawing, name, result) =>
  expect(renamed(drawing, name)).toBe(result),
);

test.each([
  ["Alder", "Alder Vane sat. He rose. Mr. Vane left. Alder ran."],
  ["Mr. Finch", "Edric Finch sat. He rose. Mr. Finch left. Edric ran."],
  ["van Loon", "Edric van Loon sat. He rose. Mr. van Loon left. Edric ran."],
])("one word at a pronoun changes one part: %s", (name, result) =>
  expect(renamed("[Edric Vane]1 sat. [H|e]1 rose. [Mr. Vane]1 left. [Edric]1 ran.", name)).toBe(
    result,
  ),
);

test("one word at a pronoun is all of a firm's name", () => {
  const { text, document, at } = drawn("[Brindle Mills]1 grew. [I|t]1 hired.");
  at.entity.type = "organization";
  const renaming = renamingOf(document, at.entity, at.mention)!;
  expect(changed(text, rename(text, document, at.entity, renaming, parseNewName("Acme")))).toBe(
    "Acme grew. It hired.",
  );
});

test.each([
  [
    '"[Bi|lly]1!" [Billy]1 hid. [Billy]1 ran.',
    "Alder Finch",
    '"Alder!" Alder Finch hid. Alder ran.',
  ],
  [
    "[Oake]1 hid. [Dr. Oake]1 ran. [Oake]1 fell.",
    "Alder Finch",
    "Alder Finch hid. Dr. Finch ran. Finch fell.",
  ],
  ["[Polly]1 hid. [Aunt Polly]1 ran.", "Mira Finch", "Mira Finch hid. Aunt Mira ran."],
  ["[Polly]1 hid. [Polly]1 ran.", "Mary Jo; Polly=Mary Jo", "Mary Jo hid. Mary Jo ran."],
  [
    '[Ada Moss]2 ("[Te|nant]1") signs. [Tenant]1 pays.',
    "Lease Holder",
    'Ada Moss ("Lease Holder") signs. Lease Holder pays.',
  ],
])("someone with one name gets the full name once: %s", (drawing, name, result) =>
  expect(renamed(drawing, name)).toBe(result),
);

test.each([
  ['"Goods/NNS" means goods.', '"«Wares»" means goods.'],
  ['"Goods/VBZ" means goods.', '"«Wares»" means goods.'],
  ["Goods/NNS are goods.", "«Wares» are goods."],
])("a term that is also an ordinary word is offered in: %s", (rest, result) =>
  expect(renamed(`[The Goods]1 ship. ${rest}`, "Wares")).toBe(`The Wares ship. ${result}`),
);
