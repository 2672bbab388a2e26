"""What stands in for the paper's parser: mention spans, tags, parents and speakers."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, MAX_WIDTH, RELATIONS, SCHEMES, TAGS, Word
from .padding import real_words
from .sizes import Sizes

REACH = 32  # distances beyond this share one bias


class WordScores(NamedTuple):
    spans: Tensor  # [words, MAX_WIDTH, schemes]: by first word and width less one
    tags: Tensor  # [words, TAGS]
    relations: Tensor  # [words, RELATIONS]
    parents: Tensor  # [words, words]: a root points to itself
    speakers: Tensor  # [words, words]: so does a word whose speaker the window does not name

    def choices(self) -> Tensor:
        """[words, 4]: the best tag, relation, parent and speaker."""
        return torch.stack([scores.argmax(-1) for scores in self[1:]], -1)


class Pointer(nn.Module):
    """Scores, for each word, every word of the window."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.query, self.key = (nn.Linear(sizes.width, sizes.word) for _ in range(2))
        self.distance = nn.Linear(sizes.width, 2 * REACH + 1)
        self.scale = sizes.word**-0.5

    def forward(self, vectors: Tensor, offsets: Tensor) -> Tensor:
        near = self.distance(vectors).gather(-1, offsets.clamp(-REACH, REACH) + REACH)
        keys = self.key(vectors).transpose(-1, -2)
        scores: Tensor = near + (self.query(vectors) * self.scale) @ keys
        return scores


class WordHeads(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.start, self.end = (nn.Linear(sizes.width, sizes.word) for _ in range(2))
        self.start_key, self.end_key = (nn.Linear(sizes.width, sizes.word) for _ in range(2))
        self.inside = nn.Linear(sizes.width, sizes.word)
        self.width = nn.Parameter(torch.zeros(MAX_WIDTH, sizes.word))
        self.shared = nn.Linear(sizes.word, 1)
        self.by_scheme = nn.Linear(sizes.word, len(SCHEMES))
        self.tag = nn.Linear(sizes.width, len(TAGS))
        self.relation = nn.Linear(sizes.width, len(RELATIONS))
        self.parent, self.speaker = Pointer(sizes), Pointer(sizes)
        nn.init.constant_(self.shared.bias, -4.0)

    def forward(self, vectors: Tensor, words: Tensor) -> WordScores:
        places = torch.arange(vectors.shape[vectors.ndim - 2])
        offsets = places[None, :] - places[:, None]
        sentence = words[..., Word.SENTENCE]
        elsewhere = sentence[..., None, :] != sentence[..., None]
        # Only a quoted word has a speaker, who is named outside quotations.
        quoted = words[..., Word.QUOTING] > 0
        mute = ~quoted[..., None] | quoted[..., None, :]
        if (real := real_words(words)) is not None:
            offsets, mute = offsets.expand_as(mute), mute | ~real[:, None]
        mute = mute & (offsets != 0)
        return WordScores(
            self._spans(vectors, words, places),
            self.tag(vectors),
            self.relation(vectors),
            self.parent(vectors, offsets).masked_fill(elsewhere, IMPOSSIBLE),
            self.speaker(vectors, offsets).masked_fill(mute, IMPOSSIBLE),
        )

    def _spans(self, vectors: Tensor, words: Tensor, places: Tensor) -> Tensor:
        wanted = places[:, None] + torch.arange(MAX_WIDTH)
        ends = torch.minimum(wanted, places[-1])  # [words, MAX_WIDTH]
        sentence = words[..., Word.SENTENCE]
        possible = (ends == wanted) & (sentence[..., ends] == sentence[..., None])
        possible = possible & (words[..., Word.OWN, None] > 0)
        # Most cells are impossible, so only the others are scored.
        cells = possible.flatten(0, possible.ndim - 2).nonzero()
        first, width = cells[:, 0], cells[:, 1]
        last = first + width

        def rows(numbers: Tensor, of: Tensor) -> Tensor:
            return functional.embedding(numbers, of.flatten(0, of.ndim - 2))

        # The difference of running sums tells what lies between the two ends.
        inside = 0.1 * self.inside(vectors)
        running = (places[:, None] >= places[None, :]).float() @ inside
        hidden = functional.relu(
            rows(first, self.start(vectors) - running + inside)
            + rows(last, self.end(vectors) + running)
            + rows(first, self.start_key(vectors)) * rows(last, self.end_key(vectors))
            + rows(width, self.width)
        )
        scores = self.shared(hidden) + self.by_scheme(hidden)
        if words.ndim == 3:
            grid = torch.full((*possible.shape, len(SCHEMES)), IMPOSSIBLE)
            return grid.masked_scatter(possible[..., None], scores)
        # A word's possible cells come first in its row, so counting them finds each score.
        counts = possible.float().sum(1)
        before = ((places[:, None] > places[None, :]).float() * counts).sum(1).long()
        numbers = (before[:, None] + 1 + torch.arange(MAX_WIDTH)) * possible.long()
        return rows(numbers, functional.pad(scores, (0, 0, 1, 0), value=IMPOSSIBLE))
