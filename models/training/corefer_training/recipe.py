"""Writes a model without its encoder's weights, and the recipe by which Corefer makes them.

server/src/features/models reads the recipe. Whatever is published is left out, so the folder
holds only what was trained here, and the scales of the 8-bit weights.
"""

import argparse
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from huggingface_hub import hf_hub_download

from .encoder.folder import INT8_GRAPH
from .encoder.places import places_in
from .errors import TrainingError, exit_status
from .folder import stored_weights
from .manifest import MANIFEST, read_manifest

PUBLISHED, RECIPE, OWN_BYTES = "model.safetensors", "recipe.json", "recipe.bin"
Part = dict[str, str | int]


def _published_name(name: str, layers: int) -> str:
    """Less the prefix, such as "roberta.", of a model that was saved with its head."""
    name = re.sub(r"^layers\.", "encoder.layer.", name)
    return re.sub(r"^above\.0\.", f"encoder.layer.{layers}.attention.self.", name)


class _Parts:
    """Tells, for each stretch of a file of weights, where an installer finds it."""

    def __init__(self, model: Path, published: Path, layers: int) -> None:
        self.layers = layers
        self.own = bytearray()
        self.published = np.memmap(published, np.uint8, "r")
        self.places = {
            re.sub(r"^\w+\.(?=embeddings\.|encoder\.)", "", name): place
            for name, place in places_in(published).items()
        }
        self.tensors = stored_weights(onnx.load(model / INT8_GRAPH).graph)

    def _keep(self, content: bytes) -> int:
        at = self.own.find(content)
        if at < 0:
            at = len(self.own)
            self.own += content
        return at

    def _own(self, content: bytes) -> Part:
        return {"kind": "own", "at": self._keep(content), "bytes": len(content)}

    def _matrix(self, name: str, at: int) -> Part:
        layer, integers = name.removesuffix(".weight"), self.tensors[name]
        is_linear = f"{layer}.input_scale" in self.tensors
        scales = {"row_scales": "output_scale", "column_scales": "input_scale"}
        rows, columns = integers.T.shape if is_linear else integers.shape
        part: Part = {"kind": "matrix", "at": at, "rows": rows, "columns": columns}
        return part | {
            key: self._keep(self.tensors[f"{layer}.{scale}"].numpy().tobytes())
            for key, scale in (scales if is_linear else {"row_scales": "scale"}).items()
        }

    def _of_tensor(self, name: str, content: bytes) -> Part:
        place = self.places.get(_published_name(name, self.layers))
        if place is None:
            return self._own(content)
        at, length = place
        if length == np.float32().itemsize * len(content):
            return self._matrix(name, at)
        if self.published[at : at + length].tobytes() != content:
            raise TrainingError(f"{name} is not as it was published, so no recipe can make it")
        return {"kind": "published", "at": at, "bytes": length}

    def of_file(self, path: Path) -> list[Part]:
        content = path.read_bytes()
        tensors = sorted((place, name) for name, place in places_in(path).items())
        index = content[: tensors[0][0][0]]
        return [
            self._own(index),
            *(self._of_tensor(name, content[at : at + length]) for (at, length), name in tensors),
        ]


def write_recipe(model: Path, out: Path, published: Path, source: dict[str, str]) -> None:
    """`source` has the repository and the revision that `published` is from."""
    manifest = read_manifest(model)
    weights = [file for file in manifest["encoder"]["weights"] if file.startswith("encoder-")]
    parts = _Parts(model, published, manifest["encoder"]["layers"])
    with published.open("rb") as stream:
        checksum = hashlib.file_digest(stream, "sha256").hexdigest()
    file: dict[str, Any] = {"file": PUBLISHED, "bytes": len(parts.published), "sha256": checksum}
    recipe = {
        "version": 1,
        "source": source | file,
        "weights": {name: parts.of_file(model / name) for name in weights},
    }
    out.mkdir(parents=True, exist_ok=True)
    (out / RECIPE).write_text(json.dumps(recipe, separators=(",", ":")) + "\n", encoding="utf-8")
    (out / OWN_BYTES).write_bytes(parts.own)
    for name in (MANIFEST, "trained-on.bin", *manifest["sha256"]):
        if name not in weights and (model / name).exists():
            shutil.copyfile(model / name, out / name)


def _write(options: argparse.Namespace) -> None:
    repository = read_manifest(options.model)["encoder"]["source"]
    published = Path(hf_hub_download(repository, PUBLISHED, revision=options.revision))
    source = {"repository": repository, "revision": options.revision}
    write_recipe(options.model, options.out, published, source)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m corefer_training.recipe", description=__doc__)
    parser.add_argument("model", type=Path, help="a whole model folder")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write")
    parser.add_argument("--revision", required=True, help="the commit of its encoder on the hub")
    return exit_status(lambda: _write(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
