"""The tables that the training command prints."""


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def heading(*cells: str) -> str:
    return "\n".join(["", row(*cells), row(*["---"] * len(cells))])
