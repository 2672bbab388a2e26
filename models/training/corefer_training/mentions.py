"""From a window's scores to a table of mentions, as server/src/resolver/mentions.ts does it."""

from dataclasses import dataclass, field

import torch
from torch import Tensor

from .corpora.text import Span, crosses
from .encoder.folder import Features
from .examples import Window
from .networks.mention_embedder import Embedded
from .networks.mention_ranker import Table
from .networks.model import Model
from .networks.word_heads import WordScores
from .tables import KINDS, SCHEMES, Attribute

Identity = tuple[int, bool]


@dataclass
class Encoded:
    window: Window
    features: Features  # its states are standardised
    vectors: Tensor
    scores: WordScores
    choices: Tensor

    def embed(self, model: Model, spans: list[Span], detection: list[float]) -> Embedded:
        """`spans` count from the window's context."""
        inputs = (self.features.states, self.vectors, self.window.words, self.choices)
        embedded: Embedded = model.embedder(*inputs, torch.tensor(spans), torch.tensor(detection))
        return embedded

    def between_heads(self, model: Model, embedded: list[Embedded]) -> tuple[Tensor, Tensor]:
        heads = torch.cat([each.heads.argmax(1) for each in embedded])
        _, queries, keys = self.features
        return model.reducer.between_heads(queries, keys, self.window.words, self.choices, heads)

    def attention(
        self, model: Model, between: tuple[Tensor, Tensor], embedded: Embedded, rows: list[int]
    ) -> Tensor:
        starts, heads = embedded.attributes[rows, Attribute.START], embedded.heads[rows].argmax(1)
        mentions = embedded.vectors[rows]
        attention: Tensor = model.reducer(between, self.vectors, mentions, starts.long(), heads)
        return attention


def encode(model: Model, window: Window, features: Features) -> Encoded:
    states = model.word_layers.standardised(features.states)
    vectors = model.word_layers(states, window.words)
    scores = model.word_heads(vectors, window.words)
    return Encoded(window, features._replace(states=states), vectors, scores, scores.choices())


def likely_spans(encoded: Encoded, scheme: str, threshold: float) -> dict[Span, float]:
    """Likeliest first, and none that crosses a likelier one."""
    probabilities = encoded.scores.spans[..., SCHEMES.index(scheme)].detach().sigmoid()
    above = probabilities > threshold
    found = zip(probabilities[above].tolist(), above.nonzero().tolist(), strict=True)
    spans: dict[Span, float] = {}
    for probability, (start, width) in sorted(found, key=lambda item: -item[0]):
        span = (start, start + width + 1)
        if len(spans) < len(probabilities) and not any(crosses(span, other) for other in spans):
            spans[span] = probability
    return spans


def identities(embedded: Embedded) -> list[Identity]:
    """Spans with one head are one mention, except that a list shares its first item's head."""
    lists = embedded.attributes[:, Attribute.KIND] == KINDS.index("list")
    return list(zip(embedded.heads.argmax(1).tolist(), lists.tolist(), strict=True))


def distinct(spans: list[Span], keys: list[Identity], sure: int = 0) -> list[int]:
    """The first span of each identity, and all of the first `sure`, in text order."""
    first = {key: row for row, key in reversed(list(enumerate(keys)))}
    rows = {*first.values(), *range(sure)}
    return sorted(rows, key=lambda row: (spans[row][0], -spans[row][1]))


@dataclass
class Mentions:
    """The mentions of consecutive windows. Spans count the text's tokens."""

    scheme: str
    spans: list[Span] = field(default_factory=list)
    entities: list[int] = field(default_factory=list)  # the gold entity; -1 if unmarked
    vectors: list[Tensor] = field(default_factory=list)
    attributes: list[Tensor] = field(default_factory=list)
    attention: list[Tensor] = field(default_factory=list)
    counts: list[int] = field(default_factory=lambda: [0, 0, 0])

    def add(self, window: Window, embedded: Embedded, rows: list[int], attention: Tensor) -> None:
        attributes = embedded.attributes[rows].detach()
        attributes[:, : Attribute.ORDER] += torch.tensor([window.context_start] * 3 + self.counts)
        attributes[:, Attribute.ORDER] = len(self.spans) + torch.arange(len(rows))
        self.spans += [(start, end) for start, end in attributes[:, :2].long().tolist()]
        self.vectors.append(embedded.vectors[rows])
        self.attributes.append(attributes)
        self.attention.append(attention)

    def leave(self, window: Window) -> None:
        self.counts = [a + b for a, b in zip(self.counts, window.counts, strict=True)]

    def table(self) -> Table:
        vectors, attributes, attention = map(
            torch.cat, (self.vectors, self.attributes, self.attention)
        )
        return Table(vectors, attributes, attention, torch.tensor([SCHEMES.index(self.scheme)]))

    def detach(self) -> None:
        self.vectors = [torch.cat(self.vectors).detach()]
        self.attention = [torch.cat(self.attention).detach()]
