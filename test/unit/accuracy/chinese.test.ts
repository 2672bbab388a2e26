import { describe, expect, it } from "vitest";
import type { SourceRange } from "../../../server/src/document/model";
import { labelledText, publicPassages, writtenTexts } from "../../accuracy/chinese";
import {
  excerptOf,
  judgeExcerpt,
  judgeSpeeches,
  plainnessCharacters,
  plainnessExcerpts,
} from "../../accuracy/chinese-speakers";
import { balancedAccuracy, cluewscPairs, judgePair } from "../../accuracy/cluewsc";
import { readMarked } from "../../accuracy/marked";
import { plantChinese } from "../../accuracy/planting-chinese";
import { chinese } from "../../support/chinese";
import { lacksSharedData } from "../../support/shared-data";

const SPLITS = ["dev", "test"] as const;

function gold(marked: string) {
  const { text, ...labels } = readMarked(marked);
  return labelledText({ name: "", source: "", split: "dev", start: 0, end: 99, ...labels }, text);
}

const within = (text: string, { start, end }: SourceRange) => text.slice(start, end);

function rangeOf(text: string, part: string): SourceRange {
  const start = text.indexOf(part);
  return { start, end: start + part.length };
}

describe("a text that holds its labels", () => {
  it("gives nested mentions and quotations, past a character of two code units", () => {
    const { text, mentions, quotations } = gold("{p2|{p1*|𠮷田}的妹妹}说：[2>0|“{p2|我}来。”][注]");
    expect(text).toBe("𠮷田的妹妹说：“我来。”[注]");
    expect(mentions.map((m) => [within(text, m), m.entity])).toEqual([
      ["𠮷田的妹妹", 2],
      ["𠮷田", 1],
      ["我", 2],
    ]);
    expect(quotations?.map((q) => [within(text, q), q.speaker, q.addressee])).toEqual([
      ["“我来。”", 2, undefined],
    ]);
  });

  it("is refused where its braces do not pair", () => {
    expect(() => readMarked("他说{1|门")).toThrow("The mention at character 2 is not closed.");
    expect(() => readMarked("{1|门}开}")).toThrow("The } at character 2 closes no mention.");
  });

  it.each(SPLITS)("has a mention of each speaker and addressee, throughout %s", (split) => {
    const texts = writtenTexts(split);
    expect(texts).toHaveLength(15);
    for (const { name, text, mentions, quotations = [] } of texts) {
      const entities = [undefined, ...mentions.map(({ entity }) => entity)];
      for (const quotation of quotations) {
        expect(within(text, quotation), name).toMatch(/^(?:“.+”|「.+」)$/);
        expect(entities, name).toContain(quotation.speaker);
        expect(entities, name).toContain(quotation.addressee);
      }
    }
  });
});

describe("speakers in labelled text", () => {
  const labels = gold("{p1*|孙明}问{p2*|周兰}：[1>2|“走吗？”]{p2|她}说：[2>0|“不走。”]");
  const judge = (drawing: string, role: "speaker" | "addressee" = "speaker") =>
    judgeSpeeches(labels, chinese(drawing).document, role).map(({ right, answered }) =>
      answered ? right : "no answer",
    );

  it("are judged by the name shown, and nobody is not asked about", () => {
    const drawing = "[孙明]p1问[周兰]p2：<<“走吗？”>>(1 to 2)[她]2说：<<“不走。”>>(2 to 1, tagged)";
    expect(judge(drawing)).toEqual([true, true]);
    expect(judge(drawing, "addressee")).toEqual([true]);
  });

  it("are wrong where the tag's pronoun is linked to somebody else", () => {
    expect(judge("[孙明]p1问[周兰]p2：<<“走吗？”>>(1)[她]1说：<<“不走。”>>(1, tagged)")).toEqual([
      true,
      false,
    ]);
  });

  it("are missed where there is no quotation, or no speaker", () => {
    expect(judge("[孙明]p1问[周兰]p2：“走吗？”[她]2说：<<“不走。”>>(?)")).toEqual([
      "no answer",
      "no answer",
    ]);
  });
});

