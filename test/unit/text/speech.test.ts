import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { WordRange } from "../../../server/src/document/model";
import { tokensOf } from "../../../server/src/resolver/tokens";
import { Gap, typeset } from "../../../server/src/resolver/typesetting";
import { MARKUPS, type Markup } from "../../../server/src/text/markup";
import { readProse } from "../../../server/src/text/prose";
import { findQuotations } from "../../../server/src/text/quotations";
import { ProseReader } from "../../../server/src/text/reread";
import { findSpeech, type SpeechSpan } from "../../../server/src/text/speech";

/**
 * A drawing is a text with each speech in ⟦⟧, or ⟦… ⟫ if it is open. It is read without them, and
 * must come out as drawn.
 */
function check(drawing: string, markup: Markup = "plain"): SpeechSpan[] {
  const text = drawing.replace(/[⟦⟧⟫]/g, "");
  const { words, sentences } = readProse("", text, markup);
  const spans = findSpeech(words, sentences);
  let [drawn, at] = ["", 0];
  const put = (offset: number, sign: string): void => {
    drawn += text.slice(at, offset) + sign;
    at = offset;
  };
  const draw = ({ start, end, isOpen, inner }: SpeechSpan): void => {
    put(words[start].start, "⟦");
    inner?.forEach(draw);
    put(words[end - 1].end, isOpen ? "⟫" : "⟧");
  };
  spans.forEach(draw);
  expect(drawn + text.slice(at)).toBe(drawing);
  return spans;
}

/** Also gives "speaker>addressee" for each speech, all of which must have the setting. */
function names(setting: SpeechSpan["setting"], drawing: string, markup: Markup = "plain") {
  const spans = check(drawing, markup);
  const text = drawing.replace(/[⟦⟧⟫]/g, "");
  const { words } = readProse("", text, markup);
  const spell = (name?: WordRange) =>
    name ? text.slice(words[name.start].start, words[name.end - 1].end) : "";
  return spans
    .filter((span) => span.setting === setting)
    .map((span) => `${spell(span.speakerName)}>${spell(span.addresseeName)}`.replace(/>$/, ""));
}

/** What the encoder reads. */
function encoded(text: string, markup: Markup = "plain"): string {
  const tokens = tokensOf(readProse("", text, markup));
  let result = "";
  typeset(tokens, findQuotations(tokens.words, tokens.sentences), (_, gap, word) => {
    result += { [Gap.None]: "", [Gap.Space]: " ", [Gap.Paragraph]: "\n" }[gap] + word;
  });
  return result;
}

describe("quotation marks", () => {
  test.each([
    "⟦„Shut the gate,“⟧ said Ines. ⟦„It is cold.“⟧",
    "⟦„Shut the gate,”⟧ said Ines.",
    "⟦»Shut the ⟦›old‹⟧ gate,«⟧ said Ines. ⟦»Now.«⟧",
    "⟦« Shut the gate, »⟧ said Ines. ⟦« It is ⟦“cold”⟧. »⟧",
    "⟦”Shut the gate,”⟧ said Ines.",
    "⟦‘I’m goin’ to the boys’ room, an’ ’e knows,’⟧ said Ines. ⟦‘Don’t wait.’⟧",
    "⟦'Fetch 'em in, Ned,'⟧ she said. The girls' coats were wet.",
    "'Twas late, in the '90s. ⟦'Come in,'⟧ she said.",
    "He called it a ⟦‘loan’⟧ and took the twins’ money.",
    "⟦“She said ⟦“never”⟧ and left,”⟧ said Ned.",
    "⟦\"She said ⟦'never again,'⟧ and left,\"⟧ said Ned.",
    "⟦“Wait, said Ned.⟫ ⟦“Please.”⟧",
    'The shelf is 12" deep. Home » Shop » Shelves',
    "她说：⟦「他喊了一声⟦『快跑』⟧就走了。」⟧",
    "⟦『走吧。』⟧她说。⟦＂好。＂⟧他说。",
    '天黑了。⟦"走吧。"⟧她说：⟦"他叫我⟦\'小林\'⟧。"⟧',
    "她说：⟦“他问⟦“谁来了”⟧，我没回答。”⟧",
  ])("%s", (drawing) => void check(drawing));

  test.each([
    "⟦“We sailed in May.⟫\n\n⟦“By June we were lost.”⟧\n\nHe stopped.",
    "⟦‘We sailed in May.⟫\n\n⟦‘By June we were lost.’⟧",
    "⟦«We sailed in May.⟫\n\n⟦»By June we were lost.»⟧",
    "⟦„We sailed in May.⟫\n\n⟦The wind fell.⟫\n\n⟦By June we were lost,“⟧ he said.",
    "⟦“We sailed in May.⟫\n\nThe wind fell.\n\n⟦“Go on.”⟧",
  ])("a speech runs on: %j", (drawing) => void check(drawing));

  test.each([
    ["latex", "⟦\\enquote{She said ⟦\\enquote{no}⟧ twice,}⟧ said Ned. ⟦\\say{Why?}⟧"],
    ["latex", "⟦\\enquote*{Go,}⟧ he said. ⟦\\glqq{}Now.\\grqq{}⟧"],
    ["latex", "⟦\\enquote{We sailed.⟫\n\n⟦We sank.}⟧"],
    ["latex", "⟦``Go,\\footnote{A note.} now,''⟧ he said."],
    ["markdown", "⟦<q>Go,</q>⟧ he said."],
  ] as const)("%s: %j", (markup, drawing) => void check(drawing, markup));

  test("the encoder reads plain double marks", () => {
    const plain = '"Go," he said.';
    for (const text of ["„Go,“ he said.", "»Go,« he said.", "« Go, » he said.", "‹Go,› he said."]) {
      expect(encoded(text)).toBe(plain);
    }
    expect(encoded("\\enquote{Go,} he said.", "latex")).toBe(plain);
    expect(encoded('<p><q lang="en">Go,</q> he said.</p>', "html")).toBe(plain);
    expect(encoded("<q>Say <q>no</q>.</q></q>", "html")).toBe("\"Say 'no'.\"");
  });
});

