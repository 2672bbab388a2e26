/** Builds the page from nodes and never from HTML, so that the user's text stays text. */
import type { FromSheet } from "../../../server/src/lsp/protocol/cast";

declare function acquireVsCodeApi(): {
  postMessage(message: FromSheet): void;
  setState(state: { uri: string }): void;
};

export const host = acquireVsCodeApi();

export const byId = (id: string): HTMLElement => document.getElementById(id)!;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
