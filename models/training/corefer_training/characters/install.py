"""Puts the third level's networks into a model folder."""

import shutil
from pathlib import Path

from ..corpora import CORPORA, read_corpora
from ..corpora.held_out import held_out_names
from ..fingerprints import write_fingerprints
from ..manifest import CHARACTERS, read_manifest, write_manifest
from ..stages.calibration import fit_calibration


def install(model: Path, weights: Path, trained_on: list[str], data: Path, cache: Path) -> None:
    """The links change with them, so the confidence is fitted again."""
    manifest = read_manifest(model)
    files = dict.fromkeys([*manifest.pop("sha256"), CHARACTERS])
    shutil.copyfile(weights, model / CHARACTERS)
    write_manifest(model, {**manifest, "characters": CHARACTERS}, files)
    write_fingerprints(model, trained_on, model)

    language = manifest["language"]
    train, dev = (read_corpora(data, list(CORPORA[language]), split) for split in ("train", "dev"))
    held = held_out_names(train)
    unfitted = dev + [text for text in train if text.name in held]
    manifest["decoding"]["calibration"] |= fit_calibration(
        model, unfitted, language, "prose", cache
    )
    write_manifest(model, {**manifest, "characters": CHARACTERS}, files)
