import type { InlayHint, Range } from "vscode-languageserver-types";
import { cached } from "../../document/group";
import { isSure } from "../../document/mentions";
import type { Entity } from "../../document/model";
import { shorten } from "../../document/wording";
import type { View } from "../../engine/view";
import { isNamed } from "../../languages/categories";

const LONGEST_NAME = 28;

/** The entity's name after each pronoun, with a question mark where the link is doubtful. */
export function inlayHints(view: View, range: Range): InlayHint[] {
  const named = new Map<Entity, boolean>();
  return view.analysis
    .occurrencesIn(view.toAnalysed(range))
    .flatMap(({ document, entity, mention }) => {
      if (mention.kind !== "pronoun") return [];
      const position = view.rangeOf(mention)?.end;
      if (!position || !cached(named, entity, () => isNamed(document, entity))) return [];
      const label = shorten(entity.name, LONGEST_NAME) + (isSure(mention) ? "" : "?");
      return { position, label, paddingLeft: true };
    });
}
