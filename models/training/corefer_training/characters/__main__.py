"""Trains the third level, and puts it into the model folders."""

import argparse
import sys
from pathlib import Path

from ..errors import exit_status
from .install import install
from .training import train_characters


def _train(options: argparse.Namespace) -> None:
    options.run.mkdir(parents=True, exist_ok=True)
    weights, texts = train_characters(options.models, options.data, options.run, options.seed)
    for model in options.models:
        install(model, weights, texts[model], options.data, options.run)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m corefer_training.characters", description=__doc__)
    add = parser.add_argument
    add("models", nargs="+", type=Path, help="model folders, at most one of each language")
    add("--data", type=Path, required=True, help="the folder of public corpora")
    add("--run", type=Path, required=True, help="for the cache and the finished networks")
    add("--seed", type=int, default=1)
    return exit_status(lambda: _train(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
