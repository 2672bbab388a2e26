/** Changing and replacing pronouns. The edits themselves are the server's code actions. */
import * as vscode from "vscode";
import { DoubtsRequest } from "../../../server/src/lsp/protocol/writing";
import type { Feature } from "../core/context";
import { note } from "../core/editor";
import { NO_MENTION, targetCommand, type Target } from "../core/target";
import { review } from "./review";

/** With more doubtful pronouns than this, a review is quicker than ticking them in the preview. */
const FEW_DOUBTS = 5;

async function applyAction(target: Target, kind: string): Promise<void> {
  await target.focus();
  await vscode.commands.executeCommand("editor.action.codeAction", { kind, apply: "first" });
}

async function doubtsAt({ server, uri, range }: Target) {
  const found = await server.request(DoubtsRequest, { uri, range });
  if (!found) note(NO_MENTION);
  return found;
}

async function changePronouns(target: Target): Promise<void> {
  const found = await doubtsAt(target);
  if (!found) return;
  const { entity, doubts, choices } = found;
  if (choices.length === 0) return note(`${entity.name} has no pronouns that can be changed.`);
  const title = `Change the pronouns of ${entity.name}`;
  const choice = await vscode.window.showQuickPick(choices, { title });
  if (!choice) return;
  if (doubts.length > FEW_DOUBTS) {
    const first = {
      label: `Review the ${doubts.length} doubtful pronouns first`,
      description: "one key for each",
    };
    const skip = {
      label: "Go straight to the preview",
      description: "they are listed there, unticked",
    };
    const way = await vscode.window.showQuickPick([first, skip], { title });
    if (!way || (way === first && !(await review(target, entity, doubts)))) return;
  }
  if (target.editor.document.version !== target.version)
    return note("the text has changed, so nothing was done.");
  await target.select(entity.range);
  await applyAction(target, `refactor.rewrite.pronouns.${choice.set}`);
}

export const registerPronouns: Feature = (context) => {
  targetCommand(context, "changePronouns", changePronouns);
  targetCommand(context, "replaceWithName", (target) =>
    applyAction(target, "refactor.rewrite.name"),
  );
  targetCommand(context, "reviewPronouns", async (target) => {
    const found = await doubtsAt(target);
    if (found && (await review(target, found.entity, found.doubts))) {
      note(`no more doubtful pronouns to review for ${found.entity.name}.`);
    }
  });
};
