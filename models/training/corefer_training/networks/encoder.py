"""A BERT encoder over each window, which gives a vector for each word."""

from typing import cast

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, Word
from .sizes import Sizes

MOST_SUBWORDS = 512
#: Packed windows are padded to a multiple of this, since bfloat16 compiles a kernel for each shape.
PACKING = 16
#: The columns that enter as embeddings, each with its number of values.
MARKS = ((Word.SHAPE, 6), (Word.QUOTING, 3), (Word.BORDER, 4))
BERT_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self, sizes: Sizes, dropout: float) -> None:
        super().__init__()
        width = sizes.width
        self.heads = (sizes.attention_heads, width // sizes.attention_heads)
        self.query, self.key, self.value, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.up = nn.Linear(width, sizes.feed_forward)
        self.down = nn.Linear(sizes.feed_forward, width)
        self.mix_norm, self.down_norm = (nn.LayerNorm(width, eps=1e-12) for _ in range(2))
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        """`x` is [windows, subwords, width]; `padding` is added to the attention scores."""
        query, key, value = (
            project(x).view(x.shape[0], -1, *self.heads).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        if torch.onnx.is_in_onnx_export():
            # The exported form of the fused call makes several more passes over the scores.
            scores = (query * self.heads[1] ** -0.5) @ key.transpose(2, 3)
            attended = (scores + padding).softmax(3) @ value
        else:
            attended = functional.scaled_dot_product_attention(query, key, value, padding)
        return self._after_attention(x, attended.transpose(1, 2).flatten(2))

    def packed(self, x: Tensor, paddings: list[Tensor]) -> Tensor:
        """`x` is [subwords, width]: windows end to end, each as long as its `paddings`."""
        lengths = [len(padding) for padding in paddings]
        queries, keys, values = (
            project(x).view(-1, *self.heads).split(lengths)
            for project in (self.query, self.key, self.value)
        )
        attended = []
        # The fused call is three times slower in bfloat16.
        for query, key, value, padding in zip(queries, keys, values, paddings, strict=True):
            pair = query.transpose(0, 1), key.permute(1, 2, 0)
            scores = torch.baddbmm(padding, *pair, alpha=self.heads[1] ** -0.5)
            attended.append((scores.softmax(2) @ value.transpose(0, 1)).transpose(0, 1))
        return self._after_attention(x, torch.cat(attended).flatten(1))

    def _after_attention(self, x: Tensor, attended: Tensor) -> Tensor:
        x = self.mix_norm(x + self.dropout(self.mix(attended)))
        result: Tensor = self.down_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))
        return result


class Spread(nn.Module):
    """Tells apart the words that share a subword, by whether each has a sharer before and after."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width = sizes.width
        self.whole, self.later, self.earlier = (nn.Linear(width, width) for _ in range(3))
        for parameter in self.parameters():
            nn.init.zeros_(parameter)
        nn.init.eye_(self.whole.weight)

    def forward(self, vectors: Tensor, first: Tensor) -> Tensor:
        """[windows, words, width], and each word's first subword as [windows, words, 1]."""
        order = torch.arange(first.shape[1])
        shared = (first == first.transpose(1, 2)).float()
        later = (shared * (order[:, None] > order).float()).sum(2, keepdim=True).clamp(max=1)
        earlier = (shared * (order[:, None] < order).float()).sum(2, keepdim=True).clamp(max=1)
        x = functional.layer_norm(vectors, (self.whole.in_features,))
        spread: Tensor = self.whole(x) + later * self.later(x) + earlier * self.earlier(x)
        return spread


