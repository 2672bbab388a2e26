"""Self-training: prose with no labels takes the surest links of a model as its own."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..node import run_node
from .labelled import markup_of
from .rewriting import excerpt
from .text import Annotation, Span, Text, Unmarked, linked

LEAST_CONFIDENCE = 0.8
#: A text that holds this many characters from the middle of a labelled one is that text.
SAMPLE = 40
#: Training ranks every earlier mention of a text, so a book is cut into parts about this long.
PART_CHARACTERS = 8000


def surest_links(document: dict[str, Any]) -> dict[Span, int]:
    """`document` is a line of `resolve --to json`. An entity's name has no confidence."""
    return linked(
        {
            (mention["start"], mention["end"]): entity["id"]
            for entity in document["entities"]
            for mention in entity["mentions"]
            if mention.get("confidence", 1) >= LEAST_CONFIDENCE
        }
    )


def parts_of(text: Text) -> Iterator[Text]:
    """Cuts at blank lines. Markdown stays whole, since a cut could fall inside a fence."""
    start = 0
    for border in re.finditer(r"\n\s*\n(?=\S)", text.text) if text.markup == "plain" else ():
        if border.end() - start >= PART_CHARACTERS:
            yield excerpt(text, start, border.end())
            start = border.end()
    yield excerpt(text, start, len(text.text)) if start else text


def read_predicted(paths: list[Path], model: Path, labelled: list[Text]) -> Iterator[Text]:
    """`paths` are files or folders. A text that is among `labelled` is left out."""
    samples = [text.text[len(text.text) // 2 :][:SAMPLE].split() for text in labelled]
    wanted = ["".join(words) for words in samples if words]
    options = ["--model", str(model), "--to", "json", "--scheme", "prose"]
    for document in map(json.loads, run_node("cli.js", "resolve", *map(str, paths), *options)):
        name, words = document["id"], document["text"]
        unspaced = "".join(words.split())
        if not any(sample in unspaced for sample in wanted):
            annotation = Annotation(surest_links(document), Unmarked.UNKNOWN)
            text = Text(name, "predicted", words, {"prose": annotation}, markup_of(name))
            yield from parts_of(text)
