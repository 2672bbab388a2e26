"""The encoder's output on disk, in 8 bits, keyed by each window's content."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tqdm import tqdm

from ..examples import Window
from ..tables import Word
from .folder import Encoder, Features


class Cache:
    """A word takes about 7 kB. Attention is kept as queries and keys, so any pair has it."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self.encoder = encoder
        self.folder = folder / encoder.identity

    def _path(self, window: Window) -> Path:
        read = (window.subwords, window.words[:, : Word.LAST_SUBWORD + 1])
        digest = hashlib.sha1(b"".join(part.cpu().numpy().tobytes() for part in read))
        return self.folder / digest.hexdigest()

    def _store(self, path: Path, window: Window) -> None:
        tensors: dict[str, torch.Tensor] = {}
        for name, values in self.encoder.encode(window.subwords, window.words)._asdict().items():
            low, high = values.amin(0), values.amax(0)
            step = (high - low).clamp(min=1e-9) / 255
            levels = ((values - low) / step).round().to(torch.uint8)
            tensors |= {name: levels, f"{name}.low": low, f"{name}.step": step}
        save_file(tensors, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def fill(self, windows: Iterable[Window], workers: int) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        missing = {path: w for w in windows if not (path := self._path(w)).exists()}
        if missing:
            with ThreadPoolExecutor(workers) as pool:
                stored = pool.map(self._store, missing, missing.values())
                list(tqdm(stored, desc="encoding", total=len(missing), mininterval=10))

    def read(self, window: Window) -> Features:
        stored = load_file(self._path(window), str(window.words.device))
        return Features(
            *(
                stored[name].float().mul_(stored[f"{name}.step"]).add_(stored[f"{name}.low"])
                for name in Features._fields
            )
        )
