/** Keeps the corrections of open files with their texts. */
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { TextEdit } from "../../document/edit";
import type { FileKind } from "../../engine/file-kinds";
import type { Files } from "../../engine/files";
import { OpenFile, type FileHost, type ProseJob } from "../../engine/open-file";
import { pathOf } from "../../engine/uris";
import { View } from "../../engine/view";
import { amendmentOf } from "./apply";
import { planOf, type Instruction, type Plan } from "./instructions";
import { CorrectionStore } from "./store";

export class CorrectedFile extends OpenFile {
  constructor(
    source: TextDocument,
    kind: FileKind,
    host: FileHost,
    /** When they change, call `analyse`. */
    readonly corrections = new CorrectionStore(pathOf(source.uri)),
  ) {
    super(source, kind, host);
  }

  /** The view must be of the current text. Call `analyse` afterwards. */
  instruct(view: View, instruction: Instruction): void {
    this.correctNow(planOf(view, instruction));
  }

  correctNow({ corrections, obsolete }: Plan): void {
    const made = new Date().toISOString();
    this.correct({ corrections: corrections.map((each) => ({ ...each, made })), obsolete });
  }

  correct({ corrections, obsolete }: Plan): void {
    this.corrections.add(this.source.getText(), corrections, obsolete);
  }

  /** The editor has saved the text. */
  saved(): void {
    this.corrections.textSaved(this.source.getText());
  }

  protected override track(edit: TextEdit): void {
    this.corrections.follow(this.source.getText(), edit);
    super.track(edit);
  }

  protected override proseJob(): ProseJob {
    const amend = amendmentOf(this.corrections.fitting(this.source.getText()));
    return { ...super.proseJob(), amend };
  }
}

export const correctedFiles = (files: Files): CorrectedFile[] =>
  files.all().filter((file) => file instanceof CorrectedFile);

export function keepCorrections(files: Files): void {
  files.openers.push((source, kind) =>
    kind.layout === "prose" ? new CorrectedFile(source, kind, files.host) : undefined,
  );
}

/** Takes in changes on disk to the files of corrections. */
export function reloadCorrections(files: Files): void {
  for (const file of correctedFiles(files))
    if (file.status && file.corrections.reload(file.source.getText())) file.analyse();
}
