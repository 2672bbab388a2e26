/** Grouping, counting and remembering by key. */

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

/** The sum of the weights for each key, in the order that the keys first appear. */
export function totalsBy<T, K>(items: Iterable<T>, key: (item: T) => K, weight = (_: T) => 1) {
  const totals = new Map<K, number>();
  for (const item of items) {
    const name = key(item);
    totals.set(name, (totals.get(name) ?? 0) + weight(item));
  }
  return totals;
}

/** The distinct keys, the heaviest first. */
export const ranked = <K>(totals: Map<K, number>): K[] =>
  [...totals].sort((a, b) => b[1] - a[1]).map(([key]) => key);

/** Of equally common values, the one that reaches that count first. */
export function commonest<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  let best: T | undefined;
  let most = 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > most) [best, most] = [value, count];
  }
  return best;
}

/** The value for a key of a `Map` or a `WeakMap`, which is made when it is first asked for. */
export function cached<K, V>(
  map: Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown },
  key: K,
  make: () => NoInfer<V>,
): V {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, (value = make()));
  return value as V;
}
