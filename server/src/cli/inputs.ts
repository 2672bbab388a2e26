/** From the paths on the command line to texts of a known kind. */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { groupBy } from "../document/group";
import { checkSize, readText, walk, whyUnreadable, type Fault } from "../engine/disk";
import { kindOfFile, markupByName } from "../engine/file-kinds";
import type { Cast } from "../features/corrections/cast";
import {
  DESCRIPTION,
  DescriptionError,
  parseDescription,
} from "../features/manuscript/description";
import { isManuscript, listFiles } from "../features/manuscript/listing";
import {
  CORPUS_FORMATS,
  exchangeFormatOf,
  formatByName,
  readCorpus,
  TOOL_FORMATS,
  type CorpusFormat,
} from "../formats";
import { locator } from "../formats/lines";
import { decodeText, UnreadableError } from "../text/decode";
import { docxProse } from "../text/docx";
import { hasWordName, isWordFile, NO_WORD_CHAPTER, whyNoTextByName } from "../text/file-type";
import type { Heading, Markup } from "../text/markup";
import { whyNotProse } from "../text/not-prose";
import { companionOf, exchangeFilesAmong, readCompanion } from "./exchange-files";
import { endsCommand, EXIT, Failure } from "./failure";
import { reportLeftOut } from "./left-out";
import type { Terminal } from "./terminal";
import { expand } from "./wildcards";

export type InputKind = Markup | CorpusFormat;

/** What `--from` takes. */
export const FROM: Record<string, InputKind> = {
  text: "plain",
  plaintext: "plain",
  markdown: "markdown",
  latex: "latex",
  docx: "plain",
  html: "html",
  rst: "rst",
  asciidoc: "asciidoc",
  fountain: "fountain",
  conll: "conll",
  conllu: "conllu",
  jsonlines: "jsonlines",
  json: "jsonlines",
  brat: "brat",
  webanno: "webanno",
};

/** What `--from` takes for a file with annotation. Corefer's own JSON is a dialect of jsonlines. */
export const ANNOTATED = [...CORPUS_FORMATS, "json", ...TOOL_FORMATS];

export const isCorpusFormat = (kind: string): kind is CorpusFormat => ANNOTATED.includes(kind);

export interface InputFile {
  /** "-" for standard input. */
  path: string;
  /** For messages and ids. */
  name: string;
  /** Below the folder that was named; what an output folder mirrors. */
  relative: string;
  inFolder: boolean;
  /** The folder that was named. */
  root?: string;
  /** Of a file that `formatByName` does not know: it has annotation all the same. */
  isAnnotated?: boolean;
  /** The chapters of one manuscript share that object; `relative` is below its folder. */
  chapter?: { manuscript: { folder: string; cast: Cast }; relative: string };
}

/** How every command reads its inputs. */
export interface InputOptions {
  from?: string;
  encoding?: string;
}

export interface Input extends InputFile {
  /** As stored; but in UTF-8 if they were a Word file or in the encoding that was named. */
  bytes: Buffer;
  isWord?: boolean;
  /** Of a Word file, whose text does not show them. */
  headings?: Heading[];
  text: string;
  kind: InputKind;
  /** brat: the text that the annotations point into. */
  companion?: string;
}

function report(terminal: Terminal) {
  return ({ path, message, harmless }: Fault) =>
    harmless
      ? terminal.say(`${path}: warning: ${message}`)
      : terminal.fail(`${path}: error: ${message}`);
}

/** Undefined if the description cannot be used. */
function readManuscript(folder: string, terminal: Terminal) {
  const path = join(folder, DESCRIPTION);
  let content = "";
  try {
    const { files, cast } = parseDescription((content = readText(path)));
    return { manuscript: { folder, cast }, chapters: listFiles(folder, files, report(terminal)) };
  } catch (cause) {
    const isWrong = cause instanceof DescriptionError;
    const { line, column } = locator(content)(isWrong ? cause.range.start : 0);
    const why = isWrong ? cause.message : whyUnreadable(cause);
    terminal.fail(`${path}:${line}:${column}: error: ${why} Each file is read on its own.`);
    return undefined;
  }
}

/** Of a manuscript, the chapters in their order and nothing else. */
function filesBelow(root: string, prose: Prose, terminal: Terminal, from?: string): InputFile[] {
  let files: InputFile[] = [];
  const add = (relative: string, chapter?: InputFile["chapter"]) => {
    const path = join(root, relative);
    files.push({ path, name: path, relative, inFolder: true, root, chapter });
  };
  function addChapters(below: string): boolean {
    const folder = join(root, below);
    const found =
      prose === "manuscripts" && isManuscript(folder) && readManuscript(folder, terminal);
    if (!found) return false;
    for (const relative of found.chapters)
      add(join(below, relative), { manuscript: found.manuscript, relative });
    return true;
  }
  if (addChapters("")) return files;
  let leftOut: string[] = [];
  function wants(name: string): boolean {
    // Word keeps a lock file beside each open document.
    if (basename(name).startsWith("~$")) return false;
    const isWanted = formatByName(name) ?? (prose && (markupByName(name) ?? hasWordName(name)));
    if (!isWanted) leftOut.push(name);
    return Boolean(isWanted);
  }
  const enters = (below: string) => !addChapters(below);
  for (const relative of walk(root, { wants, enters, onFault: report(terminal) })) add(relative);
  const taken = files.map(({ relative }) => relative);
  const exchange = exchangeFilesAmong(root, taken, leftOut, from);
  if (exchange.length > 0) {
    const read = new Set(exchange.flatMap((relative) => [relative, companionOf(relative)]));
    leftOut = [...taken, ...leftOut].filter((relative) => !read.has(relative));
    files = [];
    for (const relative of exchange) add(relative);
    for (const file of files) file.isAnnotated = true;
  }
  const endings = `${prose ? ".txt, .md, .tex, .html, .rst, .adoc, .fountain, .docx, " : ""}.conll, _conll, .conllu, .jsonlines or .jsonl`;
  if (files.length === 0)
    terminal.fail(`${root}: error: No file in this folder ends in ${endings}.`);
  reportLeftOut(root, leftOut, terminal);
  return files;
}

