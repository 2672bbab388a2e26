"""Muon (Jordan and others, 2024) for the large matrices, and AdamW for the rest."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
WEIGHT_DECAY = 0.1
#: A matrix with a shorter side than this gives labels or reads a few features.
LEAST_SIDE = 64


def _orthogonalised(matrix: Tensor) -> Tensor:
    """By Newton-Schulz steps. torch.optim.Muon takes them in bfloat16, which most CPUs lack."""
    tall = matrix.shape[0] > matrix.shape[1]
    x: Tensor = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if tall else x


class Optimizer:
    def __init__(self, parameters: list[nn.Parameter], adapters: list[nn.Parameter]) -> None:
        self.parameters = parameters + adapters
        large = [p.ndim == 2 and min(p.shape) >= LEAST_SIDE for p in parameters]
        self.momenta = {p: torch.zeros_like(p) for p, x in zip(parameters, large, strict=True) if x}
        rest = [p for p, x in zip(parameters, large, strict=True) if not x]
        groups = [{"params": rest}, {"params": adapters}]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    @torch.no_grad()
    def step(self, rate: float, adapter_rate: float) -> None:
        nn.utils.clip_grad_norm_(self.parameters, 1.0, foreach=True)
        self.adam.param_groups[0]["lr"], self.adam.param_groups[1]["lr"] = rate, adapter_rate
        self.adam.step()
        for matrix, momentum in self.momenta.items():
            if matrix.grad is not None:
                momentum.lerp_(matrix.grad, 1 - MOMENTUM)
                update = _orthogonalised(matrix.grad.lerp(momentum, MOMENTUM))
                # This scale makes a step about as long as AdamW's.
                matrix.mul_(1 - rate * WEIGHT_DECAY)
                matrix.sub_(update, alpha=0.2 * rate * max(matrix.shape) ** 0.5)
        for parameter in self.parameters:
            parameter.grad = None
