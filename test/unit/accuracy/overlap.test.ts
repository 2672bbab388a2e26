import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fingerprints, overlapCheck } from "../../accuracy/overlap";
import { prose } from "../../support/model";
import { story } from "../../support/story";

const check = overlapCheck("models/en");
const labelled = readFileSync("models/training/labelled/en/written/contracts/loan.txt", "utf8");
const trained = labelled.replace(/\{p?\d+\*?\||\}/g, "");

test("a text that holds training text is refused, however it is wrapped or cased", () => {
  for (const text of [trained, `${story(200)} ${trained.toUpperCase().replaceAll(" ", "\r\n")}`]) {
    expect(() => check(prose(text).input)).toThrow("The model was trained on");
  }
  expect(() => check(prose(story(200)).input)).not.toThrow();
});

// Training wrote this folder's hashes, and tests/test_splits.py holds that it still would.
const BOTH_SCRIPTS = "test/fixtures/trained-on";
const mixed = readFileSync(`${BOTH_SCRIPTS}/text.txt`, "utf8");

test("the hashes are those of training, in both scripts", () => {
  const own = [...fingerprints(mixed)].map((hash) => hash.toString(16).padStart(8, "0"));
  expect(own.sort().join("")).toBe(readFileSync(`${BOTH_SCRIPTS}/trained-on.bin`, "hex"));
});

test("Chinese training text is refused, whatever its punctuation", () => {
  const refuse = overlapCheck(BOTH_SCRIPTS);
  const han = mixed.replace(/\P{Script=Han}+/gu, "\n");
  expect(() => refuse(prose(han).input)).toThrow("The model was trained on");
  expect(() => refuse(prose([...han].reverse().join("")).input)).not.toThrow();
});
