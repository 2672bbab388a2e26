"""Windows side by side, padded to one length, as the networks are trained on them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .corpora.text import Span
from .examples import Example, Window, gold_spans
from .networks.attention import FOLLOWING
from .networks.padding import NO_SENTENCE
from .tables import SCHEMES, Word

#: A longer text is read in parts, and no link between two of them is learnt.
MOST_WINDOWS = 12
#: Texts of at most this many subwords have batches of their own, or most of one would be padding.
SHORT = 160


class Reading(NamedTuple):
    """Consecutive windows of one text."""

    example: Example
    windows: list[Window]
    schemes: list[str]
    #: For each window, what makes its first attributes count from the text's start.
    shifts: list[list[int]]


def readings_of(example: Example, windows: list[Window], schemes: list[str]) -> Iterator[Reading]:
    """`windows` are the example's, or changed copies of them."""
    totals = [
        list(accumulate(each, initial=0)) for each in zip(*(w.counts for w in windows), strict=True)
    ]
    shifts = [[w.context_start] * 3 + [each[n] for each in totals] for n, w in enumerate(windows)]
    parts = -(-len(windows) // MOST_WINDOWS)
    for part in range(parts):
        own = slice(part * len(windows) // parts, (part + 1) * len(windows) // parts)
        yield Reading(example, windows[own], schemes, shifts[own])


def gathered(readings: Iterable[Reading], subwords: int) -> Iterator[list[Reading]]:
    """Groups that reach this many subwords with their padding. A text's parts stay in order."""
    waiting: dict[bool, list[Reading]] = {True: [], False: []}
    for reading in readings:
        is_short = sum(len(window.subwords) for window in reading.example.windows) <= SHORT
        waiting[is_short].append(reading)
        lengths = [len(window.subwords) for each in waiting[is_short] for window in each.windows]
        if len(lengths) * max(lengths) >= subwords:
            yield waiting[is_short]
            waiting[is_short] = []
    yield from (group for group in waiting.values() if group)


class Batch(NamedTuple):
    """A **row** is a window under one scheme. A **table** is a reading's rows of one scheme."""

    subwords: Tensor  # [windows, subwords]
    lengths: Tensor  # [windows], in subwords
    words: Tensor  # [windows, words, Word]
    shifts: Tensor  # [windows, Attribute.ORDER]
    windows: Tensor  # [rows]
    schemes: Tensor  # [rows]
    tables: Tensor  # [rows]
    gold: Tensor  # [rows, spans, 3]: start, end and entity, which is -1 for padding

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))

    def unpadded(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Each window's subwords and words."""
        for subwords, length, words in zip(self.subwords, self.lengths, self.words, strict=True):
            yield subwords[:length], words[words[:, Word.SENTENCE] != NO_SENTENCE]


class Row(NamedTuple):
    reading: Reading
    scheme: str
    window: Window
    place: int  # of the window, in the batch
    table: int

    def gold(self) -> dict[Span, int]:
        example = self.reading.example
        is_marked = self.scheme in example.annotations
        return gold_spans(example, self.scheme, self.window) if is_marked else {}


def rows_of(readings: list[Reading]) -> Iterator[Row]:
    table = first = 0
    for reading in readings:
        for scheme in reading.schemes:
            for place, window in enumerate(reading.windows, first):
                yield Row(reading, scheme, window, place, table)
            table += 1
        first += len(reading.windows)


def padded_rows(lists: list[list[list[int]]], filler: list[int]) -> Tensor:
    """[lists, entries, len(filler)], with at least one entry."""
    most = max([1, *map(len, lists)])
    filled = [each + [filler] * (most - len(each)) for each in lists]
    return torch.tensor(filled, dtype=torch.long).view(len(lists), most, len(filler))


def batch_of(readings: list[Reading]) -> Batch:
    windows = [window for reading in readings for window in reading.windows]
    words = functional.pad(pad_sequence([w.words for w in windows], True), (0, 0, 0, FOLLOWING + 1))
    for place, window in enumerate(windows):
        words[place, len(window.words) :, Word.SENTENCE] = NO_SENTENCE
    rows, last = list(rows_of(readings)), words.shape[1] - 1
    gold = [[[*span, entity] for span, entity in row.gold().items()] for row in rows]
    return Batch(
        pad_sequence([window.subwords for window in windows], True),
        torch.tensor([len(window.subwords) for window in windows]),
        words,
        torch.tensor([shift for reading in readings for shift in reading.shifts]),
        torch.tensor([row.place for row in rows], dtype=torch.long),
        torch.tensor([SCHEMES.index(row.scheme) for row in rows], dtype=torch.long),
        torch.tensor([row.table for row in rows], dtype=torch.long),
        padded_rows(gold, [last, last + 1, -1]),
    )
