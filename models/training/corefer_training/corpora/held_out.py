"""The training texts that the layers never fit, so that the cluster ranker sees real mistakes."""

import zlib
from collections import defaultdict

from .text import Text

#: How many of a corpus's texts, but never more than a quarter. The passages are short.
HELD_OUT, BY_CORPUS = (
    20,
    {"passages": 40, "tales": 8, "scenes": 16, "manual": 3, "fiction": 8, "nonfiction": 5},
)
#: These are short items, or copies, which go where their original goes.
NEVER = (
    *("hard", "puzzles", "labelled", "explanatory", "treebank"),
    *("jobs", "families", "renamed", "traditional"),
)


def held_out_names(texts: list[Text]) -> set[str]:
    by_corpus: dict[str, set[str]] = defaultdict(set)
    for text in texts:
        if text.has_clusters and text.corpus not in NEVER:
            by_corpus[text.corpus].add(text.name)
    held: set[str] = set()
    for corpus, names in by_corpus.items():
        count = min(BY_CORPUS.get(corpus, HELD_OUT), (len(names) + 1) // 4)
        held.update(sorted(names, key=lambda name: (zlib.crc32(name.encode()), name))[:count])
    return held
