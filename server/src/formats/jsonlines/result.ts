/** Reads a line of Corefer's own `--to json`. */
import type { Node } from "jsonc-parser";
import { compareSpans, wordsIn } from "../../document/spans";
import { shorten } from "../../document/wording";
import type { Markup } from "../../text/markup";
import {
  error,
  point,
  type Problem,
  type Reading,
  type WrittenSpeaker,
  type WrittenSpeech,
} from "../corpus";
import { codePointOffsets, onWords, type StandoffMention, tokenize } from "../standoff";
import { listOf, type Members, membersOf, rangeOf, ShapeError, stringOf } from "./json";

export const RESULT_DIALECT = "Corefer JSON";
export type MarkupOf = (id: string) => Markup | undefined;

const READ_KEYS = ["id", "language", "text", "entities", "quotations"];

/** Other tools have `entities` beside a `text` too, but no `mentions` in them. */
export function isResult(members: Members): boolean {
  const entities = members.get("entities");
  if (entities?.type !== "array" || !members.has("text") || members.has("clusters")) return false;
  const first = entities.children?.at(0);
  return first
    ? first.type === "object" && membersOf(first).has("mentions")
    : members.has("language");
}

function objectOf(node: Node, what: string): Members {
  if (node.type !== "object") throw new ShapeError(node, `Expected ${what} here, as an object.`);
  return membersOf(node);
}

const stringIn = (node?: Node) => (node?.type === "string" ? (node.value as string) : undefined);

/** In order, with those marked that lie inside another. */
function nested(speeches: WrittenSpeech[]): WrittenSpeech[] {
  let end = 0;
  const ordered = speeches.toSorted((a, b) => compareSpans([a.quotation], [b.quotation]));
  for (const { quotation } of ordered) {
    if (quotation.end <= end) quotation.isInner = true;
    else end = quotation.end;
  }
  return ordered;
}

export function readResult(members: Members, name: string, markupOf?: MarkupOf): Reading {
  const textNode = members.get("text")!;
  const text = stringOf(textNode, "the text");
  const offsets = codePointOffsets(text);
  const problems: Problem[] = [];
  const extras = new Set(
    [...members.keys()].filter((key) => !READ_KEYS.includes(key)).map((key) => `"${key}"`),
  );

  function rangeIn(node: Node, what: "mention" | "quotation" = "mention") {
    const own = objectOf(node, `a ${what}`);
    const [start, end] = ["start", "end"].map((key): number | undefined => {
      const given = own.get(key);
      return given?.type === "number" ? offsets[given.value as number] : undefined;
    });
    const said = stringIn(own.get("text"));
    let message = `A ${what}'s "start" and "end" count code points of the text, from 0 to ${offsets.length - 1}.`;
    if (start !== undefined && end !== undefined && start <= end) {
      const found = text.slice(start, end);
      if (said === undefined || said === found) return { start, end };
      message = `This ${what} is "${shorten(said, 60)}", but the text has "${shorten(found, 60)}" at its offsets, which count code points.`;
    }
    problems.push(error(rangeOf(node), "span", message));
    return undefined;
  }

  /** By the ids that the file gives. */
  const people = new Map<unknown, WrittenSpeaker>();
  const given = listOf(members.get("entities")!, "entities").flatMap((node, index) => {
    const entity = objectOf(node, "an entity");
    const person = { label: String(index), name: stringIn(entity.get("name")) };
    people.set(entity.get("id")?.value ?? index, person);
    const type = stringIn(entity.get("type"));
    return listOf(entity.get("mentions") ?? node, "mentions").flatMap((mention) => {
      const whole = rangeIn(mention);
      if (!whole) return [];
      const own = membersOf(mention);
      if (own.has("confidence")) extras.add("confidences");
      if (whole.start === whole.end) {
        extras.add("zero mentions");
        return [];
      }
      const list = own.get("parts");
      const parts = list ? listOf(list, "parts").flatMap((part) => rangeIn(part) ?? []) : [whole];
      return { label: String(index), parts, type, marker: rangeOf(mention) } as StandoffMention;
    });
  });
  const markup = markupOf?.(name);
  const tokens = tokenize(text, markup);
  const read = onWords(text, tokens, given, () => point(textNode.offset));
  const { words, sentences, mentions, standoff } = read;

  function personIn(quotation: Members, role: "speaker" | "addressee") {
    const node = quotation.get(role);
    if (!node || node.type === "null") return undefined;
    const message = `A quotation's "${role}" is the "id" of one of the entities, or null.`;
    if (!people.has(node.value)) problems.push(error(rangeOf(node), "speaker", message));
    return people.get(node.value);
  }

  const listed = members.get("quotations");
  const quoted = listed?.type === "null" || !listed ? [] : listOf(listed, "quotations");
  const speeches = quoted.flatMap((node): WrittenSpeech | [] => {
    const range = rangeIn(node, "quotation");
    if (!range) return [];
    const own = membersOf(node);
    const stated = own.get("confidence");
    const confidence = stated?.type === "number" ? (stated.value as number) : 1;
    const quotation = { ...wordsIn(standoff.places, range), confidence };
    if (stated) extras.add("confidences");
    if (quotation.start >= quotation.end) return [];
    return { quotation, speaker: personIn(own, "speaker"), addressee: personIn(own, "addressee") };
  });
  const source = {
    name,
    dialect: RESULT_DIALECT,
    mentions,
    links: [],
    extras: [...extras],
    standoff,
  };
  const id = members.get("id");
  return {
    problems: problems.concat(read.problems),
    content: { words, sentences, source, speeches: nested(speeches), header: id && rangeOf(id) },
  };
}
