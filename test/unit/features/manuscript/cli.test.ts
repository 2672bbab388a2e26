import { expect, test, vi } from "vitest";
import { CorrectionStore } from "../../../../server/src/features/corrections/store";
import type { ResolveRequest } from "../../../../server/src/resolver/request";
import { corefer, folderWith } from "../../cli/harness";

vi.mock("../../../../server/src/runtime/inference", async (original) => {
  const { naive } = await import("./naive");
  return {
    ...(await original<object>()),
    Inference: class {
      resolve = ({ input }: ResolveRequest) => Promise.resolve(naive(input));
      forget() {}
      dispose() {}
    },
  };
});

const book = (more: object = {}) => ({
  "corefer.json": JSON.stringify({ version: 1, files: ["*.md"], ...more }),
  "2.md": "Bram waved to Ada.\n",
  "10.md": "---\ntitle: Ten\n---\nShe saw Addie, and Bram left.\n",
  "notes.txt": "Ada is 30.",
});

interface Printed {
  id: string;
  text: string;
  entities: { id: number; name: string; mentions: { start: number; end: number }[] }[];
}

/** For each file, "id name: mentions". */
async function resolved(folder: string, ...options: string[]) {
  const { stdout, ...rest } = await corefer(["resolve", folder, "--to", "json", ...options]);
  const files = stdout.trim().split("\n");
  const entities = files.map((line) => {
    const { id, text, entities } = JSON.parse(line) as Printed;
    return [
      id.split(/[/\\]/).at(-1),
      ...entities.map(
        (each) =>
          `${each.id} ${each.name}: ${each.mentions.map((m) => text.slice(m.start, m.end))}`,
      ),
    ];
  });
  return { entities, ...rest };
}

test("resolve reads the listed files as one text, also below the folder that is named", async () => {
  const below = Object.entries(book()).map(([name, text]) => [`book/${name}`, text]);
  const path = folderWith(Object.fromEntries(below));
  for (const folder of [path("book"), path()]) {
    expect((await resolved(folder)).entities).toEqual([
      ["2.md", "0 Bram: Bram", "1 Ada: Ada"],
      ["10.md", "0 Bram: Bram", "1 Ada: She"],
    ]);
  }
});

test("the cast joins and names, and one that the text lacks is a warning", async () => {
  const cast = [{ name: "Ada Byron", aliases: ["Ada", "Addie"] }, { name: "Cora" }];
  const { entities, status, stderr } = await resolved(folderWith(book({ cast }))());
  expect(entities[1]).toContain("1 Ada Byron: She,Addie");
  expect(status).toBe(0);
  expect(stderr).toMatch(/corefer\.json: warning: No mention reads "Cora"/);
});

test("a chapter's correction may point into another chapter", async () => {
  const files = book();
  const path = folderWith(files);
  const store = new CorrectionStore(path("10.md"));
  store.neighbours = () => new Map([["2.md", files["2.md"]]]);
  const start = files["10.md"].indexOf("Addie");
  const to = { start: 0, end: 4, file: "2.md" };
  store.add(files["10.md"], [{ kind: "link", mention: { start, end: start + 5 }, to }]);
  expect((await resolved(path())).entities[1]).toContain("0 Bram: Addie,Bram");
});

test("--rewrite takes a name from an earlier chapter", async () => {
  const { stdout } = await corefer(["resolve", folderWith(book())(), "--rewrite"]);
  expect(stdout).toContain("title: Ten\n---\nAda saw Addie");
});

test("check places a hint in its own chapter", async () => {
  const path = folderWith({ ...book(), "2.md": "rain fell.\n", "10.md": "\nso she ran." });
  expect(await corefer(["check", path(), "--rules", "unclear-pronoun"])).toMatchObject({
    stdout: `${path("10.md")}:2:4: hint: Nobody named so far fits "she".\n`,
    stderr: expect.stringContaining("Checked two files"),
  });
});

test("a bad description is located, and each file is read on its own", async () => {
  const path = folderWith({ ...book(), "corefer.json": '{\n "version": 1, "files": 3 }' });
  const { entities, status, stderr } = await resolved(path());
  expect(status).toBe(1);
  expect(stderr).toMatch(/corefer\.json:2:25: error: "files" must be a list/);
  expect(entities.map(([name]) => name)).toEqual(["10.md", "2.md", "notes.txt"]);
});

test("an unreadable chapter is named, and the others still join", async () => {
  const path = folderWith({ ...book(), "3.md": Buffer.from("Zoë", "latin1") });
  const { entities, status, stderr } = await resolved(path());
  expect(status).toBe(1);
  expect(stderr).toMatch(/3\.md: error: It is not valid UTF-8/);
  expect(entities[1]).toContain("1 Ada: She");
});

test("a chapter in another language is left alone, unless the language is named", async () => {
  const path = folderWith({
    ...book(),
    "1.md": "Ada walked to the mill with her brother, and they waited there until it was dark.\n",
    "3.md": "Ada 走到渡口，等了很久，船一直没有来。\n",
    "4.md": "Ada Marsh, miller\n\n".repeat(20),
  });
  const { entities, status, stderr } = await resolved(path());
  expect([status, entities[2]]).toEqual([0, ["3.md"]]);
  expect(entities[3][1]).toMatch(/^0 Ada/);
  expect(stderr).toBe(
    `${path("3.md")}: warning: This chapter is in Chinese, and the manuscript in English. It is left alone.\n`,
  );
  expect((await resolved(path(), "--language", "en")).entities[2]).toEqual(["3.md", "0 Ada: Ada"]);
});
