"""Where the tensors of a safetensors file lie, which its library does not tell."""

import json
from pathlib import Path


def places_in(path: Path) -> dict[str, tuple[int, int]]:
    """Each tensor's offset and length in bytes. The file starts with a JSON index."""
    with path.open("rb") as stream:
        index = json.loads(stream.read(int.from_bytes(stream.read(8), "little")))
        first = stream.tell()
    index.pop("__metadata__", None)
    ranges = {name: entry["data_offsets"] for name, entry in index.items()}
    return {name: (first + start, end - start) for name, (start, end) in ranges.items()}
