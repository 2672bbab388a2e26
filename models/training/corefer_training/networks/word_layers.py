"""A small transformer over the frozen encoder's states, which gives a vector for each word."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, Word
from .dropout import Dropout
from .padding import real_words
from .sizes import Sizes

#: Values of Word.SHAPE in any language.
SHAPES = Sizes.shapes
#: For each attention head, what a word of distance costs, and what leaving the sentence does.
SLOPES, SENTENCE_COSTS = (0.4, 0.08, 0.02, 0.004), (4.0, 4.0, 0.0, 0.0)
NEIGHBOURS = (-2, -1, 1, 2)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_forward_norm = (nn.LayerNorm(width) for _ in range(2))
        self.neighbours = nn.Parameter(0.2 * torch.randn(len(NEIGHBOURS), width))
        self.project, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.dropout = Dropout(0.15)

    def _with_neighbours(self, x: Tensor, real: Tensor | None) -> Tensor:
        """The attention's bias knows distance; this tells left from right."""
        padded = functional.pad(x if real is None else x * real[..., None], (0, 0, 2, 2))
        for weight, offset in zip(self.neighbours, NEIGHBOURS, strict=True):
            x = x + weight * padded[..., 2 + offset : offset - 2 or None, :]
        return x

    def forward(self, x: Tensor, bias: Tensor, real: Tensor | None) -> Tensor:
        """[words, width], [1, heads, words, words]"""
        shape = (
            1 if real is None else len(x),
            -1,
            len(SLOPES),
            self.mix.in_features // len(SLOPES),
        )
        parts = self.project(self._with_neighbours(self.attention_norm(x), real)).chunk(3, -1)
        query, key, value = (part.view(shape).transpose(1, 2) for part in parts)
        attended = functional.scaled_dot_product_attention(query, key, value, bias)
        attended = attended[0] if real is None else attended
        x = x + self.dropout(self.mix(attended.transpose(-3, -2).flatten(x.ndim - 1)))
        hidden = functional.gelu(self.up(self._with_neighbours(self.feed_forward_norm(x), real)))
        result: Tensor = x + self.dropout(self.down(hidden))
        return result


class WordLayers(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(sizes.states))
        self.register_buffer("scale", torch.ones(sizes.states))
        self.project = nn.Linear(sizes.states, sizes.width)
        #: The columns that enter as embeddings, each with its number of values.
        self.marked = ((Word.SHAPE, sizes.shapes), (Word.QUOTING, 3), (Word.BORDER, 4))
        self.marks = nn.Parameter(0.1 * torch.randn(sum(n for _, n in self.marked), sizes.width))
        self.layers = nn.ModuleList(Layer(sizes.width) for _ in range(sizes.layers))
        self.norm = nn.LayerNorm(sizes.width)
        self.dropout = Dropout(0.2)
        #: Whether training multiplies in bfloat16. The weights stay float32.
        self.in_bfloat16 = False

    def standardise_by(self, states: Tensor) -> None:
        """A few of the encoder's channels are huge. `states` is a sample: [words, sizes.states]."""
        self.mean, self.scale = states.mean(0), 1 / (states.std(0) + 1e-3)

    def standardised(self, states: Tensor) -> Tensor:
        standard: Tensor = self.dropout((states - self.mean) * self.scale)
        return standard

    def forward(self, standardised: Tensor, words: Tensor) -> Tensor:
        """[words, sizes.states], [words, Word] -> [words, width]"""
        places, real = torch.arange(words.shape[words.ndim - 2]).float(), real_words(words)
        sentence = words[..., Word.SENTENCE]
        slopes, costs = (-torch.tensor(x)[None, :, None, None] for x in (SLOPES, SENTENCE_COSTS))
        bias = slopes * (places[:, None] - places).abs().clamp(max=100)
        if real is None:
            bias = bias + costs * (sentence[:, None] != sentence).float()
        else:
            bias = bias + costs * (sentence[:, None, :, None] != sentence[:, None, None])
            bias = bias.masked_fill(~real[:, None, None], IMPOSSIBLE)
        marks = [(words[..., column, None] == torch.arange(n)).float() for column, n in self.marked]
        rounded = self.in_bfloat16 and self.training
        with torch.autocast(words.device.type, torch.bfloat16, enabled=rounded):
            x = self.project(standardised) + torch.cat(marks, -1) @ self.marks
            for layer in self.layers:
                x = layer(x, bias, real)
        vectors: Tensor = self.norm(x.float())
        return vectors
