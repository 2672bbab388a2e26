import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { overlapCheck } from "../../accuracy/overlap";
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
