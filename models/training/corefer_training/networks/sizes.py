"""The sizes of every network. A model's manifest holds them."""

from dataclasses import dataclass

#: With the longest window, this fills the encoder's 512 positions.
MOST_CONTEXT = 170


@dataclass(frozen=True)
class Sizes:
    # The pretrained encoder.
    vocabulary: int = 30522
    width: int = 384
    layers: int = 12
    attention_heads: int = 12
    feed_forward: int = 1536
    #: The lowest layers are never trained. Capitals, quotations and borders enter above them.
    frozen_layers: int = 3
    #: Whether several words may lie in one subword, as Chinese characters do.
    shared_subwords: bool = False
    #: Of the heads, and of a mention's own words; the words around it get half.
    word: int = 128
    mention: int = 256
    #: The paper's 1000-500-500 is `pair`, then half of it twice.
    pair: int = 256
    #: How many antecedents the cheap score passes to the mention-pair encoder.
    candidates: int = 16
    #: How many subwords before a window are encoded with it. Older manifests do not say.
    context: int = 72
