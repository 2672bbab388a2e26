"""Losses of the heads that stand in for a parser, on one window."""

import torch
from torch import Tensor
from torch.nn import functional

from ..corpora.text import Span, Unmarked
from ..examples import Example, Window, gold_spans
from ..losses import Truth, likelihood_loss
from ..mentions import Encoded
from ..networks.mention_embedder import Embedded
from ..tables import ENTITY_TYPES, IMPOSSIBLE, MAX_WIDTH, SCHEMES, UNLABELLED, Word

LITBANK_TYPES = [ENTITY_TYPES.index(name) for name in ("person", "place", "organization")]


def _grid(spans: list[Span], like: Tensor) -> Tensor:
    grid = torch.zeros_like(like, dtype=torch.bool)
    fitting = [(start, end - start - 1) for start, end in spans if end - start <= MAX_WIDTH]
    grid[[start for start, _ in fitting], [width for _, width in fitting]] = True
    return grid


def _binary_loss(scores: Tensor, true: Tensor, known: Tensor) -> Tensor:
    known = known & (scores > IMPOSSIBLE / 2)
    return functional.softplus(torch.where(true, -scores, scores)[known]).sum()


def detection_loss(example: Example, scheme: str, encoded: Encoded) -> Tensor:
    scores = encoded.scores.spans[..., SCHEMES.index(scheme)]
    unmarked = example.annotations[scheme].unmarked
    spans = list(gold_spans(example, scheme, encoded.window))
    true = _grid(spans, scores)
    if unmarked is Unmarked.NO_MENTION:
        return _binary_loss(scores, true, torch.ones_like(true))
    if unmarked is Unmarked.UNKNOWN or not spans:
        return torch.zeros(())
    # Where things go unmarked, only a span that crosses a mention is known to be none.
    start = torch.arange(len(scores))[:, None, None]
    end = start + 1 + torch.arange(MAX_WIDTH)[:, None]
    low, high = torch.tensor(spans).unbind(1)
    crossing = ((start < low) & (low < end) & (end < high)) | (
        (low < start) & (start < high) & (high < end)
    )
    return _binary_loss(scores, true, true | crossing.any(2))


def things_loss(example: Example, encoded: Encoded) -> Tensor:
    """Teaches `litbank` on GUM that things are no mentions.

    Without it that head sees only fiction, and the layers learn that fiction has no things.
    """
    scores = encoded.scores.spans[..., SCHEMES.index("litbank")]
    shift = encoded.window.context_start
    possible = [
        (start, end)
        for scheme in ("gum", "prose")
        for start, end in gold_spans(example, scheme, encoded.window)
        if example.facts[start + shift, end + shift][2] in LITBANK_TYPES
    ]
    grid = _grid(possible, scores)
    return _binary_loss(scores, grid, torch.ones_like(grid))


def phrases_loss(example: Example, encoded: Encoded) -> Tensor:
    """A treebank's noun phrases teach the `gum` head, which shares its hidden layer with all."""
    scores, window = encoded.scores.spans[..., SCHEMES.index("gum")], encoded.window
    shift = window.context_start
    own = [
        (s - shift, e - shift) for s, e in example.phrases if window.start <= s < e <= window.end
    ]
    grid = _grid(own, scores)
    return _binary_loss(scores, grid, torch.ones_like(grid))


def _choice_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """Skips labels that the scores rule out, such as a parent in another sentence."""
    rows = ((labels >= 0) & (labels < scores.shape[1])).nonzero()[:, 0]
    rows = rows[scores[rows, labels[rows]] > IMPOSSIBLE / 2]
    return functional.cross_entropy(scores[rows], labels[rows], reduction="sum")


def syntax_loss(example: Example, encoded: Encoded) -> Tensor:
    if example.syntax is None:
        return torch.zeros(())
    window, scores = encoded.window, encoded.scores
    tags, parents, relations = example.syntax[window.context_start :][: len(window.words)].unbind(1)
    return (
        _choice_loss(scores.tags, tags)
        + _choice_loss(scores.parents, parents - window.context_start)
        + _choice_loss(scores.relations, relations)
    )


def facts_loss(example: Example, window: Window, spans: list[Span], embedded: Embedded) -> Tensor:
    shift = window.context_start
    unknown = [UNLABELLED] * 4
    labels = torch.tensor([example.facts.get((s + shift, e + shift), unknown) for s, e in spans])
    labels[:, 0] -= shift
    scores = (embedded.heads, embedded.kinds, embedded.entity_types, embedded.pronoun_sets)
    return torch.stack([_choice_loss(*p) for p in zip(scores, labels.unbind(1), strict=True)]).sum()


def speaker_loss(example: Example, encoded: Encoded) -> Tensor:
    """A quoted mention points to its speaker's mentions in the nearest paragraph that has any."""
    if not example.quotations:
        return torch.zeros(())
    window, shift = encoded.window, encoded.window.context_start
    quoted = (window.words[:, Word.QUOTING] > 0).tolist()
    paragraph = window.words[:, Word.PARAGRAPH].tolist()
    mentions = [
        (start - shift, end - shift, entity)
        for (start, end), entity in example.annotations["prose"].entities.items()
        if shift <= start and end <= shift + len(quoted)
    ]
    true = torch.zeros_like(encoded.scores.speakers, dtype=torch.bool)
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
    return likelihood_loss(encoded.scores.speakers, Truth(true, ~true))
