import {
  SymbolKind,
  type DocumentSymbol,
  type SymbolInformation,
} from "vscode-languageserver-types";
import { namingMention } from "../../document/entities";
import type { Document, Entity, Mention } from "../../document/model";
import { countOf, shorten } from "../../document/wording";
import type { View } from "../../engine/view";
import { categoryOf } from "../../languages/categories";

/** A novel has thousands of entities with two mentions, which nobody would scroll through. */
const MOST_ENTITIES = 500;
const LONGEST_NAME = 60;

function listedEntities(document: Document): Entity[] {
  const { entities, origin } = document;
  if (origin === "annotation") return entities;
  return entities
    .filter((entity) => entity.mentions.length > 1 && categoryOf(document, entity))
    .sort((a, b) => b.mentions.length - a.mentions.length)
    .slice(0, MOST_ENTITIES)
    .sort((a, b) => a.id - b.id);
}

/** In a chapter, its own mentions if it has any. */
function own(view: View, { mentions }: Entity): Mention[] {
  const here = view.acrossChapters() === view ? [] : mentions.filter((each) => view.rangeOf(each));
  return here.length > 0 ? here : mentions;
}

/** A symbol covers one mention only, or breadcrumbs would name it all over the text. */
function entitySymbols(view: View, document: Document): DocumentSymbol[] {
  return listedEntities(document).flatMap((entity) => {
    const range = view.rangeOf(namingMention(document, own(view, entity)));
    if (!range) return [];
    return {
      name: shorten(entity.name, LONGEST_NAME) || `entity ${entity.label ?? entity.id}`,
      detail: countOf(entity.mentions.length, "mention"),
      kind: categoryOf(document, entity) === "person" ? SymbolKind.Class : SymbolKind.Variable,
      range,
      selectionRange: range,
    };
  });
}

/** The entities in order of appearance, under their documents if the file has several. */
export function outline(view: View): DocumentSymbol[] {
  const { documents } = view.analysis;
  if (documents.length === 1) return entitySymbols(view, documents[0]);
  return documents.flatMap((document, i) => {
    const range = view.toRange(document.range);
    if (!range) return [];
    return {
      name: shorten(document.id, LONGEST_NAME) || `document ${i + 1}`,
      kind: SymbolKind.File,
      range,
      selectionRange: { start: range.start, end: range.start },
      children: entitySymbols(view, document),
    };
  });
}

/** For editors that take no tree. */
export function flatten(
  uri: string,
  symbols: DocumentSymbol[],
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flatten(uri, children, name),
  ]);
}
