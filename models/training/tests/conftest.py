import os
import random
from pathlib import Path

import pytest
import torch
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from corefer_training.batches import batch_of, readings_of
from corefer_training.corpora.labelled import read_written
from corefer_training.encoder.build import build_encoder
from corefer_training.encoder.cache import padded
from corefer_training.encoder.folder import TOKENIZER, Encoder
from corefer_training.networks.sizes import Sizes

SHIPPED = Path(__file__).parents[2] / "en"
CPU = torch.device("cpu")
TINY = Sizes(
    states=64, attention_heads=6, width=32, layers=1, word=32, mention=32, attended=4, pair=32
)


def reader(encoder):
    return lambda batch: padded([encoder.encode(*window) for window in batch.unpadded()], batch)


def batch_for(examples):
    readings = [r for e in examples for r in readings_of(e, e.windows, list(e.annotations))]
    return readings, batch_of(readings)


def shared_data(path):
    data = Path(os.environ.get("COREFER_DATA", SHIPPED.parents[2] / "shared/data"))
    if not data.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{data} is missing")
    return data / path


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(1)
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def pretrained(tmp_path_factory):
    """A tiny RoBERTa with random weights, saved as the hub would give it."""
    folder = tmp_path_factory.mktemp("pretrained")
    torch.manual_seed(1)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 514}
    config = RobertaConfig(
        num_hidden_layers=3, num_attention_heads=2, initializer_range=0.1, **sizes
    )
    RobertaModel(config).save_pretrained(folder)
    marks = {"cls_token": "<s>", "sep_token": "</s>", "pad_token": "<pad>", "unk_token": "<unk>"}
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / TOKENIZER), **marks).save_pretrained(
        folder
    )
    return folder


@pytest.fixture(scope="session")
def texts():
    return list(read_written("en/written", "labelled", "dev"))


@pytest.fixture(scope="session")
def encoder(tmp_path_factory, pretrained, texts):
    folder = tmp_path_factory.mktemp("encoder")
    build_encoder(folder, str(pretrained), 2, "en", texts[:2], 1, random.Random(1))
    return Encoder(folder)
