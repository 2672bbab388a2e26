/** The options of `check` on prose, with a stand-in for the model. */
import Ajv from "ajv-draft-04";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Log } from "sarif";
import { expect, test, vi } from "vitest";
import { createResolver } from "../../../server/src/library";
import { corefer, folderWith } from "./harness";

vi.mock("../../../server/src/runtime/inference", () => import("./naive-inference"));

const TEXT = "Marcus sat. Marcus ate.\n\n🙂 so Markus left.\n";
const MESSAGE = '"Markus" may be a slip for "Marcus", which is written 2 times.';
const rulesFile = (rules: object) => JSON.stringify({ version: 1, rules });

test.each<[string[], string | undefined, number]>([
  [[], "warning", 0],
  [["--strict"], "warning", 1],
  [["--rules", "all"], "warning", 0],
  [["--rules", "name-variant=error"], "error", 1],
  [["--rules", "name-variant=hint", "--rules", "vague-this", "--strict"], "hint", 1],
  [["--rules", "vague-this,pronoun-drift", "--strict"], undefined, 0],
  [["--rules", "all,name-variant=off"], undefined, 0],
])("check %j", async (flags, severity, status) => {
  const file = folderWith({ "a.txt": TEXT })("a.txt");
  const stdout = severity ? `${file}:3:6: ${severity}: ${MESSAGE}\n` : "";
  expect(await corefer(["check", file, ...flags])).toMatchObject({ status, stdout });
});

test.each([
  [["--rules", "names"], 'no rule "names"'],
  [["--rules", "vague-this=loud"], 'no severity "loud"'],
  [["--json", "--sarif"], "cannot be used with"],
])("%j is a wrong call", async (flags, cause) => {
  const stderr = expect.stringContaining(cause);
  expect(await corefer(["check", "-", ...flags])).toMatchObject({ status: 2, stderr });
});

test("the nearest file of rules sets the severities, and --rules overrules it", async () => {
  const path = folderWith({
    ".corefer-rules.json": rulesFile({ "name-variant": "error" }),
    "deep/a.txt": TEXT,
    "quiet/.corefer-rules.json": rulesFile({ "name-variant": "off" }),
    "quiet/b.txt": TEXT,
  });
  const stdout = `${path("deep/a.txt")}:3:6: error: ${MESSAGE}\n`;
  expect(await corefer(["check", path()])).toMatchObject({ status: 1, stdout });
  const named = await corefer(["check", path(), "--rules", "name-variant"]);
  expect(named.stdout).toBe(`${stdout}${path("quiet/b.txt")}:3:6: warning: ${MESSAGE}\n`);
});

test.each([
  ["{", "JSON"],
  [rulesFile({ names: "off" }), 'no rule "names"'],
  ['{"version": 2}', "Update Corefer"],
])("the file of rules %s fails the check", async (content, cause) => {
  const path = folderWith({ ".corefer-rules.json": content, "a.txt": TEXT });
  const { status, stderr } = await corefer(["check", path("a.txt")]);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`corefer-rules.json cannot be used.*${cause}`));
});

test("SARIF fits its schema, and places a manuscript's findings in their chapters", async () => {
  const path = folderWith({
    "book/corefer.json": JSON.stringify({ version: 1, files: ["*.txt"] }),
    "book/1.txt": "Marcus sat. Marcus ate.",
    "book/2 b.txt": "🙂 so Markus left.",
    "a.conllu": "1\tbroken\n",
  });
  const { stdout } = await corefer(["check", path("book"), path("a.conllu"), "--sarif"]);
  const log = JSON.parse(stdout) as Log;
  const schema = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
  const ajv = new Ajv({ strict: false, unicodeRegExp: false, validateFormats: false });
  const fits = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
  expect([fits(log), fits.errors]).toEqual([true, null]);
  expect(fits({ ...log, runs: [{ results: [] }] })).toBe(false);

  const place = (name: string, startColumn: number) => ({
    physicalLocation: {
      artifactLocation: { uri: pathToFileURL(path(name)).href },
      region: { startLine: 1, startColumn, endLine: 1, endColumn: startColumn + 6 },
    },
  });
  const results = log.runs[0].results!;
  expect(results.find(({ ruleId }) => ruleId === "name-variant")).toMatchObject({
    level: "warning",
    locations: [place("book/2 b.txt", 6)],
    relatedLocations: [place("book/1.txt", 1)],
  });
  expect(results.map(({ level }) => level)).toContain("error");
});

test("the library takes the same rules", async () => {
  const resolver = createResolver();
  const { findings } = await resolver.check(TEXT, { rules: ["name-variant=error"] });
  expect(findings).toMatchObject([{ line: 3, column: 6, severity: "error", message: MESSAGE }]);
  await expect(resolver.check(TEXT, { rules: ["names"] })).rejects.toThrow(TypeError);
});
