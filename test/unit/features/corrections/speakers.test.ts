import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { applyEdits } from "../../../../server/src/document/edit";
import { mentionText } from "../../../../server/src/document/entities";
import { extentOf, mentionsOf } from "../../../../server/src/document/mentions";
import type { Document } from "../../../../server/src/document/model";
import { speechesOf } from "../../../../server/src/document/speech";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import type { Correction } from "../../../../server/src/features/corrections/correction";
import { planOf } from "../../../../server/src/features/corrections/instructions";
import { merge, refersTo, saidBy } from "../../../../server/src/features/corrections/operations";
import { CorrectionStore } from "../../../../server/src/features/corrections/store";
import { amendmentFor } from "../../../../server/src/features/manuscript/amendment";
import { chinese } from "../../../support/chinese";
import { drawn } from "../../../support/drawn";
import { fixture } from "../../../support/fixture";
import { attributions } from "../../../support/speech";
import { positionOf, viewOf } from "../../../support/view";
import { folderWith } from "../../cli/harness";

const called = (document: Document, name: string) =>
  document.entities.find((entity) => entity.name === name)!;
const says = (document: Document, line: number, name?: string) =>
  saidBy(document, line, name === undefined ? name : called(document, name));
const speakers = (document: Document) =>
  speechesOf(document)
    .map(({ speaker }) => speaker?.name ?? "?")
    .join(" ");
const confidences = ({ quotations }: Document) => quotations!.map((each) => each.confidence);

/** Each pronoun in order, as `I=Ada`. */
const pronouns = (document: Document) =>
  mentionsOf(document)
    .filter(({ mention }) => mention.kind === "pronoun")
    .sort((a, b) => a.mention.head - b.mention.head)
    .map(({ entity, mention }) => `${mentionText(document, mention)}=${entity.name}`)
    .join(" ");

const mentionAt = (document: Document, text: string, words: string) =>
  mentionsOf(document)
    .map(({ mention }) => extentOf(mention))
    .find(({ start }) => start === text.indexOf(words))!;

const CAST = "[Ada]1 and then [Bo]2 came to see [Cy]3.";
function corrected(lines: string, line: number, name?: string): Document {
  const { document } = drawn(`${CAST} ${lines}`);
  return applyCorrections(document, [says(document, line, name)]);
}

