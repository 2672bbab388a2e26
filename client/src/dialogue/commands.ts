/** Find This Character's Lines, This Is Said By, and colours by speaker. */
import * as vscode from "vscode";
import {
  LinesRequest,
  SpeakersRequest,
  type Instruction,
} from "../../../server/src/lsp/protocol/writing";
import type { Feature } from "../core/context";
import { isEnabled, note, toRange, updateSetting } from "../core/editor";
import { entityItem, isSameEntity } from "../core/pick-entity";
import { targetCommand, type Target } from "../core/target";
import { sendCorrection } from "../corrections/commands";

/** Where "nobody" stands in the list, so that it is in sight. */
const NOBODY_ROW = 4;

async function findLines({ server, editor, uri, range }: Target) {
  const lines = await server.request(LinesRequest, { uri, range });
  if (!lines) return note("there is no mention or spoken line at the cursor.");
  if (lines.locations.length === 0) return note(`${lines.name} has no lines.`);
  const locations = lines.locations.map(
    (each) => new vscode.Location(vscode.Uri.parse(each.uri), toRange(each.range)),
  );
  const peek = "editor.action.showReferences";
  await vscode.commands.executeCommand(
    peek,
    editor.document.uri,
    editor.selection.active,
    locations,
  );
  return locations;
}

async function askSpeaker(target: Target): Promise<Instruction | undefined> {
  const { server, uri, range } = target;
  const choice = await server.request(SpeakersRequest, { uri, range });
  if (!choice) return note("there is no quotation at the cursor.");
  const items = choice.candidates.map((entity) => {
    const item = entityItem(target, entity);
    const hasIt = choice.current && isSameEntity(entity, choice.current);
    return hasIt ? { ...item, description: `has this line now · ${item.description}` } : item;
  });
  const nobody = { label: "$(circle-slash) Nobody in the text", description: "", entity: null };
  items.splice(NOBODY_ROW, 0, nobody);
  const picked = await vscode.window.showQuickPick(items, {
    title: "This is said by",
    placeHolder: "The untagged turns that hang on this line follow it.",
    matchOnDescription: true,
  });
  return picked && { kind: "saidBy", line: range, entity: picked.entity?.range ?? null };
}

export const registerDialogue: Feature = (context) => {
  targetCommand(context, "findLines", findLines);
  targetCommand(context, "saidBy", async (target) => {
    const instruction = await askSpeaker(target);
    if (instruction) await sendCorrection(target, instruction);
  });
  context.register("toggleSpeechColours", async () => {
    const wasOff = (await context.consent.turnOnIfWaiting()) || !isEnabled("colours.enabled");
    const isWanted = wasOff || !isEnabled("colours.speech");
    await updateSetting("colours.speech", isWanted);
    if (wasOff) await updateSetting("colours.enabled", true);
  });
};
