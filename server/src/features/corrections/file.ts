/** The file of corrections that lies beside a text: its format, and reading and writing it. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { reasonOf, sleepSync, writeAtomically } from "../../engine/disk";
import { TARGET_SETS } from "../../languages/rules";
import { InputError } from "../../runtime/errors";
import { Anchors, LONGEST_PLACE, type Anchor } from "./anchor";
import { mapPlaces, type Correction } from "./correction";

export const ENDING = ".corefer.json";
const VERSION = 2;

const anchor = z.looseObject({
  line: z.int(),
  before: z.string(),
  text: z.string().check(z.minLength(1), z.maxLength(LONGEST_PLACE)),
  after: z.string(),
  file: z.optional(z.string()),
  byName: z.optional(z.boolean()),
});
const name = z.string().check(z.minLength(1));
const kind = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.looseObject({ kind: z.literal(kind), ...shape, made: z.optional(z.string()) });
const FILE = z.strictObject({
  version: z.literal([1, VERSION]),
  corrections: z.array(
    z.discriminatedUnion("kind", [
      kind("link", { mention: anchor, to: z.nullable(anchor), carries: z.optional(z.boolean()) }),
      kind("merge", { mention: anchor, to: anchor }),
      kind("apart", { mention: anchor, to: anchor }),
      kind("notMention", { mention: anchor }),
      kind("pronouns", { mention: anchor, set: z.enum(TARGET_SETS), uses: z.array(anchor) }),
      kind("saidBy", { mention: anchor, to: z.nullable(anchor) }),
      kind("dismissed", { mention: anchor, rule: z.optional(name), subject: z.optional(name) }),
      kind("name", { mention: anchor, name: z.optional(name), aliases: z.optional(z.array(name)) }),
      kind("narrator", { mention: z.optional(anchor), name }),
    ]),
  ),
});

/** The message is ready to show. */
export class CorrectionsError extends InputError {}

/** Format 1 had no merge. It linked an entity's first mention, and the rest came along. */
const fromFormat1 = (correction: Correction<Anchor>): Correction<Anchor> =>
  correction.kind === "link" && correction.to ? { ...correction, carries: true } : correction;

export function parseCorrections(content: string, path: string): Correction<Anchor>[] {
  const refuse = (why: string) => new CorrectionsError(`${basename(path)} ${why}`);
  let json: unknown;
  try {
    json = JSON.parse(content.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw refuse(`is damaged: ${(cause as Error).message}.`);
  }
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > VERSION) {
    throw refuse(`has format ${version}, and this Corefer reads up to ${VERSION}. Update Corefer.`);
  }
  const result = FILE.safeParse(json);
  if (result.success)
    return version === 1 ? result.data.corrections.map(fromFormat1) : result.data.corrections;
  throw refuse(
    `is damaged: ${result.error.issues[0].path.join(".") || "its outline"} is not valid.`,
  );
}

export const printCorrections = (corrections: Correction<Anchor>[]) =>
  `${JSON.stringify({ version: VERSION, corrections }, null, 2)}\n`;

/** Undefined if there is no such file. */
export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(code)) return undefined;
    throw new CorrectionsError(`${basename(path)} cannot be read: ${message}.`);
  }
}

const unwritable = (path: string, cause: unknown) =>
  new CorrectionsError(`${basename(path)} cannot be written: ${reasonOf(cause)}.`);

/** A file that quotes a text is never open to more people than that text is. */
export function save(path: string, content: string, quoted = path): void {
  try {
    const [own, text] = [path, quoted].map(
      (each) => statSync(each, { throwIfNoEntry: false })?.mode,
    );
    const mode = text === undefined ? undefined : (own ?? 0o666) & (text | 0o600) & 0o777;
    writeAtomically(path, content, mode);
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** A lock that is older than this was left by an editor that crashed. */
const STALE_MS = 5000;
const RETRY_MS = 5;

/** Other processes wait meanwhile. A lock is held for one read and one write. */
export function whileLocked(path: string | undefined, work: () => void): void {
  if (!path) return work();
  // Loading it hooks every signal, after which Ctrl+C waits for a busy command line to pause.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { lockSync } = require("proper-lockfile") as typeof import("proper-lockfile");
  let release: (() => void) | undefined;
  for (let waited = 0; !release; waited += RETRY_MS) {
    try {
      release = lockSync(path, { realpath: false, stale: STALE_MS });
    } catch (cause) {
      // Where no lock can be made, neither can the file be written, which gives the cause.
      if ((cause as NodeJS.ErrnoException).code !== "ELOCKED") break;
      if (waited > 2 * STALE_MS) throw unwritable(path, cause);
      sleepSync(RETRY_MS);
    }
  }
  try {
    work();
  } finally {
    release?.();
  }
}

/** The corrections that a text left behind when it was renamed: theirs is gone, and they fit. */
export function findOrphan(textPath: string, text: string): string | undefined {
  const folder = dirname(textPath);
  const anchors = new Anchors(text);
  function fits(path: string): boolean {
    try {
      const placed = parseCorrections(readIfThere(path) ?? "", path).filter(
        ({ mention }) => mention,
      );
      const found = placed.filter((each) => mapPlaces(each, (place) => anchors.find(place)));
      return found.length > placed.length / 2;
    } catch (error) {
      if (error instanceof CorrectionsError) return false; // nothing shows that it is this text's
      throw error;
    }
  }
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch {
    return undefined; // a folder that cannot be listed shows no orphan
  }
  return names
    .filter((name) => name.endsWith(ENDING))
    .map((name) => join(folder, name))
    .find((path) => !existsSync(path.slice(0, -ENDING.length)) && fits(path));
}
