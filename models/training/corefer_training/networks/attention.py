"""The frozen encoder's attention between mentions: the sixth group of pair features.

Attention exists only inside a window. So each mention keeps a few numbers for each of the earlier
words that matter most to it, and a pair finds them again by where the antecedent's head stands.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, MAX_WIDTH, NOUN_TAGS, RELATIONS, TAGS, Attribute, Word
from .sizes import Sizes

#: A word is known by how far before a mention's start it stands, plus this. Heads can follow it.
AHEAD = MAX_WIDTH + 8
FARTHEST = AHEAD + 512
HIDDEN = 48
HEAD_TAGS = (*NOUN_TAGS, "PRP", "PRP$")
#: The dependents that are attended to along with their head. The first two are no heads themselves.
PARTS = ("flat", "compound", "det", "amod", "nummod")


def _among(values: Tensor, labels: tuple[str, ...], wanted: tuple[str, ...]) -> Tensor:
    return torch.tensor([float(label in wanted) for label in labels])[values] > 0


def attention_between(
    queries: Tensor, keys: Tensor, words: Tensor, sources: Tensor, groups: Tensor, heads: int
) -> Tensor:
    """[sources, groups, heads]: the log of each head's attention, scaled to about -1 to 1.

    `sources` are words. `groups` is [groups, words], true for the words that are attended to.
    """
    size = keys.shape[1] // heads
    query = (queries[sources] * size**-0.5).view(-1, heads, size).transpose(0, 1)
    weights = (query @ keys.view(-1, heads, size).permute(1, 2, 0)).softmax(2)
    places = torch.arange(keys.shape[0])[:, None]
    of_words = (places >= words[:, Word.FIRST_SUBWORD]) & (places <= words[:, Word.LAST_SUBWORD])
    summed: Tensor = weights @ (of_words.float() @ groups.float().T)
    return ((summed + 1e-5).log() / 3 + 2).permute(1, 2, 0)


class AttentionReducer(nn.Module):
    """Gives each mention a row: its head's place in it, the attended words, and their numbers."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.outward, self.inward = (nn.Linear(sizes.attention_heads, HIDDEN) for _ in range(2))
        self.of_mention, self.of_word = (
            nn.Linear(sizes.mention, HIDDEN),
            nn.Linear(sizes.width, HIDDEN),
        )
        self.reduce = nn.Linear(HIDDEN, sizes.attention)

    def between_heads(
        self, queries: Tensor, keys: Tensor, words: Tensor, choices: Tensor, heads: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The window's likely head words, `heads` among them, and the attention between those."""
        places = torch.arange(words.shape[0])
        tags, relations, parents = choices[:, 0], choices[:, 1], choices[:, 2]
        likely = _among(tags, TAGS, HEAD_TAGS) & ~_among(relations, RELATIONS, PARTS[:2])
        targets = (likely | ((places == heads[:, None]).float().sum(0) > 0)).nonzero()[:, 0]
        parts = (parents == targets[:, None]) & _among(relations, RELATIONS, PARTS)
        groups = parts | (places == targets[:, None])
        last = (groups.float() * places.float()).argmax(1)
        count = self.sizes.attention_heads
        return targets, attention_between(queries, keys, words, last, groups, count)

    def forward(
        self,
        between: tuple[Tensor, Tensor],
        word_vectors: Tensor,
        mentions: Tensor,
        starts: Tensor,
        heads: Tensor,
    ) -> Tensor:
        """[mentions, 1 + attended x (1 + attention)]"""
        targets, attention = between
        rows = (heads[:, None] == targets).float().argmax(1)
        outward, inward = attention[rows], attention.transpose(0, 1)[rows]
        hidden = self.outward(outward) + self.inward(inward) + self.of_word(word_vectors[targets])
        numbers = self.reduce(functional.relu(hidden + self.of_mention(mentions)[:, None]))
        # The first number is trained as a score of the link, and so tells which words to keep.
        gap = (heads[:, None] - targets).float()
        salience = numbers[..., 0] - 0.5 * gap.abs().clamp(min=1).log()
        salience = salience.masked_fill((gap == 0) | (gap < -4), IMPOSSIBLE)
        count = self.sizes.attended
        best = functional.pad(salience, (0, count), value=IMPOSSIBLE).topk(count, 1)
        absent = best.values < IMPOSSIBLE / 2
        columns = best.indices.masked_fill(absent, 0)
        cells = columns + torch.arange(heads.shape[0])[:, None] * targets.shape[0]
        kept = functional.embedding(cells, numbers.flatten(0, 1)) * (~absent).float()[..., None]
        places = (starts[:, None] - targets[columns] + AHEAD).masked_fill(absent, -1)
        return torch.cat([(heads - starts)[:, None].float(), places.float(), kept.flatten(1)], 1)


class AttentionFeatures(nn.Module):
    """Reads the rows that AttentionReducer wrote."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.count, self.size = sizes.attended, sizes.attention

    def _split(self, attention: Tensor) -> tuple[Tensor, Tensor]:
        numbers = attention[:, 1 + self.count :].reshape(-1, self.size)
        return attention[:, 1 : 1 + self.count], numbers

    def of_pairs(self, attention: Tensor, attributes: Tensor, a: Tensor, m: Tensor) -> Tensor:
        """[pairs, 1 + attention]: whether m kept a's head, and its numbers or zeros."""
        starts = attributes[:, Attribute.START]
        wanted = (starts[m] - (starts + attention[:, 0].detach())[a] + AHEAD).clamp(min=0)
        places, numbers = self._split(attention)
        match = (places[m] == wanted[:, None]).float()
        found = match.amax(1, keepdim=True)
        kept = functional.embedding(m * self.count + match.argmax(1), numbers)
        return torch.cat([found, found * kept], 1)

    def scores(self, attention: Tensor, attributes: Tensor, first: int) -> Tensor:
        """[mentions from `first` on, mentions]: the first number of each pair, or 0."""
        starts = attributes[:, Attribute.START]
        wanted = starts[first:, None] - (starts + attention[:, 0].detach()) + AHEAD
        places, numbers = self._split(attention[first:])
        # Han characters share subwords, so a window can have more words than positions.
        is_near = (places > 0) & (places < FARTHEST)
        salience = (numbers[:, 0].view(-1, self.count) + 1) * is_near.float()
        by_place = torch.zeros(places.shape[0], FARTHEST + 1)
        by_place = by_place.scatter(1, places.clamp(0, FARTHEST).long(), salience)
        return by_place.gather(1, wanted.clamp(0, FARTHEST).long())
