"""Writes a model folder, and reads one back so that training can go on from it."""

import hashlib
import io
import json
import re
import warnings
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

from .graphs import GRAPHS, Graph
from .networks.model import Model
from .networks.sizes import Sizes
from .node import TrainingError
from .tables import ATTRIBUTE_COUNT, ENTITY_TYPES, KINDS, RELATIONS, TAGS, Word
from .tallies import Units

FORMAT_VERSION = 1
VOCABULARY = "vocab.txt"
MANIFEST = "manifest.json"
#: Smaller matrices stay float32: they weigh little, and every score passes through them.
LEAST_QUANTISED = 100_000


@dataclass
class Decoding:
    """What the resolver decides by, beside the networks. Chosen on dev."""

    #: The probability above which a span may be linked, and above which it may stand alone.
    candidate: float = 0.25
    singleton: float = 0.5
    #: Pruning: a candidate gives an action if it scores within these of NA and of the best.
    near_na: float = 2.0
    near_best: float = 3.0
    #: Scores are divided by this to give probabilities.
    temperature: float = 1.0
    #: For each kind of mention, the slope and intercept that calibrate a confidence's logit, then
    #: the weights of its cues, if any. The pronouns of people are a kind of their own.
    calibration: dict[str, list[float]] = field(
        default_factory=lambda: {kind: [1.0, 0.0] for kind in (*KINDS, "personal")}
    )
    #: The words for a speaker and a hearer, whose links are less sure than their scores say.
    participants: list[str] = field(default_factory=list)
    #: The network that adds whole clusters' counts to s_c. With no units there is none.
    tallies: Units = ()


def _samples(sizes: Sizes) -> dict[str, tuple[Tensor, ...]]:
    def whole(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.int32)

    words = whole(7, len(Word))
    table = (torch.ones(5, sizes.mention), torch.ones(5, ATTRIBUTE_COUNT), whole(1))
    return {
        "encoder": (whole(2, 9), whole(2, 7, len(Word))),
        "words": (torch.ones(7, sizes.width), words),
        "mentions": (torch.ones(7, sizes.width), words, whole(7, 4), whole(3, 2), torch.ones(3)),
        "mention-ranker": table,
        "cluster-ranker": (*table, whole(6, 2), whole(3, 4), whole(3, 2)),
    }


def _trace(graph: Graph, sample: tuple[Tensor, ...]) -> onnx.ModelProto:
    ports = {**graph.inputs, **graph.outputs}
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The tracer warns of every constant, and of negative indices, which no graph uses.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            graph.eval(),
            sample,
            file,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=17,
            do_constant_folding=False,  # it would rename the weights
            input_names=list(graph.inputs),
            output_names=list(graph.outputs),
            dynamic_axes={name: dict(enumerate(axes)) for name, axes in ports.items() if axes},
        )
    return onnx.load_from_string(file.getvalue())


def _look_up(whole: str, scale: str, rows: str, result: str) -> list[onnx.NodeProto]:
    """Expands only the rows that are read, which keeps a table a quarter of the size in memory."""
    return [
        helper.make_node("Gather", [whole, rows], [f"{whole}:rows"]),
        helper.make_node("Gather", [scale, rows], [f"{scale}:rows"]),
        helper.make_node("Cast", [f"{whole}:rows"], [f"{whole}:float"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{whole}:float", f"{scale}:rows"], [result]),
    ]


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
        place, reader = next((i, node) for i, node in enumerate(graph.node) if name in node.input)
        if reader.op_type == "Gather":
            scale, nodes = scale[:, None], _look_up(*parts, reader.input[1], reader.output[0])
            del graph.node[place]
        else:
            nodes = [helper.make_node("DequantizeLinear", parts, [name], axis=0)]
        graph.initializer.append(numpy_helper.from_array(scale, parts[1]))
        for node in reversed(nodes):
            graph.node.insert(place, node)


def write_folder(
    folder: Path, model: Model, vocabulary: str, decoding: Decoding, language: str = "en"
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY).write_bytes(vocabulary.encode())
    for name, sample in _samples(model.sizes).items():
        traced = _trace(GRAPHS[name](model), sample)
        _quantise(traced.graph)
        onnx.save(traced, folder / f"{name}.onnx")
    write_manifest(folder, model.sizes, decoding, language)


def write_manifest(folder: Path, sizes: Sizes, decoding: Decoding, language: str = "en") -> None:
    files = [VOCABULARY, *(f"{name}.onnx" for name in GRAPHS)]
    manifest = {
        "version": FORMAT_VERSION,
        "language": language,
        "sizes": asdict(sizes),
        "decoding": asdict(decoding),
        "labels": {"tags": TAGS, "relations": RELATIONS, "entity_types": ENTITY_TYPES},
        "sha256": {
            name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in files
        },
    }
    # A list of numbers stands on one line.
    text = re.sub(r"\[[-+\d.e,\s]+\]", _on_one_line, json.dumps(manifest, indent=2))
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def _on_one_line(numbers: re.Match[str]) -> str:
    return json.dumps(json.loads(numbers[0]))


def _weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    stored = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer}
    for name in [key.removesuffix(":int8") for key in stored if key.endswith(":int8")]:
        stored[name] = stored[f"{name}:int8"] * stored[f"{name}:scale"].view(-1, 1)
    # The exporter stores equal tensors once.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
    return stored


def language_of(folder: Path) -> str:
    return str(json.loads((folder / MANIFEST).read_text(encoding="utf-8"))["language"])


def read_folder(folder: Path) -> tuple[Model, Decoding]:
    if not (folder / MANIFEST).is_file():
        raise TrainingError(f"{folder} is no model folder: it has no {MANIFEST}")
    manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    if manifest["version"] != FORMAT_VERSION:
        raise TrainingError(f"{folder} has format {manifest['version']}: update Corefer to read it")
    model = Model(Sizes(**manifest["sizes"]))
    weights: dict[str, Tensor] = {}
    for name in GRAPHS:
        weights |= _weights(onnx.load(folder / f"{name}.onnx").graph)
    model.load_state_dict({name: weights[name] for name in model.state_dict()})
    return model.eval(), Decoding(**manifest["decoding"])
