import { expect, test } from "vitest";
import { mentionText } from "../../../server/src/document/entities";
import type { Document } from "../../../server/src/document/model";
import { withoutFalsePronouns } from "../../../server/src/languages/false-pronouns";
import { chinese } from "../../support/chinese";

const mended = (drawing: string) => withoutFalsePronouns(chinese(drawing).document, "zh");
const clusters = (document: Document) =>
  document.entities.map(({ mentions }) => mentions.map((each) => mentionText(document, each)));

test.each(["弹吉[他]1", "和其[他]1人", "和[其]1他人", "看其[它]1的", "吃維[他]1命", "去馬耳[他]1"])(
  "no mention in %s",
  (rest) => expect(clusters(mended(`[孙明]p1说[他]1要${rest}。`))).toEqual([["孙明", "他"]]),
);

test("a prediction with none stays as it is", () => {
  const { document } = chinese("[孙明]p1弹[吉他]2，尤其[他]1爱[其]2音色，[其他人]3不爱。");
  expect(withoutFalsePronouns(document, "zh")).toBe(document);
});

test("a whole word that the model calls a pronoun is a noun", () => {
  const { document } = chinese("他弹[吉他]1。");
  document.entities[0].mentions[0].kind = "pronoun";
  expect(withoutFalsePronouns(document, "zh").entities[0].mentions[0].kind).toBe("nominal");
});

test("alternatives follow their entities", () => {
  const { entities } = mended(
    "吉[他]1响了。[孙明]p2见了[李华]p3。[他]2~3:0.3笑了。[他]2~1:0.2走了。",
  );
  expect(entities.map(({ name }) => name)).toEqual(["孙明", "李华"]);
  expect(entities[0].mentions.slice(1).map(({ alternatives }) => alternatives)).toEqual([
    [{ entity: 1, probability: 0.3 }],
    [],
  ]);
});

test("it speaks no line", () => {
  const { document } = chinese("吉[他]1响了：“好。”");
  document.quotations = [{ start: 5, end: 9, speaker: 1, confidence: 0.5 }];
  expect(withoutFalsePronouns(document, "zh").quotations).toEqual([
    { start: 5, end: 9, confidence: 0.5 },
  ]);
});
