import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { MarkupContent } from "vscode-languageserver-types";
import { speechesOf } from "../../../../server/src/document/speech";
import { View } from "../../../../server/src/engine/view";
import { Painting, type Earlier } from "../../../../server/src/features/colours/painting";
import type { ColourScope } from "../../../../server/src/features/colours/selection";
import { listOf, semanticTokens } from "../../../../server/src/features/colours/tokens";
import { applyCorrections } from "../../../../server/src/features/corrections/apply";
import { planOf } from "../../../../server/src/features/corrections/instructions";
import {
  speakerChoiceAt,
  speakerCorrectionsAt,
} from "../../../../server/src/features/dialogue/candidates";
import { hoverWithSpeaker } from "../../../../server/src/features/dialogue/hover";
import { linesAt } from "../../../../server/src/features/dialogue/lines";
import { ChapterView } from "../../../../server/src/features/manuscript/chapter-view";
import { rangesOf } from "../../../../server/src/features/manuscript/joined";
import { speakersOf } from "../../../../server/src/features/pronouns/speakers";
import { chinese } from "../../../support/chinese";
import { decodeTokens, positionOf, typeOver, viewOf } from "../../../support/view";

const STORY = `[Ada]1 met [Bo]2 at [the mill]3, and [Cy]4 slept.

<<"[I]1@0.95 locked [the mill]3,">>(1 to 2, tagged, 0.97) [she]1@0.9 said.

<<"With what key, after all this time?">>(2 to 1, reply, 0.55)

It was a <<"mill">>(?) in name only.`;

function at(view: View, text: string) {
  const start = positionOf(view, text);
  return { start, end: start };
}
const hovered = (view: View, text: string, kind?: "plaintext") =>
  (hoverWithSpeaker(view, positionOf(view, text), kind)?.contents as MarkupContent)?.value;

describe("the hover", () => {
  test("names who says a line to whom, and how surely", () => {
    const { view } = viewOf(STORY);
    expect(hovered(view, "locked")).toBe("Said by **Ada** to **Bo** · 97% sure");
    expect(hovered(view, " key", "plaintext")).toBe("Said by Bo to Ada · only 55% sure");
  });

  test("adds that line to the hover of a mention", () => {
    expect(hovered(viewOf(STORY).view, "I locked")).toMatch(
      /^\*\*Ada\*\*\n\n.*\n\n3 mentions · 95% sure\n\nSaid by \*\*Ada\*\* to \*\*Bo\*\* · 97% sure$/,
    );
  });

  test("says nothing of narration, or of a quotation that nobody says", () => {
    const { view } = viewOf(STORY);
    expect([hovered(view, "said"), hovered(view, 'mill" in')]).toEqual([undefined, undefined]);
    expect(hovered(view, "she")).not.toContain("Said");
  });

  test("takes the innermost quotation, and keeps a name as text", () => {
    const { view } = viewOf(`[Ada]1 [B*o]2 <<"He said <<'go'>>(2) twice.">>(1, 1)`);
    expect(hovered(view, "go")).toBe("Said by **B\\*o** · 90% sure");
    expect(hovered(view, "twice")).toBe("Said by **Ada** · by your correction");
  });

  test("follows edits, and covers what is typed inside a line", () => {
    const { view } = viewOf(STORY);
    typeOver(view, "Ada met", "One day, Ada met");
    typeOver(view, "what key", "what rusty key", 5);
    typeOver(view, 'time?"', " Silence.", 6);
    expect(hovered(view, "rusty")).toMatch(/^Said by \*\*Bo/);
    expect(hovered(view, "all this")).toMatch(/^Said by \*\*Bo/);
    expect(hovered(view, "Silence")).toBeUndefined();
  });

  test("works in Chinese", () => {
    const { view } = chinese("[孙明]p1对[李华]p2说：<<“走吧。”>>(1 to 2, tagged)");
    expect(hovered(view, "吧")).toBe("Said by **孙明** to **李华** · 90% sure");
  });
});

