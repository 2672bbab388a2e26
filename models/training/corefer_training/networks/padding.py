"""Lets a network read one window, as the resolver gives it, or a padded batch, as training does.

A batch has one more dimension, in front. The exported graphs have none of what padding needs.
"""

import torch
from torch import Tensor

from ..tables import Word

#: A padding word has this sentence, and zeros in its other columns.
NO_SENTENCE = -1000


def real_words(words: Tensor) -> Tensor | None:
    """[windows, words], false for padding. None for one window."""
    return words[..., Word.SENTENCE] != NO_SENTENCE if words.ndim == 3 else None


def pick(values: Tensor, places: Tensor) -> Tensor:
    """`values[places]`, for each window of a batch."""
    if places.ndim == 1:
        return values[places]
    flat = places.flatten(1) + values.shape[1] * torch.arange(len(values))[:, None]
    picked = values.flatten(0, 1).index_select(0, flat.flatten())
    return picked.view(*places.shape, *values.shape[2:])


def chosen_first(chosen: Tensor) -> tuple[Tensor, Tensor]:
    """Each row's true places, in order, padded to the fullest row; and which are no padding."""
    most = max(1, int(chosen.sum(1).max()))
    places = (~chosen).byte().argsort(dim=1, stable=True)[:, :most]
    return places, chosen.gather(1, places)
