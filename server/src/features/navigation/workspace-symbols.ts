import { SymbolKind, type SymbolInformation } from "vscode-languageserver-types";
import { namingMention } from "../../document/entities";
import type { Entity } from "../../document/model";
import { countOf, shorten } from "../../document/wording";
import type { View } from "../../engine/view";
import { categoryOf, isNamed } from "../../languages/categories";
import { fold } from "../../languages/spelling";

const MOST_SYMBOLS = 200;
const LONGEST_NAME = 60;

/** As LSP asks: the query's letters in order. The editor ranks what passes. */
function fits(query: string, name: string): boolean {
  let at = 0;
  for (const letter of fold(name)) if (query.startsWith(letter, at)) at += letter.length;
  return at === query.length;
}

/** The entities that a name or an alias finds, the most mentioned first, each where it is named. */
export function workspaceSymbols(own: View, query: string): SymbolInformation[] {
  const view = own.acrossChapters();
  const [document] = view.analysis.documents;
  const wanted = fold(query).replace(/\s/g, "");
  const labelOf = ({ name, aliases = [] }: Entity) => {
    if (fits(wanted, name)) return name;
    const alias = aliases.find((each) => fits(wanted, each));
    return alias && `${alias} (${name})`;
  };
  return document.entities
    .filter((entity) => entity.mentions.length > 1 || entity.mentions[0].kind === "proper")
    .filter((entity) => labelOf(entity) && isNamed(document, entity))
    .sort((a, b) => b.mentions.length - a.mentions.length)
    .slice(0, MOST_SYMBOLS)
    .flatMap((entity) => {
      const range = view.rangeOf(namingMention(document, entity.mentions));
      if (!range) return [];
      return {
        name: shorten(labelOf(entity)!, LONGEST_NAME),
        kind: categoryOf(document, entity) === "person" ? SymbolKind.Class : SymbolKind.Variable,
        containerName: countOf(entity.mentions.length, "mention"),
        location: view.locationOf(range),
      };
    });
}
