"""A pair finds the attention that its mention kept, wherever the window stands."""

import pytest
import torch
from conftest import TINY

from corefer_training.networks.attention import AttentionFeatures, AttentionReducer
from corefer_training.tables import ATTRIBUTE_COUNT, Attribute

#: As in "the old man saw his dog and it ran": "the old man", "his dog", "his", "it".
STARTS, HEADS = torch.tensor([0, 4, 4, 7]), torch.tensor([2, 5, 4, 7])


def rows_of(attention):
    torch.manual_seed(1)
    inputs = (torch.ones(9, TINY.width), torch.ones(4, TINY.mention), STARTS, HEADS)
    return AttentionReducer(TINY)((HEADS.sort().values, attention), *inputs).detach()


def attributes_at(starts):
    attributes = torch.zeros(4, ATTRIBUTE_COUNT)
    attributes[:, Attribute.START] = starts
    return attributes


@pytest.mark.parametrize("shift", [0, 2500])
def test_only_the_pair_whose_attention_changes_gets_other_features(shift):
    attention = torch.randn(4, 4, TINY.attention_heads)
    changed = attention.clone()
    changed[3, 2] += 3  # from "it" to "dog"
    a, m = torch.combinations(torch.arange(4)).unbind(1)
    features = AttentionFeatures(TINY)
    attributes = attributes_at(STARTS + shift)
    before, after = (features.of_pairs(rows_of(x), attributes, a, m) for x in (attention, changed))
    assert before[:, 0].tolist() == [1] * 6
    differs = (before != after).any(1)
    assert (a[differs].tolist(), m[differs].tolist()) == ([1], [3])
    scores = features.scores(rows_of(changed), attributes, 0)
    torch.testing.assert_close(scores[m, a], after[:, 1] + 1)


def test_an_antecedent_beyond_the_window_has_none():
    rows = rows_of(torch.randn(4, 4, TINY.attention_heads))
    attributes = attributes_at(STARTS - torch.tensor([100_000, 0, 0, 0]))
    features = AttentionFeatures(TINY)
    assert not features.of_pairs(rows, attributes, torch.tensor([0]), torch.tensor([3])).any()
    assert not features.scores(rows, attributes, 1)[:, 0].any()
