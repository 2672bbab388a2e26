/** The checks of names and pronouns: the slips that they find, and their alarms in published text. */
import type { Document } from "../../../server/src/document/model";
import type { Rule } from "../../../server/src/features/checks/finding";
import { CHECK_OPTIONS, runRules } from "../../../server/src/features/checks/findings";
import { rulesAt } from "../../../server/src/features/checks/levels";
import { nameVariant } from "../../../server/src/features/checks/name-variant";
import { pronounDrift } from "../../../server/src/features/checks/pronoun-drift";
import { RULES } from "../../../server/src/features/checks/rules";
import { inLanguage } from "../../../server/src/languages";
import { withoutFalsePronouns } from "../../../server/src/languages/false-pronouns";
import { withTerms } from "../../../server/src/terms/entities";
import { prose } from "../../support/model";
import { checkTexts, chineseCheckTexts, type CheckText } from "../check-texts";
import { inTurn, type Parts } from "../run";
import { heading, outOf, row } from "../tables";

type Resolved = CheckText & { document: Document };

function recall(rule: Rule, texts: Resolved[]): string {
  const hits = texts.flatMap(({ slips = [], document, text }) => {
    const starts = runRules([rule], document, text).map(({ range }) => range.start);
    // A finding may mark only the given name in a Chinese full name.
    return slips
      .filter((slip) => slip.rule === rule.id)
      .map(({ range }) => starts.some((start) => range.start <= start && start < range.end));
  });
  return hits.length > 0 ? outOf(hits.filter(Boolean).length, hits.length) : "";
}

/** Every finding counts, even one that is a real slip of the author's. */
function alarms(rules: Rule[], texts: Resolved[]): string {
  const words = texts
    .flatMap(({ document }) => document.words)
    .filter(({ text }) => /^[\p{L}\p{N}]/u.test(text)).length;
  const count = texts.flatMap(({ document, text }) => runRules(rules, document, text)).length;
  return `${((10_000 * count) / words).toFixed(1)} (${count} in ${words})`;
}

export const CHECKS: Parts = {
  async checks({ split, english }) {
    const texts = await inTurn(checkTexts(split), async (each) => {
      const document = withTerms(await english(prose(each.text, { markup: each.markup })));
      return { ...each, document };
    });
    const published = texts.filter(({ slips }) => !slips);
    const groups = [
      published.filter(({ source }) => source === "novels"),
      published.filter(({ source }) => source === "Rust book"),
      published,
    ];
    const alarmsOf = (rules: Rule[]) => groups.map((group) => alarms(rules, group));
    heading("Rule", "Recall", "Alarms in 10,000 words: novels", "Rust book", "Both");
    for (const rule of RULES) row(rule.id, recall(rule, texts), ...alarmsOf([rule]));
    row("the default rules", "", ...alarmsOf(rulesAt({})));
  },
  async "checks-chinese"({ split, some, chinese }) {
    const resolved = await inTurn(chineseCheckTexts(split, some), async (each) => {
      const raw = await chinese(prose(each.text, { markup: each.markup, ...CHECK_OPTIONS }));
      return { ...each, document: inLanguage(withTerms(withoutFalsePronouns(raw, "zh")), "zh") };
    });
    heading("Rule", "Recall", "Alarms in 10,000 characters");
    const published = resolved.filter(({ slips }) => !slips);
    for (const rule of [nameVariant, pronounDrift])
      row(rule.id, recall(rule, resolved), alarms([rule], published));
  },
};
