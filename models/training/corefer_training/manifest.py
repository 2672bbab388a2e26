"""manifest.json, which server/src/runtime/manifest.ts reads."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .errors import TrainingError

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
#: The networks of the third level.
CHARACTERS = "characters.json"


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise TrainingError(f"{folder} is no model folder: it has no {MANIFEST}")
    manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    if manifest["version"] < FORMAT_VERSION:
        raise TrainingError(
            f"{folder} has the fine-tuned encoder of Corefer 0.1.0. It still resolves, but cannot "
            "be trained further: train on your corpus again, from today's models/en"
        )
    if manifest["version"] > FORMAT_VERSION:
        raise TrainingError(f"{folder} has format {manifest['version']}: update Corefer to read it")
    return manifest


def write_manifest(folder: Path, sections: dict[str, Any], files: Iterable[str] = ()) -> None:
    checksums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in files}
    text = json.dumps({"version": FORMAT_VERSION, **sections, "sha256": checksums}, indent=2)
    # A list of numbers stands on one line.
    text = re.sub(r"\[[-+\d.e,\s]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")
