"""Calls the product's own TypeScript, so that training reads what the editor will."""

import subprocess
from pathlib import Path

from .errors import TrainingError

DIST = Path(__file__).parents[3] / "dist"


def run_node(script: str, *arguments: str, stdin: str = "") -> list[str]:
    """The lines that a script in dist/ prints."""
    if not (DIST / script).exists():
        raise TrainingError(f"{DIST / script} is missing: run `npm ci && npm run build` first")
    command = ["node", str(DIST / script), *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise TrainingError(f"{script} failed: {done.stderr.strip()}")
    return [line for line in done.stdout.split("\n") if line]
