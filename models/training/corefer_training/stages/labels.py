"""What the corpora say of a batch, as tensors of its shape."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..batches import Batch, Reading, Row, padded_rows, rows_of
from ..corpora.text import Span, Unmarked
from ..examples import Example, Window, gold_spans
from ..tables import ENTITY_TYPES, MAX_WIDTH, SCHEMES, UNLABELLED, Word

LITBANK_TYPES = [ENTITY_TYPES.index(name) for name in ("person", "place", "organization")]
#: Of what a text teaches beside its own schemes, and of the Chinese trees, which label every
#: character and would drown the links.
SIDE_WEIGHT = 0.15


class Labels(NamedTuple):
    spans: Tensor  # [windows, words, MAX_WIDTH, schemes]: true for a mention
    span_weights: Tensor  # the same shape: 0 where nothing is known
    syntax: Tensor  # [windows, words, 3]: tag, parent and relation
    syntax_weights: Tensor  # [windows]
    speakers: Tensor  # [windows, words, words]: true where a word may point
    facts: Tensor  # [rows, gold spans, 4]: head, kind, entity type and pronoun set
    unmarked: Tensor  # [rows]: values of Unmarked
    weights: Tensor  # [rows]

    def to(self, device: torch.device) -> "Labels":
        return Labels(*(tensor.to(device) for tensor in self))


def scheme_weight(schemes: int) -> float:
    """A text counts about the same however many schemes label it."""
    return float(schemes**-0.6)


def _grid(spans: list[Span], words: int) -> Tensor:
    grid = torch.zeros(words, MAX_WIDTH, dtype=torch.bool)
    fitting = [(start, end - start - 1) for start, end in spans if end - start <= MAX_WIDTH]
    grid[[start for start, _ in fitting], [width for _, width in fitting]] = True
    return grid


def _crossing(spans: list[Span], words: int) -> Tensor:
    by_end = torch.zeros(words, words + MAX_WIDTH, dtype=torch.bool)
    for low, high in spans:
        if high - low > 1:
            by_end[:low, low + 1 : high] = by_end[low + 1 : high, high + 1 :] = True
    return by_end.gather(1, torch.arange(words)[:, None] + 1 + torch.arange(MAX_WIDTH))


def _add_detection(labels: Labels, row: Row) -> None:
    unmarked, words = row.reading.example.annotations[row.scheme].unmarked, labels.spans.shape[1]
    if unmarked is not Unmarked.UNKNOWN:
        spans, cells = list(row.gold()), (row.place, ..., SCHEMES.index(row.scheme))
        labels.spans[cells] = true = _grid(spans, words)
        # Where things go unmarked, only a span that crosses a mention is known to be none.
        known = True if unmarked is Unmarked.NO_MENTION else true | _crossing(spans, words)
        labels.span_weights[cells] = scheme_weight(len(row.reading.schemes)) * known


def _side_spans(example: Example, window: Window) -> dict[str, list[Span]]:
    """By scheme. A treebank's noun phrases teach `gum`, whose hidden layer all schemes share.

    GUM teaches `litbank` that things are no mentions. Without it that head sees only fiction, and
    the layers learn that fiction has no things.
    """
    shift, spans = window.context_start, {}
    if example.phrases:
        own = [(s, e) for s, e in example.phrases if window.start <= s < e <= window.end]
        spans["gum"] = [(start - shift, end - shift) for start, end in own]
    if "gum" in example.annotations and example.text.corpus == "gum":
        spans["litbank"] = [
            (start, end)
            for scheme in ("gum", "prose")
            for start, end in gold_spans(example, scheme, window)
            if example.facts[start + shift, end + shift][2] in LITBANK_TYPES
        ]
    return spans


def _add_speakers(true: Tensor, example: Example, window: Window) -> None:
    """A quoted mention points to its speaker's mentions in the nearest paragraph that has any."""
    shift, quoted = window.context_start, (window.words[:, Word.QUOTING] > 0).tolist()
    paragraph = window.words[:, Word.PARAGRAPH].tolist()
    mentions = [
        (start - shift, end - shift, entity)
        for (start, end), entity in example.annotations["prose"].entities.items()
        if shift <= start and end <= shift + len(quoted)
    ]
    for (low, high), speaker in example.quotations:
        named = [
            end - 1
            for start, end, entity in mentions
            if entity == speaker and end - start <= 4 and not quoted[end - 1]
        ]
        for word, _, _ in mentions:
            if low <= word + shift < high and quoted[word]:
                gaps = [abs(paragraph[name] - paragraph[word]) for name in named]
                nearest = [name for name, gap in zip(named, gaps, strict=True) if gap == min(gaps)]
                true[word, nearest or [word]] = True


def _facts(row: Row) -> list[list[int]]:
    shift, facts = row.window.context_start, row.reading.example.facts
    known = (facts[start + shift, end + shift] for start, end in row.gold())
    return [[head - shift, *rest] for head, *rest in known]


def labels_of(readings: list[Reading], batch: Batch) -> Labels:
    shape, rows = batch.words.shape[:2], list(rows_of(readings))
    windows = [(reading.example, window) for reading in readings for window in reading.windows]
    unmarked = [row.reading.example.annotations[row.scheme].unmarked.value for row in rows]
    labels = Labels(
        torch.zeros(*shape, MAX_WIDTH, len(SCHEMES), dtype=torch.bool),
        torch.zeros(*shape, MAX_WIDTH, len(SCHEMES), dtype=torch.half),
        torch.full((*shape, 3), UNLABELLED),
        torch.tensor([SIDE_WEIGHT if example.phrases else 1.0 for example, _ in windows]),
        torch.zeros(*shape, shape[1], dtype=torch.bool),
        padded_rows([_facts(row) for row in rows], [UNLABELLED] * 4),
        torch.tensor(unmarked),
        torch.tensor([scheme_weight(len(row.reading.schemes)) for row in rows]),
    )
    for place, (example, window) in enumerate(windows):
        for scheme, spans in _side_spans(example, window).items():
            labels.spans[place, ..., SCHEMES.index(scheme)] = _grid(spans, shape[1])
            labels.span_weights[place, ..., SCHEMES.index(scheme)] = SIDE_WEIGHT
        if example.syntax is not None:
            syntax = example.syntax[window.context_start :][: len(window.words)]
            labels.syntax[place, : len(syntax)] = syntax - torch.tensor(
                [0, window.context_start, 0]
            )
        if example.quotations:
            _add_speakers(labels.speakers[place], example, window)
    for row in rows:
        _add_detection(labels, row)
    return labels
