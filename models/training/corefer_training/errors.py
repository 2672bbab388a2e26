"""Faults that the user can mend, which end a command with a message and no traceback."""

import sys
from collections.abc import Callable


class TrainingError(Exception):
    """Its message says how to mend it."""


def exit_status(command: Callable[[], None]) -> int:
    try:
        command()
    except (TrainingError, FileNotFoundError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0
