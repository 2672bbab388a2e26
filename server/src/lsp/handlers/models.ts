import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { isAddedModel } from "../../engine/models";
import { AddableModel, costOf } from "../../features/models/added";
import type { Handler } from "../context";
import { orRefusal, refusal } from "../edits";
import {
  AddModelRequest,
  ModelProgressNotification,
  ModelStateRequest,
  RemoveModelRequest,
} from "../protocol/models";

export const models: Handler = ({ connection, engine }) => {
  function modelCalled(name: string): AddableModel {
    if (!isAddedModel(name)) throw refusal(`There is no model "${name}" to add or remove.`);
    return new AddableModel(name, __dirname, (move) => engine.whileUnloaded(move));
  }

  connection.onRequest(ModelStateRequest, ({ name }) =>
    orRefusal(async () => {
      const model = await modelCalled(name).state();
      return { state: model.state, cost: costOf(model), needsWeights: model.downloadBytes > 0 };
    }),
  );

  connection.onRequest(AddModelRequest, async ({ name, from, proxy }, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    const onProgress = (step: string, share: number) => {
      const percent = Math.floor(100 * share);
      void connection.sendNotification(ModelProgressNotification, { step, percent });
    };
    const { signal } = controller;
    try {
      const addition = { from, proxy, signal, onProgress };
      await orRefusal(() => modelCalled(name).add(addition));
    } catch (error) {
      throw signal.aborted
        ? new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.")
        : error;
    }
  });

  connection.onRequest(RemoveModelRequest, async ({ name }) => {
    await orRefusal(() => modelCalled(name).remove());
  });
  return {};
};
