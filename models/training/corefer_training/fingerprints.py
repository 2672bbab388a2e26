"""Hashes of the training text, by which test/accuracy/overlap.ts knows it again."""

import hashlib
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

FILE = "trained-on.bin"
#: Each script is read apart: its letters, how many make a stretch, and of how many stretches one is
#: kept, chosen by its content.
SCRIPTS = (("[a-z]", 80, 64), ("[\u4e00-\u9fff]", 40, 32))


def fingerprints(text: str) -> set[bytes]:
    found = set()
    for letter, length, sampling in SCRIPTS:
        letters = "".join(re.findall(letter, text.lower()))
        for start in range(len(letters) - length + 1):
            stretch = letters[start : start + length].encode()
            if zlib.crc32(stretch) % sampling == 0:
                found.add(hashlib.sha1(stretch).digest()[:4])
    return found


def write_fingerprints(folder: Path, texts: Iterable[str], earlier: Path | None) -> None:
    """`earlier` is the model folder that training went on from."""
    known = (earlier / FILE).read_bytes() if earlier and (earlier / FILE).exists() else b""
    hashes = {known[start : start + 4] for start in range(0, len(known), 4)}
    (folder / FILE).write_bytes(b"".join(sorted(hashes.union(*map(fingerprints, texts)))))