describe("dashes", () => {
  test.each([
    "⟦— The well is dry —⟧ said Ines. ⟦— I looked.⟧",
    "⟦– The well is dry, –⟧ the girl said, ⟦– and deep.⟧",
    "⟦—The well is dry —⟧said Ines⟦—. I looked.⟧",
    "⟦— No. —⟧ Ned shook his head. ⟦— I will not.⟧",
    "⟦— I was there — only for a moment — and left.⟧",
    "⟦—The well is dry,⟧ said Ines. ⟦I looked.⟧\n\n⟦—Nonsense,⟧ he said, turning away.",
    "⟦—Well, he said that I could.⟧",
    "⟦— Is it dry?⟧\n\n⟦— Quite.⟧\n\nNed sat down.",
    "⟦- It is dry -⟧ said Ines.\n⟦- Since when?⟧",
    "⟦— Did she say ⟦“dry”⟧?⟧",
    "⟦——井干了。——⟧小林说。\n⟦——你看过了吗？⟧",
  ])("%j", (drawing) => expect(names("dash", drawing)).not.toEqual([]));

  test.each(["plain", "markdown", "rst", "asciidoc"] as const)(
    "line after line in %s",
    (markup) => {
      check("Ned came in.\n⟦— Is it dry?⟧\n⟦— It is —⟧ said Ines.\nHe sat down.\n⟦— Why?⟧", markup);
    },
  );

  test("in LaTeX and HTML", () => {
    check("⟦--- Is it dry?⟧ \\\\\n⟦--- It is ---⟧ said Ines.", "latex");
    check("<p>⟦&mdash; Is it dry?⟧<br>⟦&mdash; It is.⟧</p>", "html");
  });

  test.each([
    ["markdown", "- Is it dry?\n- It is - said Ines."],
    ["plain", "- Did I lock up?\n- Buy milk."],
    ["plain", "Pack these:\n\n— A rope.\n\n— A lamp that you trust."],
    ["plain", "The well — said to be dry — was full."],
    ["plain", "All is lost.\n\n—Henry IV, Part I."],
    ["plain", "天下事有难易乎。\n\n——彭端淑"],
  ] as const)("none in %s: %j", (markup, text) => void check(text, markup));

  test.each([
    ["— It is dry — said Ines. — I looked.", '"It is dry," said Ines. "I looked."'],
    ["—It is dry —said Ines—. I looked.", '"It is dry," said Ines. "I looked."'],
    ["—Is it dry? she asked. I wonder.", '"Is it dry?" she asked. "I wonder."'],
  ])("the encoder reads %j as a quotation", (text, read) => expect(encoded(text)).toBe(read));
});

