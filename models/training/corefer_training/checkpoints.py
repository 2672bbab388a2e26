"""Each stage's result on disk, keyed by the data and options of that stage and all before it."""

import hashlib
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch

T = TypeVar("T")


def key_of(*parts: object) -> str:
    """Each part's `repr` must show all that it holds."""
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:16]


class Checkpoints:
    def __init__(self, folder: Path, seed: int, *inputs: object) -> None:
        self.folder, self.seed = folder, seed
        self.key = key_of(seed, *inputs)

    def path(self, name: str) -> Path:
        return self.folder / f"{name}-{self.key}.pt"

    def save(self, name: str, value: object) -> None:
        partial = self.path(name).with_suffix(".partial")
        torch.save(value, partial)
        partial.replace(self.path(name))

    def once(self, name: str, options: object, compute: Callable[[random.Random], T]) -> T:
        """Each stage has its own seed, so a resumed run gives what an unbroken one does."""
        self.key = key_of(self.key, name, options)
        if self.path(name).exists():
            print(f"{name}: taken from {self.path(name)}", file=sys.stderr)
            stored: T = torch.load(self.path(name), "cpu", weights_only=False)
            return stored
        rng = random.Random(f"{self.seed} {name}")
        torch.manual_seed(rng.getrandbits(32))
        value = compute(rng)
        self.save(name, value)
        return value
