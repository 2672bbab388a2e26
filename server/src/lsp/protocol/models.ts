/** Adding and removing the large model. Other editors have `corefer model` for this. */
import { ProtocolNotificationType, RequestType } from "vscode-languageserver-protocol";

export interface ModelParams {
  name: "large";
}

/** `cost` is a sentence on what adding it downloads and stores. */
export const ModelStateRequest = new RequestType<
  ModelParams,
  { state: "absent" | "outdated" | "installed"; cost: string; needsWeights: boolean },
  void
>("corefer/modelState");

/** It can be cancelled. `from` is a path, in place of a download. */
export const AddModelRequest = new RequestType<
  ModelParams & { from?: string; proxy?: string },
  void,
  void
>("corefer/addModel");

export const RemoveModelRequest = new RequestType<ModelParams, void, void>("corefer/removeModel");

export const ModelProgressNotification = new ProtocolNotificationType<
  { step: string; percent: number },
  void
>("corefer/modelProgress");
