import { expect, test } from "vitest";
import { withoutSingletons } from "../../../server/src/document/entities";
import { segmented } from "../../../server/src/document/segment";
import { withTerms } from "../../../server/src/terms/entities";
import { chinese } from "../../support/chinese";
import { fixture } from "../../support/fixture";
import { attributions } from "../../support/speech";

test("a quotation's speaker and addressee are the entities of its anchors", () => {
  const { document } = fixture(
    `[Ada]1 met [Bo]2. <<"Go,">>(1 to 2, tagged) [she]1 said. <<"No.">>(2, reply) <<"Hush.">>(?)`,
  );
  expect(attributions(document)).toEqual(['"Go," Ada > Bo', '"No." Bo', '"Hush." ?']);
});

test("they stay when Chinese characters are joined into words", () => {
  const { document } = chinese("[{孙明}]p1对[{李华}]p2说：<<“[你]2{回去}吧。”>>(1 to 2, tagged)");
  const joined = segmented(document);
  expect(joined.words).toHaveLength(document.words.length - 3);
  expect(attributions(joined)).toEqual(["“你回去吧。” 孙明 > 李华"]);
});

test("they stay when a defined term draws the speaker's mention anew", () => {
  const { document } = fixture(
    `<<"It is late,">>(1, tagged) said [Harbor Foods (the "Seller")]1. [The Seller]2 paid.`,
  );
  const harbor = document.words.findIndex(({ text }) => text === "Harbor");
  document.entities[0].mentions[0].head = document.quotations![0].speaker = harbor;
  const linked = withTerms(document);
  expect(linked.quotations![0].speaker).not.toBe(harbor);
  expect(attributions(linked)).toEqual(['"It is late," Harbor Foods']);
});

test("a speaker with one mention is no singleton to drop", () => {
  const { document } = fixture(`[The door]1 opened. <<"Go,">>(2, tagged) said [Theo]2.`);
  const kept = withoutSingletons(document);
  expect(kept.entities.map(({ name }) => name)).toEqual(["Theo"]);
  expect(attributions(kept)).toEqual(['"Go," Theo']);
});
