"""TNE: news, with base noun phrases. It leaves "it", possessives and demonstratives unmarked."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from .text import Annotation, Text, Unmarked

#: Of the 3,988 documents. They teach less for each word than the other corpora.
DOCUMENTS = 520


def parted(row: dict[str, Any]) -> str:
    """One space parts the paragraphs. A paragraph separator in its place moves no offset."""
    characters = list(row["text"])
    for start, _ in row["subtitles"] + row["paragraphs"]:
        if start > 0 and characters[start - 1] == " ":
            characters[start - 1] = "\u2029"
    return "".join(characters)


def training_rows(data: Path) -> Iterator[dict[str, Any]]:
    with (data / "en/tne/derived/train.jsonl").open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def read_tne(data: Path, split: str, labelled: set[str]) -> Iterator[Text]:
    """Its spans are not ours, so it trains links alone, and is of no use for choosing.

    The documents in `labelled` have labels of our own, and some of those are dev.
    """
    if split != "train":
        return
    for row in islice((r for r in training_rows(data) if r["id"] not in labelled), DOCUMENTS):
        entities = {
            (start, end): entity
            for entity, cluster in enumerate(row["clusters"])
            for start, end in cluster
        }
        text = Text(row["id"], "tne", parted(row))
        # Like GUM it links generics and predicates, which `prose` must not learn.
        text.annotations["gum"] = Annotation(entities, Unmarked.UNKNOWN)
        yield text
