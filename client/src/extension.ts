import * as vscode from "vscode";
import { registerAnnotation } from "./annotation";
import { registerCastSheet } from "./cast/panel";
import { registerChecks } from "./checks/commands";
import { registerCommands } from "./core/commands";
import { createContext } from "./core/context";
import type { Server } from "./core/server";
import { followViewport } from "./core/viewport";
import { registerCorpusFolders } from "./corpus-folder/commands";
import { registerCorrections } from "./corrections/commands";
import { registerDialogue } from "./dialogue/commands";
import { registerManuscripts } from "./manuscript/commands";
import { registerModels } from "./models";
import { registerNavigation } from "./navigation/commands";
import { registerEntitiesView } from "./navigation/entities-view";
import { registerFocus } from "./navigation/focus";
import { keepOutlineFresh } from "./navigation/outline";
import { registerPronouns } from "./pronouns/commands";
import { registerRename } from "./rename/commands";
import { registerSamples } from "./samples";
import { showStatusBar } from "./status/bar";
import { registerWordFiles } from "./word-files";

const FEATURES = [
  registerSamples,
  registerWordFiles,
  registerCommands,
  registerModels,
  registerNavigation,
  registerAnnotation,
  keepOutlineFresh,
  registerEntitiesView,
  registerCastSheet,
  registerFocus,
  registerRename,
  registerPronouns,
  registerChecks,
  registerCorrections,
  registerDialogue,
  registerManuscripts,
  registerCorpusFolders,
  followViewport,
];

/** What other extensions, and the editor tests, can see. */
export type Api = ReturnType<typeof activate>;

let server: Server | undefined;

export function activate(extension: vscode.ExtensionContext) {
  const context = createContext(extension);
  server = context.server;
  const statusBar = showStatusBar(context);
  for (const register of FEATURES) register(context);
  return {
    isRunning: () => context.server.isRunning,
    status: (uri: vscode.Uri) => context.server.status(uri),
    statusBar,
  };
}

export const deactivate = () => server?.stop();
