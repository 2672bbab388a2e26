/** The shipped models on speech and on names, as people write them. */
import { beforeAll, describe, expect, test } from "vitest";
import type { Document } from "../../server/src/document/model";
import { speechesOf } from "../../server/src/document/speech";
import type { Networks } from "../../server/src/resolver/networks";
import { Resolver } from "../../server/src/resolver/resolver";
import { readModelFolder } from "../../server/src/runtime/model-folder";
import { OnnxNetworks } from "../../server/src/runtime/onnx-networks";
import type { Markup } from "../../server/src/text/markup";
import { CHINESE_MODEL_FOLDER, MODEL_FOLDER, prose } from "../support/model";

let networks: Networks;
const use = (folder: string) =>
  beforeAll(async () => {
    networks = await OnnxNetworks.load(await readModelFolder(folder), { provider: "cpu" });
  });

const resolve = (text: string, markup: Markup = "plain") =>
  new Resolver(networks).resolve(prose(text, { markup }));

/** The entity of the shortest mention that holds the offset. */
function entityAt({ entities }: Document, offset: number): number | undefined {
  const holding = entities.flatMap(({ id, mentions }) =>
    mentions.flatMap(({ ranges }) => {
      const [start, end] = [ranges[0].start, ranges.at(-1)!.end];
      return start <= offset && offset < end ? { id, length: end - start } : [];
    }),
  );
  return holding.sort((a, b) => a.length - b.length)[0]?.id;
}

/** Words with one number are in one entity, and no other is. Number 0 is no mention. */
async function check(drawing: string, markup?: Markup): Promise<void> {
  const MARK = /⟦(.*?)⟧(\d)/g;
  const document = await resolve(drawing.replace(MARK, "$1"), markup);
  const numbers = new Map<number | undefined, string>([[undefined, "0"]]);
  let removed = 0;
  const found = drawing.replace(MARK, (_, words: string, _number, at: number) => {
    const entity = entityAt(document, at - 3 * removed++);
    if (!numbers.has(entity)) numbers.set(entity, String(numbers.size));
    return `⟦${words}⟧${numbers.get(entity)}`;
  });
  expect(found).toBe(drawing);
}

const turnsOf = async (text: string) =>
  speechesOf(await resolve(text)).map(
    ({ speaker, addressee }) => `${speaker?.name} to ${addressee?.name}`,
  );

