import { dirname } from "node:path";
import {
  CodeActionKind,
  MessageType,
  type CodeAction,
  type Diagnostic,
} from "vscode-languageserver";
import type { OpenFile } from "../../engine/open-file";
import { pathOf } from "../../engine/uris";
import type { View } from "../../engine/view";
import { proposeAll } from "../../engine/workspace-edit";
import { diagnosticOf } from "../../features/checks/diagnostics";
import { RULE_IDS } from "../../features/checks/finding";
import { runRules, type RatedFinding } from "../../features/checks/findings";
import { rulesAt, turnedOn, type Levels } from "../../features/checks/levels";
import { levelsIn, RULES_FILE } from "../../features/checks/rules-file";
import { unclearPronoun } from "../../features/checks/unclear-pronoun";
import { ChapterFile } from "../../features/manuscript/chapter-file";
import { ChapterView } from "../../features/manuscript/chapter-view";
import type { Manuscript } from "../../features/manuscript/manuscript";
import { changesByFile } from "../../features/rename/files";
import { messageOf } from "../../runtime/errors";
import type { Context, Handler } from "../context";
import { editSupport, withEdit } from "../edits";
import { showMessage } from "../messages";
import { WritingCommand } from "../protocol/writing";
import { correctCommand } from "./corrections";

/** Gives the levels for a folder's texts. The project's file overrules the editor's settings. */
function levelReader({ configuration, connection }: Context): (folder?: string) => Levels {
  const told = new Set<string>();
  return (folder) => {
    const levels: Levels = {};
    for (const id of RULE_IDS) {
      const level = configuration.current[`rules.${id}`];
      if (level !== "default") levels[id] = level;
    }
    if (configuration.current.unclearPronouns)
      levels[unclearPronoun.id] ??= unclearPronoun.severity;
    try {
      return { ...levels, ...(folder && levelsIn(folder)) };
    } catch (error) {
      const message = messageOf(error);
      if (!told.has(message)) showMessage(connection, MessageType.Warning, message);
      told.add(message);
      return levels;
    }
  };
}

const findingsAt = (levels: Levels, view?: View): RatedFinding[] =>
  view?.analysis.complete
    ? runRules(rulesAt(levels), view.analysis.documents[0], view.analysis.text)
    : [];

const diagnosticsOf = (view: View | undefined, findings: RatedFinding[]): Diagnostic[] =>
  findings.flatMap((finding) => diagnosticOf(view!, finding) ?? []);

/** Lists the findings in the chapters that no editor shows. Gives a function that does so anew. */
function reportClosedChapters(context: Context, levelsFor: (folder: string) => Levels): () => void {
  const { connection, files, manuscripts } = context;
  /** By URI. */
  const published = new WeakMap<Manuscript, Map<string, string>>();
  const send = (uri: string, diagnostics: Diagnostic[]) =>
    void connection.sendDiagnostics({ uri, diagnostics });
  const clear = (uri: string) => files.get(uri)?.status || send(uri, []);

  function report(manuscript: Manuscript): void {
    const { view: whole, chapters, folder } = manuscript;
    if (whole && !whole.analysis.complete) return;
    const findings = findingsAt(levelsFor(folder), whole);
    const before = published.get(manuscript) ?? new Map<string, string>();
    const now = new Map<string, string>();
    for (const { source, file } of chapters) {
      if (!whole || file?.status) continue;
      const diagnostics = diagnosticsOf(new ChapterView(source, whole, manuscript), findings);
      if (diagnostics.length === 0) continue;
      now.set(source.uri, JSON.stringify(diagnostics));
      if (now.get(source.uri) !== before.get(source.uri)) send(source.uri, diagnostics);
    }
    for (const uri of before.keys()) if (!now.has(uri)) clear(uri);
    published.set(manuscript, now);
  }
  manuscripts.onDidAnalyse(report);
  manuscripts.onDidClose((manuscript) =>
    published.get(manuscript)?.forEach((_, uri) => clear(uri)),
  );
  files.onDidClose((file) => {
    if (!(file instanceof ChapterFile) || !manuscripts.all().includes(file.manuscript)) return;
    // Closing has cleared its diagnostics.
    published.get(file.manuscript)?.delete(file.uri);
    report(file.manuscript);
  });
  return () => manuscripts.all().forEach(report);
}

function fixesFor(context: Context, file: OpenFile, finding: RatedFinding): CodeAction[] {
  const diagnostic = diagnosticOf(file.view!, finding);
  if (!diagnostic) return [];
  const fix = { kind: CodeActionKind.QuickFix, diagnostics: [diagnostic] };
  const edits = finding.fixes.flatMap(({ title, edits }) => {
    const changes = edits();
    if (changes.length === 0) return [];
    const proposal = proposeAll(changesByFile(file, changes), editSupport(context));
    return { ...withEdit({ title }, proposal), ...fix };
  });
  const { rule, subject } = finding;
  const title = subject ? `Dismiss ${rule} for "${subject}"` : `Dismiss ${rule} here`;
  const dismissal = { kind: "dismiss", mention: diagnostic.range, rule, subject } as const;
  return [...edits, { ...fix, title, command: correctCommand(file, title, dismissal) }];
}

export const checks: Handler = (context) => {
  const { configuration, files, diagnostics, codeActions, commands, disk } = context;
  const levelsFor = levelReader(context);
  /** What the command for unclear pronouns has said of a file, over all else. */
  let wanted = new WeakMap<OpenFile, boolean>();

  function levelsOf(file: OpenFile): Levels {
    const path = pathOf(file.uri);
    const levels = levelsFor(
      file instanceof ChapterFile ? file.manuscript.folder : path && dirname(path),
    );
    const { id } = unclearPronoun;
    if (wanted.has(file))
      levels[id] = wanted.get(file) ? turnedOn(unclearPronoun, levels[id]) : "off";
    return levels;
  }
  const findingsOf = (file: OpenFile): RatedFinding[] =>
    file.kind.layout === "prose" ? findingsAt(levelsOf(file), file.view) : [];

  files.onDidRead(({ file, document }) => {
    for (const rule of rulesAt(levelsOf(file))) rule.prepare?.(document);
  });
  diagnostics.add((file) => diagnosticsOf(file.view, findingsOf(file)));
  const reportClosed = reportClosedChapters(context, levelsFor);
  function publishAll(): void {
    files.all().forEach((file) => diagnostics.publish(file));
    reportClosed();
  }
  configuration.onDidChange((names) => {
    if (names.includes("unclearPronouns")) wanted = new WeakMap();
    if (names.some((name) => /^(?:unclearPronouns|rules\.)/.test(name))) publishAll();
  });
  disk.event((uris) => uris.some((uri) => uri.endsWith(RULES_FILE)) && publishAll());

  commands.set(WritingCommand.unclearPronouns, async (uri, on = true) => {
    const file = files.get(String(uri));
    if (!file) return [];
    wanted.set(file, Boolean(on));
    await file.current();
    diagnostics.publish(file);
    const hints = findingsOf(file).filter(({ rule }) => rule === unclearPronoun.id);
    return diagnosticsOf(file.view, hints);
  });

  codeActions.add({
    kinds: [CodeActionKind.QuickFix],
    provide(file, { range }) {
      if (!file.view || file.status?.state !== "ready") return [];
      const { start, end } = file.view.toAnalysed(range);
      return findingsOf(file)
        .filter((finding) => finding.range.start <= end && start <= finding.range.end)
        .flatMap((finding) => fixesFor(context, file, finding));
    },
  });
  return {};
};
