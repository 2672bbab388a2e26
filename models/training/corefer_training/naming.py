"""Whether pronouns show the right name, which is what a hover is judged by and B3 hardly sees."""

import numpy as np
from numpy.typing import NDArray

from .frozen import Frozen
from .tables import KINDS, Attribute

Ints = NDArray[np.int64]
#: A cluster is named by the commonest head of the best kind, as in document/entities.ts, roughly.
MERIT = ("proper", "list", "nominal", "pronoun")
#: No answer beats a wrong one.
WRONG_NAME = -0.3


def roots_of(antecedents: Ints) -> Ints:
    """A mention with no antecedent points to itself."""
    roots = antecedents
    while not np.array_equal(further := roots[roots], roots):
        roots = further
    return roots


class Naming:
    def __init__(self, text: Frozen, weight: float = 1.0) -> None:
        kinds = text.table.attributes[:, Attribute.KIND].long().numpy()
        merits = np.array([MERIT.index(kind) for kind in KINDS])[kinds]
        heads = text.table.attributes[:, Attribute.HEAD_HASH].numpy()
        _, places, uses = np.unique(heads, return_inverse=True, return_counts=True)
        self.by_merit = np.lexsort((-uses[places], merits))
        self.is_pronoun = kinds == KINDS.index("pronoun")
        self.entities = text.entities.numpy()
        self.weight = weight

    def judge(self, roots: Ints) -> tuple[int, int]:
        """How many pronouns show a right name, and how many a wrong one."""
        names = np.empty_like(roots)
        # Of several writes to one cell, the last stays.
        names[roots[self.by_merit[::-1]]] = self.by_merit[::-1]
        shown, own = names[roots[self.is_pronoun]], self.entities[self.is_pronoun]
        named = ~self.is_pronoun[shown]
        right = int((named & (own >= 0) & (self.entities[shown] == own)).sum())
        return right, int(named.sum()) - right

    def worth(self, roots: Ints) -> float:
        right, wrong = self.judge(roots)
        return self.weight * (right + WRONG_NAME * wrong)
