import {
  CodeActionTriggerKind,
  MessageType,
  type CodeAction,
  type Range,
} from "vscode-languageserver";
import { shortName } from "../../document/wording";
import type { OpenFile } from "../../engine/open-file";
import { proposeAll, type Proposal } from "../../engine/workspace-edit";
import { CorrectedFile } from "../../features/corrections/corrected-file";
import type { Correction } from "../../features/corrections/correction";
import { CorrectionsError } from "../../features/corrections/file";
import { expectChange } from "../../features/pronouns/applied";
import {
  REWRITE_KINDS,
  rewriteInFiles,
  rewritesAt,
  type Rewrite,
} from "../../features/pronouns/rewrites";
import { changesByFile } from "../../features/rename/files";
import type { Handler } from "../context";
import { editSupport, refusal, reportWithheld, textChanged, withEdit } from "../edits";
import { showMessage } from "../messages";
import { WritingCommand } from "../protocol/writing";

interface Offer {
  version: number;
  range: Range;
}

/** With this many mentions, a change is worth a review before its preview. */
const MANY_MENTIONS = 20;

export const pronouns: Handler = (context) => {
  const { connection, client, codeActions, commands, files, manuscripts, isExtension } = context;
  const support = editSupport(context);
  const resolves = client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit");

  const warn = (text: unknown) => showMessage(connection, MessageType.Warning, String(text));

  /** Each file's changes of pronouns that were offered last, by their titles. */
  const expected = new WeakMap<OpenFile, Map<string, () => Correction | undefined>>();

  function propose(file: OpenFile, rewrites: Rewrite[]): Proposal[] {
    const changes = new Map<string, () => Correction | undefined>();
    if (rewrites.some((each) => each.pronouns)) expected.set(file, changes);
    return rewrites.map((rewrite) => {
      const offered = rewriteInFiles(file, rewrite, changesByFile);
      if (rewrite.pronouns)
        changes.set(rewrite.title, expectChange(file, offered, rewrite.pronouns));
      return proposeAll(offered, support);
    });
  }

  /** An action has one command, so this one takes over the message of any other. */
  function keeping({ uri }: OpenFile, { title, pronouns }: Rewrite, action: CodeAction) {
    if (!pronouns) return action;
    const args = [uri, title, ...(action.command?.arguments ?? [])] as unknown[];
    return { ...action, command: { title, command: WritingCommand.keepPronouns, arguments: args } };
  }

  commands.set(WritingCommand.say, warn);
  commands.set(WritingCommand.keepPronouns, (uri, title, message) => {
    if (message) warn(message);
    const file = files.get(String(uri));
    if (!(file instanceof CorrectedFile)) return;
    manuscripts.refresh();
    const correction = expected.get(file)?.get(String(title))?.();
    expected.delete(file);
    if (!correction) return;
    try {
      file.correctNow({ corrections: [correction] });
      file.analyse();
    } catch (error) {
      if (!(error instanceof CorrectionsError)) throw error;
      warn(`The pronouns are changed, but Corefer may take some for another's. ${error.message}`);
    }
  });

  codeActions.add({
    kinds: REWRITE_KINDS,
    async provide(file, { range, context: { triggerKind } }) {
      if (file.kind.layout !== "prose") return [];
      const { version } = file.source;
      // A move of the cursor must not hurry the engine, and can get titles from the last analysis.
      const isIdle =
        triggerKind === CodeActionTriggerKind.Automatic &&
        (resolves || file.status?.state !== "ready");
      const view = isIdle ? resolves && file.view : await file.current();
      if (!view || file.source.version !== version) return [];
      const found = rewritesAt(view, range);
      if (!resolves) {
        return propose(file, found).map((proposal, index) =>
          keeping(file, found[index], withEdit(found[index], proposal)),
        );
      }

      const data: Offer = { version, range };
      const actions: CodeAction[] = found.map((rewrite) =>
        keeping(file, rewrite, { kind: rewrite.kind, title: rewrite.title, data }),
      );
      const entity = isExtension && found.length > 0 && view.occurrenceOf(range)?.entity;
      if (entity && entity.mentions.length >= MANY_MENTIONS) {
        const title = `Review the doubtful pronouns of ${shortName(entity)}…`;
        const command = { title, command: "corefer.reviewPronouns" };
        actions.push({ kind: "refactor.rewrite.review", title, command });
      }
      return actions;
    },

    async resolve(file, action) {
      const { version, range } = action.data as Offer;
      const view = await file.current();
      if (!view || file.source.version !== version) throw textChanged();
      const rewrite = rewritesAt(view, range).find(({ title }) => title === action.title);
      if (!rewrite) throw refusal("The analysis has changed meanwhile, so nothing was done.");
      const [{ edit, withheld }] = propose(file, [rewrite]);
      reportWithheld(context, withheld);
      return { ...action, edit };
    },
  });
  return {};
};
