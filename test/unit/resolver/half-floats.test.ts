import { expect, test } from "vitest";
import { expand, toHalves } from "../../../server/src/resolver/half-floats";

test("places in a window stay exact, and other numbers keep three digits", () => {
  const places = Float32Array.from({ length: 2050 }, (_, place) => place - 1);
  const others = Float32Array.of(0.001234, -0.7654, 31.41, 1e-9);
  const kept = new Float32Array(places.length + others.length);
  expand(toHalves(places), 0, places.length, kept, 0);
  expand(toHalves(others), 1, 3, kept, places.length + 1);

  expect(kept.subarray(0, places.length)).toEqual(places);
  const [skipped, small, large, tiny] = kept.subarray(places.length);
  expect([skipped, tiny]).toEqual([0, 0]);
  expect(small / others[1]).toBeCloseTo(1, 3);
  expect(large / others[2]).toBeCloseTo(1, 3);
});