/** Whether a folder's prose is wanted, and whether a corefer.json then chooses it. */
type Prose = boolean | "manuscripts";

/** A folder gives the files below it whose names tell their kind: corpus files, and `prose` too if asked. */
export async function findInputs(
  paths: string[],
  prose: Prose,
  terminal: Terminal,
  from?: string,
): Promise<InputFile[]> {
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) {
    throw new Failure("Standard input can be read only once.", EXIT.usage);
  }
  let files: InputFile[] = [];
  for (const path of paths.flatMap((each) => expand(each, report(terminal)))) {
    const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
    const name = path === "-" ? "stdin" : path;
    files = files.concat(
      isFolder
        ? filesBelow(path, prose, terminal, from)
        : { path, name, relative: basename(name), inFolder: false },
    );
  }
  return files;
}

function kindOfInput({ path, chapter }: InputFile, text: string): InputKind {
  if (chapter) return markupByName(path) ?? "plain";
  const format = exchangeFormatOf(path, () => text);
  return format ? FROM[format] : kindOfFile(path, text);
}

async function readBytes(path: string, terminal: Terminal): Promise<Buffer> {
  const stats = path === "-" ? undefined : await stat(path);
  if (stats?.isFile()) {
    checkSize(stats.size);
    return readFile(path);
  }
  // A pipe's size is known only as it is read.
  const stream: AsyncIterable<Uint8Array> = stats
    ? createReadStream(path)
    : terminal.standardInput();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readInput(
  file: InputFile,
  { from, encoding }: InputOptions,
  terminal: Terminal,
): Promise<Input> {
  try {
    const refusal = file.chapter && whyNoTextByName(file.path);
    if (refusal) throw new UnreadableError(refusal);
    const bytes = await readBytes(file.path, terminal);
    if ((await isWordFile(bytes, from === "docx" || hasWordName(file.path))) || from === "docx") {
      if (file.chapter) throw new UnreadableError(NO_WORD_CHAPTER);
      const { text, headings } = await docxProse(bytes);
      return { ...file, bytes: Buffer.from(text), text, kind: "plain", isWord: true, headings };
    }
    const text = decodeText(bytes, encoding);
    const kind = from ? FROM[from] : kindOfInput(file, text);
    const format = !isCorpusFormat(kind) && whyNotProse(text);
    if (format) throw new UnreadableError(format);
    return {
      ...file,
      bytes: encoding && !getBOMEncoding(bytes) ? Buffer.from(text) : bytes,
      kind,
      ...(kind === "brat" && { companion: readCompanion(file.path, encoding) }),
      text: isCorpusFormat(kind) ? text : text.replace(/^\uFEFF/, ""),
    };
  } catch (cause) {
    throw new Failure(whyUnreadable(cause, "--encoding"));
  }
}

function corpusFormatOf({ kind }: Input): CorpusFormat {
  if (isCorpusFormat(kind)) return kind;
  throw new Failure(
    `This is no corpus file that Corefer knows by its name or its opening. If it is one, say which with --from ${ANNOTATED.join("|")}.`,
  );
}

/** `predicted` takes a line's `predicted_clusters` where it has them. */
export function corpusOf(input: Input, predicted = false) {
  const { text, path, companion } = input;
  const name = path === "-" ? "" : basename(path, extname(path));
  const options = { predicted, name, companion, markupOf: markupByName };
  return readCorpus(text, corpusFormatOf(input), options);
}

async function attempt(name: string, terminal: Terminal, work: () => Promise<void> | void) {
  try {
    await work();
  } catch (cause) {
    if (endsCommand(cause)) throw cause;
    terminal.fail(`${name}: error: ${terminal.explain(cause)}`);
  }
}

/** A file that fails is reported, and the others go on. */
export async function forEachInput(
  files: InputFile[],
  options: InputOptions,
  terminal: Terminal,
  work: (input: Input, index: number) => Promise<void> | void,
): Promise<void> {
  for (const [index, file] of files.entries()) {
    await attempt(file.name, terminal, async () =>
      work(await readInput(file, options, terminal), index),
    );
  }
}

/** Like `forEachInput`, but the chapters of a manuscript come together. */
export async function forEachText(
  files: InputFile[],
  options: InputOptions,
  terminal: Terminal,
  work: (inputs: Input[], progress: (share: number) => void) => Promise<void>,
): Promise<void> {
  let done = 0;
  for (const group of groupBy(files, (file) => file.chapter?.manuscript ?? file).values()) {
    const inputs: Input[] = [];
    await forEachInput(group, options, terminal, (input) => void inputs.push(input));
    const name = group[0].chapter?.manuscript.folder ?? group[0].name;
    const label = files.length > group.length ? `${name} (${done + 1} of ${files.length})` : name;
    const progress = (share: number) =>
      terminal.progress(label, (done + share * group.length) / files.length);
    if (inputs.length > 0) await attempt(name, terminal, () => work(inputs, progress));
    done += group.length;
  }
}
