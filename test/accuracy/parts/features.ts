/** The editor's features and known kinds of fault, in English. */
import { behaviour } from "../behaviour";
import { litbankDialogues, measureDialogue } from "../dialogue";
import { gumTexts, litbankTexts, readShared } from "../gold";
import { holders, NOVELS } from "../novels";
import { measurePronounChange } from "../pronoun-change";
import { measureReview } from "../review";
import type { Parts } from "../run";
import { heading, outOf, percent, row } from "../tables";
import { measureUnclear } from "../unclear";

/** In characters. Each novel's opening is one of LitBank's training documents. */
const TRAINED_OPENING = 15_000;

export const FEATURES: Parts = {
  async behaviour({ resolve }) {
    const { total, failed } = await behaviour(resolve);
    heading("Texts", "Right", "Failed");
    row("behaviour suite", `${total - failed.length} of ${total}`, failed.join(", "));
  },
  async pronouns({ split, resolve }) {
    const { pronouns, verbs, changed } = await measurePronounChange(split, resolve);
    heading("Pronoun change", "Result");
    row("forms right", outOf(pronouns.right, pronouns.of));
    row("agreeing verbs right", outOf(verbs.right, verbs.of));
    row("changed wrongly", outOf(changed.wrong, changed.of));
  },
  async review({ split, some, resolve }) {
    const figures = await measureReview(resolve, some(litbankTexts(split)));
    heading("Review", "Result");
    row("looked at", outOf(figures.lookedAt, figures.pronouns));
    row("silently wrong", outOf(figures.missed + figures.wronglyChanged, figures.pronouns));
  },
  async unclear({ split, some, resolve }) {
    const texts = [...some(gumTexts(split)), ...some(litbankTexts(split))];
    const { hintsPerThousand, onEmptyIt, hinted, all, hints } = await measureUnclear(
      resolve,
      texts,
    );
    heading("Unclear pronouns", "Result");
    row("hints in 1,000 words", hintsPerThousand.toFixed(2));
    row('hints on an unmarked "it"', `${onEmptyIt} of ${hints.length}`);
    row("hints that the gold can judge", `${hinted.of} of ${hints.length}`);
    row("wrong or unlinked, of those", outOf(hinted.of - hinted.right, hinted.of));
    row("wrong or unlinked, of all pronouns", outOf(all.of - all.right, all.of));
  },
  async dialogue({ split, some, resolve }) {
    const figures = await measureDialogue(resolve, some(litbankDialogues(split)));
    heading("Quotation marks", "Speaker", "Addressee");
    for (const [marks, { speaker, addressee }] of Object.entries(figures)) {
      row(marks, outOf(speaker.right, speaker.of), outOf(addressee.right, addressee.of));
    }
  },
  async novels({ some, resolve }) {
    heading("Novel", "Entities", "Shares");
    for (const [novel, forms] of some(Object.entries(NOVELS))) {
      const text = readShared(`prose-en/novels/${novel}.txt`).slice(TRAINED_OPENING);
      const held = holders(text, await resolve(text), forms);
      const shares = held.map(({ form, share }) => `${form} ${percent(share)}`).join(", ");
      row(novel, new Set(held.map(({ entity }) => entity)).size, shares);
    }
  },
};
