"""PyTorch modules to ONNX graphs."""

import io
import warnings

import onnx
import torch
from torch import Tensor, nn

#: Each input or output, with the names of its leading dimensions that vary.
Ports = dict[str, tuple[str, ...]]


def trace(
    module: nn.Module, sample: tuple[Tensor, ...], inputs: Ports, outputs: Ports
) -> onnx.ModelProto:
    ports = {**inputs, **outputs}
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The tracer warns of every constant, and of negative indices, which no graph uses.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            sample,
            file,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=17,
            do_constant_folding=False,  # it would rename the weights
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: dict(enumerate(axes)) for name, axes in ports.items() if axes},
        )
    model = onnx.load_from_string(file.getvalue())
    # Nothing reads the nodes' names, and they are a fifth of a graph's bytes.
    for node in model.graph.node:
        node.ClearField("name")
    return model
