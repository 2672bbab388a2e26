"""The losses of the layers' stage on a labelled batch."""

import torch
from torch import Tensor
from torch.nn import functional

from ..decoding import Decoding
from ..losses import Truth, likelihood_loss, truth_within
from ..mentions import Encoded, Mentions, distinct, gold_of
from ..networks.model import Model
from ..networks.padding import pick
from ..tables import IMPOSSIBLE, UNLABELLED
from .labels import Labels

#: Of a pronoun's choice among nouns alone. With only the likelihood of any antecedent, the pronoun
#: before it would do, and only the first of a chain would learn whose it is.
NOUN_WEIGHT = 0.4


def _choice_loss(scores: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    """Skips labels that the scores rule out, such as a parent in another sentence."""
    inside = labels.clamp(0, scores.shape[2] - 1)
    chosen = scores.gather(2, inside[..., None])[..., 0]
    counts = (inside == labels) & (chosen > IMPOSSIBLE / 2)
    return ((scores.logsumexp(2) - chosen) * counts * weights[:, None]).sum()


def _choice_losses(scores: tuple[Tensor, ...], labels: Tensor, weights: Tensor) -> Tensor:
    pairs = zip(scores, labels.unbind(2), strict=True)
    return torch.stack([_choice_loss(*pair, weights) for pair in pairs]).sum()


def _word_losses(encoded: Encoded, labels: Labels) -> dict[str, Tensor]:
    spans, tags, relations, parents, speakers = encoded.scores
    known = labels.span_weights * (spans > IMPOSSIBLE / 2)
    true = labels.speakers.flatten(0, 1)
    return {
        "spans": (functional.softplus(torch.where(labels.spans, -spans, spans)) * known).sum(),
        "syntax": _choice_losses((tags, parents, relations), labels.syntax, labels.syntax_weights),
        "speakers": likelihood_loss(speakers.flatten(0, 1), Truth(true, ~true)),
    }


def _link_losses(
    model: Model, mentions: Mentions, truth: Truth, weights: Tensor
) -> dict[str, Tensor]:
    cheap = mentions.cheap_scores(model)
    # The best true antecedent always gets through, so that the ranker learns from the start.
    true = truth.true[:, 1:]
    best = cheap.detach().masked_fill(~true, IMPOSSIBLE).argmax(1, keepdim=True)
    boosted = cheap.detach().scatter_add(1, best, 100.0 * true.gather(1, best))
    ranking = model.mention_ranker.rank(mentions.table, boosted)
    narrowed = truth.among(ranking.candidates, ranking.links > IMPOSSIBLE / 2)
    is_pronoun = mentions.table.is_pronoun()
    return {
        name: likelihood_loss(scores, known, weights)
        + NOUN_WEIGHT * likelihood_loss(scores, known.of_nouns(is_pronoun, is_noun), weights)
        for name, scores, known, is_noun in (
            ("links", ranking.scores(), narrowed, ~is_pronoun[ranking.candidates]),
            ("cheap", functional.pad(cheap, (1, 0)), truth, ~is_pronoun[None]),
        )
    }


def label_losses(encoded: Encoded, labels: Labels) -> dict[str, Tensor]:
    losses, batch = _word_losses(encoded, labels), encoded.batch
    if len(batch.windows) == 0:
        return losses
    # An unmarked span that the resolver would take is ranked too, so that NA is learnt for it.
    spans = encoded.likely_spans(Decoding.candidate, after=gold_of(batch))
    if not spans.present.any():
        return losses
    # Detection's probability would give away the gold spans that it missed: show none yet.
    embedded = encoded.embed(spans._replace(detection=0 * spans.detection))
    gold, is_unmarked = spans.gold.clamp(min=0), spans.gold < 0
    facts = pick(labels.facts, gold).masked_fill(is_unmarked[..., None], UNLABELLED)
    losses["facts"] = _choice_losses(embedded[2:], facts, labels.weights)

    places = distinct(spans, embedded)
    mentions = encoded.mentions(spans, embedded, places)
    entities = pick(batch.gold[..., 2], gold).masked_fill(is_unmarked, -1).flatten()[places]
    truth = truth_within(entities, mentions.earlier, labels.unmarked[mentions.rows])
    return losses | _link_losses(encoded.model, mentions, truth, labels.weights[mentions.rows])
