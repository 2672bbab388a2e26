"""The paper's five groups of features, computed inside the graphs from mention attributes."""

import torch
from torch import Tensor, nn

from ..tables import FEATURE_GROUPS, KINDS, SCHEMES
from ..tables import Attribute as A

#: Lower edges of the paper's bins: 0, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63, 64+.
BINS = (0, 1, 2, 3, 4, 5, 8, 16, 32, 64)
TURNS = (0, 1, 2, 3, 4, 5)
MENTION_FEATURES = len(KINDS) + len(BINS) + 4 + len(SCHEMES) + 2
DETECTION_FEATURE = len(KINDS) + len(BINS) + 3
GENRE_FEATURE = DETECTION_FEATURE + 1
MATCHING_FEATURES = 9
PAIR_FEATURES = 2 * (len(BINS) + 1) + 2 * (len(TURNS) + 1) + 3 + 11 + MATCHING_FEATURES


def binned(values: Tensor, edges: tuple[int, ...] = BINS) -> Tensor:
    """[n] -> [n, edges + 1]: the bin, one-hot, beside the capped value."""
    column = values[:, None]
    low, high = torch.tensor(edges).float(), torch.tensor([*edges[1:], 1e9])
    return torch.cat([((column >= low) & (column < high)).float(), column.clamp(max=64) / 64], 1)


def _flags(*flags: Tensor) -> Tensor:
    return torch.stack([flag.float() for flag in flags], 1)


def distance_features(a: dict[A, Tensor], m: dict[A, Tensor]) -> Tensor:
    overlap = _flags(
        a[A.END] >= m[A.END],
        (a[A.END] > m[A.START]) & (a[A.END] < m[A.END]),
        (m[A.START] - a[A.END] - 0.5).abs() < 1,
    )
    return torch.cat(
        [
            binned(m[A.SENTENCE] - a[A.SENTENCE]),
            binned(m[A.ORDER] - a[A.ORDER] - 1),
            # Speakers take turns, so these two tell most when they are small.
            binned(m[A.PARAGRAPH] - a[A.PARAGRAPH], TURNS),
            binned(m[A.QUOTATION] - a[A.QUOTATION], TURNS),
            overlap,
        ],
        1,
    )


def speaker_features(a: dict[A, Tensor], m: dict[A, Tensor]) -> Tensor:
    def speaks(x: dict[A, Tensor], of: dict[A, Tensor]) -> tuple[Tensor, Tensor]:
        """Whether x is the speaker of `of`: that very mention, or one spelt like it."""
        word = of[A.SPEAKER_WORD]
        in_column = (of[A.SPEAKER] > 0) & (of[A.SPEAKER] == x[A.TEXT_HASH])
        in_text = (of[A.SPEAKER_HASH] > 0) & (word >= x[A.START]) & (word < x[A.END])
        spelt = (of[A.SPEAKER_HASH] == x[A.HEAD_HASH]) | (of[A.SPEAKER_HASH] == x[A.NOUNS])
        return in_column | in_text, spelt & (of[A.SPEAKER_HASH] > 0)

    quoted = a[A.QUOTED] * m[A.QUOTED] > 0
    listed = (a[A.SPEAKER] > 0) & (m[A.SPEAKER] > 0)
    named = (a[A.SPEAKER_HASH] > 0) & (m[A.SPEAKER_HASH] > 0)
    return _flags(
        quoted & (a[A.QUOTATION] == m[A.QUOTATION]),
        quoted & (a[A.PARAGRAPH] == m[A.PARAGRAPH]),
        a[A.QUOTED] != m[A.QUOTED],
        listed & (a[A.SPEAKER] == m[A.SPEAKER]),
        listed & (a[A.SPEAKER] != m[A.SPEAKER]),
        named & (a[A.SPEAKER_HASH] == m[A.SPEAKER_HASH]),
        named & (a[A.SPEAKER_HASH] != m[A.SPEAKER_HASH]),
        *speaks(a, m),
        *speaks(m, a),
    )


def matching_features(a: dict[A, Tensor], m: dict[A, Tensor], nouns: list[Tensor]) -> Tensor:
    has = [(hashes > 0).float() for hashes in nouns]
    equal = (nouns[0][:, :, None] == nouns[1][:, None, :]).float()
    shared = [equal.amax(2) * has[0], equal.amax(1) * has[1]]
    shares = shared[0].sum(1) > 0
    a_more, m_more = ((has[side] - shared[side]).sum(1) > 0 for side in (0, 1))
    head = a[A.HEAD_HASH] == m[A.HEAD_HASH]
    exact = a[A.TEXT_HASH] == m[A.TEXT_HASH]
    return _flags(
        head,
        exact,
        shares,
        head & ~exact,
        a[A.FIRST_HASH] == m[A.FIRST_HASH],
        shares & ~a_more,
        shares & ~m_more,
        shares & a_more & m_more,
        ~shares & (a[A.KIND] == KINDS.index("proper")) & (m[A.KIND] == KINDS.index("proper")),
    )


def columns(attributes: Tensor) -> dict[A, Tensor]:
    # One operation with this many outputs would pass WebGPU's limit on buffers.
    return {column: attributes[:, int(column)] for column in A}


class Features(nn.Module):
    """`used` has 1 for each of FEATURE_GROUPS, or 0 for a group that an ablation leaves out."""

    used: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("used", torch.ones(len(FEATURE_GROUPS)))

    def group(self, name: str, features: Tensor) -> Tensor:
        return features * self.used[FEATURE_GROUPS.index(name)]

    def of_mentions(self, attributes: Tensor, scheme: Tensor) -> Tensor:
        """[mentions, ATTRIBUTE_COUNT], [1] -> [mentions, MENTION_FEATURES]"""
        m = columns(attributes)
        kind = m[A.KIND][:, None] == torch.arange(len(KINDS)).float()
        rest = _flags(m[A.POSITION], m[A.NESTED], m[A.DETECTION])
        mention = torch.cat([kind.float(), binned(m[A.END] - m[A.START]), rest], 1)
        genre = (scheme == torch.arange(len(SCHEMES))).float() + 0 * rest[:, :1]
        speaker = _flags(m[A.QUOTED], m[A.SPEAKER_HASH] > 0)
        groups = {"mention": mention, "genre": genre, "speaker": speaker}
        return torch.cat([self.group(*group) for group in groups.items()], 1)

    def of_pairs(self, antecedents: Tensor, mentions: Tensor) -> Tensor:
        """Twice [pairs, ATTRIBUTE_COUNT] -> [pairs, PAIR_FEATURES]"""
        a, m = columns(antecedents), columns(mentions)
        nouns = [antecedents[:, A.NOUNS :], mentions[:, A.NOUNS :]]
        groups = {
            "distance": distance_features(a, m),
            "speaker": speaker_features(a, m),
            "matching": matching_features(a, m, nouns),
        }
        return torch.cat([self.group(*group) for group in groups.items()], 1)
