"""Counts over whole clusters, and the small network that adds them to the score of a merge.

server/src/resolver/tallies.ts does the same, and says why.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch.nn import functional

from .networks.mention_ranker import Table
from .networks.model import Model
from .networks.name_agreement import LABELS
from .tables import ENTITY_TYPES, KINDS, SCHEMES, Attribute

#: An antecedent, with s_m(a, m) - s_NA(m).
Candidate = tuple[int, float]
#: A row for each hidden unit: its weight in the sum, its bias, and a weight for each cue.
Units = Sequence[Sequence[float]]
#: Places in a mention's traits, and so in a cluster's sums.
PRONOUN, NOMINAL, PROPER, PERSON, QUOTED, DETECTION, NEW = range(7)
LEAST_VOTE = 0.001


def _log(share: float) -> float:
    return math.log(max(share, 0) + LEAST_VOTE) / 3


@dataclass(eq=False)
class Tally:
    members: list[int]
    sums: list[float]
    first: int
    last: int
    #: The probability of all links, either way, with each other cluster; and their sum.
    votes: dict["Tally", float] = field(default_factory=lambda: defaultdict(float))
    outward: float = 0.0

    def cues(self) -> list[float]:
        size, sums = len(self.members), self.sums
        return [
            math.log(size),
            float(sums[PRONOUN] == size),
            *(total / size for total in sums),
            *map(math.log1p, (sums[PRONOUN], sums[PROPER], sums[NEW], max(self.outward, 0))),
        ]


class Tallies:
    def __init__(
        self,
        model: Model,
        table: Table,
        candidates: list[list[Candidate]],
        temperature: float,
        units: Units,
    ) -> None:
        """`candidates` are not pruned."""
        self.units = np.array(units)
        self.scheme = [float(table.scheme == number) for number in range(len(SCHEMES))]
        self.margins = [dict(row) for row in candidates]
        self.shares: list[dict[int, float]] = []
        with torch.no_grad():
            types = model.embedder.labels(table.vectors).split(LABELS, 1)[1].argmax(1)
        self.traits: list[list[float]] = torch.column_stack(
            [
                functional.one_hot(table.attributes[:, Attribute.KIND].long(), len(KINDS))[:, :3],
                types == ENTITY_TYPES.index("person"),
                table.attributes[:, [Attribute.QUOTED, Attribute.DETECTION]],
            ]
        ).tolist()
        for traits, margins in zip(self.traits, self.margins, strict=True):
            top = max([0, *margins.values()])
            odds = {a: math.exp((margin - top) / temperature) for a, margin in margins.items()}
            total = sum(odds.values()) + math.exp(-top / temperature)
            self.shares.append({a: value / total for a, value in odds.items()})
            traits.append(1 - sum(self.shares[-1].values()))
        self.of = [Tally([m], list(traits), m, m) for m, traits in enumerate(self.traits)]
        for mention, shares in zip(self.of, self.shares, strict=True):
            for antecedent, share in shares.items():
                if share > LEAST_VOTE:
                    for one, other in (
                        (mention, self.of[antecedent]),
                        (self.of[antecedent], mention),
                    ):
                        one.votes[other] = share
                        one.outward += share

    def merge(self, a: int, b: int) -> None:
        small, large = sorted((self.of[a], self.of[b]), key=lambda tally: len(tally.members))
        large.members += small.members
        for member in small.members:
            self.of[member] = large
        large.sums = [x + y for x, y in zip(large.sums, small.sums, strict=True)]
        large.first, large.last = min(large.first, small.first), max(large.last, small.last)
        large.outward += small.outward - 2 * large.votes.pop(small, 0)
        for other, vote in small.votes.items():
            if other is not large:
                large.votes[other] += vote
                other.votes[large] += other.votes.pop(small)

    def cues(self, antecedent: int, mention: int, lead: float) -> list[float]:
        """`lead` is the pools' s_c less s_NA."""
        a, m = self.of[antecedent], self.of[mention]
        own = sum(share for other, share in self.shares[mention].items() if self.of[other] is a)
        votes, margins = m.votes.get(a, 0), self.margins[mention]
        people = [side.sums[PERSON] / len(side.members) for side in (a, m)]
        return [
            *(score / 5 for score in (lead, margins[antecedent], max(margins.values()))),
            own,
            *map(_log, (own, votes, votes - own, self.traits[mention][NEW])),
            *(votes / (side.outward + 0.1) for side in (a, m)),
            votes / min(len(a.members), len(m.members)),
            abs(people[0] - people[1]),
            float(m.first == mention),
            float(a.first > m.first),
            math.log1p(max(0, min(a.last, m.last) - max(a.first, m.first))) / 3,
            math.log(mention - antecedent) / 3,
            *self.traits[antecedent],
            *self.traits[mention],
            *a.cues(),
            *m.cues(),
            *self.scheme,
        ]

    def scores(self, cues: list[list[float]]) -> list[float]:
        if not len(self.units):
            return [0.0] * len(cues)
        hidden = np.array(cues) @ self.units[:, 2:].T + self.units[:, 1]
        scores: list[float] = (np.maximum(hidden, 0) @ self.units[:, 0]).tolist()
        return scores
