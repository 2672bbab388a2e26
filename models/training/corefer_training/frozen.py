"""The mentions that the trained layers predict, fixed for the rankers' stages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from .corpora.text import Span, Unmarked
from .encoder.folder import Features
from .examples import Example, Window, gold_spans
from .mentions import Encoded, Mentions, distinct, encode, identities, likely_spans
from .networks.mention_ranker import Table
from .networks.model import Model


@dataclass
class Frozen:
    """One text under one scheme."""

    name: str  # corpus/scheme
    table: Table
    spans: list[Span]
    entities: Tensor  # each mention's gold entity, or -1
    unmarked: Unmarked
    gold: dict[Span, int]


class Split(NamedTuple):
    #: Training texts that the layers have fitted, and those that they have not.
    fitted: list[Frozen]
    held_out: list[Frozen]
    dev: list[Frozen]


def _add_predicted(
    model: Model, example: Example, encoded: Encoded, mentions: Mentions, threshold: float
) -> None:
    likely = likely_spans(encoded, mentions.scheme, threshold)
    if likely:
        spans = list(likely)
        embedded = encoded.embed(model, spans, list(likely.values()))
        keys = identities(embedded)
        rows = distinct(spans, keys)
        between = encoded.between_heads(model, [embedded])
        attention = encoded.attention(model, between, embedded, rows)
        mentions.add(encoded.window, embedded, rows, attention)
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
    model: Model, examples: Iterable[Example], read: Callable[[Window], Features], threshold: float
) -> list[Frozen]:
    model.eval()
    frozen = []
    for example in examples:
        by_scheme = [Mentions(scheme) for scheme in example.annotations]
        for window in example.windows:
            encoded = encode(model, window, read(window))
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
    return frozen
