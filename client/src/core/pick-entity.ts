import * as vscode from "vscode";
import { countOf } from "../../../server/src/document/wording";
import { EntitiesRequest, type EntitySummary } from "../../../server/src/lsp/protocol/writing";
import { plain } from "./editor";
import type { Target } from "./target";

export const describe = (
  { count: mentions, pronouns, aliases, otherNames }: EntitySummary,
  count: string | number = mentions,
) => [count, pronouns, [...aliases, ...otherNames].join(", ")].filter(Boolean).join(" · ");

export const isSameEntity = (a: EntitySummary, b: EntitySummary) =>
  JSON.stringify(a.range) === JSON.stringify(b.range);

export function entityItem(target: Target, entity: EntitySummary) {
  const details = describe(entity, countOf(entity.count, "mention"));
  const description = plain(`${target.placeOf(entity.range)} · ${details}`);
  return { label: plain(entity.name), description, entity: entity as EntitySummary | null };
}

/** Every entity, with the likely ones for the target's mention first. */
export async function candidatesFor({ server, uri, range }: Target): Promise<EntitySummary[]> {
  return (await server.request(EntitiesRequest, { uri, near: range })).entities;
}

/** Null for a new entity; undefined if none is chosen. */
export async function pickEntity(
  target: Target,
  title: string,
): Promise<EntitySummary | null | undefined> {
  const items = (await candidatesFor(target)).map((entity) => entityItem(target, entity));
  const fresh = { label: "$(add) Someone or something new", description: "", entity: null };
  items.splice(Math.min(items.length, 4), 0, fresh);
  return (await vscode.window.showQuickPick(items, { title, matchOnDescription: true }))?.entity;
}
