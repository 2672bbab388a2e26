import { describe, expect, test } from "vitest";
import type { Document } from "../../../server/src/document/model";
import { segmented } from "../../../server/src/document/segment";
import { corpusInput } from "../../../server/src/engine/corpus-prediction";
import { rangesOf } from "../../../server/src/features/manuscript/joined";
import { project } from "../../../server/src/features/manuscript/projection";
import { CorpusWriter, readCorpus, type CorpusFormat } from "../../../server/src/formats";
import { resultOf } from "../../../server/src/library/result";
import { chinese } from "../../support/chinese";
import { fixture } from "../../support/fixture";
import { attributions } from "../../support/speech";
import { corefer } from "../cli/harness";

const STORY = `😀 [Ada Lind]1 met [Bo]2. <<"Go,">>(1 to 2, tagged, 0.91234) [she]1 said.

<<"Say <<'no'>>(1).">>(2, reply) <<"Hush.">>(?)`;

const written = (document: Document, format: CorpusFormat) =>
  new CorpusWriter(format).write(segmented(document));
const jsonSpeakers = (document: Document) =>
  (JSON.parse(written(document, "jsonlines")) as { speakers: string[][] }).speakers;
const conllSpeakers = (conll: string) =>
  conll.split("\n").flatMap((row) => row.split("\t")[9] ?? []);

function lastChapter() {
  const { document, text } = fixture(STORY);
  const texts = text.split("\n\n");
  return { document: project(document, rangesOf(texts)[1], "2.txt"), text: texts[1] };
}

describe("the result", () => {
  test("gives each quotation's offsets, people and confidence", () => {
    const { document, text } = fixture(STORY);
    const { quotations } = resultOf(document, text, "code points");
    expect(quotations[0]).toEqual({
      start: 19,
      end: 24,
      speaker: 0,
      addressee: 1,
      confidence: 0.9123,
    });
    expect(
      quotations.map(({ start, end, speaker }) => [[...text].slice(start, end).join(""), speaker]),
    ).toEqual([
      ['"Go,"', 0],
      [`"Say 'no'."`, 1],
      ["'no'", 0],
      ['"Hush."', null],
    ]);
    expect(resultOf(document, text, "code units").quotations[0].start).toBe(20);
  });

  test("has an empty list for a text with no speech", () => {
    const { document, text } = fixture("[Ada]1 left.");
    expect(resultOf(document, text, "code points").quotations).toEqual([]);
  });

  test("of a chapter lists a speaker who is mentioned only in others", () => {
    const { document, text } = lastChapter();
    const { entities, quotations } = resultOf(document, text, "code points");
    expect(quotations[0]).toMatchObject({ start: 0, end: 11, speaker: 1, addressee: null });
    expect(entities).toEqual([
      { id: 0, name: "Ada Lind", mentions: [] },
      { id: 1, name: "Bo", mentions: [] },
    ]);
  });
});

describe("corpus output of prose", () => {
  test("CoNLL and jsonlines name the speaker of each spoken word", () => {
    const { document } = fixture(STORY);
    expect(conllSpeakers(written(document, "conll")).join(" ")).toBe(
      "- - - - - - Ada_Lind Ada_Lind Ada_Lind Ada_Lind - - - Bo Bo Bo Bo Bo Bo Bo - - - -",
    );
    expect(jsonSpeakers(document)[1]).toEqual([...Array(4).fill("Ada Lind"), "-", "-", "-"]);
  });

  test("CoNLL-U names a sentence's speaker and addressee", () => {
    const conllu = written(fixture(STORY).document, "conllu");
    expect(conllu.match(/^# (?:speaker|addressee) .*/gm)).toEqual([
      "# speaker = Ada Lind",
      "# addressee = Bo",
      "# speaker = Bo",
    ]);
    expect(readCorpus(conllu, "conllu").problems).toEqual([]);
  });

  test("in Chinese, the column follows the joined words", () => {
    const { document } = chinese("[{孙明}]p1说：<<“{回去}。”>>(1, tagged)");
    expect(jsonSpeakers(document).flat()).toEqual(["-", "-", "-", "孙明", "孙明", "孙明", "孙明"]);
  });

  test.each([
    ["A\tB\n#end document", "A_B_#end_document"],
    ["A\u0085B\u001b\u2028C", "A_B_C"],
    ["-", '"-"'],
  ])("the name %j stays in its cell", (name, cell) => {
    const { document } = fixture(`<<"Go.">>(1) [Ada]1 left.`);
    document.entities[0].name = name;
    for (const format of ["conll", "conllu", "jsonlines"] as const) {
      const { documents, problems } = readCorpus(written(document, format), format);
      expect(problems).toEqual([]);
      expect(documents[0].sentences[0].speaker?.replaceAll(" ", "_")).toBe(cell);
    }
  });

  test("two speakers of one name are told apart", () => {
    const { document } = fixture(`[He]1 sat. <<"Go.">>(1) [He]2 rose. <<"No.">>(2)`);
    expect(new Set(jsonSpeakers(document).flat())).toEqual(new Set(["-", "He", "He (2)"]));
  });

  test("a predicted corpus file keeps its own speakers", () => {
    const { document } = fixture(`<<"Go.">>(1) [Ada]1 left.`);
    document.layout = "corpus";
    document.sentences[0].speaker = "Speaker#1";
    expect(jsonSpeakers(document)[0]).toEqual(Array(4).fill("Speaker#1"));
  });
});

describe("reading the JSON back", () => {
  const lineOf = ({ document, text }: { document: Document; text: string }) =>
    JSON.stringify(resultOf(document, text, "code points"));

  test.each([
    ["a text", fixture(STORY)],
    ["a chapter", lastChapter()],
  ])("%s converts to the speakers that direct output has", async (_, given) => {
    const converted = await corefer(["convert", "-", "--from", "json", "--to", "conll"], {
      stdin: lineOf(given),
    });
    expect(conllSpeakers(converted.stdout)).toEqual(
      conllSpeakers(written(given.document, "conll")),
    );
    expect(converted.stderr).not.toContain("quotations");
  });

  test("a prediction is not given them", () => {
    const [document] = readCorpus(lineOf(fixture(STORY)), "jsonlines").documents;
    expect(attributions(document)[0]).toBe('"Go," Ada Lind > Bo');
    const input = corpusInput(document);
    expect(input.kind === "corpus" && attributions(input.document)).toEqual([]);
  });

  test.each([
    [[{ start: 0, end: 4, speaker: 7 }], /"speaker" is the "id" of one of the entities/],
    [[{ start: 0, end: 99 }], /A quotation's "start" and "end" count code points/],
    [[3], /Expected a quotation here/],
    ["none", /quotations/],
  ])("says what is wrong with the quotations %j", (quotations, message) => {
    const line = JSON.stringify({ language: "en", text: '"Go"', entities: [], quotations });
    expect(readCorpus(line, "jsonlines").problems.map((each) => each.message)).toEqual([
      expect.stringMatching(message),
    ]);
  });
});