class Encoder(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.subwords = nn.Embedding(sizes.vocabulary, sizes.width)
        self.positions = nn.Embedding(MOST_SUBWORDS, sizes.width)
        self.norm = nn.LayerNorm(sizes.width, eps=1e-12)
        self.lower = nn.ModuleList(Layer(sizes, 0) for _ in range(sizes.frozen_layers))
        self.requires_grad_(sizes.frozen_layers == 0)
        self.marks = nn.Parameter(torch.zeros(sum(size for _, size in MARKS), sizes.width))
        upper = sizes.layers - sizes.frozen_layers
        self.upper = nn.ModuleList(Layer(sizes, 0.1) for _ in range(upper))
        self.word_norm = nn.LayerNorm(sizes.width)
        self.shared_subwords = sizes.shared_subwords
        if sizes.shared_subwords:
            self.spread = Spread(sizes)
        #: Whether `packed` multiplies in bfloat16. The weights stay float32.
        self.in_bfloat16 = False

    def _embedded(self, subwords: Tensor) -> Tensor:
        places = torch.arange(subwords.shape[1])
        embedded: Tensor = self.norm(self.subwords(subwords) + self.positions(places))
        return embedded

    def _marked(self, x: Tensor, words: Tensor) -> Tensor:
        places = torch.arange(x.shape[1])
        first, last = words[..., Word.FIRST_SUBWORD, None], words[..., Word.LAST_SUBWORD, None]
        inside = ((places >= first) & (places <= last)).float()  # [windows, words, subwords]
        marks = [(words[..., column, None] == torch.arange(n)).float() for column, n in MARKS]
        # The words of one subword mark it once.
        return x + (inside.transpose(1, 2) @ torch.cat(marks, 2)).clamp(max=1) @ self.marks

    def _of_words(self, x: Tensor, words: Tensor) -> Tensor:
        places = torch.arange(x.shape[1])
        first, last = words[..., Word.FIRST_SUBWORD, None], words[..., Word.LAST_SUBWORD, None]
        x = ((places == first).float() + (places == last).float()) @ x
        vectors: Tensor = self.word_norm(self.spread(x, first) if self.shared_subwords else x)
        return vectors

    def forward(self, subwords: Tensor, words: Tensor) -> Tensor:
        """[windows, subwords], [windows, words, Word] -> [windows, words, width]

        Subwords are padded with 0, and words with rows whose last subword is before their first.
        """
        padding = (IMPOSSIBLE * (subwords == 0).float())[:, None, None]
        x = self._embedded(subwords)
        for layer in self.lower:
            x = layer(x, padding)
        x = self._marked(x, words)
        for layer in self.upper:
            x = layer(x, padding)
        return self._of_words(x, words)

    def packed(self, subwords: list[Tensor], words: list[Tensor]) -> list[Tensor]:
        """What `forward` gives for each window, from one pass over them all, end to end."""
        padded = [functional.pad(each, (0, -len(each) % PACKING)) for each in subwords]
        paddings = [IMPOSSIBLE * (each == 0).float() for each in padded]

        def through(layers: nn.ModuleList, windows: list[Tensor]) -> list[Tensor]:
            x = torch.cat(windows, 1)[0]
            with torch.autocast("cpu", torch.bfloat16, enabled=self.in_bfloat16):
                for layer in layers:
                    x = cast(Layer, layer).packed(x, paddings)
            return list(x[None].split([len(each) for each in padded], 1))

        lower = through(self.lower, [self._embedded(each[None]) for each in padded])
        upper = through(
            self.upper, [self._marked(x, w[None]) for x, w in zip(lower, words, strict=True)]
        )
        return [self._of_words(x, w[None])[0] for x, w in zip(upper, words, strict=True)]

    def load_pretrained(self, name: str, rows: list[int] | None = None) -> None:
        """Takes a BERT's weights from the Hugging Face hub, with only `rows` of its vocabulary."""
        bert = load_file(hf_hub_download(name, "model.safetensors"))
        bert = {key.removeprefix("bert."): value for key, value in bert.items()}
        if rows:
            table = "embeddings.word_embeddings.weight"
            bert[table] = bert[table][rows]

        def load(module: nn.Module, prefix: str) -> None:
            module.load_state_dict({key: bert[f"{prefix}.{key}"] for key in module.state_dict()})

        load(self.subwords, "embeddings.word_embeddings")
        load(self.positions, "embeddings.position_embeddings")
        load(self.norm, "embeddings.LayerNorm")
        self.positions.weight.data += bert["embeddings.token_type_embeddings.weight"][0]
        for number, layer in enumerate([*self.lower, *self.upper]):
            for ours, theirs in BERT_NAMES.items():
                load(layer.get_submodule(ours), f"encoder.layer.{number}.{theirs}")
