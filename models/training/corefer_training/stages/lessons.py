"""The endless stream of batches that the layers learn from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ..batches import Batch, Reading, batch_of, gathered, readings_of
from ..corpora.text import Text
from ..examples import Example, Window
from ..tables import SCHEMES
from .labels import Labels, labels_of

#: The share of a corpus that an epoch reads. These teach less for each word, or repeat others.
SHARES = {
    **{"passages": 0.3, "gap": 0.4, "hard": 0.6, "gicoref": 0.5, "families": 0.25},
    **{"tne": 0.25, "jobs": 0.2, "winogrande": 0.3, "scenes": 0.5},
    **{"treebank": 0.1, "traditional": 0.3, "renamed": 0.4, "stories": 0.6},
}
#: Of another language's texts, which the layers have mostly learnt before.
FOREIGN_SHARE = 0.35

#: A batch with no labels is for the teacher.
Lesson = tuple[Batch, Labels | None]


def share_of(text: Text) -> float:
    return SHARES.get(text.corpus, 1) * (FOREIGN_SHARE if text.is_foreign else 1)


def _labelled(examples: list[Example], rng: random.Random) -> Iterator[Reading]:
    """Speakers and paragraphs come and go, as they do in users' files."""
    while True:
        for example in rng.sample(examples, len(examples)):
            if rng.random() < share_of(example.text):
                windows, view = example.windows, rng.random()
                if example.text.corpus in ("gum", "litbank") and view < 0.6:
                    change = Window.without_paragraphs if view < 0.25 else Window.without_speakers
                    windows = list(map(change, windows))
                yield from readings_of(example, windows, list(example.annotations))


def _unlabelled(examples: list[Example], rng: random.Random) -> Iterator[Reading]:
    """Under `prose` and one more scheme."""
    for example in cycle(rng.sample(examples, len(examples))):
        yield from readings_of(example, example.windows, [SCHEMES[0], rng.choice(SCHEMES[1:])])


@dataclass(eq=False)
class Lessons(IterableDataset[Lesson]):
    examples: list[Example]
    are_labelled: bool
    subwords: int
    seed: int

    def __iter__(self) -> Iterator[Lesson]:
        worker = get_worker_info()
        rng = random.Random(self.seed + (worker.id if worker else 0))
        readings = (_labelled if self.are_labelled else _unlabelled)(self.examples, rng)
        for group in gathered(readings, self.subwords):
            batch = batch_of(group)
            yield batch, labels_of(group, batch) if self.are_labelled else None

    def made_by(self, helpers: int) -> Iterator[Lesson]:
        """A GPU would wait for its batches, unless other processes make them."""
        return iter(DataLoader(self, None, num_workers=helpers) if helpers else self)
