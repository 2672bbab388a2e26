"""The public prose on which a teacher's probabilities are learnt."""

from collections.abc import Iterator
from pathlib import Path

from ..fingerprints import fingerprints
from .gap import read_gap
from .gum import read_gum
from .labelled import markup_of, source_text
from .predicted import parts_of
from .text import Text
from .tne import parted, training_rows

#: Under the data folder.
FILES = (
    "prose-en/novels/[0-9]*.txt",
    "prose-en/fairytales/section-stories/*/*.csv",
    "prose-en/state-of-the-union/[0-9]*.txt",
    "prose-en/rust-book/ch*.md",
)
#: How their names start: the books of LitBank's dev and test, those of the labelled dev sets, and
#: the books and chapters that docs/accuracy.md measures on.
KEPT_OUT = (
    *("1155_", "1661_", "208_", "2814_", "15265_", "32_", "45_", "11_", "1342_", "105_", "2641_"),
    *("ch01-03", "ch04-02", "ch08-02", "ch13-02", "ch14-02", "ch16-03"),
)


def _texts(data: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(path for pattern in FILES for path in data.glob(pattern)):
        if not path.name.startswith(KEPT_OUT):
            yield path.name, source_text(data, path.relative_to(data).as_posix())
    yield from ((row["id"], parted(row)) for row in training_rows(data))
    yield from ((item.name, item.text) for item in read_gap(data, "train"))


def read_unlabelled(data: Path, unfitted: list[Text]) -> list[Text]:
    """A part is left out if it shares a passage with one of `unfitted`, or GUM's test texts."""
    kept_out = {h for text in (*unfitted, *read_gum(data, "test")) for h in fingerprints(text.text)}
    texts = (
        Text(name, "unlabelled", words, markup=markup_of(name)) for name, words in _texts(data)
    )
    return [
        part
        for text in texts
        for part in parts_of(text)
        if part.text.strip() and kept_out.isdisjoint(fingerprints(part.text))
    ]
