/** Opens a new folder in code-server, with the packaged extension, for a walk with mouse and keys. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { startCodeServer } from "./code-server";
import { vsixUnderTest } from "./packaging";

/** Leaves the text and Corefer's views in a picture, and little else. */
export const BARE_LOOK = {
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
  "breadcrumbs.enabled": false,
  "window.commandCenter": false,
  "window.menuBarVisibility": "hidden",
  "workbench.layoutControl.enabled": false,
};

interface Scene {
  /** The folder's name. */
  name: string;
  files: Record<string, string>;
  settings?: object;
  viewport?: { width: number; height: number };
}

export async function walkIn(
  { name, files, settings, viewport }: Scene,
  walk: (page: Page, folder: string) => Promise<void>,
): Promise<void> {
  const prefix = process.env.COREFER_CODE_SERVER;
  if (!prefix) throw new Error("Set COREFER_CODE_SERVER to where code-server is installed.");
  const home = mkdtempSync(join(tmpdir(), "corefer-walk-"));
  const folder = join(home, name);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  const editor = await startCodeServer(prefix, {
    home,
    vsix: await vsixUnderTest(),
    settings: { ...BARE_LOOK, ...settings },
  });
  const { page } = editor;
  try {
    if (viewport) await page.setViewportSize(viewport);
    await editor.open(folder);
    await page.locator(".explorer-item").first().waitFor();
    await walk(page, folder);
  } catch (error) {
    await page.screenshot({ path: ".cache/walk-failure.png" });
    throw new Error("See .cache/walk-failure.png.", { cause: error });
  } finally {
    await editor.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
