"""The sizes of every trained network. A model's manifest holds them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    #: What the frozen encoder gives: the size of a word's states, and how many attention heads.
    states: int = 2304
    attention_heads: int = 32
    #: How many values Word.SHAPE has. Han characters add three.
    shapes: int = 6
    #: The word layers.
    width: int = 256
    layers: int = 2
    #: Of the heads, and of a mention's own words; the words around it get half.
    word: int = 128
    mention: int = 256
    #: For how many earlier words a mention keeps the attention, and in how many numbers each.
    attended: int = 24
    attention: int = 12
    #: The paper's 1000-500-500 is `pair`, then half of it twice.
    pair: int = 256
    #: How many antecedents the cheap score passes to the mention-pair encoder.
    candidates: int = 20
