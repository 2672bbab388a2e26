import assert from "node:assert/strict";
import * as vscode from "vscode";
import type { OpenSheet } from "../../../server/src/lsp/protocol/cast";
import { open, run, until } from "./support";

const STORY =
  "# The Mill\n\nMary Smith locked the door. She left.\n\n# The Ford\n\nJohn Brown sat. He ate.\n";

suite("the cast sheet", () => {
  test("opens beside the text, with its characters by chapter", async () => {
    await open("cast.md", STORY);
    const { chapters, characters } = await run<OpenSheet>("corefer.showCast");
    assert.deepEqual(
      characters.map(({ name, appearances }) => [
        name,
        ...appearances.map(({ chapter }) => chapters[chapter].title),
      ]),
      [
        ["Mary Smith", "The Mill"],
        ["John Brown", "The Ford"],
      ],
    );
    const { tabGroups } = vscode.window;
    const tab = await until("the sheet's tab", () =>
      tabGroups.all.flatMap(({ tabs }) => tabs).find(({ label }) => label === "Cast of cast.md"),
    );
    await tabGroups.close(tab);
  });
});