describe("speakers in excerpts with a list of characters", () => {
  const characters = [["孙明", "明"], ["周兰", "小兰"], ["孙小兰"]];
  const isRight = (drawing: string, speaker: number) => {
    const { text, document } = chinese(drawing);
    const excerpt = { text, quotation: rangeOf(text, "“走。”"), speaker, category: "" };
    return judgeExcerpt(excerpt, document, characters).right;
  };

  it("are the character whose aliases the entity holds most", () => {
    const drawing = "[孙明]p1来了，[姐姐周兰]p1也来了。[小兰]p1说：<<“走。”>>(1)";
    expect([0, 1, 2].map((speaker) => isRight(drawing, speaker))).toEqual([false, true, false]);
  });

  it("are not found by a part of another name, nor by a possessor", () => {
    expect(isRight("[孙小兰]p1说：<<“走。”>>(1)", 1)).toBe(false);
    expect(isRight("[李明]p1说：<<“走。”>>(1)", 0)).toBe(false);
    expect(isRight("[[孙明]p1的母亲]2说：<<“走。”>>(2)", 0)).toBe(false);
  });

  it("are asked about in the eleventh sentence, set in paragraphs", () => {
    const rain = (count: number) => Array<string>(count).fill("下雨。");
    const talk = ["“走吗？”", "周兰说：", "“走。”", "她又说，", "“快点。”"];
    const key = ["Speaker: 周兰", "Speaker index: 1", "Category: explicit"];
    const lines = ["Instance index: 0", ...rain(8), ...talk, ...rain(8), ...key];
    const { text, quotation, ...rest } = excerptOf(lines.join("\r\n"));
    expect(text.replaceAll("下雨。", "")).toBe("\n\n“走吗？”\n\n周兰说：“走。”她又说，“快点。”");
    expect(within(text, quotation)).toBe("“走。”");
    expect(rest).toEqual({ speaker: 1, category: "explicit" });
  });
});

describe("pairs of a pronoun and a candidate", () => {
  const isLinked = (drawing: string, candidate: string) => {
    const { text, document } = chinese(drawing);
    const pair = { text, candidate: rangeOf(text, candidate), pronoun: rangeOf(text, "它们") };
    return judgePair({ ...pair, corefer: true }, document).right;
  };

  it("take a bare head for its phrase, and a list's last member for itself", () => {
    expect(isLinked("[新买的两个杯子]1很薄，[它们]1碎了。", "杯子")).toBe(true);
    const list = "[[碗]2和[杯子]3]1很薄，[它们]1碎了。";
    expect(["碗和杯子", "碗", "杯子"].map((each) => isLinked(list, each))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("are not linked where neither is a mention", () => {
    expect(isLinked("杯子很薄，它们碎了。", "杯子")).toBe(false);
  });

  it("give a half to a system that always says no", () => {
    const pairs = [true, false, false, false].map((corefer) => ({ corefer, right: !corefer }));
    expect(balancedAccuracy(pairs)).toBe(0.5);
  });
});

describe.skipIf(lacksSharedData("the Chinese measures"))("the public files", () => {
  it.each(SPLITS)("give passages whose pronouns are where the labels say, in %s", (split) => {
    for (const { name, text, mentions } of publicPassages(split)) {
      expect(mentions.filter(({ pronoun }) => pronoun).length, name).toBeGreaterThan(2);
      expect(Math.max(...mentions.map(({ end }) => end)), name).toBeLessThanOrEqual(text.length);
    }
  });

  it.each(SPLITS)("give 298 quotations whose speaker is named nearby, in %s", (split) => {
    const characters = plainnessCharacters();
    const sound = plainnessExcerpts(split).filter(
      ({ text, quotation, speaker }) =>
        text[quotation.start] === "“" && characters[speaker].some((name) => text.includes(name)),
    );
    expect(sound).toHaveLength(298);
  });

  it("give 1,244 pairs with a pronoun each", () => {
    const pairs = cluewscPairs();
    expect(
      pairs.filter(({ text, pronoun }) => /^[他她它其]/.test(within(text, pronoun))),
    ).toHaveLength(1244);
  });
});

it("plants a character of the same sound, and flips a pronoun where a reader could tell", () => {
  const [copy, ...others] = plantChinese(
    gold(
      "{1|孙明}来了，{1|他}听见鸟鸣。\n{1|孙明}见了{2|李华}，{2|她}笑了。\n{1|孙明}说[1>2|“{1|他}？”]",
    ),
    3,
  );
  expect(copy.slips.map(({ rule, range }) => [rule, within(copy.text, range)])).toEqual([
    ["name-variant", "孙鸣"],
    ["pronoun-drift", "她"],
  ]);
  expect(others).toEqual([]);
});
