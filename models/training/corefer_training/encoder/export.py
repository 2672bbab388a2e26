"""Writes an encoder's files: its weights, a file a layer, and two graphs that both read them."""

from collections import defaultdict
from pathlib import Path

import onnx
import torch
from onnx.external_data_helper import set_external_data
from safetensors.torch import save_file
from torch import Tensor

from ..tables import Word
from ..tracing import trace
from .folder import INPUTS, INT8_GRAPH, OUTPUTS
from .places import places_in
from .pretrained import Pretrained

#: Smaller tensors stay in the graphs.
LEAST_EXTERNAL = 256


def _file_of(name: str, layers: int) -> str:
    part, number, *_ = name.split(".")
    if part == "embeddings":
        return "encoder-00.safetensors"
    return f"encoder-{int(number) + 1 + (layers if part == 'above' else 0):02}.safetensors"


def write_weights(folder: Path, encoder: Pretrained) -> list[str]:
    files: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for name, tensor in encoder.state_dict().items():
        if tensor.numel() >= LEAST_EXTERNAL:
            files[_file_of(name, len(encoder.layers))][name] = tensor
    for file, tensors in files.items():
        save_file(tensors, folder / file)
        (folder / file).chmod(0o644)
    return sorted(files)


def write_graph(folder: Path, encoder: Pretrained, weights: list[str], file: str) -> None:
    encoder.use_integers(file == INT8_GRAPH)
    sample = (torch.zeros(2, 9, dtype=torch.int32), torch.ones(2, 7, len(Word), dtype=torch.int32))
    model = trace(encoder, sample, INPUTS, OUTPUTS)
    places = {
        name: (each, *place) for each in weights for name, place in places_in(folder / each).items()
    }
    for tensor in model.graph.initializer:
        if tensor.name in places:
            set_external_data(tensor, *places[tensor.name])
            tensor.ClearField("raw_data")
    onnx.save(model, folder / file)
