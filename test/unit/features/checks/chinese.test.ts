import { describe, expect, test } from "vitest";
import { applyEdits } from "../../../../server/src/document/edit";
import type { Document, SourceRange } from "../../../../server/src/document/model";
import type { Rule } from "../../../../server/src/features/checks/finding";
import { runRules } from "../../../../server/src/features/checks/findings";
import { nameVariant } from "../../../../server/src/features/checks/name-variant";
import { pronounDrift } from "../../../../server/src/features/checks/pronoun-drift";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import { chinese } from "../../../support/chinese";

function check(rule: Rule, drawing: string, amend = (document: Document) => document) {
  const { text, document } = chinese(drawing, "markdown");
  const findings = runRules([rule], amend(document), text);
  const at = ({ range }: { range: SourceRange }) => text.slice(range.start, range.end);
  const fixes = findings.flatMap(({ fixes }) => fixes);
  return {
    marked: findings.map(at),
    messages: findings.map(({ message }) => message),
    related: findings.flatMap(({ related }) => related.map(at)),
    titles: fixes.map(({ title }) => title),
    fixed: fixes.map((fix) => applyEdits(text, fix.edits())),
  };
}

const twice = (name: string) => `[${name}]p1来了。[${name}]p1坐下。`;

describe("name-variant", () => {
  const TWICE = twice("林晓梅");

  test.each([1, 2])("a character of the same sound, as entity %i", (entity) => {
    expect(check(nameVariant, `${TWICE}[林小梅]p${entity}走了。`)).toEqual({
      marked: ["林小梅"],
      messages: ['"林小梅" may be a slip for "林晓梅", which is written 2 times.'],
      related: ["林晓梅"],
      titles: ["Write 林晓梅"],
      fixed: ["林晓梅来了。林晓梅坐下。林晓梅走了。"],
    });
  });

  test.each([
    ["林晓梅", "[林晓美]p2", "林晓梅"],
    ["林晓梅", "[凌晓梅]p2", "林晓梅"],
    ["林晓梅", "[林小美]p1", "林晓梅"],
    ["林晓梅", "[晓美]p2", "晓梅"],
    ["林晓梅", "[林晓美老师]p2", "林晓梅老师"],
    ["林晓梅", "{林晓美/NNP}", "林晓梅"],
    ["林晓梅", "[林**小**梅]p2", "林**晓**梅"],
    ["晓梅", "[林晓美]p2", "林晓梅"],
    ["張誌遠", "[張智遠]p2", "張誌遠"],
    ["孙明", "[孙鸣]p2", "孙明"],
    ["玛丽·史密斯", "[玛莉]p2", "玛丽"],
  ])("after %s, %s becomes %s", (usual, slip, right) => {
    expect(check(nameVariant, `${twice(usual)}${slip}走了。`).fixed).toEqual([
      `${usual}来了。${usual}坐下。${right}走了。`,
    ]);
  });

  test.each([
    `${TWICE}[林晓兰]p2走了。`,
    `${TWICE}[林晓兰]p1走了。`,
    `${TWICE}[晓梅]p1、[小梅]p1、[小林]p1、[林小姐]p1都是一个人。`,
    `${twice("周晓雨")}[小雨]p1走了。`,
    `${TWICE}[王晓美]p2走了。`,
    `${TWICE}[林晓梅]p1看着[林晓美]p2。`,
    `${TWICE}[林晓梅]p1和[林晓美]p1是双胞胎。`,
    `${TWICE}[她]1笑了。[林晓枚]p2说[他]2不去。`,
    `${TWICE}${TWICE}[林晓美]p2来了。${"[晓美]p2笑了。".repeat(3)}`,
    `${twice("李明")}[李敏]p2走了。`,
    `${twice("张伟")}[章伟]p2走了。`,
    "[林晓梅]p1来了。[林小梅]p1走了。",
    "[山西]o1很远。[山西]o1很冷。[陕西]o2不冷。",
  ])("nothing in: %s", (drawing) => expect(check(nameVariant, drawing).marked).toEqual([]));

  test("a name in the cast is no slip", () => {
    const members = [{ name: "林晓梅", aliases: ["林晓美"] }];
    const cast = (document: Document) => applyCorrections(document, [], { members });
    expect(check(nameVariant, `${TWICE}[林晓美]p2走了。`, cast).marked).toEqual([]);
  });
});

describe("pronoun-drift", () => {
  const KNOWN = "[林晓梅]p1说[她]1累了，[她]1要走。[孙明]p2说[他]2不累，[他]2留下。\n\n";
  const marked = (drawing: string) => check(pronounDrift, KNOWN + drawing).marked;

  test.each(["1@0.9", "3"])("他 for a woman, linked to %s", (link) => {
    expect(check(pronounDrift, `${KNOWN}[林晓梅]p1坐下。[他]${link}笑了。`)).toMatchObject({
      messages: ['"他" seems to be 林晓梅, who is otherwise 她.'],
      related: ["林晓梅", "她"],
      titles: ["Change to 她"],
      fixed: [expect.stringMatching(/林晓梅坐下。她笑了。$/)],
    });
  });

  test("她 for a man whom a title tells, in Traditional script", () => {
    expect(check(pronounDrift, "[陳大爺]p1進了門。[她]2沒說話。").fixed).toEqual([
      "陳大爺進了門。他沒說話。",
    ]);
  });

  test("他自己 is marked once", () => {
    const { fixed } = check(pronounDrift, `${KNOWN}[林晓梅]p1说[[他]1@0.9自己]1@0.9去。`);
    expect(fixed).toEqual([expect.stringMatching(/说她自己去。$/)]);
  });

  test("a link to somebody elsewhere is doubted", () => {
    expect(marked("[林晓梅]p1坐下。[他]2@0.8笑了。")).toEqual(["他"]);
  });

  test("beside another person, a link is believed", () => {
    expect(marked("[林晓梅]p1见了[周医生]p3。[他]1@0.9笑了。")).toEqual(["他"]);
  });

  test("a pronoun against the cast", () => {
    const members = [{ name: "周宁", pronouns: "she" as const }];
    const cast = (document: Document) => applyCorrections(document, [], { members });
    const drawing = "[周宁]p1坐下。[他]1@0.9笑了。[他们]1@0.9走了。";
    expect(check(pronounDrift, drawing, cast).messages).toEqual([
      '"他" seems to be 周宁, whom the cast gives 她.',
    ]);
  });

  test("a line of a transcript is speech", () => {
    const lines = "[林晓梅]p1：[他]3来了。\n\n[孙明]p2：是吗？\n\n";
    expect(marked(`${lines}[林晓梅]p1：是的。\n\n[孙明]p2：好。`)).toEqual([]);
  });

  test.each([
    "[孙明]p2来了。[林晓梅]p1坐下。[他]1@0.9笑了。",
    "[林晓梅]p1看着[医生]3。[他]3@0.9笑了。",
    "[林晓梅]p1说：“[他]3来了。”",
    "[林晓梅]p1說：「[他]3來了。」",
    "[林晓梅]p1坐下。\n\n[他]3笑了。",
    "[林晓梅]p1坐下。[他]2@0.99笑了。",
    "[林晓梅]p1坐下。[他们]1@0.9笑了。",
    "[林晓梅]p1弹吉[他]1@0.9，其[他]3人在听。",
    "[王宁]p3说[他们]3@0.9来，[他们]3@0.9走。\n\n[王宁]p3坐下。[他]3@0.9笑了。",
  ])("nothing in: %s", (drawing) => expect(marked(drawing)).toEqual([]));
});