describe("the turns that hang on a corrected line", () => {
  const TALK = `<<"[I]1 saw [you]2.">>(1 to 2) <<"[You]1 saw [me]2?">>(2 to 1, reply)
    <<"Where?">>(2 to 1, same) <<"At [my]1 door.">>(1 to 2, reply, 0.8)`;

  test("change places with it, and so do I and you", () => {
    const document = corrected(TALK, 0, "Bo");
    expect(attributions(document)).toEqual([
      '"I saw you." Bo > Ada',
      '"You saw me?" Ada > Bo',
      '"Where?" Ada > Bo',
      '"At my door." Bo > Ada',
    ]);
    expect(pronouns(document)).toBe("I=Bo you=Ada You=Bo me=Ada my=Bo");
    expect(confidences(document)).toEqual([1, 0.9, 0.9, 0.8]);
  });

  test("go to a third person only on the corrected side", () => {
    const document = corrected(TALK, 0, "Cy");
    expect(speakers(document)).toBe("Cy Bo Bo Cy");
    expect(pronouns(document)).toBe("I=Cy you=Bo You=Cy me=Bo my=Cy");
  });

  test("go back to the one who is answered, if a change of turn was missed", () => {
    const lines = (tag: string) => `<<"One.">>(1 to 2) <<"[I]1 told [you]3.">>(1 to 3, same)
      <<"Three.">>(3 to 1, reply${tag}) <<"Four.">>(1 to 3, reply)`;
    const document = corrected(lines(""), 1, "Bo");
    expect(attributions(document)).toEqual([
      '"One." Ada > Bo',
      '"I told you." Bo > Ada',
      '"Three." Ada > Bo',
      '"Four." Bo > Ada',
    ]);
    expect(pronouns(document)).toBe("I=Bo you=Ada");
    expect(pronouns(corrected(lines(", tagged"), 1, "Bo"))).toBe("I=Bo you=Cy");
  });

  test("stay when the speaker is confirmed, and earlier turns always do", () => {
    expect(speakers(corrected(TALK, 0, "Ada"))).toBe("Ada Bo Bo Ada");
    expect(speakers(corrected(TALK, 3, "Cy"))).toBe("Ada Bo Bo Cy");
  });

  test("are found when the line had no speaker", () => {
    const lines = `<<"One.">>(?) <<"Two.">>(?, same) <<"Three.">>(2, reply) <<"Four.">>(?, reply)`;
    expect(speakers(corrected(lines, 0, "Ada"))).toBe("Ada Ada Bo Ada");
  });

  test.each([
    ["a tagged line", `<<"Three,">>(1, reply, tagged) said [Ada]1.`, "Ada"],
    ["a new conversation", `<<"Three.">>(1)`, "Ada"],
    ["a third voice", `<<"Three.">>(3, reply)`, "Cy"],
    ["a line that calls its would-be speaker", `<<"No, [Bo/NNP/vocative>No]2.">>(1, reply)`, "Ada"],
  ])("end at %s", (_, third, name) => {
    const lines = `<<"One.">>(1 to 2) <<"Two.">>(2 to 1, reply) ${third} <<"Four.">>(2, reply)`;
    expect(speakers(corrected(lines, 0, "Bo"))).toBe(`Bo Ada ${name} Bo`);
  });

  test("end at a corrected line", () => {
    const { document } = fixture(`${CAST} ${TALK}`);
    const both = applyCorrections(document, [says(document, 2, "Bo"), says(document, 0, "Bo")]);
    expect(speakers(both)).toBe("Bo Ada Bo Ada");
  });

  test("are doubted only if they no longer fit the tagged line after them", () => {
    const ending = (last: string) =>
      confidences(corrected(`<<"One.">>(1) <<"Two.">>(2, reply) ${last}`, 0, "Bo"));
    expect(ending(`<<"Three,">>(1, reply, tagged) said [Ada]1.`)).toEqual([1, 0.6, 0.9]);
    expect(ending(`<<"Three,">>(2, reply, tagged) said [Bo]2.`)).toEqual([1, 0.9, 0.9]);
  });

  test.each([0, 1])("include the other half of a line that a tag interrupts: %i", (half) => {
    const lines = `<<"Go,">>(1, tagged) [she]1 said, <<"now.">>(1, tagged, same)`;
    const document = corrected(lines, half, "Cy");
    expect(speakers(document)).toBe("Cy Cy");
    expect(pronouns(document)).toBe("she=Ada");
  });

  test("keep their speakers if the line is nobody's", () => {
    const document = corrected(TALK, 0);
    expect(speakers(document)).toBe("? Bo Bo Ada");
    expect(pronouns(document)).toBe("I=I you=Bo You=Ada me=Bo my=Ada");
  });

  test("follow in Chinese, where 我们 stays", () => {
    const { document } = chinese(
      "[孙明]p1看着[李华]p2。<<“[我]1等[你]2。”>>(1 to 2)<<“[您]1带[我们]3走。”>>(2 to 1, reply)",
    );
    const after = applyCorrections(document, [says(document, 0, "李华")]);
    expect(speakers(after)).toBe("李华 孙明");
    expect(pronouns(after)).toBe("我=李华 你=孙明 您=李华 我们=我们");
  });
});

