/**
 * Chinese documents drawn in their text, as fixture.ts draws English ones:
 *
 *     [孙明]p1看见[{孙子}]2。[他|]1@0.4笑了。
 *
 * After a bracket, `p` makes a person's name and `o` another name; else a mention is a pronoun or
 * a nominal by its spelling. An entity with a `p`, a 他 or a 她 is a person. Braces hold a word of
 * several characters, `{打败/VB}` with its tag. `~2:0.4` adds an alternative. speech.ts says how
 * to draw quotations.
 */
import { TextDocument } from "vscode-languageserver-textdocument";
import { buildEntities, mentionRanges, type Cluster } from "../../server/src/document/entities";
import type { Mention, MentionKind } from "../../server/src/document/model";
import { Analysis } from "../../server/src/engine/analysis";
import { View } from "../../server/src/engine/view";
import { inLanguage } from "../../server/src/languages";
import type { Markup } from "../../server/src/text/markup";
import { readProse } from "../../server/src/text/prose";
import { drawnQuotations, withoutSpeech } from "./speech";

const MARK = /[[{|]|\]([po]?)(\d)(?:@(\d\.\d+))?(?:~(\d):(\d\.\d+))?|(?:\/([A-Z]+))?\}/g;
const PRONOUN = /^(?:(?:[我你妳您他她它伊]|TA)[们們]?(?:自己)?|自己|其)$/;

export function chinese(withSpeech: string, markup: Markup = "plain") {
  const drawing = withoutSpeech(withSpeech);
  const open: number[] = [];
  const closed: { start: number; end: number; mark: RegExpMatchArray }[] = [];
  let [cursor, removed] = [0, 0];
  for (const mark of drawing.matchAll(MARK)) {
    const offset = mark.index - removed;
    removed += mark[0].length;
    if (mark[0] === "|") cursor = offset;
    else if (mark[0] === "[" || mark[0] === "{") open.push(offset);
    else closed.push({ start: open.pop()!, end: offset, mark });
  }
  const text = drawing.replace(MARK, "");
  const prose = readProse("fixture", text, markup);
  const { words } = prose;
  const syntax = {
    tags: words.map(() => "X"),
    parents: words.map(() => -1),
    relations: words.map(() => "dep"),
  };
  const clusters = new Map<string, Cluster>();
  for (const { start, end, mark } of closed) {
    const [, name, entity, confidence, rival, share, tag = "NN"] = mark;
    const first = words.findIndex((word) => word.start >= start);
    const last = words.findLastIndex((word) => word.end <= end);
    if (!entity) {
      syntax.tags.fill(tag, first, last + 1);
      syntax.relations.fill("fixed", first, last);
      continue;
    }
    const own = text.slice(start, end);
    const plain: MentionKind = PRONOUN.test(own)
      ? "pronoun"
      : /.和./.test(own)
        ? "list"
        : "nominal";
    const span = [{ start: first, end: last + 1 }];
    const mention: Mention = {
      ranges: mentionRanges(prose, span),
      words: span,
      head: words.findLastIndex((word, i) => i <= last && /[\p{L}\d]/u.test(word.text)),
      kind: name ? "proper" : plain,
      ...(confidence && { confidence: Number(confidence) }),
      ...(rival && { alternatives: [{ entity: Number(rival) - 1, probability: Number(share) }] }),
    };
    const cluster = clusters.get(entity) ?? { mentions: [], type: "object" };
    if (name === "p" || /^[他她]/.test(own)) cluster.type = "person";
    clusters.set(entity, { ...cluster, mentions: [...cluster.mentions, mention] });
  }
  const entities = buildEntities(prose, [...clusters.values()]);
  const document = inLanguage({ ...prose, entities, syntax, origin: "prediction" }, "zh");
  const mentionsOf = (entity: string) => clusters.get(entity)?.mentions;
  const quotations = drawnQuotations(withSpeech.replace(MARK, ""), words, mentionsOf);
  if (quotations) document.quotations = quotations;
  const analysis = new Analysis(text, [document]);
  const view = new View(TextDocument.create("file:///a.txt", "plaintext", 1, text), analysis);
  const position = view.source.positionAt(cursor);
  return { text, document, view, position, at: analysis.occurrenceAt(cursor)! };
}
