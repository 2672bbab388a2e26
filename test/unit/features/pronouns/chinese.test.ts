import { describe, expect, test } from "vitest";
import { unclearPronouns } from "../../../../server/src/features/checks/unclear";
import { changePronouns } from "../../../../server/src/features/pronouns/change";
import { rewriteText } from "../../../../server/src/features/pronouns/replace";
import { listDoubts } from "../../../../server/src/features/pronouns/review";
import { rewritesAt } from "../../../../server/src/features/pronouns/rewrites";
import { readCorpus } from "../../../../server/src/formats";
import { setOf } from "../../../../server/src/languages/pronouns";
import type { TargetSet } from "../../../../server/src/languages/rules";
import { chinese } from "../../../support/chinese";
import { changed } from "../../../support/drawn";
import { conll } from "../../formats/fixtures";

test.each([
  ["告诉 他/(1) 我们 来 了", "he"],
  ["告诉 他们/(1) 我 来 了", "they"],
  ["告诉 他/(1) 们 我 来 了", "they"],
])("in a corpus, only a pronoun's own 们 makes it plural: %s", (sentence, set) => {
  const [document] = readCorpus(conll(sentence), "conll").documents;
  expect(setOf(document, document.entities[0].mentions[0])).toBe(set);
});

describe("a change of pronouns", () => {
  function to(target: TargetSet, drawing: string): string {
    const { text, document, at } = chinese(drawing);
    return changed(text, changePronouns(text, document, at.entity, target));
  }

  test("a sure link is ticked, and a doubtful one is not", () => {
    expect(to("he", "[周岚]1来了。[她]1@0.99坐下。")).toBe("周岚来了。他坐下。");
    expect(to("he", "[周岚]1来了。[她]1@0.6坐下。")).toBe("周岚来了。«他»坐下。");
  });

  test.each<[TargetSet, string, string]>([
    ["she", "[孙明]p1说[他]1的书是[他自己]1买的。", "孙明说她的书是她自己买的。"],
    ["he", "[林梅]p1說：「[她]1來了。」[伊]1笑了。", "林梅說：「他來了。」他笑了。"],
    ["they", "[孙明]p1说[他]1的书丢了。", "孙明说TA的书丢了。"],
    ["she", "[孙明]p1说[TA]1的书丢了。", "孙明说她的书丢了。"],
    ["she", "[孙明]p1说[他]1累，[他]1@0.4困，他饿。", "孙明说她累，«她»困，«她»饿。"],
    ["she", "[孙明]p1说[他]1好，他人很好。", "孙明说她好，«她»人很好。"],
    ["she", "[孙先生]p1是[我的哥哥]1，[他]1很高。", "孙«女士»是我的«姐姐»，她很高。"],
    ["she", "[他]1是我的哥哥。[她的先生]1来了。", "她是我的«姐姐»。她的«太太»来了。"],
    [
      "he",
      "[孫太太]p1是[這個孩子的媽媽]1，[她]1說[妳]1好。",
      "孫«先生»是這個孩子的«爸爸»，他說«你»好。",
    ],
    ["she", "[這個兒子]1說[他]1來了。", "這個«女兒»說她來了。"],
    ["they", "[那个男孩]1说[他]1是哥哥。", "那个«孩子»说TA是哥哥。"],
  ])("to %s: %s", (target, drawing, result) => expect(to(target, drawing)).toBe(result));

  test.each([
    "他们、她们和他俩都来了。",
    "[他们]1来了，[他]1们走了。",
    "其他人在弹吉他，其[他]1的在马耳他吃维他命。",
    "不要麻烦{他人}，{他乡}很远。",
    "[李华]p2说[他]2很好。",
    "[我哥哥]2来了。",
  ])("leaves %s alone", (rest) => {
    expect(to("she", `[孙明]p1说[他]1在，[他]1好，[他]1忙。${rest}`)).toBe(
      `孙明说她在，她好，她忙。${chinese(rest).text}`,
    );
  });

  test("a noun after the pronoun is someone else", () => {
    expect(to("she", "[孙明]p1见了[[他]1哥哥]2。")).toBe("孙明见了她哥哥。");
  });
});

