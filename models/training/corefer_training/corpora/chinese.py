"""The Chinese texts: labels with what follows from them, and copies in Traditional script."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from opencc import OpenCC

from .labelled import read_offsets, read_written
from .text import Facts, Span, Text, Unmarked
from .treebank import add_trees, character_words, read_trees

PRONOUN = re.compile(
    r"[我你妳您他她它牠伊咱俺][们們俩倆]?(?:自己)?|自己|[其之此]|[这這那][里裡儿兒]?"
)
CONJUNCTION = re.compile(r"[和与與及、跟同]")
#: Stands for every type but a person, which the labels do not tell apart.
THING = "object"
#: These mark a mention that has no link only if it is a name, a person or a pronoun.
FEW_SINGLETONS = ("gcdt", "stories", "encyclopedia", "written", "translated")


def _kind(text: Text, span: Span, spans: list[Span]) -> str:
    start, end = span
    if PRONOUN.fullmatch(text.text, start, end):
        return "pronoun"
    if any(s > start and e == end and CONJUNCTION.match(text.text, s - 1) for s, e in spans):
        return "list"
    return text.facts.get(span, Facts()).kind or "nominal"


def completed(text: Text) -> Text:
    """Adds each mention's kind, type and head, which in Chinese is its last letter."""
    text.words = character_words(text.text)
    letters = {w.span[0]: n for n, w in enumerate(text.words) if text.text[w.span[0]].isalnum()}
    prose = text.annotations["prose"]
    prose.unmarked = Unmarked.SINGLETON if text.corpus in FEW_SINGLETONS else Unmarked.NO_MENTION
    spans = list(prose.entities)
    for span in spans:
        head = next((letters[at] for at in reversed(range(*span)) if at in letters), None)
        entity_type = text.facts.get(span, Facts()).entity_type or THING
        text.facts[span] = Facts(_kind(text, span, spans), entity_type, head)
    return text


def read_chinese_labels(corpus: str, data: Path, split: str) -> Iterator[Text]:
    return map(completed, read_offsets(data, f"zh/{corpus}.jsonl", corpus, split))


def read_gcdt(data: Path, split: str) -> Iterator[Text]:
    for text in read_chinese_labels("gcdt", data, split):
        add_trees(text, read_trees(data / f"zh/gcdt/data/conllu/{split}/{text.name}.conllu"))
        yield text


def read_chinese_written(corpus: str, split: str) -> Iterator[Text]:
    """All of it is for training: dev is public text alone."""
    for part in ("train", "dev") if split == "train" else ():
        yield from map(completed, read_written(f"zh/{corpus}", corpus, part))


def in_traditional(texts: Iterable[Text]) -> Iterator[Text]:
    converter = OpenCC("s2tw")
    marks = str.maketrans("“”\u2018\u2019", "「」『』")
    for text in texts:
        converted = converter.convert(text.text).translate(marks)
        if len(converted) == len(text.text) and "「" not in text.text:
            yield replace(text, corpus="traditional", text=converted)
