import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { go, inPalette, listRow } from "./palette";

/** Works the reading view and the editor around it, as an annotator would. */
export class Desk {
  readonly view;

  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly shots: string | undefined,
  ) {
    this.view = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  word(text: string): Locator {
    return this.view.locator("[data-word]").getByText(text, { exact: true }).first();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async viewHasFocus(): Promise<void> {
    await this.view.locator("html").evaluate(async ({ ownerDocument }) => {
      for (let tries = 0; !ownerDocument.hasFocus(); tries++) {
        if (tries > 1000) throw new Error("The view did not get the focus.");
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    });
  }

  /** Opens a file, and goes to its reading view. */
  async read(name: string): Promise<void> {
    await this.press("Control+1");
    await this.go(name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    await this.statusIs(/Annotate|suggestion/);
    await this.press("Control+Shift+a", "v");
    await this.page
      .locator(".editor-group-container.active .tab.active", { hasText: `Reading ${name}` })
      .waitFor();
    await this.view.locator(".text").focus();
  }

  /** Saves with the key, and gives what is then on the disk. */
  async save(name: string): Promise<string> {
    const dirty = this.page.locator(".tab.dirty", { hasText: name });
    await dirty.waitFor();
    await this.press("Control+s");
    await dirty.waitFor({ state: "hidden" });
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** The words of the highlighted suggestion, once they are not those of `last`. */
  async nextSuggestion(last = ""): Promise<string> {
    const current = this.view.locator(`.current.predicted:not([data-span="${last}"])`);
    return (await current.getAttribute("data-span"))!;
  }

  /** Waits until the suggestion is highlighted, and the view hears keys. */
  async isOn(span: string): Promise<void> {
    await this.view.locator(`.current.predicted[data-span="${span}"]`).waitFor();
    await this.viewHasFocus();
  }

  /** After a list, the editor gives a webview its focus back late, and under load not always. */
  async pressAfterList(...keys: string[]): Promise<void> {
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await this.view.locator(".text").focus();
    await this.press(...keys);
  }

  /** In whichever list is open. */
  async choose(text: string): Promise<void> {
    await listRow(this.page, text).click();
  }

  async go(text: string): Promise<void> {
    await go(this.page, text);
  }

  /** Corefer's commands in the palette that match the text. */
  async offered(text: string): Promise<string> {
    const list = this.page.locator(".quick-input-list");
    const titles = await inPalette(this.page, `>Corefer: ${text}`, async (limit) => {
      await list.locator(".highlight", { hasText: text }).first().waitFor(limit);
      return list.innerText();
    });
    await this.press("Escape");
    return titles;
  }

  async drag(from: string, to: string): Promise<void> {
    await this.word(from).hover({ position: { x: 5, y: 8 } });
    await this.page.mouse.down();
    await this.word(to).hover();
    await this.page.mouse.up();
    await this.sees(to, ".picked");
  }

  async sees(text: string | RegExp, selector = ".text"): Promise<void> {
    await this.view.locator(selector, { hasText: text }).first().waitFor();
  }

  async statusIs(text: string | RegExp): Promise<void> {
    await this.page.locator(".statusbar-item", { hasText: text }).first().waitFor();
  }

  async cursorIsOn(line: number): Promise<void> {
    await this.page
      .locator(".active-line-number")
      .getByText(String(line), { exact: true })
      .waitFor();
  }

  async shoot(name: string): Promise<void> {
    if (!this.shots) return;
    await this.page.waitForTimeout(1200); // nothing tells when the source's colours have been drawn
    await this.page.screenshot({ path: join(this.shots, `${name}.png`) });
  }
}
