"""Parts of the labelled texts, so that the networks also see texts as short as users' often are."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from .texts import Labelled

#: From each scene, this many excerpts of up to this many paragraphs.
EXCERPTS, PARAGRAPHS = 4, 5
#: The share of them whose paragraphs are run together.
RUN_TOGETHER = 0.3
#: In characters.
LONGEST = 700


def _part(text: Labelled, start: int, end: int) -> Labelled:
    return replace(
        text,
        text=text.text[start:end],
        speeches=[
            each._replace(start=each.start - start, end=each.end - start)
            for each in text.speeches
            if start <= each.start < each.end <= end
        ],
        entities={
            (s - start, e - start): n
            for (s, e), n in text.entities.items()
            if start <= s < e <= end
        },
        pronouns={},
    )


def _borders(text: Labelled) -> list[int]:
    return [0, *(gap.end() for gap in re.finditer(r"\n\n+", text.text)), len(text.text)]


def excerpts(text: Labelled) -> Iterator[Labelled]:
    rng, borders = random.Random(text.name), _borders(text)
    found = 0
    for first in rng.sample(range(len(borders) - 1), len(borders) - 1):
        last = min(first + rng.randint(2, PARAGRAPHS), len(borders) - 1)
        part = _part(text, borders[first], borders[last])
        names = {part.text[slice(*span)] for span in part.entities}
        has_names = sum(name.istitle() and len(name) > 3 for name in names) >= 2
        if len(part.text) > LONGEST or len(part.speeches) < 2 or not has_names:
            continue
        yield (
            replace(part, text=part.text.replace("\n", " "))
            if rng.random() < RUN_TOGETHER
            else part
        )
        if (found := found + 1) == EXCERPTS:
            return


def thirds(novel: Labelled) -> Iterator[Labelled]:
    """They keep the cast alone, since their speech is trained on in the whole."""
    borders = _borders(novel)
    cuts = [borders[(len(borders) - 1) * third // 3] for third in range(4)]
    for start, end in pairwise(cuts):
        yield replace(_part(novel, start, end), speeches=[])
