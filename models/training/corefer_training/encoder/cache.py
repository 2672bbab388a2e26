"""The encoder's output on disk, in 8 bits, keyed by each window's content."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from ..batches import Batch
from ..examples import Window
from ..tables import Word
from .folder import Encoder, Features


def padded(by_window: list[Features], batch: Batch) -> Features:
    states, queries, keys = (
        pad_sequence(list(each), True) for each in zip(*by_window, strict=True)
    )
    more = (0, 0, 0, batch.words.shape[1] - states.shape[1])
    return Features(functional.pad(states, more), functional.pad(queries, more), keys)


class Cache:
    """A word takes about 7 kB. Attention is kept as queries and keys, so any pair has it."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self.encoder = encoder
        self.folder = folder / encoder.identity

    def _path(self, subwords: Tensor, words: Tensor) -> Path:
        read = (subwords, words[:, : Word.LAST_SUBWORD + 1])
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
        missing = {
            path: w for w in windows if not (path := self._path(w.subwords, w.words)).exists()
        }
        if missing:
            with ThreadPoolExecutor(workers) as pool:
                stored = pool.map(self._store, missing, missing.values())
                list(tqdm(stored, desc="encoding", total=len(missing), mininterval=10))

    def read(self, batch: Batch) -> Features:
        return padded([self.of_window(*window) for window in batch.unpadded()], batch)

    def of_window(self, subwords: Tensor, words: Tensor) -> Features:
        stored = load_file(self._path(subwords, words), str(words.device))
        return Features(
            *(
                stored[name].float().mul_(stored[f"{name}.step"]).add_(stored[f"{name}.low"])
                for name in Features._fields
            )
        )