describe("a character's lines", () => {
  const found = (view: View, text: string) =>
    linesAt(view, at(view, text))?.locations.map(({ range }) => view.source.getText(range));

  test("are those of the one who is mentioned, or else who speaks, at the cursor", () => {
    const { view } = viewOf(STORY);
    for (const place of ["she", "locked", 'mill,"'])
      expect(found(view, place)).toEqual(['"I locked the mill,"']);
    expect(found(view, "Cy")).toEqual([]);
    expect(found(view, "slept")).toBeUndefined();
  });
});

describe("in a manuscript", () => {
  function lastChapter() {
    const { view } = viewOf(STORY);
    const texts = view.analysis.text.split("\n\n").slice(0, 3);
    const chapters = texts.map((text, index) => ({
      relative: `${index}.txt`,
      source: TextDocument.create(`file:///${index}.txt`, "", 1, text),
    }));
    return new ChapterView(chapters[2].source, view, { chapters, ranges: rangesOf(texts) });
  }

  test("a line has a speaker who is mentioned only in other chapters", () => {
    const view = lastChapter();
    expect(hovered(view, "key")).toMatch(/^Said by \*\*Bo\*\* to \*\*Ada/);
    const [[, instruction]] = speakerCorrectionsAt(view, at(view, "key"));
    const after = applyCorrections(
      view.analysis.documents[0],
      planOf(view, instruction).corrections,
    );
    expect(speechesOf(after)[1].speaker?.name).toBe("Ada");
  });

  test("lines are found in every chapter", () => {
    const view = lastChapter();
    const [ada] = speakerChoiceAt(view, at(view, "key"))!.candidates;
    expect(linesAt(view, ada.range)?.locations.map(({ uri }) => uri)).toEqual(["file:///1.txt"]);
  });
});

test("the one spoken to is offered first as the speaker, and anything with a name at last", () => {
  const { view } = viewOf(STORY);
  const choice = speakerChoiceAt(view, at(view, "key"))!;
  expect(choice.current?.name).toBe("Bo");
  expect(choice.candidates.map(({ name }) => name)).toEqual(["Ada", "Bo", "the mill", "Cy"]);
  expect(speakerCorrectionsAt(view, at(view, "key")).map(([title]) => title)).toEqual([
    "This is said by Ada",
    "This is said by Bo",
    "This is said by nobody in the text",
  ]);
  expect(speakerChoiceAt(view, at(view, "slept"))).toBeNull();
});

describe("colours by speaker", () => {
  function painted(view: View, scope: ColourScope, earlier?: Earlier, focus?: string) {
    const focused = focus ? view.occurrenceAt(positionOf(view, focus)) : undefined;
    const painting = new Painting(view.analysis, scope, earlier, focused);
    const tokens = decodeTokens(view.source.getText(), listOf(semanticTokens(view, painting)));
    return { painting, tokens };
  }

  test("a line has the colour that its speaker had before, and is in italics if doubtful", () => {
    const { view } = viewOf(STORY);
    const before = painted(view, "main");
    const { tokens } = painted(view, "speech", before);
    const [ada, bo] = tokens.map(({ type }) => type);
    expect(ada).toBe(before.tokens[0].type);
    expect(bo).not.toBe(ada);
    expect(tokens.map(({ text, type, modifiers }) => [text, type, modifiers])).toEqual([
      ["Ada", ada, 0],
      ["Bo", bo, 0],
      ["the mill", before.tokens[1].type, 0],
      ['"I locked the mill,"', ada, 0],
      ["she", ada, 0],
      ['"With what key, after all this time?"', bo, 1],
    ]);
  });

  test("focus keeps one character's mentions and lines", () => {
    const { tokens } = painted(viewOf(STORY).view, "speech", undefined, "Bo");
    expect(tokens.map(({ text }) => text)).toEqual(["Bo", '"With what key, after all this time?"']);
  });
});

test("the review of pronouns knows the sure speakers, tagged or not", () => {
  const { view } = viewOf(`[Ada]1 sat. <<"Yes.">>(1, 0.8) <<"No.">>(1, 0.4)`);
  const [document] = view.analysis.documents;
  const speakerOf = speakersOf(document);
  const names = document.quotations!.map(({ start }) => speakerOf(start + 1)?.name);
  expect(names).toEqual(["Ada", undefined]);
});
