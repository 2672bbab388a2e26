"""The Chinese texts that are only measured on: a dev and a test split, and none for training."""

from collections.abc import Iterator
from pathlib import Path

from .chinese import completed, read_chinese_labels
from .labelled import FOLDER, read_marked
from .text import Text


def read_measured(data: Path, split: str) -> Iterator[Text]:
    for path in sorted((FOLDER / "zh/measured" / split).glob("*.*")):
        yield completed(read_marked(path, "measured"))
    yield from read_chinese_labels("measured", data, split)
