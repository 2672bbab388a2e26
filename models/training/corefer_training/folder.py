"""Writes a model folder, and reads one back so that training can go on from it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

from .decoding import Decoding
from .encoder import folder as frozen
from .encoder.folder import Encoder
from .graphs import GRAPHS
from .manifest import CHARACTERS, read_manifest, write_manifest
from .networks.model import Model
from .networks.sizes import Sizes
from .tables import ATTRIBUTE_COUNT, ENTITY_TYPES, RELATIONS, TAGS, Attribute, Word
from .tracing import trace

#: Smaller matrices stay float32: they weigh little, and every score passes through them.
LEAST_QUANTISED = 30_000


def _samples(sizes: Sizes, head_size: int) -> dict[str, tuple[Tensor, ...]]:
    def whole(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.int32)

    words = whole(7, len(Word))
    states, heads = torch.ones(7, sizes.states), head_size * sizes.attention_heads
    row = sizes.mention + 1 + sizes.attended * (1 + sizes.attention)
    table = (torch.ones(5, row), torch.ones(5, ATTRIBUTE_COUNT), whole(1))
    of_words = (torch.ones(7, sizes.width), words, whole(7, 4))
    encoded = (states, torch.ones(7, heads), torch.ones(9, heads))
    return {
        "words": (states, words),
        "mentions": (*encoded, *of_words, whole(3, 2), torch.ones(3)),
        "mention-ranker": table,
        "cluster-ranker": (*table, whole(6, 2), whole(3, 4), whole(3, 2)),
    }


def _quantise(graph: onnx.GraphProto) -> None:
    """Stores large matrices as int8 with a scale for each row. They are expanded at load."""
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.ndim != 2 or weights.size < LEAST_QUANTISED:
            continue
        scale = np.maximum(np.abs(weights).max(1) / 127, 1e-12).astype(np.float32)
        whole = np.rint(weights / scale[:, None]).astype(np.int8)
        tensor.CopyFrom(numpy_helper.from_array(whole, f"{name}:int8"))
        parts = (f"{name}:int8", f"{name}:scale")
        graph.initializer.append(numpy_helper.from_array(scale, parts[1]))
        graph.node.insert(0, helper.make_node("DequantizeLinear", parts, [name], axis=0))


def _declared_graphs() -> dict[str, Any]:
    encoder = {
        "file": frozen.FLOAT_GRAPH,
        "int8_file": frozen.INT8_GRAPH,
        "inputs": {name: name for name in frozen.INPUTS},
        "rows": {name: axes[1] for name, axes in frozen.OUTPUTS.items()},
    }
    return {"encoder": encoder} | {
        name: {"file": f"{name}.onnx", "inputs": {p: graph.sources.get(p, p) for p in graph.inputs}}
        for name, graph in GRAPHS.items()
    }


def write_folder(
    folder: Path, encoder: Encoder, model: Model, decoding: Decoding, language: str = "en"
) -> None:
    encoder.copy_to(folder)
    for name, sample in _samples(model.sizes, encoder.sections["encoder"]["head_size"]).items():
        graph = GRAPHS[name](model)
        traced = trace(graph, sample, graph.inputs, graph.outputs)
        _quantise(traced.graph)
        onnx.save(traced, folder / f"{name}.onnx")
    describe_folder(folder, encoder, model.sizes, decoding, language)


def describe_folder(
    folder: Path, encoder: Encoder, sizes: Sizes, decoding: Decoding, language: str
) -> None:
    columns = {"words": Word, "attributes": Attribute}
    sections = {
        "language": language,
        **encoder.sections,
        "graphs": _declared_graphs(),
        "columns": {table: [c.name.lower() for c in each] for table, each in columns.items()},
        "sizes": asdict(sizes),
        "decoding": asdict(decoding),
        "labels": {"tags": TAGS, "relations": RELATIONS, "entity_types": ENTITY_TYPES},
    }
    files = [*encoder.files, *(f"{name}.onnx" for name in GRAPHS)]
    if (folder / CHARACTERS).exists():
        sections["characters"] = CHARACTERS
        files.append(CHARACTERS)
    write_manifest(folder, sections, files)


def stored_weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    stored = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer}
    for name in [key.removesuffix(":int8") for key in stored if key.endswith(":int8")]:
        stored[name] = stored[f"{name}:int8"] * stored[f"{name}:scale"].view(-1, 1)
    # The exporter stores equal tensors once.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
    return stored


def read_folder(folder: Path) -> tuple[Model, Decoding]:
    manifest = read_manifest(folder)
    model = Model(Sizes(**manifest["sizes"]))
    weights: dict[str, Tensor] = {}
    for name in GRAPHS:
        weights |= stored_weights(onnx.load(folder / f"{name}.onnx").graph)
    model.load_state_dict({name: weights[name] for name in model.state_dict()})
    return model.eval(), Decoding(**manifest["decoding"])
