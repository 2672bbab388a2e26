/** Writes documents as a corpus file. */
import { applyEdits } from "../document/edit";
import { cached, groupBy } from "../document/group";
import type { Document } from "../document/model";
import { spanEnd, spanStart } from "../document/spans";
import { readConll } from "./conll/read";
import { ENTITY_TYPES } from "./conllu/entity";
import { readConllu } from "./conllu/read";
import type { Change, Corpus, CorpusFormat, DocumentSource, MentionDraft, Reading } from "./corpus";
import {
  draftsOf,
  type Fitted,
  flatten,
  joinSentences,
  linksAmong,
  Losses,
  withoutCrossings,
} from "./fit";
import { conllSkeleton, conlluSkeleton, jsonSkeleton } from "./skeleton";
import { spokenWords } from "./speakers";

function jsonLine(skeleton: object, mentions: MentionDraft[]): string {
  const clusters = [...groupBy(mentions, ({ label }) => label).values()].map((cluster) =>
    cluster.map(({ words }) => [spanStart(words), spanEnd(words) - 1]),
  );
  return `${JSON.stringify({ ...skeleton, clusters, predicted_clusters: undefined })}\n`;
}

function fill(skeleton: string, read: (text: string) => Reading, change: Change): string {
  return applyEdits(skeleton, read(skeleton).content?.source.write?.(change) ?? []);
}

/** Annotation tools let a project name its own types, and UD's validator takes only CorefUD's. */
function withKnownType(mention: MentionDraft, losses: Losses): MentionDraft {
  const type = mention.fields?.etype;
  if (!type) return mention;
  const etype = type.toLowerCase();
  if (ENTITY_TYPES.includes(etype)) return { ...mention, fields: { etype } };
  losses.note("types that are none of CorefUD's left out");
  return { ...mention, fields: undefined };
}

/** Notes the fields of the source's mentions, apart from those that the target `keeps`. */
export function noteSourceLosses(source: DocumentSource, losses: Losses, keeps: string[] = []) {
  const fields = new Set(source.mentions.flatMap(({ fields }) => Object.keys(fields ?? {})));
  if (source.mentions.some(({ head }) => head !== undefined)) fields.add("head");
  for (const field of fields)
    if (!keeps.includes(field)) losses.note(`the mentions' field "${field}" left out`);
}

/** e2e-coref's key ends in the part's number. */
export function nameAndPart(document: Document, source?: DocumentSource): [string, number?] {
  const keyed =
    /^(?:e2e-coref|SpanBERT)$/.test(source?.dialect ?? "") &&
    /^(.+)_(0|[1-9]\d{0,2})$/.exec(source?.name ?? "");
  return keyed ? [keyed[1], Number(keyed[2])] : [source?.name || document.id, source?.part];
}

/** One writer makes one file: it keeps the names of documents and CorefUD's ids unique in it. */
export class CorpusWriter {
  private entities = 0;
  private readonly names = new Set<string>();

  constructor(
    private readonly format: CorpusFormat,
    readonly losses = new Losses(),
  ) {}

  /** The document as a new piece of the file. `source` is how it was written, if it was. */
  write(document: Document, source?: DocumentSource): string {
    const { format, losses } = this;
    this.noteLosses(document, source);
    const { sentences, syntax } = document;
    const words = spokenWords(document);
    const drafts = draftsOf(document, this.labels(format === "conllu"));
    let text: Fitted = flatten(
      { words, sentences, syntax, mentions: drafts },
      losses,
      format === "conllu",
    );
    if (format === "conllu") text = joinSentences(text, losses);
    const mentions = withoutCrossings(text.mentions, format, losses);
    const [wanted, part] = nameAndPart(document, source);
    // Only a doc_key tells part 0 from no part.
    const keyOf = (name: string) => `${name}\n${format === "jsonlines" ? part : (part ?? 0)}`;
    let name = wanted;
    for (let copy = 2; this.names.has(keyOf(name)); copy++) name = `${wanted}-${copy}`;
    this.names.add(keyOf(name));
    if (format === "conll")
      return fill(conllSkeleton(text, name, part ?? 0), readConll, { add: mentions });
    if (format === "jsonlines") {
      return jsonLine(jsonSkeleton(text, part === undefined ? name : `${name}_${part}`), mentions);
    }
    if (text.words.length === 0) {
      losses.add("documents without words left out");
      return "";
    }
    const add = source?.standoff ? mentions.map((each) => withKnownType(each, losses)) : mentions;
    const addLinks = linksAmong(add, drafts, document, source, losses);
    return fill(conlluSkeleton(text, part ? `${name}_${part}` : name), readConllu, {
      add,
      addLinks,
    });
  }

  /** The corpus's own file with other entities, one document for each of its own. Other columns stay. */
  replace(corpus: Corpus, documents: readonly Document[]): string {
    return this.rewrite(corpus, (text, source, index) => {
      const document = documents[index];
      if (!source.write && !source.asCorefUd) return this.write(document, source);
      const drafts = draftsOf(document, this.labels(this.needsUniqueIds(source)));
      if (this.format === "jsonlines") return jsonLine(JSON.parse(text.trim()) as object, drafts);
      const add = withoutCrossings(drafts, this.format, this.losses);
      return source.asCorefUd?.(add) ?? applyEdits(text, source.write!({ clear: true, add }));
    });
  }

  /** The corpus's own file with the ids that official tools expect: numbers, or unique eids. */
  renumber(corpus: Corpus): string {
    return this.rewrite(corpus, (text, source) => {
      if ((!source.write && !source.asCorefUd) || this.format === "jsonlines") return text;
      const next = this.labels(this.needsUniqueIds(source));
      const labels = new Map<string, string>();
      const label = (old: string) => cached(labels, old, next);
      const add = source.mentions.map((mention) => ({ ...mention, label: label(mention.label) }));
      if (source.asCorefUd) return source.asCorefUd(add);
      const addLinks = source.links.map(({ kind, relation, word, source, target }) => {
        return { kind, relation, word, source: label(source), target: label(target) };
      });
      return applyEdits(
        text,
        source.write!({ remove: source.mentions, add, removeLinks: source.links, addLinks }),
      );
    });
  }

  private rewrite(
    corpus: Corpus,
    change: (text: string, source: DocumentSource, index: number) => string,
  ) {
    let index = 0;
    const pieces = corpus.sections.map(({ text, content }) =>
      content ? change(text, content.source, index++) : text,
    );
    // The official scorers do not expect a byte order mark.
    return pieces.join("").replace(/^\uFEFF/, "");
  }

  private needsUniqueIds({ fields }: DocumentSource): boolean {
    return this.format === "conllu" && !fields?.includes("GRP");
  }

  private labels(unique: boolean): () => string {
    let next = this.format === "conllu" ? 1 : 0;
    return () => (unique ? `e${++this.entities}` : String(next++));
  }

  private noteLosses(document: Document, source?: DocumentSource): void {
    const { format, losses } = this;
    for (const extra of source?.extras ?? []) losses.note(`${extra} left out`);
    if (format === "conll") {
      losses.add(
        "words whose spaces became _",
        document.words.filter(({ text }) => /\s/.test(text)).length,
      );
    }
    if (!source || format === "conllu") return;
    if (document.words.some((word) => word.spaceAfter === false))
      losses.note("the spacing between words left out");
    if (document.origin !== "annotation") return;
    losses.add("Bridge and SplitAnte links left out", source.links.length);
    noteSourceLosses(source, losses);
  }
}
