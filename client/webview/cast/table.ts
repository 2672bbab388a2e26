/** The table of characters and chapters. One cell at a time is in the tab order. */
import { countOf } from "../../../server/src/document/wording";
import type { OpenSheet } from "../../../server/src/lsp/protocol/cast";
import { byId, element, host } from "./elements";

type Row = OpenSheet["characters"][number];
type Appearance = Row["appearances"][number];
type Cell = HTMLTableCellElement;

const ORDERS = {
  name: (a: Row, b: Row): number => a.name.localeCompare(b.name),
  first: (a: Row, b: Row): number => a.id - b.id,
  mentions: (a: Row, b: Row): number => b.mentions - a.mentions,
  spoken: (a: Row, b: Row): number => b.spoken - a.spoken,
};
type Order = keyof typeof ORDERS;

/** The least mentions, or words spoken, for the second and the third size of a mark. */
const SIZES = { mentions: [3, 15], spoken: [40, 300] };
const PAGE = 10;

function markOf({ mentions, spoken }: Appearance): HTMLElement {
  const [amount, steps] = spoken > 0 ? [spoken, SIZES.spoken] : [mentions, SIZES.mentions];
  const size = 1 + steps.filter((step) => amount >= step).length;
  return element("i", { class: `mark size${size}${spoken > 0 ? " speaks" : ""}` });
}

export class CastTable {
  private readonly table = document.querySelector("table")!;
  private readonly actions = new WeakMap<Cell, () => void>();
  private readonly head = this.table.createTHead();
  private readonly body = this.table.createTBody();
  /** The rows on the page, by all that they show. An edit changes few of them. */
  private drawn = new Map<string, HTMLElement>();
  /** Of the latest sheet, whose places follow the edits. */
  private readonly rows = new WeakMap<HTMLElement, Row>();
  private sheet: OpenSheet | undefined;
  private order: Order = "mentions";
  private filter = "";
  private marked: number[] = [];
  /** The cell in the tab order. Row 0 has the heads. */
  private cursor = { row: 1, column: 0 };

  constructor() {
    const { table } = this;
    const cellAt = ({ target }: Event): Cell | null => (target as Element).closest("td, th");
    const explain = (cell: Cell | null): void => {
      if (cell?.ariaLabel) byId("detail").textContent = cell.ariaLabel;
    };
    table.addEventListener("click", (event) => this.actions.get(cellAt(event)!)?.());
    table.addEventListener("mouseover", (event) => explain(cellAt(event)));
    table.addEventListener("focusin", (event) => {
      const cell = cellAt(event);
      if (cell) this.moveTo((cell.parentElement as HTMLTableRowElement).rowIndex, cell.cellIndex);
      explain(cell);
    });
    table.addEventListener("keydown", (event) => this.press(event));
  }

  show(sheet: OpenSheet | undefined): void {
    this.sheet = sheet;
    this.draw();
  }

  narrow(filter: string): void {
    this.filter = filter.trim().toLowerCase();
    this.draw();
  }

  /** Marks the rows of the pair that is on offer. */
  mark(ids: number[]): void {
    this.marked = ids;
    for (const row of this.table.rows)
      row.classList.toggle("offered", ids.includes(this.rows.get(row)?.id ?? -1));
  }

  focus(): void {
    this.current()?.focus({ preventScroll: true });
  }

  private current(): Cell | undefined {
    return this.table.rows[this.cursor.row]?.cells[this.cursor.column];
  }

  private moveTo(row: number, column: number): void {
    const { rows } = this.table;
    const within = (value: number, count: number): number =>
      Math.max(0, Math.min(value, count - 1));
    this.current()?.setAttribute("tabindex", "-1");
    this.cursor = { row: within(row, rows.length), column: within(column, rows[0].cells.length) };
    this.current()?.setAttribute("tabindex", "0");
  }

