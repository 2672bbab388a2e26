import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { barHeights } from "../../../client/src/navigation/strip";
import { replacing, type Change } from "../../../server/src/document/change";
import { proposeAll, type EditSupport } from "../../../server/src/engine/workspace-edit";
import { listEntities } from "../../../server/src/features/navigation/entity-list";
import { viewOf } from "../../support/view";

const source = TextDocument.create("file:///a.txt", "plaintext", 7, "he is, he is");
const SURE = [replacing({ start: 0, end: 2 }, "they"), replacing({ start: 3, end: 5 }, "are")];
const second = (doubt?: "weak") => [
  replacing({ start: 7, end: 9 }, "they", doubt),
  replacing({ start: 10, end: 12 }, "are", doubt),
];
const FULL = { versions: true, annotations: true, needsPreviewMarker: true };

const propose = (source: TextDocument, changes: Change[], support: EditSupport) =>
  proposeAll([{ source, isOpen: true, changes }], support);

test("a pronoun and its verb are confirmed together, for one version", () => {
  const { edit } = propose(source, [...SURE, ...second("weak")], FULL);
  expect(edit.documentChanges).toMatchObject([
    {
      textDocument: { version: 7 },
      edits: [
        { newText: "they are", annotationId: "sure" },
        { newText: "they are", annotationId: "weak" },
      ],
    },
  ]);
  expect(edit.changeAnnotations?.weak.needsConfirmation).toBe(true);
  expect(edit.changeAnnotations?.sure.needsConfirmation).toBeUndefined();
});

test("several sure places open the preview too, and one does not", () => {
  expect(propose(source, [...SURE, ...second()], FULL).edit.changeAnnotations).toHaveProperty(
    "preview",
  );
  expect(propose(source, SURE, FULL).edit.changeAnnotations).not.toHaveProperty("preview");
});

test("an editor that cannot ask gets the sure edits and a count", () => {
  const bare = { versions: false, annotations: false, needsPreviewMarker: false };
  const { edit, withheld } = propose(source, [...SURE, ...second("weak")], bare);
  expect(TextDocument.applyEdits(source, edit.changes![source.uri])).toBe("they are, he is");
  expect(withheld).toBe(1);
});

test("entities are listed by their mentions, with names, pronouns and where they fall", () => {
  const { view } = viewOf("[Bo]1 met [Ada Byron]2 at [home]3 [he]1 said; [she]2, [Addie]2 too");
  const entities = listEntities(view);
  expect(entities).toMatchObject([
    { name: "Ada Byron", count: 3, pronouns: "she/her", otherNames: ["Addie"] },
    { name: "Bo", count: 2, pronouns: "he/him" },
  ]);
  expect(barHeights(entities[1].strip)).toEqual([13, 1, 1, 13, 1, 1, 1, 1]);
  expect(barHeights([100, 1, 0])).toEqual([13, 3, 1]);
});
