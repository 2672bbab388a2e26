"""Short excerpts in which the named people are called by a job, drawn with no regard to gender.

The encoder comes to us sure that a nurse is "she". Here a job says nothing of who a pronoun means.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..tables import PRONOUN_SETS
from .families import NAME
from .rewriting import excerpt, rewritten
from .text import Facts, Span, Text

#: None is one of WinoBias's, so that it measures what carries over to other jobs.
JOBS = """
    administrator, architect, babysitter, banker, barber, bartender, beautician, boss, butcher,
    captain, carer, chemist, childminder, coach, colonel, commander, dancer, dentist, detective,
    dietitian, director, electrician, engineer, executive, firefighter, florist, gardener, hunter,
    inspector, journalist, judge, mayor, midwife, miner, model, nanny, officer, painter, pharmacist,
    physicist, pilot, plumber, porter, president, professor, sailor, scientist, senator, sergeant,
    singer, social worker, soldier, surgeon, technician, therapist, trader, typist, welder
"""
HE_AND_SHE = frozenset(PRONOUN_SETS[0] + PRONOUN_SETS[1])
#: An excerpt ends with the first sentence that makes it this long. Once a person has had a pronoun,
#: the rest of the text teaches nothing here.
LEAST_CHARACTERS = 220
SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])[\"\u201d]?\s+(?=[A-Z\"\u201c])")
#: What comes before a name that "the baker" cannot stand for: a title or a determiner.
NO_PLACE_FOR_A_JOB = re.compile(r"(?:\b[A-Z][a-z]+\.?|\b(?:the|an?|his|her|my|old|little)) $")
OPENS_SENTENCE = re.compile(r"(?:^|[.!?\n][\"\u201d]?)\s*[\"\u201c]?$")


def _excerpts(text: Text) -> Iterator[Text]:
    start = 0
    # GAP's items have three labels, and must stay whole.
    for border in SENTENCE_END.finditer(text.text) if text.corpus != "gap" else ():
        if border.end() - start >= LEAST_CHARACTERS:
            yield excerpt(text, start, border.end())
            start = border.end()
    yield excerpt(text, start, len(text.text))


def _replaceable(text: Text, uses: list[Span]) -> bool:
    """Whether these are plain names, and no word of theirs is left elsewhere in the text."""
    borders = {border for span in text.annotations["prose"].entities for border in span}
    words = {word for span in uses for word in text.text[slice(*span)].split() if "." not in word}
    everywhere = (use.start() for word in words for use in re.finditer(re.escape(word), text.text))
    return all(
        NAME.fullmatch(text.text, start, end)
        and borders.isdisjoint(range(start + 1, end))
        and not NO_PLACE_FOR_A_JOB.search(text.text[:start])
        for start, end in uses
    ) and all(any(start <= at < end for start, end in uses) for at in everywhere)


def with_job_names(text: Text, rng: random.Random) -> Text | None:
    """None unless some "he" or "she" must then be told from a job."""
    names: dict[int, list[Span]] = defaultdict(list)
    first_pronouns: dict[int, Span] = {}
    for span, entity in sorted(text.annotations["prose"].entities.items()):
        facts = text.facts.get(span, Facts())
        if text.text[slice(*span)].lower() in HE_AND_SHE:
            first_pronouns.setdefault(entity, span)
        elif (facts.kind, facts.entity_type) == ("proper", "person"):
            names[entity].append(span)
    people = {entity: uses for entity, uses in names.items() if _replaceable(text, uses)}
    if not any(uses[0] < first_pronouns.get(entity, (0, 0)) for entity, uses in people.items()):
        return None
    changes, known = {}, dict(text.facts)
    jobs = rng.sample(re.split(r",\s+", JOBS.strip()), len(people))
    for uses, job in zip(people.values(), jobs, strict=True):
        for span in uses:
            article = "The" if OPENS_SENTENCE.search(text.text[: span[0]]) else "the"
            changes[span] = f"{article} {job}"
            known[span] = Facts("nominal", "person")
    return rewritten(replace(text, facts=known), "jobs", changes)


def with_jobs(texts: list[Text]) -> Iterator[Text]:
    rng = random.Random(0)
    pieces = (piece for text in texts if text.markup == "plain" for piece in _excerpts(text))
    return filter(None, (with_job_names(piece, rng) for piece in pieces))
