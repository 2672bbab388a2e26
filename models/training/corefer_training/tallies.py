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
#: Where the scheme stands among the cues.
SCHEME_CUES = slice(56, 56 + len(SCHEMES))


def _shares(margins: dict[int, float], temperature: float) -> dict[int, float]:
    """A softmax over the candidates and NA."""
    top = max([0, *margins.values()])
    odds = {a: math.exp((margin - top) / temperature) for a, margin in margins.items()}
    total = sum(odds.values()) + math.exp(-top / temperature)
    return {a: value / total for a, value in odds.items()}


def _log(share: float) -> float:
    return math.log(max(share, 0) + LEAST_VOTE) / 3


@dataclass(eq=False)
class Votes:
    """The probability of a cluster's links, either way, with each other cluster."""

    given: dict["Votes", float] = field(default_factory=lambda: defaultdict(float))
    #: Their sum, and that of the links inside the cluster.
    outward: float = 0.0
    inward: float = 0.0

    def link(self, other: "Votes", share: float) -> None:
        for one, two in ((self, other), (other, self)):
            one.given[two] += share
            one.outward += share

    def absorb(self, small: "Votes") -> None:
        between = self.given.pop(small, 0)
        self.outward += small.outward - 2 * between
        self.inward += small.inward + between
        for other, vote in small.given.items():
            if other is not self:
                self.given[other] += vote
                other.given[self] += other.given.pop(small)

    def best_rival(self, of: "Votes") -> float:
        return max((vote for other, vote in self.given.items() if other is not of), default=0)


@dataclass(eq=False)
class Tally:
    members: list[int]
    sums: list[float]
    first: int
    last: int
    votes: Votes = field(default_factory=Votes)
    #: What pronouns would choose if only nouns were open to them.
    noun_votes: Votes = field(default_factory=Votes)

    def cues(self) -> list[float]:
        size, sums = len(self.members), self.sums
        return [
            math.log(size),
            float(sums[PRONOUN] == size),
            *(total / size for total in sums),
            *map(math.log1p, (sums[PRONOUN], sums[PROPER], sums[NEW], max(self.votes.outward, 0))),
        ]

    def noun_cues(self, other: "Tally") -> list[float]:
        own, nouns = self.noun_votes, other.noun_votes
        between, rival = own.given.get(nouns, 0), own.best_rival(nouns)
        total = own.outward + own.inward + 0.1
        return [between / total, own.inward / total, rival / total, math.log1p(max(total, 0))]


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
        self.shares = [_shares(margins, temperature) for margins in self.margins]
        is_pronoun = table.is_pronoun().tolist()
        self.noun_shares = [
            _shares({a: x for a, x in row if asks and not is_pronoun[a]}, temperature)
            for asks, row in zip(is_pronoun, candidates, strict=True)
        ]
        with torch.no_grad():
            types = model.embedder.labels(table.vectors).split(LABELS, 1)[1].argmax(1)
        self.traits: list[list[float]] = torch.column_stack(
            [
                functional.one_hot(table.attributes[:, Attribute.KIND].long(), len(KINDS))[:, :3],
                types == ENTITY_TYPES.index("person"),
                table.attributes[:, [Attribute.QUOTED, Attribute.DETECTION]],
            ]
        ).tolist()
        for traits, shares in zip(self.traits, self.shares, strict=True):
            traits.append(1 - sum(shares.values()))
        self.of = [Tally([m], list(traits), m, m) for m, traits in enumerate(self.traits)]
        for m, tally in enumerate(self.of):
            for a, share in self.shares[m].items():
                if share > LEAST_VOTE:
                    tally.votes.link(self.of[a].votes, share)
            for a, share in self.noun_shares[m].items():
                if share > LEAST_VOTE:
                    tally.noun_votes.link(self.of[a].noun_votes, share)

    def merge(self, a: int, b: int) -> None:
        small, large = sorted((self.of[a], self.of[b]), key=lambda tally: len(tally.members))
        large.members += small.members
        for member in small.members:
            self.of[member] = large
        large.sums = [x + y for x, y in zip(large.sums, small.sums, strict=True)]
        large.first, large.last = min(large.first, small.first), max(large.last, small.last)
        large.votes.absorb(small.votes)
        large.noun_votes.absorb(small.noun_votes)

    def cues(self, antecedent: int, mention: int, lead: float) -> list[float]:
        """`lead` is the pools' s_c less s_NA."""
        a, m = self.of[antecedent], self.of[mention]
        own = sum(share for other, share in self.shares[mention].items() if self.of[other] is a)
        by_nouns = self.noun_shares[mention].items()
        own_nouns = sum(share for other, share in by_nouns if self.of[other] is a)
        noun_votes = m.noun_votes.given.get(a.noun_votes, 0)
        votes, margins = m.votes.given.get(a.votes, 0), self.margins[mention]
        people = [side.sums[PERSON] / len(side.members) for side in (a, m)]
        return [
            *(score / 5 for score in (lead, margins[antecedent], max(margins.values()))),
            own,
            *map(_log, (own, votes, votes - own, self.traits[mention][NEW])),
            *(votes / (side.votes.outward + 0.1) for side in (a, m)),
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
            own_nouns,
            _log(noun_votes),
            _log(m.votes.best_rival(a.votes)),
            _log(a.votes.best_rival(m.votes)),
            *a.noun_cues(m),
            *m.noun_cues(a),
        ]

    def scores(self, cues: list[list[float]]) -> list[float]:
        if not len(self.units):
            return [0.0] * len(cues)
        hidden = np.array(cues) @ self.units[:, 2:].T + self.units[:, 1]
        scores: list[float] = (np.maximum(hidden, 0) @ self.units[:, 0]).tolist()
        return scores
