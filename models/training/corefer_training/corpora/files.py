"""Any corpus file that Corefer reads, through its own converter."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..node import run_node
from ..tables import PRONOUN_SETS
from .text import Annotation, CorpusSentence, CorpusWord, Text, Unmarked

PRONOUNS = {"me", "my", "you", "your", *(form for forms in PRONOUN_SETS for form in forms)}
NO_SPEAKER = ("", "-", "_")


def read_files(path: Path, corpus: str, scheme: str, unmarked: Unmarked) -> Iterator[Text]:
    """`path` is a file or a folder."""
    for row in map(json.loads, run_node("cli.js", "convert", str(path), "--to", "jsonlines")):
        text = Text(row["doc_key"], corpus, "")
        for words, speakers in zip(row["sentences"], row["speakers"], strict=True):
            start = len(text.words)
            for word in words:
                text.words.append(CorpusWord((len(text.text), len(text.text) + len(word))))
                text.text += word + " "
            speaker = None if speakers[0] in NO_SPEAKER else speakers[0]
            text.sentences.append(CorpusSentence(start, len(text.words), speaker))
        entities = {
            text.span(first, last): entity
            for entity, cluster in enumerate(row["clusters"])
            for first, last in cluster
        }
        text.annotations[scheme] = Annotation(entities, unmarked)
        yield text


def read_gicoref(data: Path, split: str) -> Iterator[Text]:
    """GICoref marks people. It has no split: a quarter is dev, with each `_v2` beside its twin."""
    path = data / "en/gicoref/GICoref/coref.combo.conll"
    for text in read_files(path, "gicoref", "prose", Unmarked.UNKNOWN):
        twin = text.name.removesuffix("_v2")[:8]
        if split == ("dev" if zlib.crc32(twin.encode()) % 4 == 0 else "train"):
            # It links predicates, which `prose` does not: keep the names and pronouns alone.
            entities = text.annotations["prose"].entities
            for start, end in list(entities):
                words = text.text[start:end].split()
                if not all(word[0].isupper() or word in PRONOUNS for word in words):
                    del entities[start, end]
            yield text
