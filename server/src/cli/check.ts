import { dirname } from "node:path";
import type { Result } from "sarif";
import { groupBy } from "../document/group";
import { counted } from "../document/wording";
import type { Rule, Severity } from "../features/checks/finding";
import { CHECK_OPTIONS, findingsIn, type LocatedFinding } from "../features/checks/findings";
import { rulesAt, type NamedRules } from "../features/checks/levels";
import { problemsOf } from "../features/checks/problems";
import { levelsIn } from "../features/checks/rules-file";
import { sarifLog, sarifResult } from "../features/checks/sarif";
import { formatByName } from "../formats";
import { locator } from "../formats/lines";
import { messageOf } from "../runtime/errors";
import { EXIT, Failure } from "./failure";
import {
  corpusOf,
  findInputs,
  forEachText,
  isCorpusFormat,
  type Input,
  type InputFile,
} from "./inputs";
import { reportLeftOut } from "./left-out";
import { Predictions, type PredictOptions } from "./predict";
import { printable, type Terminal } from "./terminal";

export interface CheckOptions extends PredictOptions {
  rules?: NamedRules;
  strict?: boolean;
  json?: boolean;
  sarif?: boolean;
}

/** The notes that lie in a folder of corpus files are not what is to be checked. */
function withoutNotes(files: InputFile[], terminal: Terminal, from?: string): InputFile[] {
  const isCorpus = ({ path, isAnnotated }: InputFile) =>
    isAnnotated ?? formatByName(path) !== undefined;
  const wantsCorpus = from
    ? isCorpusFormat(from)
    : files.some((file) => file.inFolder && isCorpus(file));
  const isKept = (file: InputFile) =>
    !file.inFolder || file.chapter || isCorpus(file) === wantsCorpus;
  for (const [root, notes] of groupBy(
    files.filter((file) => !isKept(file)),
    ({ root }) => root!,
  ))
    reportLeftOut(
      root,
      notes.map(({ path }) => path),
      terminal,
    );
  return files.filter(isKept);
}

/** Prose is checked by the rules of its manuscript's folder, or else of its own. */
function rulesFor({ path, chapter }: Input, named?: NamedRules): Rule[] {
  try {
    return rulesAt(levelsIn(chapter?.manuscript.folder ?? dirname(path)), named);
  } catch (cause) {
    throw new Failure(messageOf(cause));
  }
}

function checkCorpus(input: Input): LocatedFinding[] {
  const corpus = corpusOf(input);
  const problems = problemsOf(corpus);
  if (problems.length === 0) return [];
  const locate = locator(corpus.text);
  return problems.map(({ range, code: rule, severity, message }) => {
    const place = { index: 0, range, ...locate(range.start), end: locate(range.end) };
    return { ...place, rule, severity, message, related: [] };
  });
}

function summaryOf(files: number, found: Record<Severity, number>): string {
  const counts = [counted(found.error, "error"), counted(found.warning, "warning")];
  if (found.information > 0) counts.push(counted(found.information, "note"));
  if (found.hint > 0) counts.push(counted(found.hint, "hint"));
  return `Checked ${counted(files, "file")}: ${counts.join(", ")}.`;
}

export async function check(paths: string[], options: CheckOptions, terminal: Terminal) {
  const { from } = options;
  const files = withoutNotes(
    await findInputs(paths, !(from && isCorpusFormat(from)) && "manuscripts", terminal, from),
    terminal,
    from,
  );
  let checked = 0;
  const found = { error: 0, warning: 0, information: 0, hint: 0 };
  const results: Result[] = [];
  const predictions = new Predictions({ ...options, ...CHECK_OPTIONS }, terminal);

  async function checkProse(inputs: Input[], progress: (share: number) => void) {
    const rules = rulesFor(inputs[0], options.rules);
    const { document } = await predictions.ofProse(inputs, progress);
    const texts = inputs.map(({ text }) => text);
    return findingsIn(texts, document, rules);
  }

  async function report(findings: LocatedFinding[], names: string[]): Promise<void> {
    for (const finding of findings) {
      found[finding.severity]++;
      if (options.strict || finding.severity === "error") terminal.exitCode = EXIT.input;
      if (options.sarif) results.push(sarifResult(finding, names));
    }
    if (options.sarif || findings.length === 0) return;
    const lines = findings.map(({ index, line, column, rule, severity, message }) => {
      const file = names[index];
      return options.json
        ? JSON.stringify({ file, line, column, rule, severity, message })
        : printable(`${file}:${line}:${column}: ${severity}: ${message}`);
    });
    await terminal.print(`${lines.join("\n")}\n`);
  }

  const wereAllFound = terminal.exitCode === EXIT.success;
  try {
    await forEachText(files, options, terminal, async (inputs, progress) => {
      progress(0);
      const [{ kind }] = inputs;
      const findings = isCorpusFormat(kind)
        ? checkCorpus(inputs[0])
        : await checkProse(inputs, progress);
      checked += inputs.length;
      await report(
        findings,
        inputs.map(({ name }) => name),
      );
    });
  } finally {
    await predictions.dispose();
  }
  if (options.sarif) {
    const log = sarifLog(results, wereAllFound && checked === files.length);
    await terminal.print(`${JSON.stringify(log, null, 2)}\n`);
  }
  if (checked > 0) terminal.say(summaryOf(checked, found));
}
