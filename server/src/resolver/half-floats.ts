/** Floats kept in 16 bits: a novel's mention vectors are the largest thing that is remembered. */
import { Float16Array } from "@petamoriken/float16";

/** IEEE half precision. Whole numbers up to 2,048, such as a word's place in a window, stay exact. */
export type Halves = Uint16Array;

/** By its bits, the value of each. Most programs that load this never need it. */
let table: Float32Array | undefined;

function makeTable(): Float32Array {
  const bits = new Uint16Array(2 ** 16).map((_, each) => each);
  return new Float32Array(new Float16Array(bits.buffer));
}

export const toHalves = (floats: Float32Array): Halves =>
  new Uint16Array(new Float16Array(floats).buffer);

/** Writes `count` of the halves, from `start` on, into the floats from `to` on. */
export function expand(
  halves: Halves,
  start: number,
  count: number,
  floats: Float32Array,
  to: number,
): void {
  const values = (table ??= makeTable());
  for (let at = 0; at < count; at++) floats[to + at] = values[halves[start + at]];
}
