/** The reading view: running text with nested brackets, and the list of its entities. */
import { mentionText, spaceFollows } from "../../document/entities";
import { mentionsOf } from "../../document/mentions";
import type { Document, Entity, Mention, Sentence, WordRange } from "../../document/model";
import { touch } from "../../document/unspaced";
import { countOf, percent, shorten } from "../../document/wording";
import { shownType } from "../../languages/categories";
import { ordinarySpelling } from "../../text/spelling";
import { bracketsOf, coloursOf, tagOf, type Bracketed } from "./brackets";

/** A mention that the document lacks: the model's, or another file's. */
export interface ExtraMention {
  key: string;
  words: WordRange[];
  /** At its closing bracket; a question mark if absent. */
  tag?: string;
  description: string;
}

export interface ReadingOptions {
  /** Shown among the file's own mentions, and marked as not being of them. */
  suggestions?: readonly ExtraMention[];
  /** A few words to show after a mention. */
  notes?: ReadonlyMap<Mention, string>;
  /** In place of the document's title and summary. It is HTML. */
  header?: string;
  /** The editor's colour for each entity, so that the view and the source agree. */
  colours?: ReadonlyMap<Entity, number>;
}

type Shown =
  | { words: WordRange[]; entity: Entity; mention: Mention; index: number }
  | (ExtraMention & { entity?: undefined });

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const LONGEST_NAME = 40;

/** Brackets are flat elements between the words, since mentions may cross and elements may not. */
class TextRenderer {
  private readonly brackets;
  private readonly open: Bracketed<Shown>[] = [];
  private readonly notes: ReadingOptions["notes"];
  readonly colours: ReadonlyMap<Entity, number>;

  constructor(
    private readonly document: Document,
    { suggestions = [], colours, notes }: ReadingOptions,
  ) {
    this.brackets = bracketsOf<Shown>([...mentionsOf(document), ...suggestions]);
    this.notes = notes;
    this.colours = colours ?? coloursOf(this.brackets);
  }

  render(): string {
    const { sentences } = this.document;
    const hasParagraphs = sentences.some((sentence) => sentence.startsParagraph);
    const pieces = sentences.map((sentence, index) => {
      const newSpeaker = sentence.speaker !== sentences[index - 1]?.speaker;
      const breaks = index > 0 && (!hasParagraphs || sentence.startsParagraph || newSpeaker);
      const speaker =
        newSpeaker && sentence.speaker
          ? `<b class="speaker">${escapeHtml(sentence.speaker)}</b> `
          : "";
      return (breaks ? `</p>\n<p dir="auto">` : "") + speaker + this.sentence(sentence);
    });
    return `<p dir="auto">${pieces.join("")}</p>`;
  }

  private sentence({ start, end }: Sentence): string {
    const { document, brackets, open } = this;
    let html = "";
    for (let index = start; index < end; index++) {
      const word = document.words[index];
      for (const bracket of brackets.opening(index)) {
        open.push(bracket);
        html += this.opening(bracket);
      }
      const inner = open.at(-1);
      const style = inner ? ` class="inside ${this.style(inner.about)}"` : "";
      const text = document.layout === "corpus" ? ordinarySpelling(word.text) : word.text;
      // An empty node is no part of the text; it shows only where a mention starts or ends on it.
      const shown =
        !word.empty || brackets.opening(index).length + brackets.closing(index).length > 0;
      if (shown)
        html += `<span data-word="${index}"${style}>${word.empty ? "∅" : escapeHtml(text)}</span>`;
      for (const bracket of brackets.closing(index)) {
        open.splice(open.lastIndexOf(bracket), 1);
        html += this.closing(bracket);
      }
      const next = document.words.at(index + 1)?.text ?? "";
      const isSpaced =
        index === end - 1 ? !touch(word.text, next, true) : spaceFollows(document, index);
      if (shown && isSpaced) html += " ";
    }
    return html;
  }

