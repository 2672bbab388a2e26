import { expect, test } from "vitest";
import { choicesOf } from "../../../../server/src/features/pronouns/change";
import { rewritesAt } from "../../../../server/src/features/pronouns/rewrites";
import { chinese } from "../../../support/chinese";
import { drawn } from "../../../support/drawn";

test("an English text is offered English pronouns", () => {
  const { document } = drawn("[Ada]1 said that [they]1 won.");
  expect(choicesOf(document, document.entities[0])).toEqual([
    { set: "he", label: "he", description: "him, his, himself" },
    { set: "she", label: "she", description: "her, hers, herself" },
  ]);
});

test("a Chinese text is offered Chinese ones, in the picker and in the code actions", () => {
  const { document, view, position } = chinese("[孙|明]p1说[他]1赢了。");
  expect(choicesOf(document, document.entities[0])).toEqual([
    { set: "she", label: "她", description: "" },
    { set: "they", label: "TA", description: "" },
  ]);
  const changes = rewritesAt(view, { start: position, end: position }).filter(
    (each) => each.pronouns,
  );
  expect(changes.map(({ title }) => title)).toEqual([
    "Change the pronouns of 孙明 to 她",
    "Change the pronouns of 孙明 to TA",
  ]);
});
