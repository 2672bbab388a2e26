"""Dropout that draws few random numbers, which on a CPU cost as much as the layers do."""

from functools import cache

import torch
from torch import Tensor, nn

POOL = 2**24


@cache
def _masks(rate: float) -> Tensor:
    kept = torch.rand(POOL, generator=torch.Generator().manual_seed(0)) >= rate
    return kept / (1 - rate)


class Dropout(nn.Module):
    """On a CPU, each mask is a stretch of one long random one."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        if not x.is_cpu or x.numel() >= POOL:
            return nn.functional.dropout(x, self.rate)
        start = int(torch.randint(POOL - x.numel(), ()))
        return x * _masks(self.rate)[start : start + x.numel()].view(x.shape)
