"""A recipe, written here and followed by the command line, gives back the very same model."""

import os
import shutil
import subprocess

import pytest
from conftest import TINY
from safetensors.torch import load_file, save_file

from corefer_training.decoding import Decoding
from corefer_training.errors import TrainingError
from corefer_training.folder import write_folder
from corefer_training.networks.model import Model
from corefer_training.node import DIST
from corefer_training.recipe import PUBLISHED, write_recipe

SOURCE = {"repository": "tiny/roberta", "revision": "0" * 40}


@pytest.fixture(scope="module")
def model(encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    write_folder(folder, encoder, Model(TINY).eval(), Decoding())
    return folder


def test_node_makes_the_same_bytes_from_the_published_weights(model, pretrained, tmp_path):
    recipe = tmp_path / "models/large"
    write_recipe(model, recipe, pretrained / PUBLISHED, SOURCE)
    weights = sorted(model.glob("*.safetensors"))
    assert not list(recipe.glob("*.safetensors"))
    assert (recipe / "recipe.bin").stat().st_size < sum(w.stat().st_size for w in weights) / 5

    (tmp_path / "dist").mkdir()
    command = ["node", shutil.copy(DIST / "cli.js", tmp_path / "dist"), "model", "add", "large"]
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"), str(tmp_path / "home"))
    subprocess.run([*command, "--from", pretrained], env=os.environ | homes, check=True)
    (made,) = (tmp_path / "home").rglob("large")
    assert {f.name: f.read_bytes() for f in made.iterdir()} == {
        f.name: f.read_bytes() for f in model.iterdir()
    }


def test_other_published_weights_are_refused(model, pretrained, tmp_path):
    tensors = load_file(pretrained / PUBLISHED)
    tensors["embeddings.position_embeddings.weight"] += 1
    save_file(tensors, tmp_path / PUBLISHED)
    with pytest.raises(TrainingError, match=r"position_embeddings\.weight is not as"):
        write_recipe(model, tmp_path / "out", tmp_path / PUBLISHED, SOURCE)
