"""WinoGrande: a blank with two candidates, where only the meaning decides. It becomes a pronoun."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..tables import PRONOUN_SETS
from .text import Annotation, Facts, Span, Text, Unmarked

#: Only a blank that opens a clause is filled, since its pronoun is then a subject or a possessive.
BLANK = re.compile(
    r"(?:[,.;]|\b(?:because|so|but|since|as|although|though|while|when|until|after)) "
    r"((?:[Tt]he )?_(?:'s)?) (\w+)"
)
DETERMINER = re.compile(r"\b(?:the|an?|his|her|their|my|our|some) (?:\w+ )?$", re.IGNORECASE)
#: The subject and the possessive, for he and for she.
PERSONAL = (("he", "his"), ("she", "her"))
Row = dict[str, str]


def _genders(rows: list[Row]) -> dict[str, int]:
    """Each name that the items' own pronouns show to be he (0) or she (1)."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for row in rows:
        words = set(re.findall(r"\w+", row["sentence"].lower()))
        for name in (row["option1"], row["option2"]):
            counts[name].update(g for g in (0, 1) if name.istitle() and words & {*PRONOUN_SETS[g]})
    return {n: g for n, seen in counts.items() for g in (0, 1) if seen[g] > 4 * seen[1 - g] + 2}


def _pronoun(blank: re.Match[str], options: list[str], genders: dict[str, int]) -> str | None:
    """None if no pronoun fits both candidates."""
    if blank[1].startswith("_"):
        first, second = map(genders.get, options)
        return None if first is None or first != second else PERSONAL[first]["'s" in blank[1]]
    plural = {option.endswith("s") and not option.endswith("ss") for option in options}
    if "'s" in blank[1] or len(plural) > 1:
        return None
    verbs = ("are", "were", "had", "have") if True in plural else ("is", "was", "had", "has")
    return ("they" if True in plural else "it") if blank[2] in verbs else None


def _item(row: Row, genders: dict[str, int]) -> Text | None:
    sentence, options = row["sentence"], [row["option1"], row["option2"]]
    blank = BLANK.search(sentence)
    if not blank or not (pronoun := _pronoun(blank, options, genders)):
        return None
    before, after = sentence[: blank.start(1)], sentence[blank.end(1) :]
    word = pronoun.capitalize() if before.endswith(". ") else pronoun
    entities: dict[Span, int] = {(len(before), len(before + word)): int(row["answer"])}
    text = Text(row["qID"], "winogrande", before + word + after)
    for number, option in enumerate(options, 1):
        uses = list(re.finditer(rf"\b{re.escape(option)}\b", text.text))
        if len(uses) != 1 or uses[0].end() > len(before):
            return None
        start, end = uses[0].span()
        if option in genders:
            text.facts[start, end] = Facts("proper", "person")
        elif determiner := DETERMINER.search(before[:start]):
            start = determiner.start()
        entities[start, end] = number
    text.annotations["prose"] = Annotation(entities, Unmarked.UNKNOWN)
    return text


def read_winogrande(data: Path, split: str) -> Iterator[Text]:
    """An item is kept only with its twin, whose answer is the other candidate."""
    if split != "train":
        return
    with (data / "en/winogrande/train.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    genders = _genders(rows)
    twins: dict[str, list[Text]] = defaultdict(list)
    for row in rows:
        if item := _item(row, genders):
            twins[row["qID"].rpartition("-")[0]].append(item)
    yield from (item for pair in twins.values() if len(pair) == 2 for item in pair)
