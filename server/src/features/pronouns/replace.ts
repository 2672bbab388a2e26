/** Replaces third-person pronouns with the names of their entities. */
import { tidy, type Change } from "../../document/change";
import { mentionText } from "../../document/entities";
import type { Document, Entity, Mention, SourceRange } from "../../document/model";
import { firstWhere, sentenceOf } from "../../document/spans";
import { isTrusted, rulesOf } from "../../languages";
import type { Link } from "../../languages/rules";
import { fold } from "../../languages/spelling";

/** For the editor: a weak link among several is marked, but one that the user pointed at is not. */
export function replaceWithNames(text: string, document: Document, links: Link[]): Change[] {
  const writer = rulesOf(document).pronouns.replacer(text, document);
  const isWeak = ({ mention }: Link) => links.length > 1 && !isTrusted(mention);
  const changes = links.flatMap((link) => writer.replace(link, isWeak(link) ? "weak" : undefined));
  return tidy(text, changes);
}

export interface RewriteStyle {
  /** Also replace descriptions, such as "the company", of what has a proper name. */
  descriptions?: boolean;
  /** Write a full name where a paragraph has not yet named the entity, and leave the rest. */
  oncePerParagraph?: boolean;
  mustStay?(range: SourceRange): boolean;
}

/** For a whole text, where nobody confirms anything: a mention stays if its wording is in doubt. */
export function rewriteText(
  text: string,
  document: Document,
  minConfidence: number,
  { descriptions, oncePerParagraph, mustStay }: RewriteStyle = {},
): Change[] {
  const writer = rulesOf(document).pronouns.replacer(text, document);
  const paragraphs = document.sentences.filter(({ startsParagraph }) => startsParagraph);
  const paragraphOf = ({ head }: Mention) => firstWhere(paragraphs, ({ start }) => start > head);

  function changesOf(entity: Entity): Change[] {
    const names = entity.mentions.filter(({ kind }) => kind === "proper");
    const isNaming = ({ kind }: Mention) =>
      names.length > 0 ? kind === "proper" : kind !== "pronoun";
    const isInFull = (mention: Mention) =>
      names.length === 0 ||
      fold(mentionText(document, mention)).includes(fold(writer.fullName(entity) ?? ""));
    /** Not before the name is given: "The company is called Acme". */
    function followsName({ head }: Mention): boolean {
      const next = firstWhere(names, (name) => name.head > head);
      const isAhead =
        next < names.length &&
        sentenceOf(document, names[next].head) === sentenceOf(document, head);
      return next > 0 && !isAhead;
    }

    let hasStoodInFull = false;
    let namedIn: number | undefined;
    return entity.mentions.flatMap((mention) => {
      const paragraph = paragraphOf(mention);
      const isWanted =
        (mention.confidence ?? 1) >= minConfidence && !(oncePerParagraph && namedIn === paragraph);
      const length = hasStoodInFull && !oncePerParagraph ? "short" : "full";
      const link = { entity, mention };
      let changes = isWanted ? writer.replace(link, undefined, length) : [];
      if (isWanted && descriptions && changes.length === 0 && followsName(mention))
        changes = writer.replaceDescription(link, length);
      if (changes.some(({ doubt, range }) => doubt || mustStay?.(range))) changes = [];
      if (changes.length > 0 || isNaming(mention)) {
        namedIn = paragraph;
        hasStoodInFull ||= changes.length > 0 || isInFull(mention);
      }
      return changes;
    });
  }
  return tidy(text, document.entities.flatMap(changesOf));
}
