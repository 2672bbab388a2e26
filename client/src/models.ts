/** The commands that add and remove the large model. */
import * as vscode from "vscode";
import {
  AddModelRequest,
  ModelProgressNotification,
  ModelStateRequest,
  RemoveModelRequest,
} from "../../server/src/lsp/protocol/models";
import type { Feature } from "./core/context";
import { showingRefusals, updateSetting } from "./core/editor";
import type { Server } from "./core/server";

const LARGE = { name: "large" } as const;
const [DOWNLOAD, FROM_FOLDER, UPDATE] = ["Download", "Use a Folder…", "Update"];
const ABOUT =
  "The large model is more accurate in English, above all about who speaks. It takes two or three times as long.";

/** Where the weights are to come from; undefined if the user declines. */
async function askForSource(cost: string, needsWeights: boolean) {
  const choice = await vscode.window.showInformationMessage(
    "Add the large model?",
    { modal: true, detail: `${ABOUT}\n\n${cost}` },
    ...(needsWeights ? [DOWNLOAD, FROM_FOLDER] : [UPDATE]),
  );
  if (choice !== FROM_FOLDER) return choice ? {} : undefined;
  const folders = await vscode.window.showOpenDialog({
    title: "The folder that holds roberta-large's model.safetensors",
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return folders && { from: folders[0].fsPath };
}

/** Gives false if the user cancels. */
function addWithProgress(server: Server, source: { from?: string }): Thenable<boolean> {
  const location = vscode.ProgressLocation.Notification;
  const title = "Adding the large model";
  return vscode.window.withProgress({ location, title, cancellable: true }, async (bar, token) => {
    const client = await server.start();
    let shown = 0;
    const listener = client.onNotification(ModelProgressNotification, ({ step, percent }) => {
      // The bar cannot go back, so it follows the step that takes nearly all of the time.
      const isLongest = step === (source.from ? "assembling" : "downloading");
      bar.report({ message: `${step}, ${percent}%`, increment: isLongest ? percent - shown : 0 });
      if (isLongest) shown = percent;
    });
    const proxy = vscode.workspace.getConfiguration("http").get<string>("proxy");
    try {
      await client.sendRequest(AddModelRequest.method, { ...LARGE, ...source, proxy }, token);
      return true;
    } catch (error) {
      if (token.isCancellationRequested) return false;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

export const registerModels: Feature = ({ server, register }) => {
  register("addLargeModel", () =>
    showingRefusals(async () => {
      const { state, cost, needsWeights } = await server.request(ModelStateRequest, LARGE);
      if (state !== "installed") {
        const source = await askForSource(cost, needsWeights);
        if (!source || !(await addWithProgress(server, source))) return;
      }
      await updateSetting("model", LARGE.name);
      const isOverridden = vscode.workspace.getConfiguration("corefer").get("modelFolder");
      void vscode.window.showInformationMessage(
        isOverridden
          ? "The large model is added. A model that corefer.modelFolder names still goes first."
          : "The large model now reads English. The setting corefer.model switches back.",
      );
    }),
  );

  register("removeLargeModel", () =>
    showingRefusals(async () => {
      const { state } = await server.request(ModelStateRequest, LARGE);
      const REMOVE = "Remove";
      const question = { modal: true, detail: "The default model will read English again." };
      const isWanted =
        state === "absent" ||
        (await vscode.window.showWarningMessage("Remove the large model?", question, REMOVE));
      if (!isWanted) return;
      const settings = vscode.workspace.getConfiguration("corefer");
      if (settings.inspect("model")?.workspaceValue)
        await settings.update("model", undefined, false);
      await settings.update("model", undefined, true);
      await server.request(RemoveModelRequest, LARGE);
      const outcome = state === "absent" ? "was not installed" : "is removed";
      void vscode.window.showInformationMessage(`The large model ${outcome}.`);
    }),
  );
};
