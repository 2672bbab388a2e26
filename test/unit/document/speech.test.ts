import { expect, test } from "vitest";
import { mentionText } from "../../../server/src/document/entities";
import type { Document } from "../../../server/src/document/model";
import { speechesOf } from "../../../server/src/document/speech";
import { chinese } from "../../support/chinese";
import { fixture } from "../../support/fixture";

const said = (document: Document) =>
  speechesOf(document).map(({ quotation, speaker, addressee }) => [
    mentionText(document, { words: [quotation] }),
    speaker?.name,
    addressee?.name,
  ]);

test("a quotation's speaker and addressee are the entities of its anchors", () => {
  const { document } = fixture(
    `[Ada]1 met [Bo]2. <<"Go,">>(1 to 2, tagged) [she]1 said. <<"No.">>(2, reply) <<"Hush.">>(?)`,
  );
  expect(said(document)).toEqual([
    ['"Go,"', "Ada", "Bo"],
    ['"No."', "Bo", undefined],
    ['"Hush."', undefined, undefined],
  ]);
});

test("so they are in Chinese", () => {
  const { document } = chinese("[孙明]p1对[李华]p2说：<<“[你]2走吧。”>>(1 to 2, tagged)");
  expect(said(document)).toEqual([["“你走吧。”", "孙明", "李华"]]);
});
