/** The cast sheet's page: its messages and its keys. */
import { countOf } from "../../../server/src/document/wording";
import type { OpenSheet, ToSheet } from "../../../server/src/lsp/protocol/cast";
import { byId, host } from "./elements";
import { Offer } from "./offer";
import { CastTable } from "./table";

const table = new CastTable();
const offer = new Offer((ids) => table.mark(ids));
const filter = byId("filter") as HTMLInputElement;

const KEYS: Record<string, () => void> = {
  m: () => offer.answer(true),
  n: () => offer.answer(false),
  s: () => offer.skip(),
  u: () => offer.undo(),
  "/": () => filter.focus(),
};

function summaryOf({ characters, chapters, hasSpeakers, unattributed, unit }: OpenSheet): string {
  return [
    countOf(characters.length, "character"),
    countOf(chapters.length, "chapter"),
    !hasSpeakers && "this model does not tell who speaks",
    unattributed > 0 && `${countOf(unattributed, unit)} of speech with no speaker`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function show(sheet: OpenSheet | undefined): void {
  const title = sheet ? `Cast of ${sheet.title}` : "Cast";
  if (title !== byId("title").textContent) byId("outcome").hidden = true;
  byId("title").textContent = title;
  byId("summary").textContent = sheet ? summaryOf(sheet) : "";
  table.show(sheet);
  offer.show(sheet);
  offer.wait(false);
  if (document.hasFocus() && document.activeElement === document.body) table.focus();
}

window.addEventListener("message", ({ data }: MessageEvent<ToSheet>) => {
  if (data.type === "sheet") {
    host.setState({ uri: data.uri });
    byId("undo").hidden = !data.canUndo;
    show(data.sheet);
    if (data.canUndo) byId("outcome").hidden = false;
  } else if (data.type === "empty") {
    show(undefined);
    byId("empty").textContent = data.message;
  } else if (data.type === "note") {
    byId("outcome").hidden = false;
    byId("note").textContent = data.message;
    if (data.isSettled) offer.wait(false);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.target === filter) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    if (!event.isComposing) table.focus();
  } else {
    // With a Chinese input method on, a key is known only by its place.
    const key = event.key === "Process" ? event.code.replace("Key", "") : event.key;
    const action = KEYS[key.toLowerCase()];
    if (!action || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
});

window.addEventListener("focus", () => document.activeElement === document.body && table.focus());
filter.addEventListener("input", () => table.narrow(filter.value));
byId("undo").addEventListener("click", () => offer.undo());
host.postMessage({ type: "ready" });
