"""Low-rank adapters on the encoder's upper layers. Their weights have a file of their own."""

import copy
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from ..examples import Window
from ..manifest import write_manifest
from .export import write_graph
from .folder import FLOAT_GRAPH, INT8_GRAPH, TOKENIZER, Encoder, Features
from .int8 import Adapter, Int8Linear
from .pretrained import Pretrained

ADAPTERS = "adapters.safetensors"
#: Each of these layers makes a step of training about a tenth slower.
ADAPTED_LAYERS = 4


class AdaptedEncoder:
    """A folder's encoder in PyTorch, with the adapters that it has, or else with new ones."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        about = encoder.sections["encoder"]
        self.network = network = Pretrained(about["source"], about["layers"])
        network.heads = [tuple(head) for head in about["heads"]]
        network.keep_subwords(
            range(Tokenizer.from_file(str(encoder.folder / TOKENIZER)).get_vocab_size())
        )
        network.quantise([])
        for part in (network.layers[-ADAPTED_LAYERS:], network.above):
            for linear in part.modules():
                if isinstance(linear, Int8Linear):
                    linear.adapter = Adapter(*linear.weight.shape)
        for file in about["weights"]:
            network.load_state_dict(load_file(encoder.folder / file), strict=False)
        self.adapters = torch.nn.ModuleList(m for m in network.modules() if isinstance(m, Adapter))
        # PyTorch's integer products are fast only with AVX-512.
        network.use_integers(torch.backends.cpu.get_cpu_capability() == "AVX512")

    def to(self, device: torch.device) -> None:
        self.network.to(device).use_integers(self.network.in_integers and device.type == "cpu")

    def read(self, window: Window) -> Features:
        outputs = self.network(window.subwords[None].to(window.words.device), window.words[None])
        return Features(*(output[0] for output in outputs))

    def write(self, folder: Path) -> Encoder:
        """The frozen files are copied as they are. The new graphs read the adapters too."""
        self.encoder.copy_to(folder)
        network = copy.deepcopy(self.network).cpu()
        for module in network.modules():
            if isinstance(module, Adapter):
                module.half()
        adapters = {name: x for name, x in network.state_dict().items() if ".adapter." in name}
        save_file(adapters, folder / ADAPTERS)
        (folder / ADAPTERS).chmod(0o644)
        about = self.encoder.sections["encoder"]
        weights = sorted({*about["weights"], ADAPTERS})
        for graph in (INT8_GRAPH, FLOAT_GRAPH):
            write_graph(folder, network, weights, graph)
        write_manifest(folder, {**self.encoder.sections, "encoder": {**about, "weights": weights}})
        return Encoder(folder)
