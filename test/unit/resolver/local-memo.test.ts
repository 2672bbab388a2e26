import { expect, test } from "vitest";
import {
  LocalKeys,
  LocalMemo,
  windowKey,
} from "../../../server/src/resolver/characters/local-memo";
import { tokensOf } from "../../../server/src/resolver/tokens";
import { readProse } from "../../../server/src/text/prose";

/** A window of ten words for each digit, which is its content. */
const keysOf = (digits: string) =>
  new LocalKeys([...digits].map((digit, place) => ({ start: 10 * place, key: digit.repeat(40) })));
const keyAt = (digits: string, start: number) => keysOf(digits).of({ start, end: start + 3 });

test("a key follows its window and the one on each side, wherever they stand", () => {
  const { value } = keyAt("12345", 22);
  expect([keyAt("92348", 22).value, keyAt("7712345", 42).value]).toEqual([value, value]);
  const others = [keyAt("19345", 22), keyAt("12945", 22), keyAt("12395", 22), keyAt("12345", 23)];
  expect(others.map((each) => each.value)).not.toContain(value);
});

test("a value serves once, in the next version alone", () => {
  const memo = new LocalMemo<number>();
  let made = 0;
  const get = () => memo.get(keyAt("123", 12), () => ++made);
  get();
  memo.startVersion();
  expect([get(), get()]).toEqual([1, 2]);
  memo.startVersion();
  memo.startVersion();
  expect(get()).toBe(3);
});

test("a window that a note is moved through is not known again", () => {
  const text = "Ada left.\n\nBo\\footnote{A cook.} ran home.";
  const tokens = tokensOf(readProse("", text, "latex"));
  const twice = (start: number, end: number) =>
    [1, 2].map(() => windowKey(tokens, { start, end }, "ab").key);
  expect(twice(0, 3)).toEqual(["ab", "ab"]);
  expect(new Set(twice(3, 7)).size).toBe(2);
});
