"""Layers whose weights are 8-bit integers, and the low-rank adapters that can stand beside them."""

from typing import Any

import torch
from torch import Tensor, nn

#: How much of an input channel's range moves into the weights (Xiao and others' SmoothQuant).
SMOOTHING = 0.5


def _quantised(rows: Tensor, multiplied: bool = True) -> tuple[Tensor, Tensor]:
    """The integers, and a scale for each row.

    An x86 processor without VNNI adds two neighbours' products in 16 bits. That cannot overflow
    while their weights sum to at most 128, so every processor gives the same result.
    """
    sums = rows[:, 0::2] + rows[:, 1::2] if multiplied else rows
    scale = torch.cat([rows, sums], 1).abs().amax(1).clamp(min=1e-12) / 127
    return (rows / scale[:, None]).round().to(torch.int8), scale


class _IntegerProduct(torch.autograd.Function):
    """onnxruntime's fused product, which quantises its input as it runs."""

    @staticmethod
    def forward(x: Tensor, weight: Tensor, scale: Tensor) -> Tensor:
        return x @ (weight.float() * scale)

    @staticmethod
    def setup_context(*_: Any) -> None:
        """It is never trained."""

    @staticmethod
    def symbolic(graph: Any, x: Any, weight: Any, scale: Any) -> Any:
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", x, weight, scale)
        return product.setType(x.type().with_sizes([None, None, weight.type().sizes()[1]]))


class _Expansion(torch.autograd.Function):
    """One step, since onnxruntime holds the result of every step until all weights are loaded."""

    @staticmethod
    def forward(weight: Tensor, scale: Tensor, axis: int) -> Tensor:
        return weight.float() * scale.unsqueeze(1 - axis)

    @staticmethod
    def setup_context(*_: Any) -> None:
        """It is never trained."""

    @staticmethod
    def symbolic(graph: Any, weight: Any, scale: Any, axis: int) -> Any:
        return graph.op("DequantizeLinear", weight, scale, axis_i=axis)


def _expanded(weight: Tensor, scale: Tensor, axis: int) -> Tensor:
    """A matrix in floats. `scale` runs along its `axis`."""
    expanded: Tensor = _Expansion.apply(weight, scale, axis)  # type: ignore[no-untyped-call]
    return expanded


class Int8Adapter(nn.Module):
    """An adapter as it is stored. It reads the layer's scaled input."""

    down: Tensor
    down_scale: Tensor
    up: Tensor
    up_scale: Tensor

    def __init__(self, down: Tensor, up: Tensor) -> None:
        """[rank, inputs], [rank, outputs]"""
        super().__init__()
        for name, matrix in {"down": down, "up": up}.items():
            whole, scale = _quantised(matrix, multiplied=False)
            self.register_buffer(name, (whole.T if name == "down" else whole).contiguous())
            self.register_buffer(f"{name}_scale", scale)

    def matrices(self) -> tuple[Tensor, Tensor]:
        """[inputs, rank], [rank, outputs]"""
        return _expanded(self.down, self.down_scale, 1), _expanded(self.up, self.up_scale, 0)

    def forward(self, x: Tensor) -> Tensor:
        down, up = self.matrices()
        return x @ down @ up


class Int8Linear(nn.Module):
    """A few of RoBERTa's channels are huge, and would leave the others no precision.

    So each input channel is divided by a scale of its own, which the weights make up for.
    """

    weight: Tensor  # [inputs, outputs]
    input_scale: Tensor
    output_scale: Tensor
    bias: Tensor

    def __init__(self, linear: nn.Linear, input_range: Tensor) -> None:
        super().__init__()
        input_scale = input_range.clamp(min=0.01) ** -SMOOTHING
        # Divided by the very numbers that are stored, so an installer gets the same integers.
        weight, scale = _quantised(linear.weight.data / input_scale)
        self.register_buffer("weight", weight.T.contiguous())
        self.register_buffer("input_scale", input_scale)
        self.register_buffer("output_scale", scale)
        self.register_buffer("bias", linear.bias.data)
        #: Whether to multiply in integers. Else the weights are expanded, once, at load.
        self.in_integers = False
        self.adapter: Int8Adapter | None = None

    def forward(self, x: Tensor) -> Tensor:
        x = x * self.input_scale
        y: Tensor = self._frozen(x) + self.adapter(x) if self.adapter else self._frozen(x)
        return y + self.bias

    def _frozen(self, x: Tensor) -> Tensor:
        if not self.in_integers:
            return x @ _expanded(self.weight, self.output_scale, 1)
        # Before the layer that narrows again, a few subwords are far larger than all others.
        narrows = self.weight.shape[0] > self.weight.shape[1]
        size = x.amax(2, keepdim=True).clamp(min=0.3) if narrows else None
        product: Tensor = _IntegerProduct.apply(  # type: ignore[no-untyped-call]
            x if size is None else x / size, self.weight, self.output_scale
        )
        return product if size is None else product * size


class Int8Embedding(nn.Module):
    """Expands only the rows that are read, so the table stays 8-bit in memory."""

    weight: Tensor
    scale: Tensor

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        weight, scale = _quantised(embedding.weight.data, multiplied=False)
        self.register_buffer("weight", weight)
        self.register_buffer("scale", scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        return self.weight[ids].float() * self.scale[ids]
