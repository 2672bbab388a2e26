"""Low-rank adapters beside the frozen encoder's matrices, with a file of their own."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from ..batches import Batch
from ..manifest import write_manifest
from .export import write_graph
from .folder import FLOAT_GRAPH, INT8_GRAPH, TOKENIZER, Encoder, Features
from .int8 import Int8Adapter, Int8Linear
from .pretrained import Pretrained

ADAPTERS = "adapters.safetensors"
RANK = 16
#: These set how fast an adapter's halves learn, since the optimizer's steps all have one length.
DOWN_GAIN, UP_GAIN = 0.5, 1.5


class AdaptedLinear(nn.Module):
    """A frozen layer with a trained change of low rank (Hu and others' LoRA)."""

    weight: Tensor
    bias: Tensor
    input_scale: Tensor

    def __init__(self, frozen: Int8Linear, precision: torch.dtype) -> None:
        super().__init__()
        inputs, outputs = frozen.weight.shape
        down, up = torch.randn(RANK, inputs) * inputs**-0.5, torch.zeros(RANK, outputs)
        if frozen.adapter:
            down, up = frozen.adapter.matrices()
            down = down.T.contiguous()
        self.down, self.up = nn.Parameter(down / DOWN_GAIN), nn.Parameter(up / UP_GAIN)
        weight = frozen.weight * frozen.output_scale * frozen.input_scale[:, None]
        self.register_buffer("weight", weight.to(precision), persistent=False)
        self.register_buffer("bias", frozen.bias.to(precision), persistent=False)
        self.register_buffer("input_scale", DOWN_GAIN * frozen.input_scale, persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1).to(self.weight.dtype)
        low, up = rows @ (self.down * self.input_scale).T, (UP_GAIN * self.up).to(rows.dtype)
        return torch.addmm(self.bias, rows, self.weight).addmm_(low, up).view(*x.shape[:2], -1)

    def stored(self) -> Int8Adapter:
        return Int8Adapter(DOWN_GAIN * self.down.data.cpu(), UP_GAIN * self.up.data.cpu())


def _linears(network: nn.Module) -> dict[str, Int8Linear]:
    return {name: m for name, m in network.named_modules() if isinstance(m, Int8Linear)}


def _load(encoder: Encoder) -> Pretrained:
    about = encoder.sections["encoder"]
    network = Pretrained(about["source"], about["layers"])
    network.heads = [tuple(head) for head in about["heads"]]
    subwords = Tokenizer.from_file(str(encoder.folder / TOKENIZER)).get_vocab_size()
    network.keep_subwords(range(subwords))
    network.quantise([])
    if ADAPTERS in about["weights"]:
        for linear in _linears(network).values():
            linear.adapter = Int8Adapter(*(torch.ones(RANK, n) for n in linear.weight.shape))
    for file in about["weights"]:
        network.load_state_dict(load_file(encoder.folder / file), strict=False)
    return network


class AdaptedEncoder:
    """A folder's encoder in PyTorch, with the adapters that it has, or else with new ones."""

    def __init__(self, encoder: Encoder, device: torch.device) -> None:
        self.encoder, self.device = encoder, device
        self.precision = torch.float32 if device.type == "cpu" else torch.bfloat16
        self._stored = _load(encoder)
        self._network = copy.deepcopy(self._stored)
        linears = _linears(self._network)
        self.adapters = nn.ModuleList(AdaptedLinear(m, self.precision) for m in linears.values())
        for name, adapted in zip(linears, self.adapters, strict=True):
            self._network.set_submodule(name, adapted)
        self._network.to(device)

    @contextmanager
    def dropout(self) -> Iterator[None]:
        """As the encoder had it in pretraining."""
        self._network.train()
        yield
        self._network.eval()

    def read(self, batch: Batch) -> Features:
        is_padding = torch.arange(batch.subwords.shape[1]) >= batch.lengths[:, None]
        subwords = batch.subwords.masked_fill(is_padding, self._network.config.pad_token_id)
        with torch.autocast(self.device.type, torch.bfloat16, self.precision is torch.bfloat16):
            outputs = self._network(subwords, batch.words)
        return Features(*(output.float() for output in outputs))

    def write_adapters(self, folder: Path) -> None:
        for linear, adapted in zip(_linears(self._stored).values(), self.adapters, strict=True):
            assert isinstance(adapted, AdaptedLinear)
            linear.adapter = adapted.stored()
        weights = self._stored.state_dict()
        save_file(
            {name: x for name, x in weights.items() if ".adapter." in name}, folder / ADAPTERS
        )
        (folder / ADAPTERS).chmod(0o644)

    def write(self, folder: Path) -> Encoder:
        """The frozen files are copied as they are. The new graphs read the adapters too."""
        self.encoder.copy_to(folder)
        self.write_adapters(folder)
        about = self.encoder.sections["encoder"]
        weights = sorted({*about["weights"], ADAPTERS})
        for graph in (INT8_GRAPH, FLOAT_GRAPH):
            write_graph(folder, self._stored, weights, graph)
        write_manifest(folder, {**self.encoder.sections, "encoder": {**about, "weights": weights}})
        return Encoder(folder)
