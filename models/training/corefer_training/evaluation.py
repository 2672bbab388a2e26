"""Scores on dev, by which stages and thresholds are chosen."""

from collections import defaultdict
from statistics import mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .clustering import resolve
from .corpora.text import Span, Unmarked
from .decoding import Decoding
from .frozen import Frozen
from .metrics import conll_f1, counts
from .naming import Naming
from .networks.model import Model
from .tables import Attribute

#: The schemes whose corpora are scored with their singletons.
WITH_SINGLETONS = ("gum", "litbank")


class Counts(NamedTuple):
    """Of one text."""

    clusters: NDArray[np.float64]
    named_right: int
    pronouns: int


def scorable(frozen: list[Frozen]) -> list[Frozen]:
    return [text for text in frozen if text.unmarked in (Unmarked.NO_MENTION, Unmarked.SINGLETON)]


def _count(text: Frozen, clusters: list[list[int]], singleton: float) -> Counts:
    singletons = text.name.split("/")[1] in WITH_SINGLETONS
    likely = (text.table.attributes[:, Attribute.DETECTION] > singleton).tolist()
    response = [
        [text.spans[row] for row in cluster]
        for cluster in clusters
        if len(cluster) > 1 or (singletons and likely[cluster[0]])
    ]
    entities: dict[int, list[Span]] = defaultdict(list)
    for span, entity in text.gold.items():
        entities[entity].append(span)
    key = [cluster for cluster in entities.values() if singletons or len(cluster) > 1]
    roots = np.empty(len(text.spans), np.int64)
    for cluster in clusters:
        roots[cluster] = cluster[0]
    naming = Naming(text)
    return Counts(counts(key, response), naming.judge(roots)[0], int(naming.is_pronoun.sum()))


def count_texts(
    model: Model, dev: list[Frozen], decoding: Decoding, ranker: str, easy_first: bool = True
) -> dict[str, list[Counts]]:
    """By corpus and scheme."""
    model.eval()
    by_corpus = defaultdict(list)
    for text in scorable(dev):
        clusters = resolve(model, text.table, decoding, ranker, easy_first)
        by_corpus[text.name].append(_count(text, clusters, decoding.singleton))
    return by_corpus


def scores_of(by_corpus: dict[str, list[Counts]]) -> dict[str, float]:
    """Each CoNLL F1, their `mean`, and the share of all pronouns that are `named` rightly."""
    scores = {
        name: 100 * conll_f1(np.sum([text.clusters for text in texts], axis=0))
        for name, texts in by_corpus.items()
    }
    texts = [text for each in by_corpus.values() for text in each]
    named = sum(text.named_right for text in texts) / max(1, sum(text.pronouns for text in texts))
    return {**scores, "mean": mean(scores.values() or [0.0]), "named": 100 * named}


def evaluate(model: Model, dev: list[Frozen], decoding: Decoding, ranker: str) -> dict[str, float]:
    return scores_of(count_texts(model, dev, decoding, ranker))
