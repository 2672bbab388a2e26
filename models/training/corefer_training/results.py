"""The paper's results table for an exported model, from the product's own resolver and scorer."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .markdown import heading, row
from .node import run_node

METRICS = {"muc": "MUC", "bcubed": "B3", "ceafe": "CEAF-e"}


def results(model: Path, language: str, test: Path, scheme: str) -> Iterator[str]:
    """`test` is a corpus file or a folder. Cells are precision / recall / F1."""
    yield heading("System", *METRICS.values(), "CoNLL F1")
    options = ["--model", str(model), "--language", language, "--scheme", scheme]
    with TemporaryDirectory() as scratch:
        for ranker in ("mention", "cluster"):
            response = str(Path(scratch) / f"{ranker}.jsonlines")
            run_node(
                "cli.js", "resolve", str(test), *options, "--ranker", ranker, "--out", response
            )
            scores = json.loads("".join(run_node("cli.js", "score", str(test), response, "--json")))
            cells = (
                " / ".join(f"{100 * scores[m][part]:.1f}" for part in ("precision", "recall", "f1"))
                for m in METRICS
            )
            yield row(f"{ranker} ranker", *cells, f"{100 * scores['conll']:.1f}")
