import os
from pathlib import Path

import pytest
import torch

from corefer_training.networks.sizes import Sizes

SHIPPED = Path(__file__).parents[2] / "en"
TINY = Sizes(
    width=32,
    layers=2,
    attention_heads=2,
    feed_forward=64,
    frozen_layers=0,
    word=32,
    mention=32,
    pair=32,
)


def shared_data(path):
    data = Path(os.environ.get("COREFER_DATA", SHIPPED.parents[2] / "shared/data"))
    if not data.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{data} is missing")
    return data / path


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(1)
    torch.set_num_threads(1)
