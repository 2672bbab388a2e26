"""The mentions that the frozen encoder predicts, cached for the rankers' stages."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .corpora.text import Span, Unmarked
from .examples import Example
from .mentions import Encoded, Mentions, distinct, encode, identities, likely_spans
from .networks.mention_ranker import Table
from .networks.model import Model
from .stages.word_losses import gold_spans

WINDOWS_AT_ONCE = 4


@dataclass
class Frozen:
    """One text under one scheme."""

    name: str  # corpus/scheme
    table: Table
    spans: list[Span]
    entities: Tensor  # each mention's gold entity, or -1
    unmarked: Unmarked
    gold: dict[Span, int]


def _add_predicted(
    model: Model, example: Example, encoded: Encoded, mentions: Mentions, threshold: float
) -> None:
    likely = likely_spans(encoded, mentions.scheme, threshold)
    if likely:
        spans = list(likely)
        embedded = encoded.embed(model, spans, list(likely.values()))
        keys = identities(embedded)
        rows = distinct(spans, keys)
        mentions.add(encoded.window, embedded, rows)
        # A span with the wrong borders but the right head takes the entity of the one it missed.
        gold = gold_spans(example, mentions.scheme, encoded.window)
        missed = sorted(set(gold) - {spans[row] for row in rows})
        by_head = {}
        if missed:
            heads = identities(encoded.embed(model, missed, [0.0] * len(missed)))
            by_head = {key: gold[span] for key, span in zip(heads, missed, strict=True)}
        mentions.entities += [gold.get(spans[row], by_head.get(keys[row], -1)) for row in rows]
    mentions.leave(encoded.window)


@torch.no_grad()
def freeze(
    model: Model, examples: Iterable[Example], threshold: float, dropout: float = 0.0
) -> list[Frozen]:
    """On texts that the encoder has fitted, only `dropout` leaves the rankers mistakes to mend."""
    model.eval()
    layers = [module for module in model.encoder.upper.modules() if isinstance(module, nn.Dropout)]
    usual = layers[0].p
    for layer in layers:
        layer.p, layer.training = dropout, dropout > 0
    frozen = []
    for example in examples:
        by_scheme = [Mentions(scheme) for scheme in example.annotations]
        for start in range(0, len(example.windows), WINDOWS_AT_ONCE):
            for encoded in encode(model, example.windows[start : start + WINDOWS_AT_ONCE]):
                for mentions in by_scheme:
                    _add_predicted(model, example, encoded, mentions, threshold)
        frozen += [
            Frozen(
                f"{example.text.corpus}/{mentions.scheme}",
                mentions.table(),
                mentions.spans,
                torch.tensor(mentions.entities),
                annotation.unmarked,
                annotation.entities,
            )
            for mentions, annotation in zip(by_scheme, example.annotations.values(), strict=True)
            if mentions.spans
        ]
    for layer in layers:
        layer.p, layer.training = usual, False
    return frozen
