import pytest
from torch import nn

from corefer_training.stages.averaging import WeightAverage


def test_the_mean_is_of_the_start_the_marks_and_the_end():
    layer = nn.Linear(1, 1)
    layer.bias.requires_grad_(False)
    frozen = layer.bias.item()
    layer.weight.data.fill_(0)
    average = WeightAverage(layer)
    for step in range(1, 101):
        layer.weight.data.fill_(step)
        average.reach(step / 100)
    average.finish()
    assert layer.weight.item() == pytest.approx((0 + 35 + 50 + 65 + 80 + 100) / 6)
    assert layer.bias.item() == frozen
