/** Who has met whom. People who talk together, or are named in one list, are not one person. */
import { cached, totalsBy } from "../../document/group";
import { wordExtent } from "../../document/mentions";
import type { Document, Entity } from "../../document/model";
import { firstWhere } from "../../document/spans";
import { outerSpeeches } from "./characters";

/** Of the quieter one's lines. Fewer exchanges than this may be wrong speakers. */
const LEAST_EXCHANGES = 0.05;

const pairKey = (a: Entity, b: Entity): string => `${Math.min(a.id, b.id)} ${Math.max(a.id, b.id)}`;

/** For each pair, the lines in which one addresses or answers the other. */
function exchangesOf(document: Document): Map<string, number> {
  const pairs = outerSpeeches(document).flatMap(({ speaker, addressee, quotation }, index, all) => {
    const answered = quotation.turn === "reply" ? all[index - 1]?.speaker : undefined;
    const others = [...new Set([addressee, answered])];
    return others.flatMap((other) => (speaker && other ? pairKey(speaker, other) : []));
  });
  return totalsBy(pairs, (key) => key);
}

/** The pairs that are named in one list, as in "Ann and Annie". */
function listedTogether({ entities }: Document): Set<string> {
  const names = entities
    .flatMap((entity) =>
      entity.mentions.flatMap(({ kind, head }) => (kind === "proper" ? { entity, head } : [])),
    )
    .sort((a, b) => a.head - b.head);
  const pairs = new Set<string>();
  for (const list of entities.flatMap(({ mentions }) => mentions)) {
    if (list.kind !== "list") continue;
    const { start, end } = wordExtent(list);
    const [first, last] = [start, end].map((word) => firstWhere(names, ({ head }) => head >= word));
    const items = names.slice(first, last);
    for (const a of items) for (const b of items) pairs.add(pairKey(a.entity, b.entity));
  }
  return pairs;
}

const read = (document: Document) => ({
  exchanges: exchangesOf(document),
  listed: listedTogether(document),
  lines: totalsBy(outerSpeeches(document), ({ speaker }) => speaker),
});
const known = new WeakMap<Document, ReturnType<typeof read>>();

export function haveMet(document: Document, first: Entity, second: Entity): boolean {
  const { exchanges, listed, lines } = cached(known, document, () => read(document));
  const key = pairKey(first, second);
  const fewest = Math.min(lines.get(first) ?? 0, lines.get(second) ?? 0);
  return (exchanges.get(key) ?? 0) > LEAST_EXCHANGES * fewest || listed.has(key);
}
