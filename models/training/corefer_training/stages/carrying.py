"""Carries trained layers over to another encoder, so that training does not start from nothing.

Only four linear layers read an encoder. Each is fitted by least squares to give, from the new
encoder, what it gave from the old one.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..encoder.folder import Encoder, Features
from ..examples import Example, Window, gold_spans, prepare
from ..networks.attention import attention_between
from ..networks.model import Model
from ..networks.word_layers import SHAPES

TEXTS = 240
#: On the square of a weight, for each row that is fitted.
RIDGE = 0.02


class Earlier(NamedTuple):
    model: Model
    encoder: Encoder
    #: The corpora in a language that it reads.
    corpora: set[str]


def copy_weights(model: Model, earlier: Model) -> None:
    """All but those that read the encoder."""
    weights = model.state_dict()
    for name, old in earlier.state_dict().items():
        if old.shape == weights[name].shape:
            weights[name].copy_(old)
    # The shapes come first among the marks, and a language may have more of them.
    old_marks, marks = earlier.word_layers.marks.data, model.word_layers.marks.data
    marks[:SHAPES] = old_marks[:SHAPES]
    marks[model.sizes.shapes :] = old_marks[earlier.sizes.shapes :]


def _fit(layer: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    input_mean, target_mean = inputs.mean(0), targets.mean(0)
    inputs = inputs - input_mean
    moments = inputs.T @ inputs / len(inputs)
    moments += RIDGE * moments.diagonal().mean() * torch.eye(len(moments))
    layer.weight.copy_(torch.linalg.solve(moments, inputs.T @ targets / len(inputs)).T)
    if layer.bias is not None:
        layer.bias.copy_(target_mean - layer.weight @ input_mean)


def _inputs(
    model: Model, window: Window, features: Features, count: int, heads: Tensor
) -> tuple[Tensor, Tensor]:
    """The states of the first `count` words, and the attention between `heads`."""
    groups = heads[:, None] == torch.arange(len(window.words))
    attention = attention_between(
        *features[1:], window.words, heads, groups, model.sizes.attention_heads
    )
    return model.word_layers.standardised(features.states)[:count], attention.flatten(0, 1)


@torch.no_grad()
def fit_to_encoder(
    model: Model,
    examples: list[Example],
    read: Callable[[Tensor, Tensor], Features],
    earlier: Earlier,
    rng: random.Random,
) -> None:
    """A text's first window starts at the same word under any tokenizer."""
    known = [e for e in examples if e.text.corpus in earlier.corpora and e.windows] or examples
    known = sorted(rng.sample(known, len(known)), key=lambda e: len(e.windows) == 1)[:TEXTS]
    old = earlier.model.eval()
    rows = []
    for example, twin in zip(
        known, prepare([e.text for e in known], earlier.encoder.folder), strict=True
    ):
        window, old_window = example.windows[0], twin.windows[0]
        count = min(window.end, old_window.end)
        spans = [s for scheme in example.annotations for s in gold_spans(example, scheme, window)]
        heads = torch.tensor(sorted({0, *(end - 1 for _, end in spans if end <= count)}))
        old_features = earlier.encoder.encode(old_window.subwords, old_window.words)
        rows.append(
            _inputs(model.eval(), window, read(window.subwords, window.words), count, heads)
            + _inputs(old, old_window, old_features, count, heads)
        )
    states, attention, old_states, old_attention = map(torch.cat, zip(*rows, strict=True))
    _fit(model.word_layers.project, states, old.word_layers.project(old_states))
    _fit(model.embedder.head_states, states, old.embedder.head_states(old_states))
    _fit(model.reducer.outward, attention, old.reducer.outward(old_attention))
    _fit(model.reducer.inward, attention, old.reducer.inward(old_attention))