describe("English", () => {
  use(MODEL_FOLDER);

  test.each<[string, string, Markup?]>([
    [
      "a tag beside the line",
      '"⟦You⟧1 look cold," ⟦Wenna⟧2 said.\n\n"⟦I⟧1 walked from the station," said ⟦Rafe⟧1. "Did ⟦you⟧2 light the stove?"',
    ],
    [
      "two lines in one paragraph",
      '"⟦I⟧1 owe ⟦you⟧2," ⟦Brack⟧1 told ⟦Imke⟧2. "⟦I⟧2 know ⟦you⟧1 do," ⟦Imke⟧2 said.',
    ],
    [
      "\\enquote",
      "⟦I⟧1 met ⟦Hob⟧2 on the stairs.\n\n\\enquote{⟦I⟧2 have broken ⟦my⟧2 pipe,} ⟦Hob⟧2 said.\n\n⟦I⟧1 smiled at ⟦him⟧2.",
      "latex",
    ],
    [
      "a speech over several paragraphs",
      '⟦I⟧1 sat down beside ⟦Aldous⟧2.\n\n"⟦I⟧2 sold the boat in June," ⟦he⟧2 said. "⟦My⟧2 eyes were failing.\n\n"Then ⟦I⟧2 took a room, and ⟦I⟧2 mended clocks.\n\n"Now ⟦I⟧2 am idle."\n\n⟦I⟧1 poured ⟦him⟧2 some of ⟦my⟧1 tea.',
    ],
    [
      "dashes",
      "— ⟦I⟧1 burnt ⟦my⟧1 notes — said ⟦Jorn⟧1. — ⟦I⟧1 was angry.\n— ⟦I⟧2 would have kept them for ⟦you⟧1 — ⟦Greta⟧2 answered.",
    ],
    [
      "a transcript",
      "⟦NOOR⟧1: Why did ⟦you⟧2 close the shop?\n⟦EMIL⟧2: ⟦I⟧2 closed it in 2015. ⟦My⟧2 landlord gave ⟦me⟧2 notice.\n⟦NOOR⟧1: ⟦I⟧1 miss ⟦your⟧2 bread.\n⟦EMIL⟧2: ⟦You⟧1 were ⟦my⟧2 best customer.",
    ],
    [
      "a screenplay",
      "INT. GARAGE - DAY\n\n⟦NOOR⟧1 comes in. ⟦She⟧1 shuts the door. ⟦EMIL⟧2 turns round.\n\n⟦NOOR⟧1\n(quietly)\n⟦I⟧1 sold ⟦my⟧1 car.\n\n⟦EMIL⟧2\n⟦I⟧2 warned ⟦you⟧1.\n\n⟦Noor⟧1 frowns at ⟦him⟧2.",
      "fountain",
    ],
    [
      "a letter",
      "Dear Mrs. ⟦Pennick⟧1,\n\nThank ⟦you⟧1 for ⟦your⟧1 parcel. ⟦I⟧2 have sent back ⟦my⟧2 key.\n\nYours faithfully,\nAnton ⟦Reve⟧2",
    ],
    [
      "speech within speech",
      "⟦Lorna⟧1 shook her head. \"⟦I⟧1 asked ⟦Denis⟧2 about it, and ⟦he⟧2 said, '⟦I⟧2 never saw the money.' So ⟦I⟧1 left.\"",
    ],
    [
      "a vocative",
      "⟦Ines⟧1, would ⟦you⟧1 forward the draft to ⟦Malcolm⟧2? Thank ⟦you⟧1 very much.",
    ],
    [
      "a nickname",
      'Beatrice ⟦Tarn⟧1, whom everyone called "⟦Bee⟧1", ran the ferry. ⟦Bee⟧1 started at dawn.',
    ],
    [
      "father and son",
      "Caleb Moss ⟦Sr.⟧1 built the pier. Caleb Moss ⟦Jr.⟧2 pulled it down in 1962.",
    ],
    [
      "sisters with like names",
      "⟦Rosalind Holt⟧1 shut the gate, and ⟦she⟧1 went in.\n\nNed Ames rode up with ⟦Rosamund Holt⟧2, and he helped ⟦her⟧2 down. ⟦Rosamund⟧2 was wet through, and ⟦Rosalind⟧1 fetched a towel.",
    ],
    [
      "a narrator whom others name",
      '⟦I⟧1 knocked at the door, and ⟦Vera⟧2 opened it.\n\n"You are late, ⟦Colm⟧1," ⟦she⟧2 said.\n\n"⟦I⟧1 missed the bus," ⟦I⟧1 said.\n\n"Come in, ⟦Colm⟧1."\n\n⟦I⟧1 wiped ⟦my⟧1 feet.',
    ],
    [
      "a shared surname",
      "⟦Dana Reese⟧1 and her brother ⟦Owen Reese⟧2 kept the inn. ⟦Ms. Reese⟧1 did the books, and ⟦she⟧1 did them well. ⟦Mr. Reese⟧2 cooked. ⟦Owen⟧2 was proud of ⟦his⟧2 soup, which ⟦Dana⟧1 would not eat.",
    ],
  ])("%s", (_, drawing, markup) => check(drawing, markup));

  test("untagged turns alternate, before a tag as well as after one", async () => {
    const text =
      'Wenna found Rafe in the barn.\n\n"Where is the ladder?"\n\n"Behind the door," said Rafe.\n\n"It is not there."\n\n"Then try the loft."\n\n"With what?"';
    const [asks, answers] = ["Wenna to Rafe", "Rafe to Wenna"];
    expect(await turnsOf(text)).toEqual([asks, answers, asks, answers, asks]);
  });

  test("a quoted term is no speech", async () => {
    expect(await turnsOf('The clerk wrote the word "paid" on the bill.')).toEqual([]);
  });
});

describe("Chinese", () => {
  use(CHINESE_MODEL_FOLDER);

  test.each([
    [
      "corner brackets",
      "　　⟦黃淑芬⟧1推開門，⟦她⟧1看見了⟦吳建國⟧2。\n　　「⟦我⟧2找⟦妳⟧1一整天了。」⟦吳建國⟧2說。\n　　「⟦我⟧1剛下班。」⟦黃淑芬⟧1說。",
    ],
    [
      "a transcript",
      "⟦赵敏⟧1：⟦我⟧1上周去了成都。\n⟦孙涛⟧2：⟦我⟧2一直在加班。\n⟦赵敏⟧1：⟦我⟧1给⟦你⟧2买了茶叶。",
    ],
    ["a greeting", "⟦吴小燕⟧1你好，⟦我⟧2是⟦马文斌⟧2。请⟦你⟧1下午给⟦我⟧2回个消息。"],
    ["sisters with like names", "⟦周晓梅⟧1在厨房做饭。⟦周晓兰⟧2放学回来了。"],
    ["他 inside a word", "⟦陈刚⟧1会弹琴，⟦他⟧1不懂其⟦他⟧0的。"],
    [
      "the forms of one name",
      "⟦林晓梅⟧1是去年来公司的。⟦张建国⟧2很看重⟦她⟧1。\n\n“⟦小林⟧1，报告写完了吗？”⟦张建国⟧2问。\n\n⟦晓梅⟧1点点头。前台打来电话，说有人找⟦林小姐⟧1。",
    ],
  ])("%s", (_, drawing) => check(drawing));
});
