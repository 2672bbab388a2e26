"""The losses of the layers' stage, on the next windows of a text that is being read."""

from collections import defaultdict
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ..corpora.text import crosses
from ..examples import Example, Window, gold_spans
from ..losses import likelihood_loss, truth_of
from ..mentions import Encoded, Mentions, distinct, identities, likely_spans
from ..networks.model import Model
from ..tables import IMPOSSIBLE
from . import word_losses

#: Of a pronoun's choice among nouns alone. With only the likelihood of any antecedent, the pronoun
#: before it would do, and only the first of a chain would learn whose it is.
NOUN_WEIGHT = 0.4


@dataclass
class Reading:
    """A text being read, with the mentions of its earlier windows as antecedents."""

    example: Example
    unread: list[Window]
    mentions: list[Mentions]  # by scheme


def _add_mentions(model: Model, reading: Reading, encoded: Encoded, candidate: float) -> Tensor:
    """Adds the gold mentions and the likely others; returns the loss on what is known of them."""
    example, window = reading.example, encoded.window
    loss, found = torch.zeros(()), []
    for mentions in reading.mentions:
        gold = gold_spans(example, mentions.scheme, window)
        spans = list(gold) + [
            span
            for span in likely_spans(encoded, mentions.scheme, candidate)
            if span not in gold and not any(crosses(span, other) for other in gold)
        ]
        if spans:
            # Detection's probability would give away the gold spans that it missed: show none yet.
            embedded = encoded.embed(model, spans, [0.0] * len(spans))
            rows = distinct(spans, identities(embedded), sure=len(gold))
            mentions.entities += [gold.get(spans[row], -1) for row in rows]
            loss = loss + word_losses.facts_loss(example, window, spans, embedded)
            found.append((mentions, embedded, rows))
    if found:
        between = encoded.between_heads(model, [embedded for _, embedded, _ in found])
        for mentions, embedded, rows in found:
            mentions.add(window, embedded, rows, encoded.attention(model, between, embedded, rows))
    for mentions in reading.mentions:
        mentions.leave(window)
    return loss


def _link_losses(model: Model, example: Example, mentions: Mentions, first: int) -> list[Tensor]:
    ranker, table = model.mention_ranker, mentions.table()
    unmarked = example.annotations[mentions.scheme].unmarked
    truth = truth_of(torch.tensor(mentions.entities), unmarked, first)
    cheap = ranker.cheap_scores(table, first)
    # The best true antecedent always gets through, so that the ranker learns from the start.
    true = truth.true[:, 1:]
    best = cheap.detach().masked_fill(~true, IMPOSSIBLE).argmax(1, keepdim=True)
    boost = torch.zeros_like(cheap).scatter(1, best, 100.0) * true
    ranking = ranker.rank(table, cheap.detach() + boost, first)
    narrowed = truth.among(ranking.candidates, ranking.links > IMPOSSIBLE / 2)
    is_pronoun = table.is_pronoun()
    return [
        likelihood_loss(scores, known)
        + NOUN_WEIGHT * likelihood_loss(scores, known.of_nouns(is_pronoun[first:], is_noun))
        for scores, known, is_noun in (
            (ranking.scores(), narrowed, ~is_pronoun[ranking.candidates]),
            (functional.pad(cheap, (1, 0)), truth, ~is_pronoun[None]),
        )
    ]


def read(
    model: Model, reading: Reading, encodings: list[Encoded], candidate: float
) -> dict[str, Tensor]:
    example = reading.example
    losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))

    def add(name: str, loss: Tensor, share: float = 1.0) -> None:
        losses[name] = losses[name] + share * loss

    # A text counts about the same however many schemes label it.
    share = max(1, len(reading.mentions)) ** -0.6
    firsts = [len(mentions.spans) for mentions in reading.mentions]
    for encoded in encodings:
        # The Chinese trees label every character, and would drown the links.
        add("syntax", word_losses.syntax_loss(example, encoded), 0.15 if example.phrases else 1)
        add("speakers", word_losses.speaker_loss(example, encoded))
        if "gum" in example.annotations and example.text.corpus == "gum":
            add("spans", word_losses.things_loss(example, encoded), 0.15)
        if example.phrases:
            add("spans", word_losses.phrases_loss(example, encoded), 0.15)
        for scheme in example.annotations:
            add("spans", word_losses.detection_loss(example, scheme, encoded), share)
        add("facts", _add_mentions(model, reading, encoded, candidate), share)
    for mentions, first in zip(reading.mentions, firsts, strict=True):
        if len(mentions.spans) > first:
            links, cheap = _link_losses(model, example, mentions, first)
            add("links", links, share)
            add("cheap", cheap, share)
            mentions.detach()
    return losses
