"""All the trained networks of one model folder."""

from torch import nn

from ..tables import SCHEMES
from .attention import AttentionReducer
from .cluster_ranker import ClusterRanker
from .features import DETECTION_FEATURE, GENRE_FEATURE
from .mention_embedder import MentionEmbedder
from .mention_ranker import MentionRanker
from .sizes import Sizes
from .word_heads import WordHeads
from .word_layers import WordLayers


class Model(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.word_layers = WordLayers(sizes)
        self.word_heads = WordHeads(sizes)
        self.embedder = MentionEmbedder(sizes)
        self.reducer = AttentionReducer(sizes)
        self.mention_ranker = MentionRanker(sizes)
        self.cluster_ranker = ClusterRanker(sizes)

    def copy_scheme(self, source: str) -> None:
        """Makes every scheme act as `source` does, for a model that one set of labels trained."""
        row, by_scheme = SCHEMES.index(source), self.word_heads.by_scheme
        for parameter in (by_scheme.weight.data, by_scheme.bias.data):
            parameter[:] = parameter[row].clone()
        first = self.sizes.mention + GENRE_FEATURE
        for layer in (*self._reading_features(), self.cluster_ranker.anaphoricity[0]):
            genres = layer.get_parameter("weight").data[:, first : first + len(SCHEMES)]
            genres[:] = genres[:, row, None].clone()

    def _reading_features(self) -> list[nn.Module]:
        pairs = self.mention_ranker.pair_encoder
        return [pairs.antecedent, pairs.mention, self.mention_ranker.anaphoricity[0]]

    def forget_detection(self) -> None:
        """Zeroes the weights of the one feature that the layers' stage never shows."""
        for layer in self._reading_features():
            layer.get_parameter("weight").data[:, self.sizes.mention + DETECTION_FEATURE] = 0
