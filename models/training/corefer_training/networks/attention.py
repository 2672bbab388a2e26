"""The frozen encoder's attention between mentions: the sixth group of pair features.

Attention exists only inside a window. So each mention keeps a few numbers for each of the earlier
words that matter most to it, and a pair finds them again by where the antecedent's head stands.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, MAX_WIDTH, NOUN_TAGS, RELATIONS, TAGS, Attribute, Word
from .padding import chosen_first, pick, real_words
from .sizes import Sizes

#: A word is known by how far before a mention's start it stands, plus this. Heads can follow it.
AHEAD = MAX_WIDTH + 8
FARTHEST = AHEAD + 512
#: How many words after its head a mention may attend to.
FOLLOWING = 4
HIDDEN = 48
HEAD_TAGS = (*NOUN_TAGS, "PRP", "PRP$")
#: The dependents that are attended to along with their head. The first two are no heads themselves.
PARTS = ("flat", "compound", "det", "amod", "nummod")


def _among(values: Tensor, labels: tuple[str, ...], wanted: tuple[str, ...]) -> Tensor:
    return torch.tensor([float(label in wanted) for label in labels])[values] > 0


def likely_heads(choices: Tensor) -> Tensor:
    """The words that could head a mention, by their tags and relations."""
    return _among(choices[..., 0], TAGS, HEAD_TAGS) & ~_among(choices[..., 1], RELATIONS, PARTS[:2])


def attention_between(
    queries: Tensor, keys: Tensor, words: Tensor, sources: Tensor, groups: Tensor, heads: int
) -> Tensor:
    """[sources, groups, heads]: the log of each head's attention, scaled to about -1 to 1.

    `sources` are words. `groups` is [groups, words], true for the words that are attended to.
    """
    if words.ndim == 3 and len(words) > 1 and words.is_cpu:
        # A whole batch's scores would not stay in the processor's cache.
        windows = zip(*(x.split(1) for x in (queries, keys, words, sources, groups)), strict=True)
        return torch.cat([attention_between(q, k, w, s, g, heads) for q, k, w, s, g in windows])
    size = keys.shape[keys.ndim - 1] // heads
    shape = (*([len(words)] if words.ndim == 3 else []), -1, heads, size)
    # The exporter cannot count these two dimensions from the end.
    to_end = (words.ndim - 2, words.ndim)
    query = (pick(queries, sources) * size**-0.5).view(shape).transpose(-3, -2)
    scores = query @ keys.view(shape).movedim(*to_end)
    places = torch.arange(keys.shape[keys.ndim - 2])[:, None]
    first, last = (words[..., None, :, n] for n in (Word.FIRST_SUBWORD, Word.LAST_SUBWORD))
    of_groups = ((places >= first) & (places <= last)).float() @ groups.float().transpose(-1, -2)
    if words.ndim == 3:
        # One more subword follows the last word's, to close the window.
        is_padding = last.amax(2) + 1 < places.T
        scores, of_groups = (
            scores.masked_fill(is_padding[:, None, None], IMPOSSIBLE),
            of_groups[:, None],
        )
    summed: Tensor = scores.softmax(-1) @ of_groups
    return ((summed + 1e-5).log() / 3 + 2).movedim(*to_end)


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
        places, real = torch.arange(words.shape[words.ndim - 2]), real_words(words)
        relations, parents = choices[..., 1], choices[..., 2]
        wanted = likely_heads(choices) | ((places == heads[..., None]).float().sum(-2) > 0)
        if real is None:
            targets = wanted.nonzero()[:, 0]
        else:
            # The last padding word is further after every mention than `forward` looks.
            targets, present = chosen_first(wanted & real)
            targets = targets.masked_fill(~present, len(places) - 1)
        is_part = _among(relations, RELATIONS, PARTS)
        parts = (parents[..., None, :] == targets[..., None]) & is_part[..., None, :]
        groups = parts | (places == targets[..., None])
        last = (groups.float() * places.float()).argmax(-1)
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
        rows = (heads[..., None] == targets[..., None, :]).float().argmax(-1)
        outward, inward = pick(attention, rows), pick(attention.transpose(-3, -2), rows)
        of_words = self.of_word(pick(word_vectors, targets))[..., None, :, :]
        hidden = self.outward(outward) + self.inward(inward) + of_words
        numbers = self.reduce(functional.relu(hidden + self.of_mention(mentions)[..., None, :]))
        # The first number is trained as a score of the link, and so tells which words to keep.
        gap = (heads[..., None] - targets[..., None, :]).float()
        salience = numbers[..., 0] - 0.5 * gap.abs().clamp(min=1).log()
        salience = salience.masked_fill((gap == 0) | (gap < -FOLLOWING), IMPOSSIBLE)
        count = self.sizes.attended
        best = functional.pad(salience, (0, count), value=IMPOSSIBLE).topk(count, -1)
        absent = best.values < IMPOSSIBLE / 2
        columns = best.indices.masked_fill(absent, 0)
        if heads.ndim == 1:
            cells = columns + torch.arange(heads.shape[0])[:, None] * targets.shape[0]
            kept, attended = functional.embedding(cells, numbers.flatten(0, 1)), targets[columns]
        else:
            kept, attended = numbers.take_along_dim(columns[..., None], 2), pick(targets, columns)
        kept = (kept * (~absent).float()[..., None]).flatten(heads.ndim)
        places = (starts[..., None] - attended + AHEAD).masked_fill(absent, -1)
        return torch.cat([(heads - starts)[..., None].float(), places.float(), kept], -1)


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
