"""Trains the networks in the order that the resolver asks them, each on what the others give."""

import json
from pathlib import Path
from typing import Any

import torch

from ..manifest import CHARACTERS, read_manifest
from .choices import train_choices
from .examples import Resolved, resolve
from .excerpts import excerpts, thirds
from .texts import Labelled, read_labelled
from .turns import train_turns

#: Those of one round do not depend on each other.
ROUNDS = (["speech"], ["form"], ["nearby"], ["alias"], ["reunion"], ["role", "turn"], ["link"])
#: In characters.
NOVEL = 100_000


def write_weights(path: Path, weights: dict[str, Any]) -> None:
    """A feature a line."""
    text = json.dumps(weights, ensure_ascii=False, separators=(",", ":")).replace('],"', '],\n"')
    path.write_text(text + "\n", encoding="utf-8")


def train_characters(
    models: list[Path], data: Path, run: Path, seed: int
) -> tuple[Path, dict[Path, list[str]]]:
    """Each model gives the examples of its language. Returns the weights, and each one's texts.

    The networks that an earlier try has left in `run` are kept.
    """
    weights_file = run / CHARACTERS
    sources: list[tuple[Path, list[Labelled], bool]] = [
        (model, read_labelled(data, read_manifest(model)["language"], split), split == "dev")
        for model in models
        for split in ("train", "dev")
    ]
    for _, labelled, is_dev in sources:
        scenes = [text for text in labelled if text.has_all_speech and not is_dev]
        novels = [text for text in labelled if text.cast and len(text.text) > NOVEL]
        labelled += [part for text in scenes for part in excerpts(text)]
        labelled += [part for text in novels for part in thirds(text)]
    weights = json.loads(weights_file.read_text(encoding="utf-8")) if weights_file.exists() else {}
    for names in ROUNDS:
        if all(name in weights for name in names):
            continue
        write_weights(weights_file, weights)
        torch.manual_seed(seed)
        texts: list[tuple[Resolved, bool]] = [
            (text, is_dev)
            for model, labelled, is_dev in sources
            for text in resolve(model, run, weights_file, names, labelled)
        ]
        networks = train_turns(texts) if len(names) > 1 else [train_choices(names[0], texts)]
        weights |= {name: each.exported() for name, each in zip(names, networks, strict=True)}
    write_weights(weights_file, weights)
    fitted = {model: [t.text for t in labelled] for model, labelled, dev in sources if not dev}
    return weights_file, fitted