test.each([
  ["[约书亚·诺顿]p1丢了[他]1的书。", "约书亚·诺顿丢了诺顿的书。"],
  ["[约书亚·诺顿]p1来了。[约书亚]p1丢了[他]1的书。", "约书亚·诺顿来了。约书亚丢了约书亚的书。"],
  ["[约书亚·诺顿]p1见了玛丽·诺顿，[他]1笑了。", "约书亚·诺顿见了玛丽·诺顿，约书亚·诺顿笑了。"],
  ["[青禾]o1上市了。[该公司]1很大，[这家公司]1的人多。", "青禾上市了。青禾很大，青禾的人多。"],
  ["[青禾]o1是[这家公司]1。[这家卖茶的公司]1很大。", "青禾是这家公司。这家卖茶的公司很大。"],
  ["[孙明]p1[这个人]1很好。", "孙明这个人很好。"],
])("short names, and names for descriptions: %s", (drawing, result) => {
  const { text, document } = chinese(drawing);
  expect(changed(text, rewriteText(text, document, 0.7, { descriptions: true }))).toBe(result);
});

describe("names for pronouns", () => {
  function rewritten(drawing: string): string {
    const { text, document } = chinese(drawing);
    return changed(text, rewriteText(text, document, 0.7));
  }

  test.each([
    ["[孙明]p1丢了[他]1的书，[他自己]1也不知道。", "孙明丢了孙明的书，孙明自己也不知道。"],
    ["[孙明]p1来了。[他]1恨[他自己]1，也怪[自己]1。", "孙明来了。孙明恨他自己，也怪自己。"],
    ["[我的朋友老孙]p1来了。[他]1笑了。", "我的朋友老孙来了。老孙笑了。"],
    [
      "[拜伦]p1死后，[其]1{作品}流传，[其]1父不知，人们将[其]1{安葬/VB}。",
      "拜伦死后，拜伦的作品流传，拜伦之父不知，人们将拜伦安葬。",
    ],
    ["[孙明和林梅]1到了，[他们]1的车坏了。", "孙明和林梅到了，孙明和林梅的车坏了。"],
    ["[一個老人]1來了，[他]1說話。", "一個老人來了，這個老人說話。"],
    ["[孙明]p1见了[[他]1的母亲]2，[她]2笑了。", "孙明见了孙明的母亲，孙明的母亲笑了。"],
    ["[Rust]o1 很快，[它]1也安全。", "Rust 很快，Rust也安全。"],
  ])("%s", (drawing, result) => expect(rewritten(drawing)).toBe(result));

  test.each([
    "[孙明]p1说[我]1累了，[他]1@0.4走了。",
    "[他]1说[他]1累了。",
    "[孙明]p1尤[其]1好，[其]1实[其]1他人也好。",
    "[孙明]p1说[他]1们来了。",
  ])("%s stays", (drawing) => expect(rewritten(drawing)).toBe(chinese(drawing).text));
});

test.each([
  [
    "[孙明]p1说[|他自己]1来。",
    [
      'Replace "他自己" with 孙明',
      "Change the pronouns of 孙明 to 她",
      "Change the pronouns of 孙明 to TA",
    ],
  ],
  ["[孙明和林梅]1说[|他们]1来。", ['Replace "他们" with 孙明和林梅']],
  ["[这本书]1很好，[|它]1很厚。", ['Replace "它" with 这本书']],
])("the rewrites on offer in %s", (drawing, titles) => {
  const { view, position } = chinese(drawing);
  expect(rewritesAt(view, { start: position, end: position }).map(({ title }) => title)).toEqual(
    titles,
  );
});

test("a review asks once about each doubtful pronoun", () => {
  const { view, document, at } = chinese(
    "[孙明]p1说[他]1好，[他自己]1@0.4去，[[他]1自己]1@0.4来，其他人说他走了，他们不信。",
  );
  expect(
    listDoubts(view, document, at.entity).map(({ mention, after }) => mention + after[0]),
  ).toEqual(["他自", "他走"]);
});

test.each([
  ["[林梅]p1见了[王芳]p2。[她]1@0.5~2:0.45笑了。", ["ambiguous"]],
  ["[林梅]p1见了[王芳]p2。[她]1@0.9~2:0.05笑了。", []],
  ["[林梅]p1见了[王芳]p2。「[她]1@0.5~2:0.45笑了。」", []],
  ["[林梅]p1见了[林老师]p2。[她]1@0.5~2:0.45笑了。", []],
  ["雨停了。[他]1走了。", ["unresolved"]],
  ["雨停了。[它]1很大。", []],
])("unclear in %s: %s", (drawing, kinds) => {
  expect(unclearPronouns(chinese(drawing).document).map(({ kind }) => kind)).toEqual(kinds);
});
