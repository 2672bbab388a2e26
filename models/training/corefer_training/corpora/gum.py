"""GUM with its trees, and OntoGUM: the same texts under OntoNotes' rules."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from .text import Annotation, CorpusSentence, CorpusWord, Facts, Span, Text, Unmarked, crosses

BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
PRONOUN_TAGS = ("PRP", "PRP$", "DT", "WP", "WDT")
ENTITY_TYPE, LINK = 1, 6  # fields of GUM's Entity
Row = list[str]


def read_gum(data: Path, split: str) -> Iterator[Text]:
    folder = data / "en/gum"
    with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
        names = [r["doc"] for r in csv.DictReader(manifest, delimiter="\t") if r["split"] == split]
    for name in names:
        text, rows = _read_tree(folder / f"dep/{name}.conllu")
        _add_gum(text, rows)
        _add_ontogum(text, _read_tree(folder / f"ontogum-conllu/{name}.conllu")[1])
        yield text


def _read_tree(path: Path) -> tuple[Text, list[Row]]:
    text = Text(path.stem, "gum", "")
    rows: list[Row] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        found = re.search(r"^# speaker = (.+)", block, re.MULTILINE)
        speaker = found[1] if found else None
        whom = re.search(r"^# addressee = (.+)", block, re.MULTILINE)
        paragraph = "# newpar" in block or not rows or speaker != text.sentences[-1].speaker
        if rows:
            text.text = text.text.rstrip() + ("\n\n" if paragraph else " ")
        first = len(rows)
        token_end, token_spaced = 0, True
        for row in (line.split("\t") for line in block.split("\n") if not line.startswith("#")):
            spaced = "SpaceAfter=No" not in row[9]
            if "-" in row[0]:
                token_end, token_spaced = int(row[0].split("-")[1]), spaced
            if not row[0].isdigit():
                continue
            if int(row[0]) <= token_end:
                spaced = token_spaced and int(row[0]) == token_end
            span = (len(text.text), len(text.text) + len(row[1]))
            parent = first + int(row[6]) - 1 if row[6] != "0" else len(rows)
            text.words.append(CorpusWord(span, row[4], parent, row[7]))
            text.text += row[1] + " " * spaced
            rows.append(row)
        text.sentences.append(
            CorpusSentence(first, len(rows), speaker, paragraph, whom and whom[1])
        )
    return text, rows


def _mentions(text: Text, rows: list[Row]) -> list[tuple[Span, list[str]]]:
    """Each mention with its Entity fields, in text order. Notes its head and kind too."""
    open_at: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    mentions = []
    for index, row in enumerate(rows):
        value = re.search(r"(?:^|\|)Entity=([^|]+)", row[9])
        for opening, closed, closing in BRACKET.findall(value[1] if value else ""):
            fields = (opening or closing).split("-")
            if opening:
                open_at[fields[0]].append((index, fields))
            if closed or closing:
                first, fields = open_at[fields[0]].pop()
                text.facts.setdefault(text.span(first, index), _facts(text, first, index))
                mentions.append((text.span(first, index), fields))
    return sorted(mentions)


def _facts(text: Text, first: int, last: int) -> Facts:
    inside = range(first, last + 1)
    words = text.words
    tops = [i for i in inside if words[i].parent == i or words[i].parent not in inside]
    head = next((i for i in tops if words[i].relation != "punct"), first)
    if any(words[i].parent == head and words[i].relation == "conj" for i in inside):
        return Facts("list", head=head)
    if words[head].tag in PRONOUN_TAGS and first == last:
        return Facts("pronoun", head=head)
    return Facts("proper" if words[head].tag in ("NNP", "NNPS") else "nominal", head=head)


def _add_gum(text: Text, rows: list[Row]) -> None:
    gum: dict[Span, int] = {}
    prose: dict[Span, int] = {}
    seen: set[int] = set()
    fresh = count(100_000)
    for span, fields in _mentions(text, rows):
        entity = gum[span] = int(fields[0])
        text.facts[span].entity_type = fields[ENTITY_TYPE]
        # A first mention carries the type of the link that points to it, and is no predicate.
        prose[span] = next(fresh) if fields[LINK] == "pred" and entity in seen else entity
        seen.add(entity)
    text.annotations["gum"] = Annotation(gum, Unmarked.NO_MENTION)
    text.annotations["prose"] = text.without_possessives(Annotation(prose, Unmarked.NO_MENTION))


def _add_ontogum(text: Text, rows: list[Row]) -> None:
    """OntoGUM has no singletons. GUM's other phrases stand in, for the ranker to leave alone."""
    entities = {span: int(fields[0]) for span, fields in _mentions(text, rows)}

    def identity(span: Span) -> tuple[int | None, bool]:
        return text.facts[span].head, text.facts[span].kind == "list"

    marked = list(entities)
    taken = {identity(span) for span in marked}
    for fresh, span in enumerate(text.annotations["gum"].entities, 100_000):
        if identity(span) not in taken and not any(crosses(span, other) for other in marked):
            entities[span] = fresh
    text.annotations["ontonotes"] = Annotation(entities, Unmarked.NO_MENTION)
