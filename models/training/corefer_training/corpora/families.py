"""Copies of the fiction in which the main people share titles and surnames.

In the corpora one surname is nearly always one person. In a novel it is a family.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from ..tables import PARTICIPANTS, PRONOUN_SETS
from .rewriting import rewritten
from .text import Span, Text

#: For he and for she, the commoner first.
TITLES = (("Mr.", "Captain", "Dr."), ("Mrs.", "Miss", "Lady"))
NAME = re.compile(r"[A-Z][a-z]+\.?(?:\s+[A-Z][a-z]+){0,2}")
MOST_RENAMED = 6
#: Each copy has to be encoded, so only the texts with the largest casts get one.
COPIES = 50


def _people(text: Text) -> list[tuple[int, list[Span]]]:
    """The named people who are he (0) or she (1), with their names, the most named first."""
    pronouns: dict[int, Counter[int]] = defaultdict(Counter)
    names: dict[int, list[Span]] = defaultdict(list)
    entities = text.annotations["prose"].entities
    borders = {border for span in entities for border in span}
    for (start, end), entity in entities.items():
        words = text.text[start:end]
        if sets := [n for n, forms in enumerate(PRONOUN_SETS) if words.lower() in forms]:
            pronouns[entity][sets[0]] += 1
        elif NAME.fullmatch(words) and borders.isdisjoint(range(start + 1, end)):
            facts = text.facts.get((start, end))
            if (
                facts.kind == "proper"
                if facts and facts.kind
                else words.lower() not in PARTICIPANTS["en"]
            ):
                names[entity].append((start, end))
    people = [
        (pronouns[e].most_common(1)[0][0], spans) for e, spans in names.items() if pronouns[e]
    ]
    return sorted((p for p in people if p[0] < len(TITLES)), key=lambda person: -len(person[1]))


def with_families(texts: list[Text]) -> Iterator[Text]:
    rng = random.Random(0)
    casts = [(text, _people(text)[:MOST_RENAMED]) for text in texts if text.markup == "plain"]
    names = (t.text[slice(*s)].split() for t, people in casts for _, uses in people for s in uses)
    surnames = sorted({name[-1] for name in names if len(name) > 1})
    casts.sort(key=lambda cast: -sum(min(len(uses), 4) for _, uses in cast[1]))
    for text, people in casts[:COPIES]:
        if len(people) < 2:
            continue
        families = rng.sample(surnames, 2)
        free = [
            sorted(product(range(3), range(2)), key=lambda pair: sum(pair) + 2.5 * rng.random())
            for _ in TITLES
        ]
        changes: dict[Span, str] = {}
        for gender, uses in people:
            title, family = free[gender].pop(0)
            changes |= dict.fromkeys(uses, f"{TITLES[gender][title]} {families[family]}")
        yield rewritten(text, "families", changes)
