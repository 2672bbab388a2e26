"""The lower layers of a pretrained transformer, and what the trained layers read of them."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AutoModel

from ..tables import IMPOSSIBLE, Word
from .int8 import Int8Embedding, Int8Linear

#: A layer and a head in it, both counted from 0.
Head = tuple[int, int]


class _FusedAttention(torch.autograd.Function):
    """onnxruntime's fused attention, which never holds a whole matrix of scores."""

    @staticmethod
    def forward(query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        split = (x.unflatten(2, (heads, -1)).transpose(1, 2) for x in (query, key, value))
        return nn.functional.scaled_dot_product_attention(*split).transpose(1, 2).flatten(2)

    @staticmethod
    def setup_context(*_: Any) -> None:
        """It is never trained."""

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        name = "com.microsoft::MultiHeadAttention"
        return graph.op(name, query, key, value, num_heads_i=heads).setType(query.type())


def _attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, padding: Tensor | None, **_: Any
) -> tuple[Tensor, None]:
    if not torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
        attended = nn.functional.scaled_dot_product_attention(query, key, value, padding)
        return attended.transpose(1, 2), None
    if padding is None:
        joined = (x.transpose(1, 2).flatten(2) for x in (query, key, value))
        return _FusedAttention.apply(*joined, module.num_attention_heads), None  # type: ignore[no-untyped-call]
    scores = (query * module.scaling) @ key.transpose(2, 3) + padding
    return (scores.softmax(3) @ value).transpose(1, 2), None


AttentionInterface.register("exported", _attend)


class Pretrained(nn.Module):
    """Runs `layers` layers. The next one gives its attention too, for a sixth of its cost."""

    def __init__(self, source: str, layers: int) -> None:
        super().__init__()
        model = AutoModel.from_pretrained(
            source, attn_implementation="exported", add_pooling_layer=False
        )
        self.config = model.config
        self.embeddings, self.layers = model.embeddings, model.encoder.layer[:layers]
        above = [layer.attention.self for layer in model.encoder.layer[layers : layers + 1]]
        self.above = nn.ModuleList(nn.ModuleDict({"query": a.query, "key": a.key}) for a in above)
        #: The layers whose output is read, counted from 1.
        self.state_layers = sorted({max(1, round(share * layers)) for share in (0.3, 0.7, 1)})
        self.heads: list[Head] = [
            (layer, head)
            for layer in range(len(self.layers) + len(above))
            for head in range(self.config.num_attention_heads)
        ]
        self.in_integers = False
        self.eval().requires_grad_(False)

    def keep_subwords(self, ids: Sequence[int]) -> None:
        """They are numbered anew, in this order."""
        rows = self.embeddings.word_embeddings.weight[list(ids)]
        self.embeddings.word_embeddings = nn.Embedding(len(ids), rows.shape[1], _weight=rows)
        self.requires_grad_(False)

    def quantise(self, samples: list[tuple[Tensor, Tensor]]) -> None:
        """`samples` are windows' subwords and words, which show how large each channel gets."""
        linears = {name: m for name, m in self.named_modules() if isinstance(m, nn.Linear)}
        ranges = {linear: torch.zeros(linear.in_features) for linear in linears.values()}

        def widen(linear: Any, inputs: tuple[Tensor, ...]) -> None:
            ranges[linear] = ranges[linear].maximum(inputs[0].abs().amax((0, 1)))

        for linear in linears.values():
            linear.register_forward_pre_hook(widen)
        for subwords, words in samples:
            self(subwords[None], words[None])
        for name, linear in linears.items():
            self.set_submodule(name, Int8Linear(linear, ranges[linear]))
        self.embeddings.word_embeddings = Int8Embedding(self.embeddings.word_embeddings)

    def use_integers(self, in_integers: bool) -> None:
        """Integers take one window at a time: a batch would share one scale, and needs padding."""
        self.in_integers = in_integers
        for module in self.modules():
            if isinstance(module, Int8Linear):
                module.in_integers = in_integers

    def _run(self, subwords: Tensor) -> tuple[list[Tensor], dict[str, list[Tensor]]]:
        """The output of `state_layers`, and every layer's queries and keys."""
        seen: dict[str, list[Tensor]] = {"query": [], "key": []}
        attentions = [*(layer.attention.self for layer in self.layers), *self.above]
        hooks = [
            getattr(attention, name).register_forward_hook(lambda *io, to=to: to.append(io[2]))
            for attention in attentions
            for name, to in seen.items()
        ]
        padding = IMPOSSIBLE * (subwords == self.config.pad_token_id).float()[:, None, None]
        x = self.embeddings(input_ids=subwords, token_type_ids=torch.zeros_like(subwords))
        states = []
        for number, layer in enumerate(self.layers, 1):
            x = layer(x, None if self.in_integers else padding)
            if number in self.state_layers:
                states.append(x)
        for attention in self.above:
            for name in seen:
                attention.get_submodule(name)(x)
        for hook in hooks:
            hook.remove()
        return states, seen

    def _of_heads(self, by_layer: list[Tensor]) -> Tensor:
        size = self.config.hidden_size // self.config.num_attention_heads
        return torch.cat([by_layer[n][..., h * size : (h + 1) * size] for n, h in self.heads], 2)

    def forward(self, subwords: Tensor, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """[windows, subwords], [windows, words, Word] -> each word's states and queries, and each
        subword's keys. Attention is computed from the last two later, for mentions alone.
        """
        subwords, words = subwords.long(), words.long()
        states, seen = self._run(subwords)
        starts = torch.arange(subwords.shape[0])[:, None] * subwords.shape[1]

        def at(column: Word, x: Tensor) -> Tensor:
            return nn.functional.embedding(starts + words[..., column], x.flatten(0, 1))

        joined = torch.cat(states, 2)
        return (
            at(Word.FIRST_SUBWORD, joined) + at(Word.LAST_SUBWORD, joined),
            at(Word.LAST_SUBWORD, self._of_heads(seen["query"])),
            self._of_heads(seen["key"]),
        )
