"""The trained ONNX graphs of a model folder, as modules with named inputs and outputs."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from .networks.mention_ranker import Table
from .networks.model import Model
from .tracing import Ports

TABLE: Ports = {"vectors": ("mentions",), "attributes": ("mentions",), "scheme": ()}


class Graph(nn.Module):
    """Parameters keep the names that they have in Model, so a shipped file can be read back."""

    inputs: ClassVar[Ports]
    outputs: ClassVar[Ports]
    #: The inputs that are an earlier graph's outputs. The resolver makes the others.
    sources: ClassVar[dict[str, str]] = {}

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.size = model.sizes.mention
        self.word_layers, self.word_heads = model.word_layers, model.word_heads
        self.embedder, self.reducer = model.embedder, model.reducer
        self.mention_ranker, self.cluster_ranker = model.mention_ranker, model.cluster_ranker

    def table(self, vectors: Tensor, attributes: Tensor, scheme: Tensor) -> Table:
        """The resolver carries a mention's attention at the end of its vector."""
        return Table(vectors[:, : self.size], attributes, vectors[:, self.size :], scheme.long())


class WordsGraph(Graph):
    inputs: ClassVar[Ports] = dict.fromkeys(("states", "words"), ("words",))
    outputs: ClassVar[Ports] = dict.fromkeys(("spans", "choices", "vectors"), ("words",))
    sources: ClassVar[dict[str, str]] = {"states": "encoder.states"}

    def forward(self, states: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        vectors = self.word_layers(self.word_layers.standardised(states), words.long())
        scores = self.word_heads(vectors, words.long())
        return scores.spans, scores.choices().int(), vectors


class MentionsGraph(Graph):
    inputs: ClassVar[Ports] = {
        **dict.fromkeys(("states", "queries"), ("words",)),
        "keys": ("subwords",),
        **dict.fromkeys(("word_vectors", "words", "choices"), ("words",)),
        **dict.fromkeys(("spans", "detection"), ("mentions",)),
    }
    outputs: ClassVar[Ports] = dict.fromkeys(
        ("vectors", "attributes", "heads", "entity_types"), ("mentions",)
    )
    sources: ClassVar[dict[str, str]] = {
        **{name: f"encoder.{name}" for name in ("states", "queries", "keys")},
        **{"word_vectors": "words.vectors", "choices": "words.choices"},
    }

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        states, queries, keys, vectors, words, choices, spans, detection = inputs
        words, choices, spans = words.long(), choices.long(), spans.long()
        states = self.word_layers.standardised(states)
        found = self.embedder(states, vectors, words, choices, spans, detection)
        heads, types = found.heads.argmax(1), found.entity_types.argmax(1)
        between = self.reducer.between_heads(queries, keys, words, choices, heads)
        attention = self.reducer(between, vectors, found.vectors, spans[:, 0], heads)
        return torch.cat([found.vectors, attention], 1), found.attributes, heads.int(), types.int()


class MentionRankerGraph(Graph):
    inputs: ClassVar[Ports] = TABLE
    outputs: ClassVar[Ports] = dict.fromkeys(
        ("candidates", "links", "no_antecedent", "pass"), ("mentions",)
    )

    def forward(self, vectors: Tensor, attributes: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        """PASS is the cluster ranker's s_NA. It reads no cluster, so it is computed once, here."""
        table = self.table(vectors, attributes, scheme)
        candidates, links, no_antecedent = self.mention_ranker(table)
        passing = self.cluster_ranker.anaphoricity(self.mention_ranker.pair_encoder.alone(table))
        return candidates.int(), links, no_antecedent, passing[:, 0]


class ClusterRankerGraph(Graph):
    inputs: ClassVar[Ports] = {
        **TABLE,
        "pairs": ("pairs",),
        "members": ("merges", "most_pairs"),
        "names": ("merges",),
    }
    outputs: ClassVar[Ports] = dict.fromkeys(("merges", "links"), ("merges",))

    def forward(
        self,
        vectors: Tensor,
        attributes: Tensor,
        scheme: Tensor,
        pairs: Tensor,
        members: Tensor,
        names: Tensor,
    ) -> tuple[Tensor, ...]:
        """s_c of each merge, and s_m of the pair that proposed it."""
        table, members = self.table(vectors, attributes, scheme), members.long()
        lower = self.mention_ranker.pair_encoder(table, *torch.unbind(pairs.long(), 1))
        links = self.mention_ranker.link_scores(lower[members[:, 0]])
        return self.cluster_ranker(table, lower, members, names.long()), links


GRAPHS: dict[str, type[Graph]] = {
    "words": WordsGraph,
    "mentions": MentionsGraph,
    "mention-ranker": MentionRankerGraph,
    "cluster-ranker": ClusterRankerGraph,
}
