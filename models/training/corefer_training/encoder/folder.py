"""A folder that holds a frozen encoder and its tokenizer. Every model folder is one."""

import filecmp
import hashlib
import json
import shutil
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import onnxruntime
import torch
from torch import Tensor

from ..manifest import read_manifest, write_manifest
from ..tracing import Ports

TOKENIZER = "tokenizer.json"
#: The first runs anywhere. The second multiplies in integers, which only a CPU does faster.
FLOAT_GRAPH, INT8_GRAPH = "encoder.onnx", "encoder-int8.onnx"
INPUTS: Ports = {"subwords": ("windows", "subwords"), "words": ("windows", "words")}
OUTPUTS: Ports = {
    **dict.fromkeys(("states", "queries"), ("windows", "words")),
    "keys": ("windows", "subwords"),
}
#: What an encoder says in a manifest. The trained layers say the rest.
SECTIONS = ("tokenizer", "windows", "encoder")


@dataclass(frozen=True)
class WindowSizes:
    """In subwords. With the two that open and close it, the longest fills 512 positions."""

    min: int = 160
    max: int = 330
    before: int = 148
    after: int = 32

    @classmethod
    def with_context(cls, before: int) -> dict[str, int]:
        return asdict(cls(max=cls.max + min(0, cls.before - before), before=before))


#: More context makes the windows shorter; with this much, they may still have 278 subwords.
MOST_CONTEXT = 200


class Features(NamedTuple):
    """The encoder's output for one window."""

    states: Tensor  # [words, layers read x width]
    queries: Tensor  # [words, heads read x head size]
    keys: Tensor  # [subwords, the same]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        manifest = read_manifest(folder)
        self.sections = {name: manifest[name] for name in SECTIONS}
        self.files = [TOKENIZER, FLOAT_GRAPH, INT8_GRAPH, *manifest["encoder"]["weights"]]

    @cached_property
    def identity(self) -> str:
        """Changes with anything that changes the output for a window."""
        digest = hashlib.sha256(onnxruntime.__version__.encode())
        for file in self.files:
            digest.update((self.folder / file).read_bytes())
        return digest.hexdigest()[:16]

    @cached_property
    def session(self) -> onnxruntime.InferenceSession:
        """On one thread: windows side by side are faster than threads within one."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        # As the resolver does, or the adapters would be multiplied in other arithmetic than there.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        return onnxruntime.InferenceSession(self.folder / INT8_GRAPH, options)

    def encode(self, subwords: Tensor, words: Tensor) -> Features:
        feeds = {"subwords": subwords, "words": words}
        outputs = self.session.run(None, {n: x[None].int().cpu().numpy() for n, x in feeds.items()})
        return Features(*(torch.from_numpy(output[0]) for output in outputs))

    def reads_like(self, other: "Encoder") -> bool:
        """Whether the two cut a text into the same windows and subwords."""
        return filecmp.cmp(self.folder / TOKENIZER, other.folder / TOKENIZER) and all(
            self.sections[name] == other.sections[name] for name in ("tokenizer", "windows")
        )

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if not folder.samefile(self.folder):
            for file in self.files:
                shutil.copyfile(self.folder / file, folder / file)

    def with_context(self, before: int, scratch: Path) -> "Encoder":
        self.copy_to(scratch)
        write_manifest(scratch, {**self.sections, "windows": WindowSizes.with_context(before)})
        return Encoder(scratch)

    def key(self) -> str:
        """Changes with the windows too."""
        return self.identity + json.dumps(self.sections, sort_keys=True)
