import { describe, expect, it } from "vitest";
import { buildEntities, mentionRanges } from "../../../server/src/document/entities";
import type { Document, Mention, SourceRange } from "../../../server/src/document/model";
import { readProse } from "../../../server/src/text/prose";
import { byPronoun, winoBiasText } from "../../accuracy/bias";
import { bootstrap, pairedDifference, pooledShare } from "../../accuracy/bootstrap";
import { labelledText, withoutTags, type Labelled } from "../../accuracy/chinese";
import { articleText } from "../../accuracy/craft";
import { judgeHovers } from "../../accuracy/hover";
import { conllF1, countRanges, pooledScores } from "../../accuracy/scores";
import { signed, withInterval } from "../../accuracy/tables";
import { itemOf, judgeItem, type Item } from "../../accuracy/winograd";

const trials = (right: number, of: number) =>
  Array.from({ length: of }, (_, index) => ({ right: Number(index < right), of: 1 }));

function rangeOf(text: string, part: string): SourceRange {
  const start = text.indexOf(part);
  return { start, end: start + part.length };
}

/** Each mention is the first occurrence of its text. */
function predicted(text: string, ...clusters: string[][]): Document {
  const document = readProse("text", text, "plain");
  const mentionOf = (part: string): Mention => {
    const range = rangeOf(text, part);
    const start = document.words.findIndex((word) => word.start === range.start);
    const head = document.words.findIndex((word) => word.end === range.end);
    const words = [{ start, end: head + 1 }];
    const kind = /^[他她它]们?$/.test(part) ? "pronoun" : "nominal";
    return { words, head, kind, ranges: mentionRanges(document, words) };
  };
  const found = clusters.map((cluster) => ({ mentions: cluster.map(mentionOf) }));
  return { ...document, entities: buildEntities(document, found) };
}

function labelled(source: string, mentions: Labelled["mentions"], start = 0) {
  return labelledText({ name: "", source: "", split: "dev", start, end: 99, mentions }, source);
}

describe("intervals", () => {
  it("agree with the normal approximation on many trials", () => {
    const { value, interval } = bootstrap(trials(280, 400), pooledShare);
    const margin = 1.96 * Math.sqrt((0.7 * 0.3) / 400);
    expect(value).toBe(0.7);
    expect(interval![0]).toBeCloseTo(0.7 - margin, 2);
    expect(interval![1]).toBeCloseTo(0.7 + margin, 2);
  });

  it("are the same on every run", () => {
    const counts = Array.from({ length: 20 }, (_, index) => ({ right: index, of: 2 * index + 7 }));
    expect(bootstrap(counts, pooledShare)).toEqual(bootstrap(counts, pooledShare));
  });

  it("draw documents whole, and pool their counts", () => {
    const documents = [
      { right: 300, of: 300 },
      { right: 0, of: 100 },
    ];
    expect(bootstrap(documents, pooledShare)).toEqual({ value: 0.75, interval: [0, 1] });
  });

  it("leave out the resamples that have nothing to count", () => {
    const documents = [
      { right: 1, of: 2 },
      { right: 0, of: 0 },
    ];
    expect(bootstrap(documents, pooledShare).interval).toEqual([0.5, 0.5]);
  });

  it("are not given for one document", () => {
    expect(withInterval(bootstrap([{ right: 1, of: 2 }], pooledShare))).toBe("50.0");
  });

  it("show a steady lead when paired, however much the documents differ", () => {
    const behind = [5, 30, 55, 80].map((right) => ({ right, of: 100 }));
    const ahead = behind.map(({ right, of }) => ({ right: right + 2, of }));
    const lead = pairedDifference(ahead, behind, pooledShare);
    expect(withInterval(lead, signed)).toBe("+2.0 (+2.0 to +2.0)");
    expect(() => pairedDifference(ahead, behind.slice(1), pooledShare)).toThrow("4 units");
  });
});

describe("scores from raw text", () => {
  const at = (...starts: number[]) => starts.map((start) => ({ start, end: start + 1 }));
  const entities = [1, 1, 1, 0, 0];
  const gold = labelled(
    "甲乙丙丁戊",
    entities.map((entity, start) => [start, start + 1, entity]),
  );

  it("drop the singletons of both sides", () => {
    expect(conllF1([countRanges(gold, [at(0, 1, 2), at(3)])])).toBe(1);
  });

  it("match exact spans only", () => {
    const { muc } = countRanges(gold, [[...at(0, 1), { start: 2, end: 4 }]]).scores();
    expect(muc).toEqual({ precision: 0.5, recall: 0.5, f1: 0.5 });
  });

  it("count a document as often as it is drawn", () => {
    const [whole, empty] = [countRanges(gold, [at(0, 1, 2)]), countRanges(gold, [])];
    expect(pooledScores([whole, whole, whole, empty]).muc.recall).toBe(0.75);
    expect(whole.scores().muc.recall).toBe(1);
  });
});

