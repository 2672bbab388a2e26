import type { Position, TextDocumentPositionParams } from "vscode-languageserver";
import type { View } from "../../engine/view";
import { hoverWithSpeaker } from "../../features/dialogue/hover";
import { definition } from "../../features/navigation/antecedent";
import { highlights } from "../../features/navigation/highlights";
import { references } from "../../features/navigation/references";
import type { Handler } from "../context";

export const navigation: Handler = ({ connection, client, files, isExtension }) => {
  const formats = client.textDocument?.hover?.contentFormat;
  const format = formats?.length && !formats.includes("markdown") ? "plaintext" : "markdown";

  function answer<T>(feature: (view: View, position: Position) => T | null) {
    return ({ textDocument, position }: TextDocumentPositionParams) => {
      const file = files.get(textDocument.uri);
      // Other editors send no viewport, but a request tells where the user is.
      if (file && !isExtension) files.activate(file, file.source.offsetAt(position));
      return file?.view ? feature(file.view, position) : null;
    };
  }

  connection.onHover(answer((view, position) => hoverWithSpeaker(view, position, format)));
  connection.onDefinition(answer(definition));
  connection.onReferences(answer(references));
  connection.onDocumentHighlight(answer(highlights));
  return {
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
  };
};
