"""Changed copies of a text, whose `prose` labels follow the words."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from .text import Span, Text


def _copy(text: Text, corpus: str, words: str, moved: Callable[[Span], Span | None]) -> Text:
    """A label that `moved` gives no place is lost. So are the trees, and with them the heads."""
    if not text.annotations:
        return Text(text.name, corpus, words)
    prose = text.annotations["prose"]
    entities = {to: entity for span, entity in prose.entities.items() if (to := moved(span))}
    return Text(
        text.name,
        corpus,
        words,
        {"prose": replace(prose, entities=entities)},
        facts={to: replace(f, head=None) for span, f in text.facts.items() if (to := moved(span))},
        quotations=[(to, speaker) for span, speaker in text.quotations if (to := moved(span))],
    )


def excerpt(text: Text, start: int, end: int) -> Text:
    def moved(span: Span) -> Span | None:
        return (span[0] - start, span[1] - start) if start <= span[0] and span[1] <= end else None

    return _copy(text, text.corpus, text.text[start:end], moved)


def rewritten(text: Text, corpus: str, changes: dict[Span, str]) -> Text:
    """`changes` do not overlap, and no label starts or ends inside one."""
    spans = sorted(changes)
    ends = [end for _, end in spans]
    shifts = [0, *accumulate(len(changes[span]) - (span[1] - span[0]) for span in spans)]

    def moved(span: Span) -> Span:
        start, end = (offset + shifts[bisect_right(ends, offset)] for offset in span)
        return start, end

    result = text.text
    for start, end in reversed(spans):
        result = result[:start] + changes[start, end] + result[end:]
    return _copy(text, corpus, result, moved)