  private press(event: KeyboardEvent): void {
    const { row, column } = this.cursor;
    const isFar = event.ctrlKey || event.metaKey;
    const moves: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE, column],
      PageDown: [row + PAGE, column],
      Home: [isFar ? 0 : row, 0],
      End: [isFar ? Infinity : row, Infinity],
    };
    if (event.key === "Enter" || event.key === " ") this.actions.get(this.current()!)?.();
    else if (event.key in moves && !event.altKey) {
      this.moveTo(...moves[event.key]);
      this.focus();
      this.current()?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else return;
    event.preventDefault();
  }

  private cell(
    tag: "td" | "th",
    attributes: Record<string, string>,
    action: (() => void) | undefined,
    ...content: (Node | string)[]
  ): Cell {
    const cell = element(tag, { tabindex: "-1", ...attributes }, ...content);
    if (action) this.actions.set(cell, action);
    cell.classList.toggle("acts", action !== undefined);
    return cell;
  }

  private heads({ chapters, unit }: OpenSheet): HTMLElement {
    const head = (text: string, kind: string, order?: Order): Cell => {
      const direction = order === "name" || order === "first" ? "ascending" : "descending";
      const attributes = {
        scope: "col",
        class: kind,
        ...(order === this.order && { "aria-sort": direction }),
      };
      const sort = (): void => {
        this.order = order!;
        this.draw();
      };
      return this.cell("th", attributes, order && sort, text);
    };
    return element(
      "tr",
      {},
      head("Character", "name", "name"),
      head("Pronouns", "fact"),
      head("First", "fact", "first"),
      head("Mentions", "count", "mentions"),
      head(unit === "word" ? "Words spoken" : "Characters spoken", "count last", "spoken"),
      ...chapters.map(({ label, title }) =>
        this.cell(
          "th",
          { scope: "col", class: "chapter", title, "aria-label": title },
          undefined,
          label,
        ),
      ),
    );
  }

  private row({ chapters, unit, hasSpeakers }: OpenSheet, row: Row): HTMLElement {
    const made = element("tr");
    /** Goes to the row's place in a chapter, or else to its first mention. */
    const reveal = (chapter?: number) => (): void => {
      const { appearances, first } = this.rows.get(made)!;
      const place = appearances.find((each) => each.chapter === chapter)?.place ?? first;
      host.postMessage({ type: "reveal", place });
    };
    const appearances = new Map(row.appearances.map((each) => [each.chapter, each]));
    const grid = chapters.map(({ title }, chapter) => {
      const here = appearances.get(chapter);
      const spoken = here?.spoken ? `speaks ${countOf(here.spoken, unit)}, ` : "";
      const what = here ? spoken + countOf(here.mentions, "mention") : "absent";
      const attributes = { class: "chapter", "aria-label": `${row.name} in ${title}: ${what}` };
      return this.cell("td", attributes, here && reveal(chapter), here ? markOf(here) : "");
    });
    const opening = chapters[row.appearances[0].chapter];
    const line = `line ${row.first.range.start.line + 1}`;
    const first = chapters.length > 1 ? `ch. ${opening.label}` : line;
    const firstLine = row.appearances.find(({ spoken }) => spoken > 0);
    const others = row.otherNames.join(", ");
    const names = [row.name, ...row.otherNames].join(", ");
    made.append(
      this.cell(
        "th",
        { scope: "row", class: "name", title: names, "aria-label": names },
        reveal(),
        element("bdi", {}, row.name),
        element("small", {}, others),
      ),
      this.cell("td", { class: "fact" }, undefined, row.pronouns ?? ""),
      this.cell(
        "td",
        { class: "fact", "aria-label": `${row.name} first appears in ${opening.title}, ${line}` },
        reveal(),
        first,
      ),
      this.cell("td", { class: "count" }, undefined, row.mentions.toLocaleString("en")),
      this.cell(
        "td",
        { class: "count last" },
        firstLine && reveal(firstLine.chapter),
        hasSpeakers ? row.spoken.toLocaleString("en") : "–",
      ),
      ...grid,
    );
    return made;
  }

  private drawRows(sheet: OpenSheet, rows: Row[]): void {
    const { body } = this;
    const columns = JSON.stringify([sheet.chapters, sheet.unit, sheet.hasSpeakers]);
    const drawn = new Map<string, HTMLElement>();
    for (const row of rows) {
      const { id: _id, first, appearances, ...facts } = row;
      const cells = appearances.map(({ chapter, mentions, spoken }) => [chapter, mentions, spoken]);
      let key = JSON.stringify([facts, first.range.start.line, cells]) + columns;
      while (drawn.has(key)) key += " ";
      const made = this.drawn.get(key) ?? this.row(sheet, row);
      this.rows.set(made, row);
      drawn.set(key, made);
    }
    for (const [key, made] of this.drawn) if (!drawn.has(key)) made.remove();
    [...drawn.values()].forEach((made, index) => {
      if (body.rows.item(index) !== made) body.insertBefore(made, body.rows.item(index));
    });
    this.drawn = drawn;
  }

  private draw(): void {
    const { sheet, table, filter } = this;
    const rows = (sheet?.characters ?? [])
      .filter(({ name, otherNames }) =>
        [name, ...otherNames].some((each) => each.toLowerCase().includes(filter)),
      )
      .sort(ORDERS[this.order]);
    table.hidden = rows.length === 0;
    byId("empty").hidden = !table.hidden;
    if (!sheet) return;
    byId("empty").textContent = filter
      ? "No character has such a name."
      : "Corefer finds no characters in this text.";
    const hadFocus = document.hasFocus() && table.contains(document.activeElement);
    this.current()?.setAttribute("tabindex", "-1");
    this.head.replaceChildren(this.heads(sheet));
    this.drawRows(sheet, rows);
    this.mark(this.marked);
    this.moveTo(this.cursor.row, this.cursor.column);
    if (hadFocus) this.focus();
  }
}
