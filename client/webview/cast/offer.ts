/** The bar that offers one likely duplicate at a time. */
import type { OpenSheet } from "../../../server/src/lsp/protocol/cast";
import { byId, element, host } from "./elements";

type Row = OpenSheet["characters"][number];

export class Offer {
  private readonly bar = byId("offer");
  private sheet: OpenSheet | undefined;
  private index = 0;
  /** An answer is on its way, and another would be about a pair that the user has not seen. */
  private isWaiting = false;

  /** `onChange` hears the ids of the pair on offer. */
  constructor(private readonly onChange: (ids: number[]) => void) {}

  show(sheet: OpenSheet | undefined): void {
    if (sheet?.title !== this.sheet?.title) this.index = 0;
    this.sheet = sheet;
    this.draw();
  }

  wait(isWaiting: boolean): void {
    this.isWaiting = isWaiting;
    this.bar.ariaBusy = String(isWaiting);
  }

  answer(areOne: boolean): void {
    const [main, other] = this.pair().map(({ id, name }) => ({ id, name }));
    if (!main || this.isWaiting) return;
    this.wait(true);
    host.postMessage({ type: "verdict", verdict: { main, other, areOne } });
  }

  undo(): void {
    if (this.isWaiting || byId("undo").hidden || byId("outcome").hidden) return;
    this.wait(true);
    host.postMessage({ type: "undo" });
  }

  skip(): void {
    this.index++;
    this.draw();
  }

  private pair(): Row[] {
    const { duplicates = [], characters = [] } = this.sheet ?? {};
    const found = duplicates.at(this.index);
    return found
      ? [found.main, found.other].map((id) => characters.find((row) => row.id === id)!)
      : [];
  }

  private draw(): void {
    const { bar } = this;
    const { duplicates = [] } = this.sheet ?? {};
    if (this.index >= duplicates.length) this.index = 0;
    const [main, other] = this.pair();
    const focused = [...bar.querySelectorAll("button")].findIndex(
      (each) => each === document.activeElement,
    );
    bar.hidden = !main;
    this.onChange(this.pair().map(({ id }) => id));
    if (!main) return bar.replaceChildren();

    function button(kind: string, action: () => void, ...content: (Node | string)[]): HTMLElement {
      const made = element("button", { type: "button", class: kind }, ...content);
      made.addEventListener("click", action);
      return made;
    }
    const link = ({ name, first: place }: Row): HTMLElement =>
      button("link", () => host.postMessage({ type: "reveal", place }), element("bdi", {}, name));
    const key = (letter: string): HTMLElement => element("kbd", {}, letter);
    const detail = `Likely duplicate ${this.index + 1} of ${duplicates.length}: ${duplicates[this.index].reason}.`;
    bar.replaceChildren(
      element(
        "p",
        {},
        "Is ",
        link(other),
        ` (${other.mentions}) the same as `,
        link(main),
        ` (${main.mentions})?`,
        element("small", {}, detail),
      ),
      element(
        "div",
        {},
        button("primary", () => this.answer(true), "Merge ", key("M")),
        button("", () => this.answer(false), "Not the same ", key("N")),
        duplicates.length > 1 ? button("", () => this.skip(), "Skip ", key("S")) : "",
      ),
    );
    if (document.hasFocus()) bar.querySelectorAll("button")[focused]?.focus();
  }
}