describe("a corrected line", () => {
  test("leaves other pronouns, another's you, and speech within it", () => {
    const lines = `<<"[I]1 told [you]3 [he]2 said <<'[I]2 know'>>(2, tagged).">>(1 to 2)`;
    const document = corrected(lines, 0, "Bo");
    expect(pronouns(document)).toBe("I=Bo you=Cy he=Bo I=Bo");
    expect(pronouns(corrected(lines, 1, "Cy"))).toBe("I=Ada you=Cy he=Bo I=Cy");
  });

  test("takes along the speech that its I quotes of itself", () => {
    const { document } = fixture(`${CAST} <<"[I]1 said <<'[my]1 turn'>>(1, tagged).">>(1)`);
    const after = applyCorrections(document, [says(document, 0, "Bo")]);
    expect([speakers(after), pronouns(after)]).toEqual(["Bo Bo", "I=Bo my=Bo"]);
  });

  test("does not move an I that the user has linked", () => {
    const { document, text } = fixture(`${CAST} <<"[I]1 quote: [I]1 am well.">>(1)`);
    const link = refersTo(document, mentionAt(document, text, "I am"), called(document, "Cy"));
    const after = applyCorrections(document, [link, says(document, 0, "Bo")]);
    expect(pronouns(after)).toBe("I=Bo I=Cy");
  });

  test("does not take another line that points at its I", () => {
    const { document } = fixture(`${CAST} <<"[I]4 came.">>(4) Later: <<"[My]4 hat.">>(4)`);
    document.quotations![1].speaker = document.quotations![0].speaker;
    expect(speakers(applyCorrections(document, [says(document, 0, "Bo")]))).toBe("Bo My");
  });

  test("stays with its person when the nearest name turns out to be another's", () => {
    const { document, text } = fixture(
      `[Bo]2 sat. [Bo]2 rose. [Ada]1 met [Bo]2 here. <<"Hi.">>(1)`,
    );
    const link = refersTo(document, mentionAt(document, text, "Bo here"));
    const after = applyCorrections(document, [says(document, 0, "Bo"), link]);
    expect(speechesOf(after)[0].speaker?.mentions).toHaveLength(2);
  });

  test("leaves the prediction as it was", () => {
    const { document } = fixture(`${CAST} <<"[I]1 came.">>(1)`);
    const before = structuredClone(document);
    applyCorrections(document, [says(document, 0, "Bo")]);
    expect(document).toEqual(before);
  });
});

describe("other corrections", () => {
  const STORY = `${CAST} <<"[I]1 know [you]2,">>(1 to 2, tagged) [she]1 said.
    <<"Do [you]1?">>(2 to 1, reply) <<"[I]1 do.">>(1 to 2, reply)`;

  test("a line keeps its person when its tag is no mention", () => {
    const { document, text } = fixture(STORY);
    const gone: Correction = { kind: "notMention", mention: mentionAt(document, text, "she") };
    expect(speakers(applyCorrections(document, [gone]))).toBe("Ada Bo Ada");
  });

  test("a line and its turns follow the pronoun of its tag", () => {
    const { document, text } = fixture(STORY);
    const link = refersTo(document, mentionAt(document, text, "she"), called(document, "Cy"));
    const after = applyCorrections(document, [link]);
    expect(speakers(after)).toBe("Cy Bo Cy");
    expect(pronouns(after)).toBe("I=Cy you=Bo she=Cy you=Cy I=Cy");
  });

  test("lines follow a merge, a corrected one too", () => {
    const { document } = fixture(STORY);
    const joined = merge(document, called(document, "Ada"), called(document, "Cy"));
    expect(speakers(applyCorrections(document, [says(document, 2, "Cy"), joined]))).toBe(
      "Ada Bo Ada",
    );
  });

  test("when the cast parts two people, each I goes with its line", () => {
    const { document } = fixture(
      `[Ada]1 sat. [Ada]1 knit. <<"[I]1 came,">>(1, tagged) said [Cy]1.`,
    );
    const after = applyCorrections(document, [], { members: [{ name: "Ada" }, { name: "Cy" }] });
    expect([speakers(after), pronouns(after)]).toEqual(["Cy", "I=Cy"]);
  });

  test("the narrator gets no I of a speech that has no marks", () => {
    const { document } = fixture(`[I]1 met [Bo]2.\n\n<<— [I]2 am lost>>(2)`);
    const after = applyCorrections(document, [{ kind: "narrator", name: "Ada" }]);
    expect(pronouns(after)).toBe("I=Ada I=Bo");
  });
});