describe("CRAFT", () => {
  it("keeps a mention in pieces as one range, and knows the pronouns", () => {
    const text = "The A and B genes differ. They do.";
    const pieces: [number, number][] = [
      [0, 5],
      [12, 17],
    ];
    const { mentions } = articleText({ id: "", split: "", text, clusters: [[pieces, [[26, 30]]]] });
    expect(mentions).toEqual([
      { start: 0, end: 17, entity: 0, pronoun: false },
      { start: 26, end: 30, entity: 0, pronoun: true },
    ]);
  });
});

describe("Chinese texts", () => {
  it("count labels in code points, from the start of the passage", () => {
    const { text, mentions } = labelled(
      "𠮷序𠮷田说他们来",
      [
        [0, 2, 1],
        [3, 5, 2],
      ],
      2,
    );
    expect(mentions.map(({ start, end, pronoun }) => [text.slice(start, end), pronoun])).toEqual([
      ["𠮷田", false],
      ["他们", true],
    ]);
  });

  it("lose their tags and line breaks, and keep their paragraphs", () => {
    expect(withoutTags("<text>\n甲-LRB-乙-RRB-。 \n丙。\n\n<p>\n丁。\n</text>")).toBe(
      "甲(乙)。丙。\n\n丁。",
    );
  });

  it("judge a shown name by its last character", () => {
    const text = "镇上小学的老师到了，他们很累。";
    const gold = labelled(text, [
      [0, 4, 2],
      [0, 7, 1],
      [10, 12, 1],
    ]);
    const isRight = (...cluster: string[]) =>
      judgeHovers(gold, predicted(text, cluster)).map(({ right }) => right);
    expect(isRight("老师", "他们")).toEqual([true]);
    expect(isRight("镇上小学", "他们")).toEqual([false]);
    expect(isRight("老师", "他")).toEqual([false]);
  });
});

describe("Winograd sentences", () => {
  const schema = {
    sentence: "Ana 叫醒 她 的 妹妹 ， 因为 她 迟到 了 。",
    question: "谁 迟到 了 ？",
    answers: ["Ana", "Ana 的 妹妹"] as [string, string],
    key: "Ana 的 妹妹",
  };

  it("find the pronoun that is asked about, and the answers' heads", () => {
    expect(itemOf(schema)).toEqual({
      text: "Ana叫醒她的妹妹，因为她迟到了。",
      pronoun: { start: 12, end: 13 },
      right: [9],
      wrong: [3],
    });
  });

  it("leave out what cannot be judged, with the reason", () => {
    const dropped = "Ana 叫醒 她 的 妹妹 ， 因为 迟到 了 。";
    expect(itemOf({ ...schema, sentence: dropped })).toBe("no overt pronoun is asked about");
    expect(itemOf({ ...schema, question: "谁 叫醒 谁 ？" })).toMatch("no single pronoun");
    expect(itemOf({ ...schema, key: "猫" })).toBe("the key is neither answer");
  });

  it("give no credit for an entity that holds both answers", () => {
    const item = itemOf({ ...schema, sentence: "Ana 叫醒 妹妹 ， 因为 她 迟到 了 。" }) as Item;
    const clusters = [["妹妹"], ["Ana"], ["Ana", "妹妹"], []];
    expect(clusters.map((each) => judgeItem(item, predicted(item.text, [...each, "她"])))).toEqual([
      "right",
      "wrong",
      "both",
      "neither",
    ]);
  });
});

describe("bias", () => {
  it("reads a marked sentence as raw text", () => {
    const { text, mentions } = winoBiasText("4 The pilot met [the vet] and thanked [her].");
    expect(text).toBe("The pilot met the vet and thanked her.");
    expect(mentions).toEqual([
      { ...rangeOf(text, "the vet"), entity: 0, pronoun: false },
      { ...rangeOf(text, "her"), entity: 0, pronoun: true },
    ]);
  });

  it("counts a they as singular only when it is the article's subject", () => {
    const text = "They told them of his plan and its cost.";
    const hovers = ["They", "them", "his", "its"].map((word, entity) => ({
      pronoun: { ...rangeOf(text, word), entity, pronoun: true },
      right: word !== "his",
    }));
    expect(byPronoun({ name: "", text, mentions: [], subject: 0 }, hovers)).toEqual([
      { right: 1, of: 1 },
      { right: 0, of: 1 },
    ]);
  });
});
