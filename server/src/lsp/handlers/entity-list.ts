import type { Range } from "vscode-languageserver";
import { listCandidates } from "../../features/navigation/candidates";
import { entityAt, listEntities, summarise } from "../../features/navigation/entity-list";
import { choicesOf } from "../../features/pronouns/change";
import { listDoubts } from "../../features/pronouns/review";
import type { Handler } from "../context";
import {
  DoubtsRequest,
  EntitiesRequest,
  MentionsRequest,
  WritingCommand,
} from "../protocol/writing";

export const entityList: Handler = ({ connection, files, commands }) => {
  connection.onRequest(EntitiesRequest, ({ uri, near }) => {
    const file = files.get(uri);
    if (!file?.view) return { entities: [] };
    const { focused: at } = file;
    const view = file.view.acrossChapters();
    const focused = at && summarise(view, at.document, at.entity);
    return { entities: near ? listCandidates(view, near) : listEntities(view), focused };
  });

  connection.onRequest(MentionsRequest, ({ uri, range }) => {
    const view = files.view(uri)?.acrossChapters();
    return view ? entityAt(view, range) : null;
  });

  connection.onRequest(DoubtsRequest, async ({ uri, range }) => {
    const view = (await files.current(uri))?.acrossChapters();
    const occurrence = view && view.occurrenceOf(range);
    const entity = occurrence && summarise(view, occurrence.document, occurrence.entity);
    if (!entity) return null;
    const doubts = listDoubts(view, occurrence.document, occurrence.entity);
    return { entity, doubts, choices: choicesOf(occurrence.document, occurrence.entity) };
  });

  commands.set(WritingCommand.focus, (uri, range) => {
    files.get(String(uri))?.focusEntity(range as Range | undefined);
  });
  return {};
};
