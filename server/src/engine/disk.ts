/** Finds, reads and writes files. */
import {
  accessSync,
  constants,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { decodeText, EncodingError, UnreadableError } from "../text/decode";

/** Why a file or a folder is left out. */
export interface Fault {
  path: string;
  /** Ready to show after the path. */
  message: string;
  /** Nothing is missing because of it. */
  harmless?: boolean;
}

/** Paths are below the root, with "/" between their parts. */
export interface Walk {
  wants(file: string): boolean;
  enters?(folder: string): boolean;
  followsLinks?: boolean;
  onFault(fault: Fault): void;
}

/** "no such file or directory", without the code and the call that Node adds. */
export function reasonOf(cause: unknown): string {
  const { errno, message } = cause as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** A text in Node ends at 536 million characters. */
const MOST_MB = 500;

export function checkSize(bytes: number): void {
  if (bytes > MOST_MB * 2 ** 20)
    throw new UnreadableError(
      `It is over ${MOST_MB} MB, the limit for one file. Split it into parts.`,
    );
}

/** `option` is that by which the user can name an encoding. */
export function whyUnreadable(cause: unknown, option?: string): string {
  if (cause instanceof EncodingError && option)
    return cause.message.replace(
      /\.$/,
      `, or name its encoding with ${option}, such as windows-1252, gbk or big5.`,
    );
  return cause instanceof UnreadableError ? cause.message : `Cannot read it: ${reasonOf(cause)}.`;
}

export function readBytes(path: string): Buffer {
  const stats = statSync(path);
  // Reading a pipe would wait for ever.
  if (!stats.isFile()) throw new Error("it is no ordinary file");
  checkSize(stats.size);
  return readFileSync(path);
}

/** As an editor shows it, without a byte order mark. */
export const readText = (path: string, encoding?: string): string =>
  decodeText(readBytes(path), encoding).replace(/^\uFEFF/, "");

export const isBelow = (path: string, folder: string) =>
  path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** Undefined for a link to anything else, and for one that leads nowhere. */
function linkedFolder(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync(path) : undefined;
  } catch {
    return undefined; // Reading it gives the cause.
  }
}

/** macOS finds a file by either encoding of its accents, and editors use the composed one. */
const editorName = (name: string) => (process.platform === "darwin" ? name.normalize() : name);

/** Hidden files and node_modules are passed over. */
export function* walk(root: string, options: Walk): Generator<string> {
  const { wants, enters = () => true, followsLinks, onFault } = options;

  /** `trail` has the real paths of the folders that lead here. */
  function* visit(below: string, trail: string[]): Generator<string> {
    const folder = join(root, below);
    let entries;
    try {
      entries = readdirSync(folder, { withFileTypes: true });
      trail = [...trail, realpathSync(folder)];
    } catch (cause) {
      return onFault({ path: folder, message: `Cannot list it: ${reasonOf(cause)}.` });
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const relative = editorName(below ? `${below}/${entry.name}` : entry.name);
      const path = join(root, relative);
      const target = entry.isSymbolicLink() ? linkedFolder(path) : undefined;
      if (!target && !entry.isDirectory()) {
        if ((entry.isFile() || entry.isSymbolicLink()) && wants(relative)) yield relative;
      } else if (!enters(relative)) continue;
      else if (target && trail.some((each) => each === target || isBelow(each, target))) {
        const message = "This link leads back to a folder that holds it, so it is not followed.";
        onFault({ path, message, harmless: true });
      } else if (!target || followsLinks) yield* visit(relative, trail);
    }
  }
  yield* visit("", []);
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** On Windows, a virus scanner or an indexer holds a fresh file for a moment. */
const RENAME_WAITS_MS = [10, 30, 100, 300, 600];
const PASSING_CODES = ["EPERM", "EACCES", "EBUSY"];

function retryingRename(write: () => void): void {
  for (const wait of RENAME_WAITS_MS) {
    try {
      return write();
    } catch (cause) {
      const { syscall, code = "" } = cause as NodeJS.ErrnoException;
      if (syscall !== "rename" || !PASSING_CODES.includes(code)) throw cause;
      sleepSync(wait);
    }
  }
  write();
}

/**
 * The file is the old one or the whole new one, whatever happens meanwhile. A link is written
 * through. Without `mode`, the file keeps its own.
 */
export function writeAtomically(path: string, content: string | Buffer, mode?: number): void {
  const old = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be replaced, and a link that leads nowhere yet would be.
  if (old ? !old.isFile() : lstatSync(path, { throwIfNoEntry: false }))
    return writeFileSync(path, content, { mode });
  // Replacing a file would succeed even if it is read-only, and root may write to any.
  if (old && !(old.mode & 0o222)) throw new Error("it is read-only");
  if (old) accessSync(path, constants.W_OK);
  // The library overlooks a write that a full disk cuts short, so the temporary file is filled here.
  const tmpfileCreated = (temporary: string) => {
    writeFileSync(temporary, content);
  };
  retryingRename(() => writeFileAtomic.sync(path, "", { mode, tmpfileCreated }));
}
