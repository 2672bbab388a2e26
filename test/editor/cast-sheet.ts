/**
 * Works the cast sheet by keys, since no extension test can reach into a webview.
 * Usage: npx tsx test/editor/cast-sheet.ts [FOLDER]   (after a build; screenshots go there)
 */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Desk } from "./desk";
import { walkIn } from "./walk";

/** Each with the class that the page then has. */
const THEMES = {
  dark: ["Dark Modern", "vscode-dark"],
  "high-contrast": ["Dark High Contrast", "vscode-high-contrast"],
  light: ["Light Modern", "vscode-light"],
};

async function walk(desk: Desk): Promise<void> {
  const { page, view } = desk;
  const cast = (): unknown[] =>
    JSON.parse(readFileSync(join(desk.folder, "corefer.json"), "utf8")).cast;
  const rows = view.locator("tbody tr");
  await page.locator(".explorer-item", { hasText: "1-loan.md" }).click();
  const entities = page.locator(".pane-header", { hasText: "Entities" });
  await entities.click();
  await page.locator(".monaco-list-row", { hasText: "People" }).waitFor();
  await entities.getByRole("button", { name: "Show Cast Sheet" }).click();
  await desk.sees("Likely duplicate", "#offer");
  await desk.viewHasFocus();
  for (const [name, [theme, kind]] of Object.entries(THEMES)) {
    await desk.go(">Preferences: Color Theme");
    await page.getByPlaceholder("Select Color Theme").fill(theme);
    await desk.choose(theme);
    await view.locator(`body.${kind}`).waitFor();
    await desk.shoot(`cast-${name}`);
  }

  await rows.first().locator("th").focus();
  await desk.viewHasFocus();
  const count = await rows.count();
  await desk.press("m");
  await rows.nth(count - 1).waitFor({ state: "detached" });
  assert.equal(cast().length, 1);
  await desk.shoot("cast-merged");
  await desk.press("u");
  await rows.nth(count - 1).waitFor();
  assert.deepEqual(cast(), []);

  await desk.press("/");
  await page.keyboard.type("Marjorie");
  await desk.press("Enter", "End", "Enter");
  await page.locator(".tab.active", { hasText: "3-crossing.md" }).waitFor();
  await desk.press("Control+1");
  await page.locator(".monaco-editor.focused").waitFor();
  await desk.press("Control+End");
  await page.keyboard.insertText("\nLater Marjorie Quill wrote, and she sent a cake.\n");
  await desk.sees("Marjorie Quill", "tbody");
  await desk.shoot("cast-edited");
}

const BOOK = "test/fixtures/salt-road";
const files = Object.fromEntries(
  readdirSync(BOOK).map((name) => [name, readFileSync(join(BOOK, name), "utf8")]),
);
void walkIn(
  { name: "The Salt Road", files, viewport: { width: 1500, height: 720 } },
  (page, folder) => walk(new Desk(page, folder, process.argv[2])),
);