describe("labels", () => {
  test.each([
    ["plain", "INES: ⟦Is the well dry?⟧\nNED: ⟦It is.⟧", "INES|NED"],
    ["plain", "Ines: ⟦I looked⟧\nDr. van Ek: ⟦so did I⟧\nInes: ⟦ok⟧", "Ines|Dr. van Ek|Ines"],
    ["markdown", "**Ines:** ⟦Is it dry?⟧\n**Ned**: ⟦I think so.⟧", "Ines|Ned"],
    ["markdown", "> Q: ⟦Is it dry?⟧\n> A: ⟦Since May.⟧", "Q|A"],
    ["html", "<p><b>Ines:</b> ⟦Is it dry?⟧<br><b>Ned:</b> ⟦I think so.⟧</p>", "Ines|Ned"],
    ["plain", "[00:01:05] Ines: ⟦Is it dry?⟧\nNed (00:01:09): ⟦I think so.⟧", "Ines|Ned"],
    ["plain", "Ines Roe  0:05\n⟦Is it dry?⟧\n\nNed  0:09\n⟦I think so.⟧", "Ines Roe|Ned"],
    ["plain", "Speaker 1: ⟦Is it dry?⟧\nSpeaker 2: ⟦I think so.⟧", "Speaker 1|Speaker 2"],
    ["plain", "INES:\n⟦Is it dry, that old well of yours?⟧\n\nNED: (low) ⟦Yes.⟧", "INES|NED"],
    ["plain", "林梅：⟦井干了吗？⟧\n周平：⟦我看过了。⟧\n林梅：⟦好。⟧", "林梅|周平|林梅"],
    ["markdown", "问：⟦井干了吗？⟧\n答：⟦干了。⟧", "问|答"],
    ["fountain", "INT. BARN - DAY\n\nINES (V.O.)\n(low)\n⟦Dry.⟧\n\nShe leaves.", "INES"],
  ] as const)("%s: %j", (markup, drawing, expected) => {
    expect(names("label", drawing, markup).join("|")).toBe(expected);
  });

  test("a turn goes on over paragraphs, up to a heading or a direction", () => {
    const drawing = [
      "Ines: ⟦Why did you stay?⟧",
      "Ned: ⟦I liked the farm.⟧",
      "(He laughs.)",
      "⟦And it was ⟦“mine”⟧.⟧",
      "Ned pours the tea.",
      "Ines: ⟦And now?⟧",
      "Ned: ⟦Now it is sold.⟧",
      "⟦So it goes.⟧",
      "Further reading",
      "There are three books.",
    ];
    expect(names("label", drawing.join("\n\n")).join(" ")).toBe("Ines Ned Ned Ines Ned Ned");
  });

  test("narration after a short exchange is no part of it", () => {
    check("INES: ⟦Where are you?⟧\nNED: ⟦Home.⟧\n\nI put the phone down.");
  });

  test.each([
    "Note: I would back up first.\n\nThen run it.\n\nNote: You can undo this.",
    "Tip: You can skip this.\nWarning: You may lose data.\nTip: You can go back.",
    "Step 1: Open the lid.\nStep 2: Is it dry? Fill it.\nStep 3: Close it.",
    "From: Ines Roe\nTo: Ned\nSubject: Is it dry?\n\nFrom: Ned\nTo: Ines Roe\nSubject: Yes",
    "Aquifer: Rock that holds water.\nCistern: A tank.\nSump: A pit.",
    "Pros: Cheap.\nCons: Slow.\n\nPros: Fast.\nCons: Dear.",
    "他说：我不去。\n小林问：你为什么不去？\n他说：我累了。",
    "注意：请先备份。\n例如：你可以复制文件。\n注意：不要断电。",
  ])("none in %j", (text) => void check(text));

  test("the model gets each label as its sentences' speaker", () => {
    const document = readProse("", "A talk.\n\nINES: Dry? Really?\nNED: I think so.", "plain");
    const speakers = tokensOf(document).sentences.map(({ speaker }) => speaker);
    expect(speakers).toEqual([undefined, "INES", "INES", "NED"]);
    expect(document.sentences.filter(({ speaker }) => speaker)).toEqual([]);
    const chinese = tokensOf(readProse("", "林梅：井干了吗？\n周平：我看过了。", "plain"));
    expect(chinese.sentences.map(({ speaker }) => speaker)).toEqual(["林 梅", "周 平"]);
  });
});

