"""Differences in dev scores, with 95% intervals from resamples of the seeds and the texts."""

from typing import NamedTuple

import numpy as np

from .evaluation import Counts
from .metrics import conll_f1

RESAMPLES = 1000
#: What `count_texts` gives.
Scored = dict[str, list[Counts]]


class Difference(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:+.2f} ({self.low:+.2f} to {self.high:+.2f})"


def difference(pairs: list[tuple[Scored, Scored]]) -> Difference:
    """Mean CoNLL F1 of the first less the second. Each pair is one seed, on the same texts."""
    corpora = [
        np.array([[[text.clusters for text in side[name]] for side in pair] for pair in pairs])
        for name in pairs[0][0]
    ]  # each [seeds, sides, texts, ...]
    rng = np.random.default_rng(0)

    def lead(resample: bool) -> float:
        def draw(count: int) -> list[int]:
            return list(rng.integers(count, size=count) if resample else range(count))

        seeds = draw(len(pairs))
        totals = [corpus[:, :, draw(corpus.shape[2])].sum(2)[seeds] for corpus in corpora]
        return 100 * float(np.mean([conll_f1(a) - conll_f1(b) for t in totals for a, b in t]))

    low, high = np.percentile([lead(True) for _ in range(RESAMPLES)], [2.5, 97.5])
    return Difference(lead(False), float(low), float(high))
