"""Dropout that draws few random numbers, which on a CPU cost as much as the layers do."""

from functools import cache

import torch
from torch import Tensor, nn

POOL = 2**22


@cache
def _masks(rate: float, device: torch.device) -> Tensor:
    generator = torch.Generator().manual_seed(0)
    kept = torch.rand(POOL, generator=generator, device="cpu") >= rate
    return (kept / (1 - rate)).to(device)


class Dropout(nn.Module):
    """Each mask is a stretch of one long random one."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        start = int(torch.randint(POOL - x.numel(), ()))
        return x * _masks(self.rate, x.device)[start : start + x.numel()].view(x.shape)
