/** `--to text`: the text with its mentions in numbered brackets, then its entities. */
import { mentionsOf } from "../document/mentions";
import type { Document, Entity } from "../document/model";
import { counted } from "../document/wording";
import { bracketsOf, coloursOf, tagOf } from "../features/reading/brackets";
import { runningText } from "../features/reading/running-text";
import { shownType } from "../languages/categories";
import { printable } from "./terminal";

/** The terminal's own colours, which its theme keeps legible; the second round is bold. */
const ANSI = ["34", "31", "32", "35", "36", "1;34", "1;31", "1;32", "1;35", "1;36"];

export function markedText(document: Document, source: string, colour: boolean): string {
  const { text, places } =
    document.layout === "prose"
      ? { text: source, places: document.words }
      : runningText(document, true);
  const brackets = bracketsOf(mentionsOf(document));
  const colours = coloursOf(brackets);
  const paint = (entity: Entity | undefined, piece: string) => {
    const code = entity && ANSI[(colours.get(entity) ?? 0) % ANSI.length];
    return colour && code ? `\x1b[${code}m${printable(piece)}\x1b[0m` : printable(piece);
  };

  const open: typeof brackets.all = [];
  let marked = "";
  let done = 0;
  places.forEach(({ start, end }, index) => {
    const [opening, closing] = [brackets.opening(index), brackets.closing(index)];
    const zero = document.words[index].empty && opening.length + closing.length > 0;
    marked += printable(text.slice(done, start));
    const startsLine = start === 0 || text[start - 1] === "\n";
    if (zero && !startsLine) marked += " ";
    for (const bracket of opening) {
      open.push(bracket);
      marked += paint(bracket.about.entity, bracket.part > 0 ? "[…" : "[");
    }
    marked += paint(open.at(-1)?.about.entity, zero ? "∅" : text.slice(start, end));
    for (const bracket of closing) {
      open.splice(open.lastIndexOf(bracket), 1);
      const { entity } = bracket.about;
      marked += paint(entity, `${bracket.part < bracket.parts - 1 ? "…" : ""}]${tagOf(entity)}`);
    }
    if (zero && startsLine) marked += " ";
    done = end;
  });
  marked += printable(text.slice(done));

  const width = document.entities.reduce((most, entity) => Math.max(most, tagOf(entity).length), 0);
  const list = document.entities.map((entity) => {
    const details = [shownType(document, entity), counted(entity.mentions.length, "mention")]
      .filter(Boolean)
      .join(", ");
    return `${paint(entity, `${tagOf(entity).padStart(width)}  ${entity.name}`)} (${printable(details)})\n`;
  });
  return `${marked.trimEnd()}\n\n${list.join("") || "No entities.\n"}`;
}
