"""The corpora that the shipped models are trained on."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from .chinese import completed, in_traditional, read_chinese_labels, read_chinese_written, read_gcdt
from .families import with_families
from .files import read_gicoref
from .gap import read_gap
from .gum import read_gum
from .jobs import with_jobs
from .labelled import labelled_rows, read_items, read_offsets, read_written
from .litbank import read_litbank
from .measured import read_measured
from .renamed import with_other_names
from .text import Text
from .tne import read_tne
from .treebank import read_treebank
from .unseen import is_unseen, without_winobias_jobs
from .winogrande import read_winogrande

Reader = Callable[[Path, str], Iterator[Text]]


def _read_families(data: Path, split: str) -> Iterator[Text]:
    if split == "train":
        yield from with_families(read_corpora(data, ["litbank", "labelled", "passages"], split))


def _read_jobs(data: Path, split: str) -> Iterator[Text]:
    if split == "train":
        yield from with_jobs(read_corpora(data, ["gum", "litbank", "gap", "passages"], split))


def _read_hard(data: Path, split: str) -> Iterator[Text]:
    return without_winobias_jobs(data, read_items("en/hard", "hard", split))


def _read_traditional(data: Path, split: str) -> Iterator[Text]:
    simplified = ["gcdt", "translated", "fiction", "nonfiction"]
    return in_traditional(read_corpora(data, simplified, split))


def _read_renamed(data: Path, split: str) -> Iterator[Text]:
    if split == "train":
        yield from with_other_names(read_corpora(data, ["stories", "fiction"], split))


CORPORA: dict[str, dict[str, Reader]] = {
    "en": {
        "gum": read_gum,
        "litbank": read_litbank,
        "gap": read_gap,
        "tne": lambda data, split: read_tne(data, split, labelled_rows("en/passages.jsonl")),
        "gicoref": read_gicoref,
        "families": _read_families,
        "jobs": _read_jobs,
        "labelled": lambda _data, split: read_written("en/written", "labelled", split),
        "passages": lambda data, split: read_offsets(data, "en/passages.jsonl", "passages", split),
        "tales": lambda data, split: read_offsets(data, "en/tales.jsonl", "tales", split),
        "scenes": lambda data, split: read_offsets(data, "en/scenes.jsonl", "scenes", split),
        "manual": lambda data, split: read_offsets(data, "en/manual.jsonl", "manual", split),
        "explanatory": lambda _data, split: read_written("en/explanatory", "explanatory", split),
        "hard": _read_hard,
        "winogrande": lambda data, split: without_winobias_jobs(data, read_winogrande(data, split)),
    },
    "zh": {
        "treebank": read_treebank,
        "gcdt": read_gcdt,
        "stories": partial(read_chinese_labels, "stories"),
        "encyclopedia": partial(read_chinese_labels, "encyclopedia"),
        "written": lambda _data, split: read_chinese_written("written", split),
        "translated": lambda _data, split: read_chinese_written("translated", split),
        "fiction": lambda _data, split: read_chinese_written("fiction", split),
        "nonfiction": lambda _data, split: read_chinese_written("nonfiction", split),
        "puzzles": lambda _data, split: map(completed, read_items("zh/hard", "puzzles", split)),
        "measured": read_measured,
        "renamed": _read_renamed,
        "traditional": _read_traditional,
    },
}
#: What a language's model learns from unless others are named.
TRAINED_ON = {
    "en": list(CORPORA["en"]),
    "zh": [*CORPORA["zh"], "gum", "litbank", "labelled", "tales", "hard"],
}
READERS = {name: reader for readers in CORPORA.values() for name, reader in readers.items()}


def foreign_to(language: str) -> set[str]:
    return set(READERS) - set(CORPORA[language])


def read_corpora(data: Path, names: list[str], split: str) -> list[Text]:
    return [t for name in names for t in READERS[name](data, split) if not is_unseen(t)]


def within_words(texts: list[Text], most: dict[str, int]) -> list[Text]:
    """As much of each corpus in `most` as fits, picked by name, and all of the others.

    A Han character counts as a word, as it does for the networks.
    """
    left, dropped = dict(most), set()
    for text in sorted(texts, key=lambda text: zlib.crc32(text.name.encode())):
        if text.corpus in left:
            left[text.corpus] -= len(re.findall(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+", text.text))
            if left[text.corpus] < 0:
                dropped.add(id(text))
    return [text for text in texts if id(text) not in dropped]
