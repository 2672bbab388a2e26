"""Copies of the Chinese texts in which the people have other names.

The stories have few people, and the model would else learn their names and not how to follow them.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from .text import Span, Text

BARE_NAME = re.compile(r"[\u4e00-\u9fff]{2,4}")
#: Titles, kin and the like, which say what kind of person a name's bearer is.
KEPT = frozenset(
    "老小阿大先生太夫人姐妹哥弟兄爷奶叔伯婶嫂姨妈爸爹娘婆公子儿师傅姑女士氏君王帝后总"
    "一二三四五六七八九十的和与我你他她们"
)


def _person_names(text: Text) -> list[Span]:
    return [s for s, f in text.facts.items() if (f.kind, f.entity_type) == ("proper", "person")]


def _bare_names(text: Text) -> list[str]:
    names = {text.text[slice(*span)] for span in _person_names(text)}
    return sorted(name for name in names if BARE_NAME.fullmatch(name))


def renamed(text: Text, surnames: list[str], given: list[str], rng: random.Random) -> Text:
    """One letter stands for one, so offsets hold, and names that shared a letter still do."""
    names = _bare_names(text)
    letters = sorted({letter for name in names for letter in name} - KEPT)
    leading = {name[0] for name in names}
    table: dict[str, str] = {}
    for letter in letters:
        pool = surnames if letter in leading and letter in surnames else given
        free = [other for other in pool if other not in letters and other not in table.values()]
        table[letter] = rng.choice(free or [letter])
    unmarked = [use.span() for name in names for use in re.finditer(name, text.text)]
    result = list(text.text)
    for span in _person_names(text) + unmarked:
        for place in range(*span):
            result[place] = table.get(text.text[place], text.text[place])
    return replace(text, corpus="renamed", text="".join(result))


def with_other_names(texts: list[Text]) -> Iterator[Text]:
    rng = random.Random(0)
    full = [n for text in texts for n in _bare_names(text) if len(n) == 3 and KEPT.isdisjoint(n)]
    surnames, given = [name[0] for name in full], [letter for name in full for letter in name[1:]]
    for text in texts:
        if _bare_names(text):
            yield renamed(text, surnames, given, rng)
