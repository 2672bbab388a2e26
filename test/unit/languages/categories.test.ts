import { expect, test } from "vitest";
import type { Document } from "../../../server/src/document/model";
import { listCandidates } from "../../../server/src/features/navigation/candidates";
import { categoryOf, shownType } from "../../../server/src/languages/categories";
import { chinese } from "../../support/chinese";
import { drawn } from "../../support/drawn";
import { viewOf } from "../../support/view";

function typed(document: Document, types: string[]): Document {
  document.entities.forEach((entity, id) => (entity.type = types[id] ?? "person"));
  return document;
}

test.each([
  ["[Ash]1 said [they]1 would come.", "person", "person"],
  ["[The ferryman]1 shook [his]1 head.", "person", "person"],
  ["[Rex]1 wagged [his]1 tail.", "animal", "person"],
  ["[I]1 lit [my]1 lamp.", "person", "person"],
  ["[The firm]1 wrote that [they]1 were sorry.", "person", "group"],
  ["[The twins/NNS]1 hid. [The twins/NNS]1 ran.", "person", "group"],
  ["[The council]1 changed [its]1 mind.", "organization", "group"],
  ["[The kettle]1 sang, and [it]1 boiled.", "abstract", "thing"],
  ["[We]1 looked at [each other]1.", "person", undefined],
  ["[Somebody]1 left [their]1 hat.", "person", undefined],
  ['"[I]1 lost [my]1 hat."', "person", undefined],
  ["It [snowed/VBD]1, and [it]1 helped.", "event", undefined],
  ["[Monday]1 came, and [it]1 went.", "time", undefined],
])("%s, as %s, is listed as %s", (drawing, type, category) => {
  const document = typed(drawn(drawing).document, [type]);
  expect(categoryOf(document, document.entities[0])).toBe(category);
});

test("in Chinese too", () => {
  const { document } = chinese("[孙明]p1看着[学生们]2，[他们]2不说话。[我们]3看了[彼此]3一眼。");
  const categories = typed(document, []).entities.map((entity) => categoryOf(document, entity));
  expect(categories).toEqual(["person", "group", undefined]);
});

test("a doubtful type is not shown, unless it is a file's own", () => {
  const drawing = "[Ada]1 rang [the firm]2 in [Oslo]3 on [the phone]4. [They]2 answered.";
  const document = typed(drawn(drawing).document, ["person", "person", "place", "abstract"]);
  const typesIn = (each: Document): unknown[] =>
    each.entities.map((entity) => shownType(each, entity));
  expect(typesIn(document)).toEqual(["person", undefined, "place", undefined]);
  expect(typesIn({ ...document, origin: "annotation" })).toEqual([
    "person",
    "person",
    "place",
    "abstract",
  ]);
});

test.each([
  ["[Sh|e]6", "Ada"],
  ["[I|t]6", "the lamp"],
])("a picker at %s starts with what agrees, and ends with what is nothing", (pronoun, first) => {
  const { view, position } = viewOf(
    `[Ada]1 lost [her]1 way. [Bo]2 lit [the lamp]3, and [he]2 said [matters]4 follow [each other]5. ${pronoun} fell.`,
  );
  typed(view.analysis.documents[0], ["person", "person", "object", "abstract"]);
  const ranked = listCandidates(view, { start: position, end: position }).map(({ name }) => name);
  expect([ranked[0], ranked.at(-1)]).toEqual([first, "each other"]);
  expect(ranked.indexOf("matters")).toBeGreaterThan(ranked.indexOf("the lamp"));
});