  private isPredicted({ entity }: Shown): boolean {
    return !entity || this.document.origin === "prediction";
  }

  private style(shown: Shown): string {
    const colour = shown.entity && this.colours.get(shown.entity);
    return `c${colour ?? "-none"}${this.isPredicted(shown) ? " predicted" : ""}`;
  }

  private identity(shown: Shown): string {
    return shown.entity
      ? `data-entity="${shown.entity.id}" data-mention="${shown.index}"`
      : `data-suggestion="${escapeHtml(shown.key)}"`;
  }

  private opening({ about, part, parts }: Bracketed<Shown>): string {
    const confidence = about.entity && about.mention.confidence;
    const note = about.entity && this.notes?.get(about.mention);
    const details = [
      about.entity ? `${about.entity.name} (${tagOf(about.entity)})` : about.description,
      ...(note ? [note] : []),
      ...(parts > 1 ? [`part ${part + 1} of ${parts}`] : []),
      ...(confidence === undefined ? [] : [`${percent(confidence)} sure`]),
    ];
    const title = escapeHtml(`${mentionText(this.document, about)}: ${details.join(", ")}`);
    const span = about.words.map(({ start, end }) => `${start}-${end}`).join();
    const mark = (this.isPredicted(about) ? "⟨" : "[") + (part > 0 ? "…" : "");
    return `<span class="bracket open ${this.style(about)}" ${this.identity(about)} data-span="${span}" role="button" tabindex="-1" title="${title}" aria-label="${title}">${mark}</span>`;
  }

  private closing({ about, part, parts }: Bracketed<Shown>): string {
    const mark = (part < parts - 1 ? "…" : "") + (this.isPredicted(about) ? "⟩" : "]");
    const tag = escapeHtml(about.entity ? tagOf(about.entity) : (about.tag ?? "?"));
    const note = about.entity && part === parts - 1 && this.notes?.get(about.mention);
    const after = note ? `<sup class="note">${escapeHtml(note)}</sup>` : "";
    return `<span class="bracket ${this.style(about)}" ${this.identity(about)} aria-hidden="true">${mark}<sub>${tag}</sub>${after}</span>`;
  }
}

function entityList(document: Document, colours: ReadonlyMap<Entity, number>): string {
  const items = document.entities
    .toSorted((a, b) => b.mentions.length - a.mentions.length)
    .map((entity, index) => {
      const shown = shownType(document, entity);
      const type = shown ? `${escapeHtml(shown)}, ` : "";
      return (
        `<li><button type="button" class="c${colours.get(entity) ?? "-none"}" data-entity="${entity.id}" aria-pressed="false" tabindex="${index === 0 ? 0 : -1}">` +
        `<b>${escapeHtml(tagOf(entity))}</b> <bdi>${escapeHtml(shorten(entity.name, LONGEST_NAME))}</bdi> ` +
        `<small>${type}${countOf(entity.mentions.length, "mention")}</small></button></li>`
      );
    });
  return `<nav aria-label="Entities"><ol>\n${items.join("\n")}\n</ol></nav>`;
}

const ORIGINS: Record<Document["origin"], string> = {
  annotation: "The file's own annotation",
  prediction: "Predicted by the model",
  none: "No annotation",
};

/** One `article`, for a page with `pageStart`'s style and script. The user's text stays text. */
export function renderReading(document: Document, options: ReadingOptions = {}): string {
  const renderer = new TextRenderer(document, options);
  const summary = `${ORIGINS[document.origin]}: ${countOf(document.entities.length, "entity", "entities")}.`;
  const keys = "← → step through mentions, ↑ ↓ through one entity's, Esc clears.";
  const header =
    options.header ??
    `<h2>${escapeHtml(document.id)}</h2>\n<p>${summary} <span class="keys">${keys}</span></p>`;
  return `<article class="reading">
<header>${header}</header>
<div class="text" tabindex="0" role="group" aria-label="Text">${renderer.render()}</div>
${entityList(document, renderer.colours)}
</article>
`;
}
