"""Hashes of the training text, by which test/accuracy/overlap.ts knows it again."""

import hashlib
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

FILE = "trained-on.bin"
#: Of each stretch of this many letters, about one in SAMPLING is kept, chosen by its content.
LETTERS, SAMPLING = 80, 64


def fingerprints(text: str) -> set[bytes]:
    letters = re.sub(r"[^a-z]", "", text.lower()).encode()
    stretches = (letters[start : start + LETTERS] for start in range(len(letters) - LETTERS + 1))
    return {hashlib.sha1(s).digest()[:4] for s in stretches if zlib.crc32(s) % SAMPLING == 0}


def write_fingerprints(folder: Path, texts: Iterable[str], earlier: Path | None) -> None:
    """`earlier` is the model folder that training went on from."""
    known = (earlier / FILE).read_bytes() if earlier and (earlier / FILE).exists() else b""
    hashes = {known[start : start + 4] for start in range(0, len(known), 4)}
    (folder / FILE).write_bytes(b"".join(sorted(hashes.union(*map(fingerprints, texts)))))