describe("letters", () => {
  test.each([
    ["⟦Dear Mr. Roe,⟧\n\n⟦The well is dry.⟧\n\n⟦Yours truly,\nInes Vale⟧", "Ines Vale>Mr. Roe"],
    ["⟦Hi Ned,\nThe well is dry.\nBest\nInes⟧\n\n⟦P.S. Bring rope.⟧", "Ines>Ned"],
    ["⟦Ned,⟧\n\n⟦The well is dry.⟧\n\n⟦Best wishes,⟧\n\n⟦Ines\nFarm Manager⟧", "Ines>Ned"],
    ["Subject: The well\n\n⟦Hello Ned,⟧\n\n⟦It is dry.⟧\n\n⟦Bring rope.⟧", ">Ned"],
    ["She wrote:\n\n⟦I have left you the key.⟧\n\n⟦Love,\nInes⟧\n\nNed wept.", "Ines"],
    ["It came.\n\n⟦Dear Ned,⟧\n\n⟦I miss you.⟧\n\nNed burned it.", ">Ned"],
    ["It came.\n\n⟦Dear Ned,⟧\n\n⟦Come home.⟧\n\n⟦— Ines⟧\n\nI burned it.", "Ines>Ned"],
    ["⟦“DEAR NED,—Come home.⟫\n\n⟦“INES.”⟧\n\n⟦“Never,”⟧ said Ned.", "INES>NED"],
    ["⟦亲爱的小林：⟧\n⟦我很想你。⟧\n⟦你的朋友 周平⟧", "周平>小林"],
    ["⟦王老师：⟧\n⟦您好！我已到家。⟧\n⟦此致⟧\n⟦敬礼！⟧\n⟦周平⟧\n2020年5月1日", "周平>王老师"],
  ])("%j", (drawing, expected) => {
    expect(new Set(names("letter", drawing))).toEqual(new Set([expected]));
  });

  test.each([
    "⟦“Dear Ned,”⟧ she said, ⟦“sit down.”⟧",
    "⟦“Hello, Ned!”⟧\n\n⟦“Thank you.”⟧\n\n⟦“Ines.”⟧",
    "Dear old Ned never knew.\n\nCHAPTER II\n\nHe left.",
    "Good evening,\n\nI thank you all for coming.",
    "Example:\n\nRun it twice.\n\nFurther Reading",
    "他说：\n我不去。\n第二章",
  ])("none in %j", (drawing) => expect(names("letter", drawing)).toEqual([]));
});

describe.each(MARKUPS)("any %s", (markup) => {
  const piece = fc.constantFrom(
    ..."“ ” „ \" ' ‘ ’ « » 「 」 — , . ? : ( ) I said Ned 我 0:05 <q> </q> <br> \\enquote{ }".split(
      " ",
    ),
    ...[" ", " ", "\n", "\n\n", "\nNED: ", "\nINES: ", "\n— I ", "Dear Ned,\n", "\nYours,\nInes\n"],
    "\\footnote{",
  );
  const texts = fc.array(piece, { maxLength: 50, size: "max" }).map((pieces) => pieces.join(""));

  function expectOrdered(spans: (WordRange & { inner?: WordRange[] })[], within: WordRange): void {
    let at = within.start;
    for (const span of spans) {
      expect(at <= span.start && span.start < span.end && span.end <= within.end).toBe(true);
      expectOrdered(span.inner ?? [], span);
      at = span.end;
    }
  }

  test("gives spans that are in order and nest", () => {
    const property = fc.property(texts, (text) => {
      const { words, sentences } = readProse("", text, markup);
      expectOrdered(findSpeech(words, sentences), { start: 0, end: words.length });
      expectOrdered(findQuotations(words, sentences), { start: 0, end: words.length });
      encoded(text, markup);
    });
    fc.assert(property, { numRuns: 100 });
  });

  test("is read the same after an edit as afresh", () => {
    const property = fc.property(texts, piece, texts, (before, typed, after) => {
      const reader = new ProseReader();
      reader.read("", before + after, markup);
      const text = before + typed + after;
      expect(reader.read("", text, markup)).toEqual(readProse("", text, markup));
    });
    fc.assert(property, { numRuns: 100 });
  });
});
