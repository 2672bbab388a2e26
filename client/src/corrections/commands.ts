/** The commands by which a user corrects the model. */
import * as vscode from "vscode";
import { splitNames } from "../../../server/src/document/wording";
import {
  CORRECTIONS_GLOB,
  CorrectionsRequest,
  WritingCommand,
  type Instruction,
  type PronounWords,
} from "../../../server/src/lsp/protocol/writing";
import type { Feature } from "../core/context";
import { note, plain, warn } from "../core/editor";
import { candidatesFor, entityItem, isSameEntity, pickEntity } from "../core/pick-entity";
import { targetCommand, type Target } from "../core/target";

const { showInputBox, showQuickPick } = vscode.window;

const pronounItems = (words: PronounWords) => [
  { label: "As they are set", pronouns: undefined },
  ...words.map(({ set, word }) => ({
    label: word,
    description: "no other pronouns are linked to it",
    pronouns: set,
  })),
  { label: "Any that the text links to it", pronouns: null },
];

const NARRATED = [
  { label: "The whole manuscript", chapterOnly: false },
  { label: "This chapter only", chapterOnly: true },
];

/** Each asks what it needs to know; undefined if the user gives up. */
const QUESTIONS: Record<string, (target: Target) => Promise<Instruction | undefined>> = {
  async refersTo(target) {
    const entity = await pickEntity(target, "This refers to");
    return entity === undefined
      ? entity
      : { kind: "refersTo", mention: target.range, entity: entity?.range ?? null };
  },

  notMention: async ({ range }) => ({ kind: "notMention", mention: range }),

  async mergeEntities(target) {
    const entity = (await target.mentions())?.entity;
    if (!entity) return undefined;
    const others = (await candidatesFor(target)).filter((other) => !isSameEntity(other, entity));
    const other = (
      await showQuickPick(
        others.map((each) => entityItem(target, each)),
        { title: `${entity.name} is the same as` },
      )
    )?.entity;
    return other ? { kind: "merge", entity: entity.range, other: other.range } : undefined;
  },

  async splitEntity(target) {
    const found = await target.mentions();
    if (!found) return undefined;
    const items = found.mentions.map(({ before, mention, after, range }) => ({
      label: plain(mention),
      description: plain(`${target.placeOf(range)}: ${before}[${mention}]${after}`),
      range,
    }));
    const moved = await showQuickPick(items, {
      title: `Which mentions are not ${found.entity.name}?`,
      placeHolder:
        "Type a name to narrow the list. Pronouns that hang on a moved mention follow it.",
      canPickMany: true,
    });
    if (!moved?.length) return undefined;
    return { kind: "split", entity: found.entity.range, mentions: moved.map(({ range }) => range) };
  },

  async nameEntity(target) {
    const found = await target.mentions();
    if (!found) return undefined;
    const { entity, pronounWords } = found;
    const name = await showInputBox({
      title: "The entity's name",
      prompt:
        "Shown in hovers and lists; the text is not changed. Leave it empty to take it from the text.",
      value: entity.name,
    });
    if (name === undefined) return undefined;
    const aliases = await showInputBox({
      title: "Its aliases",
      prompt: "Separated by commas. Every mention that is worded so joins the entity.",
      value: entity.aliases.join(", "),
    });
    if (aliases === undefined) return undefined;
    const instruction = {
      kind: "name",
      entity: entity.range,
      name,
      aliases: splitNames(aliases),
    } as const;
    if (!target.manuscript || !name.trim()) return instruction;
    const picked = await showQuickPick(pronounItems(pronounWords), { title: "Its pronouns" });
    return picked && { ...instruction, pronouns: picked.pronouns };
  },

  async nameNarrator(target) {
    const scope = target.manuscript
      ? await showQuickPick(NARRATED, { title: "Name the narrator of" })
      : NARRATED[0];
    if (!scope) return undefined;
    const { chapterOnly } = scope;
    const people = (await candidatesFor(target)).filter(
      ({ category, name }) => category === "person" && !/^(?:I|me|my)$/i.test(name),
    );
    const typed = { label: "$(edit) Type a name…", description: "", entity: null };
    const picked = await showQuickPick([typed, ...people.map((each) => entityItem(target, each))], {
      title: 'Who is "I" outside quotations?',
    });
    if (picked !== typed)
      return picked && { kind: "narrator", entity: picked.entity?.range, chapterOnly };
    const name = await showInputBox({
      title: "The narrator's name",
      prompt: "Leave it empty for no named narrator.",
    });
    return name === undefined ? name : { kind: "narrator", name, chapterOnly };
  },
};

async function showCorrections(target: Target): Promise<void> {
  const { corrections, fault } = await target.server.request(CorrectionsRequest, {
    uri: target.uri,
  });
  if (fault) return warn(fault);
  if (corrections.length === 0) return note("this text has no corrections.");
  const items = corrections
    .toSorted((a, b) => Number(a.fits) - Number(b.fits))
    .map(({ description, context, fits, range, correction }) => ({
      label: `${fits ? "" : "$(warning) "}${plain(description)}`,
      description: fits ? range && `line ${range.start.line + 1}` : "no longer fits the text",
      detail: plain(context),
      range,
      correction,
    }));
  const gone = await showQuickPick(items, {
    title: "Corrections: tick those to remove",
    canPickMany: true,
    onDidSelectItem(item) {
      const { range } = item as (typeof items)[number];
      if (range) void target.select(range);
    },
  });
  if (!gone?.length) return;
  await target.execute(
    WritingCommand.removeCorrections,
    gone.map(({ correction }) => correction),
  );
}

export async function sendCorrection(target: Target, instruction: Instruction): Promise<void> {
  await target.execute(WritingCommand.correct, target.version, instruction);
  note(
    target.editor.document.isUntitled
      ? "corrected. Save the text to keep this."
      : "the correction is saved.",
  );
}

export const registerCorrections: Feature = (context) => {
  const { extension, server } = context;
  for (const [name, ask] of Object.entries(QUESTIONS)) {
    targetCommand(context, name, async (target) => {
      const instruction = await ask(target);
      if (instruction) await sendCorrection(target, instruction);
    });
  }
  targetCommand(context, "showCorrections", showCorrections);
  extension.subscriptions.push(server.watchFiles(CORRECTIONS_GLOB));
};
