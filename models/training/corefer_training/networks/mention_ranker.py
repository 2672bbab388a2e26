"""The mention-pair encoder, the anaphoricity network and the mention ranker."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tables import FEATURE_GROUPS, IMPOSSIBLE, KINDS
from ..tables import Attribute as A
from .attention import AttentionFeatures
from .dropout import Dropout
from .features import MENTION_FEATURES, PAIR_FEATURES, Features, columns
from .sizes import Sizes

#: Few features stand against many vector elements; this lets them learn as fast.
FEATURE_GAIN = 4.0
#: How many candidates of each mention the graph scores at once. More take more memory and leave
#: the processor's cache; fewer make a larger graph, which is slow to load.
COLUMNS = 4


class Table(NamedTuple):
    """Mentions, in text order unless a caller says otherwise."""

    vectors: Tensor  # [mentions, sizes.mention]
    attributes: Tensor  # [mentions, ATTRIBUTE_COUNT]
    attention: Tensor  # rows from AttentionReducer
    scheme: Tensor  # [1], or [mentions, 1] where a batch joins several texts

    def rows(self, rows: Tensor | slice) -> "Table":
        return Table(self.vectors[rows], self.attributes[rows], self.attention[rows], self.scheme)

    def is_pronoun(self) -> Tensor:
        return self.attributes[:, A.KIND] == KINDS.index("pronoun")


class Ranking(NamedTuple):
    candidates: Tensor  # [mentions, candidates]: rows of the table
    links: Tensor  # s_m(a, m), the same shape; IMPOSSIBLE where there is no candidate
    no_antecedent: Tensor  # s_NA(m): [mentions]

    def scores(self) -> Tensor:
        """[mentions, 1 + candidates], NA first."""
        return torch.cat([self.no_antecedent[:, None], self.links], 1)


class MentionPairEncoder(nn.Module):
    """The lower two of the three layers of r_m(a, m). Each ranker has its own third."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.size = sizes.mention
        self.features, self.attention = Features(), AttentionFeatures(sizes)
        alone = sizes.mention + MENTION_FEATURES
        self.antecedent, self.mention = (nn.Linear(alone, sizes.pair) for _ in range(2))
        self.pair = nn.Linear(sizes.mention + PAIR_FEATURES + 1 + sizes.attention, sizes.pair)
        self.second = nn.Linear(sizes.pair, sizes.pair // 2)
        self.dropout = Dropout(0.2)

    def alone(self, table: Table) -> Tensor:
        features = self.features.of_mentions(table.attributes, table.scheme)
        return torch.cat([self.dropout(table.vectors), FEATURE_GAIN * features], 1)

    def forward(self, table: Table, a: Tensor, m: Tensor) -> Tensor:
        """Twice [pairs] -> [pairs, sizes.pair / 2]"""
        rows, alone = functional.embedding, self.alone(table)
        features = self._of_pairs(table, a, m)
        product = self.dropout(rows(a, table.vectors) * rows(m, table.vectors))
        apart = rows(a, self.antecedent(alone)) + rows(m, self.mention(alone))
        return self._layers(apart, product, features)

    def by_columns(self, table: Table, candidates: Tensor, count: int) -> Iterator[Tensor]:
        """The same for [mentions, candidates], as [mentions, COLUMNS, sizes.pair / 2] in turn."""
        rows, alone = functional.embedding, self.alone(table)
        antecedents, mentions = self.antecedent(alone), self.mention(alone)[:, None]
        m = torch.arange(table.vectors.shape[0])[:, None].expand_as(candidates)
        features = self._of_pairs(table, candidates.reshape(-1), m.reshape(-1))
        features = features.view(-1, count, self.pair.in_features - self.size)
        vectors = table.vectors[:, None]
        for first in range(0, count, COLUMNS):
            a, of_pairs = (each[:, first : first + COLUMNS] for each in (candidates, features))
            product = self.dropout(rows(a, table.vectors) * vectors)
            yield self._layers(rows(a, antecedents) + mentions, product, of_pairs)

    def _of_pairs(self, table: Table, a: Tensor, m: Tensor) -> Tensor:
        features = self.features.of_pairs(table.attributes[a], table.attributes[m])
        attention = self.attention.of_pairs(table.attention, table.attributes, a, m)
        return FEATURE_GAIN * torch.cat([features, self.features.group("attention", attention)], 1)

    def _layers(self, apart: Tensor, product: Tensor, features: Tensor) -> Tensor:
        first = apart + self.pair(torch.cat([product, features], -1))
        return functional.relu(self.second(functional.relu(first)))


class Anaphoricity(nn.Sequential):
    """s_NA(m): a network of the pair encoder's shape that sees the mention alone."""

    def __init__(self, sizes: Sizes) -> None:
        half = sizes.pair // 2
        super().__init__(
            *(nn.Linear(sizes.mention + MENTION_FEATURES, sizes.pair), nn.ReLU()),
            *(nn.Linear(sizes.pair, half), nn.ReLU()),
            *(nn.Linear(half, half), nn.ReLU()),
            nn.Linear(half, 1),
        )


class CheapScore(nn.Module):
    """A bilinear score of every earlier mention, which picks the candidates."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.query, self.key = (nn.Linear(sizes.mention, sizes.word) for _ in range(2))
        self.scale = sizes.word**-0.5
        self.attention = AttentionFeatures(sizes)
        # How much each mention weighs distance, head match, exact match and its speaker.
        self.weights = nn.Linear(sizes.mention, 4)
        nn.init.zeros_(self.weights.weight)
        self.weights.bias.data = torch.tensor([-1.0, 2.0, 2.0, 0.0])

    def forward(self, table: Table, used: Tensor, first: int = 0) -> Tensor:
        """[mentions from `first` on, mentions]"""
        a, m = columns(table.attributes), columns(table.attributes[first:])
        vectors = table.vectors[first:]
        gap = m[A.ORDER][:, None] - a[A.ORDER]
        terms = [gap.clamp(min=1).log()] + [
            (m[column][:, None] == a[column]).float()
            for column in (A.HEAD_HASH, A.TEXT_HASH, A.SPEAKER)
        ]
        groups = ["distance", "matching", "matching", "speaker"]
        weights = self.weights(vectors) * used[[FEATURE_GROUPS.index(name) for name in groups]]
        scores: Tensor = (self.query(vectors) * self.scale) @ self.key(table.vectors).T
        for weight, term in zip(weights.split(1, 1), terms, strict=True):
            scores = scores + weight * term
        attention = self.attention.scores(table.attention, table.attributes, first)
        scores = scores + used[FEATURE_GROUPS.index("attention")] * attention
        return scores.masked_fill(gap < 1, IMPOSSIBLE)


class MentionRanker(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.count = sizes.candidates
        self.cheap = CheapScore(sizes)
        self.pair_encoder = MentionPairEncoder(sizes)
        self.third = nn.Linear(sizes.pair // 2, sizes.pair // 2)
        self.score = nn.Linear(sizes.pair // 2, 1)
        self.anaphoricity = Anaphoricity(sizes)

    def cheap_scores(self, table: Table, first: int = 0) -> Tensor:
        scores: Tensor = self.cheap(table, self.pair_encoder.features.used, first)
        return scores

    def link_scores(self, lower: Tensor) -> Tensor:
        """s_m, from the pair encoder's output."""
        scores: Tensor = self.score(functional.relu(self.third(lower)))
        return scores[..., 0]

    def candidates(self, table: Table, cheap: Tensor) -> tuple[Tensor, Tensor]:
        """The best by `cheap`, and where there is none.

        Half of the places go to nouns first, or a long chain of pronouns would crowd its name out.
        """
        cheap = functional.pad(cheap, (0, self.count), value=IMPOSSIBLE)
        is_pronoun = functional.pad(table.is_pronoun().float(), (0, self.count))
        behind = cheap < cheap.topk(self.count // 2, 1).values[:, -1:]
        best = (cheap - 100 * is_pronoun * behind.float()).topk(self.count, 1)
        absent = best.values < IMPOSSIBLE / 2
        return best.indices.masked_fill(absent, 0), absent

    def rank(self, table: Table, cheap: Tensor) -> Ranking:
        """Scores the candidates of the last mentions, for which `cheap` has rows."""
        return self.rank_among(table, *self.candidates(table, cheap))

    def rank_among(self, table: Table, candidates: Tensor, absent: Tensor) -> Ranking:
        """`candidates` are those of the table's last mentions."""
        first = len(table.vectors) - len(candidates)
        mentions = torch.arange(first, table.vectors.shape[0])[:, None].expand_as(candidates)
        lower = self.pair_encoder(table, candidates.reshape(-1), mentions.reshape(-1))
        links = self.link_scores(lower).view_as(absent).masked_fill(absent, IMPOSSIBLE)
        no_antecedent = self.anaphoricity(self.pair_encoder.alone(table)[first:])[:, 0]
        return Ranking(candidates, links, no_antecedent)

    def forward(self, table: Table) -> Ranking:
        """`rank` for all the mentions, as the resolver runs it."""
        candidates, absent = self.candidates(table, self.cheap_scores(table))
        columns = self.pair_encoder.by_columns(table, candidates, self.count)
        links = torch.cat([self.link_scores(lower) for lower in columns], 1)
        no_antecedent = self.anaphoricity(self.pair_encoder.alone(table))[:, 0]
        return Ranking(candidates, links.masked_fill(absent, IMPOSSIBLE), no_antecedent)
