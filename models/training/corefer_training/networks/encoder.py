"""A BERT encoder over each window, which gives a vector for each word."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ..tables import IMPOSSIBLE, Word
from .sizes import Sizes

MOST_SUBWORDS = 512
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
            # Its backward pass is slower in bfloat16.
            with torch.autocast("cpu", enabled=False):
                inputs = (query.float(), key.float(), value.float())
                attended = functional.scaled_dot_product_attention(*inputs, padding)
        attended = attended.transpose(1, 2).flatten(2)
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
        #: Whether the layers multiply in bfloat16 while they train. The weights stay float32.
        self.in_bfloat16 = False

    def _through(self, layers: nn.ModuleList, x: Tensor, padding: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.in_bfloat16 and self.training):
            for layer in layers:
                x = layer(x, padding)
        return x

    def forward(self, subwords: Tensor, words: Tensor) -> Tensor:
        """[windows, subwords], [windows, words, Word] -> [windows, words, width]

        Subwords are padded with 0, and words with rows whose last subword is before their first.
        """
        places = torch.arange(subwords.shape[1])
        padding = (IMPOSSIBLE * (subwords == 0).float())[:, None, None]
        x = self.norm(self.subwords(subwords) + self.positions(places))
        x = self._through(self.lower, x, padding)
        first, last = words[..., Word.FIRST_SUBWORD, None], words[..., Word.LAST_SUBWORD, None]
        inside = ((places >= first) & (places <= last)).float()  # [windows, words, subwords]
        marks = [(words[..., column, None] == torch.arange(n)).float() for column, n in MARKS]
        # The words of one subword mark it once.
        x = x + (inside.transpose(1, 2) @ torch.cat(marks, 2)).clamp(max=1) @ self.marks
        x = self._through(self.upper, x, padding)
        x = ((places == first).float() + (places == last).float()) @ x
        vectors: Tensor = self.word_norm(self.spread(x, first) if self.shared_subwords else x)
        return vectors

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