describe("the stored correction", () => {
  const STORY = `${CAST} The fire was out. <<"We should go home before the road floods.">>(1) Nobody moved.`;

  function stored() {
    const { document, text } = fixture(STORY);
    const path = folderWith({ "a.txt": text })("a.txt");
    const store = new CorrectionStore(path);
    store.add(text, [says(document, 0, "Bo")]);
    return { store, path, text };
  }

  /** As the command line and the library apply it. */
  function applied(store: CorrectionStore, drawing: string) {
    const { document, text } = fixture(drawing);
    const warnings: string[] = [];
    const texts = [{ text, relative: "", corrections: store }];
    const amend = amendmentFor(texts, undefined, (message) => warnings.push(message));
    return [speakers(amend?.(document) ?? document), ...warnings];
  }

  test("is found after the marks and the end of the line have changed unseen", () => {
    const { path } = stored();
    expect(JSON.parse(readFileSync(`${path}.corefer.json`, "utf8")).corrections).toMatchObject([
      { kind: "saidBy", mention: { text: "We should go home before the" }, to: { text: "Bo" } },
    ]);
    const changed = STORY.replace('"We', "“We").replace('floods."', "is gone.”");
    expect(applied(new CorrectionStore(path), `It rained. ${changed}`)).toEqual(["Bo"]);
  });

  test("follows a rewording in the editor", () => {
    const { store, text } = stored();
    const start = text.indexOf("before the");
    const edit = { range: { start, end: start + "before the".length }, text: "now, as this" };
    store.follow(text, edit);
    const drawing = STORY.replace("before the", edit.text);
    expect(fixture(drawing).text).toBe(applyEdits(text, [edit]));
    expect(applied(store, drawing)).toEqual(["Bo"]);
  });

  test("is reported when its words are gone, or are no quotation now", () => {
    const lost = expect.stringMatching(/no longer fits.*"We should go home.*is said by "Bo"/);
    const rewritten = STORY.replace("We should go home", "Let us stay");
    expect(applied(new CorrectionStore(stored().path), rewritten)).toEqual(["Ada", lost]);
    const unquoted = STORY.replace('<<"', "").replace('">>(1)', "");
    expect(applied(new CorrectionStore(stored().path), unquoted)).toEqual(["", lost]);
  });

  test("replaces the line's earlier one, and no link of the same word", () => {
    const { view } = viewOf(`${CAST} <<"[Bo]2!">>(1) [Ada]1 called. [Ada and Cy]4 left.`);
    const [{ text }, store] = [view.analysis, new CorrectionStore()];
    const at = (words: string) => ({
      start: positionOf(view, words),
      end: positionOf(view, words),
    });
    for (const instruction of [
      { kind: "refersTo", mention: at("Bo!"), entity: at("Bo came") },
      { kind: "saidBy", line: at("Bo!"), entity: at("Bo came") },
      { kind: "saidBy", line: at('"Bo'), entity: at("Cy.") },
    ] as const) {
      const { corrections, obsolete } = planOf(view, instruction);
      store.add(text, corrections, obsolete);
    }
    expect(store.fitting(text).map(({ kind }) => kind)).toEqual(["link", "saidBy"]);
    expect(() => planOf(view, { kind: "saidBy", line: at("called"), entity: null })).toThrow(
      "There is no quotation at the cursor.",
    );
    expect(() => planOf(view, { kind: "saidBy", line: at("Bo!"), entity: at("and Cy") })).toThrow(
      /list of names/,
    );
  });
});
