"""From a batch's scores to tables of mentions, as server/src/resolver/mentions.ts does it."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .batches import Batch
from .encoder.folder import Features
from .networks.attention import likely_heads
from .networks.mention_embedder import Embedded
from .networks.mention_ranker import Table
from .networks.model import Model
from .networks.padding import chosen_first, pick
from .networks.word_heads import WordScores
from .tables import IMPOSSIBLE, KINDS, MAX_WIDTH, Attribute

#: Gives the encoder's output for a batch.
Read = Callable[[Batch], Features]


class Spans(NamedTuple):
    """Each row's spans. An earlier one goes before a later one where only one can stay."""

    borders: Tensor  # [rows, spans, 2]
    present: Tensor  # [rows, spans]
    detection: Tensor  # the probability
    gold: Tensor  # the place in Batch.gold, or -1


class Mentions(NamedTuple):
    """The tables of a batch, one after the other."""

    table: Table
    rows: Tensor  # [mentions]: each one's row in the batch
    earlier: Tensor  # [mentions, mentions]: true for those before it in its own table

    def cheap_scores(self, model: Model) -> Tensor:
        return model.mention_ranker.cheap_scores(self.table).masked_fill(~self.earlier, IMPOSSIBLE)


def gold_of(batch: Batch) -> Spans:
    present = batch.gold[..., 2] >= 0
    places = torch.arange(present.shape[1]).expand_as(present)
    return Spans(batch.gold[..., :2], present, present.float(), places)


def _first_of(spans: Spans, clash: Tensor) -> Tensor:
    """Which spans stay, if each gives way to the earlier ones that stay. Gold ones always do."""
    places = torch.arange(clash.shape[1])
    clash = clash & (places < places[:, None]) & (spans.gold < 0)[..., None]
    stays = spans.present
    while not (after := spans.present & ~(clash & stays[:, None]).any(2)).equal(stays):
        stays = after
    return stays


def identities(embedded: Embedded) -> Tensor:
    """Spans with one head are one mention, except that a list shares its first item's head."""
    is_list = embedded.attributes[..., Attribute.KIND] == KINDS.index("list")
    return 2 * embedded.heads.argmax(2) + is_list


def distinct(spans: Spans, embedded: Embedded) -> Tensor:
    """The first span of each identity, in text order, as places among all rows' spans."""
    keys = identities(embedded)
    places = _first_of(spans, keys[..., None] == keys[:, None]).flatten().nonzero()[:, 0]
    start, end = spans.borders.flatten(0, 1)[places].unbind(1)
    row, limit = places // keys.shape[1], embedded.heads.shape[2] + 1
    return places[((row * limit + start) * limit - end).argsort()]


class Encoded:
    """A batch after the word layers."""

    def __init__(self, model: Model, batch: Batch, features: Features) -> None:
        self.model, self.batch = model, batch
        states = model.word_layers.standardised(features.states)
        vectors = model.word_layers(states, batch.words)
        self.scores: WordScores = model.word_heads(vectors, batch.words)
        self._features, self._window_choices = features, self.scores.choices()
        self._states, self._vectors, self._words, self._choices = (
            each.index_select(0, batch.windows)
            for each in (states, vectors, batch.words, self._window_choices)
        )

    def likely_spans(self, threshold: float, after: Spans | None = None) -> Spans:
        """Likeliest first, and none that crosses an earlier one or repeats it."""
        scores = self.scores.spans.detach()[self.batch.windows, :, :, self.batch.schemes]
        probabilities, last = scores.sigmoid().flatten(1), scores.shape[1] - 1
        most = int((probabilities > threshold).sum(1).max().clamp(1, last))
        detection, cells = probabilities.topk(most, 1)
        start = cells // MAX_WIDTH
        borders = torch.stack([start, start + cells % MAX_WIDTH + 1], 2)
        spans = Spans(borders, detection > threshold, detection, torch.full_like(cells, -1))
        if after:
            spans = Spans(*(torch.cat(pair, 1) for pair in zip(after, spans, strict=True)))
        (start, end), (low, high) = (
            spans.borders[:, :, None].unbind(3),
            spans.borders[:, None].unbind(3),
        )
        crosses = (start < low) & (low < end) & (end < high)
        clash = crosses | crosses.transpose(1, 2) | ((start == low) & (end == high))
        places, present = chosen_first(_first_of(spans, clash))
        borders, _, detection, gold = (pick(each, places) for each in spans)
        # Padding is a span of the last padding word, which holds no mention.
        borders = torch.where(present[..., None], borders, last + torch.arange(2))
        return Spans(borders, present, detection, gold.masked_fill(~present, -1))

    def embed(self, spans: Spans) -> Embedded:
        of_words = (self._states, self._vectors, self._words, self._choices)
        embedded: Embedded = self.model.embedder(*of_words, spans.borders, spans.detection)
        return embedded

    def _between(self, heads: Tensor) -> tuple[Tensor, Tensor]:
        """What `between_heads` gives for each row. A window's rows share the work."""
        batch, (_, queries, keys) = self.batch, self._features
        places = torch.arange(batch.words.shape[1])
        is_head = torch.zeros_like(self._words[..., 0]).scatter(1, heads, 1)
        in_any = torch.zeros_like(batch.words[..., 0]).index_add(0, batch.windows, is_head) > 0
        all_heads = torch.where(in_any, places, places[-1])
        of_windows = self.model.reducer.between_heads(
            queries, keys, batch.words, self._window_choices, all_heads
        )
        targets, attention = (each.index_select(0, batch.windows) for each in of_windows)
        is_own = (likely_heads(self._choices) | (is_head > 0)).gather(1, targets)
        return torch.where(is_own, targets, places[-1]), attention

    def mentions(self, spans: Spans, embedded: Embedded, places: Tensor) -> Mentions:
        """`places` are those that `distinct` gives."""
        batch, reducer, heads = self.batch, self.model.reducer, embedded.heads.argmax(2)
        between = self._between(heads)
        attention = reducer(between, self._vectors, embedded.vectors, spans.borders[..., 0], heads)
        vectors, attributes, attention = (
            each.flatten(0, 1).index_select(0, places)
            for each in (embedded.vectors, embedded.attributes.detach(), attention)
        )
        rows, order = places // heads.shape[1], torch.arange(len(places))
        shifts = torch.cat([batch.shifts[batch.windows[rows]], order[:, None]], 1)
        attributes = attributes + functional.pad(shifts, (0, attributes.shape[1] - shifts.shape[1]))
        tables = batch.tables[rows]
        earlier = (tables == tables[:, None]) & (order < order[:, None])
        return Mentions(
            Table(vectors, attributes, attention, batch.schemes[rows, None]), rows, earlier
        )
