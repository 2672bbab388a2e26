import { errors, type Locator, type Page } from "playwright-core";

const TRIES = 12;
const TRY_MS = 5000;

/** The first row with the text, in whichever list is open. */
export const listRow = (page: Page, text: string | RegExp): Locator =>
  page.locator(".quick-input-list .monaco-list-row:visible", { hasText: text }).first();

/**
 * Types into the palette, and goes on with `use`. After an earlier list, the editor can give a
 * webview its focus back so late that it closes this one. The palette is then opened again.
 */
export async function inPalette<T>(
  page: Page,
  text: string,
  use: (limit: { timeout: number }) => Promise<T>,
): Promise<T> {
  const limit = { timeout: TRY_MS };
  for (let tries = 1; ; tries++) {
    try {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(text, limit);
      return await use(limit);
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || tries === TRIES) throw error;
    }
  }
}

/** Opens a file by its name, or runs the command whose title follows a ">". */
export const go = (page: Page, text: string, shown = text.replace(">", "")): Promise<void> =>
  inPalette(page, text, (limit) => listRow(page, shown).click(limit));
