import { CodeActionKind, MessageType, type Command } from "vscode-languageserver";
import type { OpenFile } from "../../engine/open-file";
import { toRange } from "../../engine/view";
import type { Anchor } from "../../features/corrections/anchor";
import { CorrectedFile, reloadCorrections } from "../../features/corrections/corrected-file";
import type { Correction } from "../../features/corrections/correction";
import {
  correctionsAt,
  describeCorrection,
  type Instruction,
} from "../../features/corrections/instructions";
import { lostCorrections, stillFits } from "../../features/corrections/lost";
import { moveCorrections, SaveAs } from "../../features/corrections/moves";
import { ChapterFile } from "../../features/manuscript/chapter-file";
import { messageOf } from "../../runtime/errors";
import type { Context, Handler } from "../context";
import { refusal, textChanged } from "../edits";
import { showMessage } from "../messages";
import { CorrectionsRequest, WritingCommand } from "../protocol/writing";

export const CORRECTION_KIND = "refactor.correct";

export function correctCommand(
  { source }: OpenFile,
  title: string,
  instruction: Instruction,
): Command {
  return {
    title,
    command: WritingCommand.correct,
    arguments: [source.uri, source.version, instruction],
  };
}

function followFiles({ connection, files, manuscripts, disk }: Context): void {
  const warn = (message: string) => showMessage(connection, MessageType.Warning, message);
  function warnOf(work: () => void): void {
    try {
      work();
    } catch (error) {
      warn(`Corrections: ${messageOf(error)}`);
    }
  }
  function reloadAll(): void {
    manuscripts.refresh();
    reloadCorrections(files);
  }

  const told = new WeakMap<OpenFile, string | undefined>();
  files.onDidAnalyse((file) => {
    // A manuscript tells of all its chapters' faults.
    if (!(file instanceof CorrectedFile) || file instanceof ChapterFile) return;
    const fault = file.corrections.fault?.message;
    if (fault && told.get(file) !== fault)
      warn(`${fault} Its corrections are not applied, and it is left as it is.`);
    told.set(file, fault);
  });
  const saveAs = new SaveAs(files);
  disk.event(reloadAll);
  connection.onDidSaveTextDocument(({ textDocument }) => {
    const file = files.get(textDocument.uri);
    if (file instanceof CorrectedFile) {
      warnOf(() => saveAs.fileSaved(file));
      warnOf(() => file.saved());
    }
    if (!(file instanceof ChapterFile)) manuscripts.refresh();
  });
  connection.workspace.onDidRenameFiles((renames) => {
    for (const { oldUri, newUri } of renames.files) {
      warnOf(() => moveCorrections(oldUri, newUri));
      warnOf(() => manuscripts.fileRenamed(oldUri, newUri));
    }
    reloadAll();
  });
  files.onDidClose((file) => warnOf(() => saveAs.fileClosed(file)));
}

export const corrections: Handler = (context) => {
  const { connection, files, commands, codeActions, isExtension } = context;

  function proseFile(uri: unknown): CorrectedFile {
    const file = files.get(String(uri));
    if (!(file instanceof CorrectedFile))
      throw refusal("Corrections are for prose, not for corpus files.");
    return file;
  }
  function change(file: OpenFile, work: (text: string) => void): void {
    work(file.source.getText());
    file.analyse();
  }

  commands.set(WritingCommand.correct, async (uri, version, instruction) => {
    const file = proseFile(uri);
    // In a review, one answer does not wait for the analysis that the one before has started.
    const isCurrent = file.view?.analysis.complete && file.view.shift.isEmpty;
    const view = isCurrent ? file.view : await file.current();
    if (!view || file.source.version !== version) throw textChanged();
    change(file, () => file.instruct(view, instruction as Instruction));
  });
  commands.set(WritingCommand.removeCorrections, (uri, gone) => {
    const file = proseFile(uri);
    change(file, (text) => file.corrections.remove(text, gone as Correction<Anchor>[]));
  });
  connection.onRequest(CorrectionsRequest, ({ uri }) => {
    const file = proseFile(uri);
    const { corrections: store, source } = file;
    const listed = store.list(source.getText()).map(({ correction, placed }) => ({
      description: describeCorrection(correction),
      context: correction.mention
        ? `${correction.mention.before}[${correction.mention.text}]${correction.mention.after}`
        : "",
      fits: stillFits(file, placed),
      range: placed?.mention && !placed.mention.file ? toRange(source, placed.mention) : undefined,
      correction,
    }));
    return { corrections: listed, fault: store.fault?.message };
  });

  if (!isExtension)
    codeActions.add({
      kinds: [CORRECTION_KIND],
      provide: (file, { range }) =>
        (file instanceof CorrectedFile && file.view ? correctionsAt(file.view, range) : []).map(
          ([title, each]) => ({
            kind: CORRECTION_KIND,
            title,
            command: correctCommand(file, title, each),
          }),
        ),
    });
  const lostIn = (file: OpenFile) => (file instanceof CorrectedFile ? lostCorrections(file) : []);
  context.diagnostics.add((file) => lostIn(file).map(({ diagnostic }) => diagnostic));
  codeActions.add({
    kinds: [CodeActionKind.QuickFix],
    provide: (file, { range }) =>
      lostIn(file)
        .filter(({ diagnostic }) => diagnostic.range.start.line === range.start.line)
        .map(({ correction, diagnostic }) => {
          const title = "Remove the correction";
          const command = {
            title,
            command: WritingCommand.removeCorrections,
            arguments: [file.uri, [correction]],
          };
          return { title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], command };
        }),
  });
  followFiles(context);
  const filters = [{ scheme: "file", pattern: { glob: "**/*" } }];
  return { workspace: { fileOperations: { didRename: { filters } } } };
};
