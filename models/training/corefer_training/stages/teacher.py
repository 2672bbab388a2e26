"""Distillation: on prose with no labels, a model learns the probabilities of a better one."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ..decoding import Decoding
from ..examples import Example
from ..mentions import Encoded, Mentions, Read, distinct
from ..networks.model import Model
from ..networks.padding import pick, real_words
from ..tables import IMPOSSIBLE, SCHEMES
from .label_losses import NOUN_WEIGHT
from .labels import scheme_weight


def _divergence(ours: Tensor, theirs: Tensor, counts: Tensor | float = 1.0) -> Tensor:
    """The sum over the choices that count. `ours` are log-probabilities, and `theirs` scores."""
    target = theirs.log_softmax(-1)
    return ((target.exp() * (target - ours)).sum(-1) * counts).sum()


def _choice_losses(ours: tuple[Tensor, ...], theirs: tuple[Tensor, ...], counts: Tensor) -> Tensor:
    pairs = zip(ours, theirs, strict=True)
    return torch.stack([_divergence(a.log_softmax(-1), b, counts) for a, b in pairs]).sum()


@dataclass
class Teacher:
    """It must cut a text into the same windows and subwords as the model that it teaches."""

    model: Model
    read: Read
    #: Its scores of links are divided by this to give probabilities.
    temperature: float
    examples: list[Example]

    def _link_losses(self, model: Model, ours: Mentions, theirs: Mentions) -> dict[str, Tensor]:
        with torch.no_grad():
            taught = self.model.mention_ranker.rank(theirs.table, theirs.cheap_scores(self.model))
        absent, is_pronoun = taught.links < IMPOSSIBLE / 2, theirs.table.is_pronoun()
        links = model.mention_ranker.rank_among(ours.table, taught.candidates, absent).scores()
        cheap = functional.pad(ours.cheap_scores(model), (1, 0))
        # NA is the first column of all these.
        columns = functional.pad(taught.candidates + 1, (1, 0))
        losses = {"links": torch.zeros(()), "cheap": torch.zeros(())}
        for hidden, counts in ((is_pronoun & False, 1.0), (is_pronoun, NOUN_WEIGHT * is_pronoun)):
            left_out = functional.pad(hidden, (1, 0))
            target = taught.scores().masked_fill(left_out[columns], IMPOSSIBLE) / self.temperature
            ranked = links.masked_fill(left_out[columns], IMPOSSIBLE).log_softmax(1)
            of_all = cheap.masked_fill(left_out, IMPOSSIBLE).log_softmax(1)
            losses["links"] += _divergence(ranked, target, counts)
            losses["cheap"] += _divergence(of_all.gather(1, columns), target, counts)
        return losses

    def losses(self, ours: Encoded) -> dict[str, Tensor]:
        """The same losses as labels give, on the mentions that the teacher finds."""
        batch = ours.batch
        with torch.no_grad():
            theirs = Encoded(self.model, batch, self.read(batch))
            spans = theirs.likely_spans(Decoding.candidate)
            embedded = theirs.embed(spans)
            places = distinct(spans, embedded)
        real = real_words(batch.words)
        assert real is not None
        grid, target = ours.scores.spans, theirs.scores.spans.sigmoid()
        detection = functional.binary_cross_entropy_with_logits(grid, target, reduction="sum")
        losses = {
            "spans": scheme_weight(len(SCHEMES)) * detection,
            "syntax": _choice_losses(ours.scores[1:4], theirs.scores[1:4], real),
        }
        if len(places) == 0:
            return losses
        with torch.no_grad():
            mentions = theirs.mentions(spans, embedded, places)
        own = ours.embed(spans._replace(detection=0 * spans.detection))
        speakers = [
            pick(side.scores.speakers.index_select(0, batch.windows), spans.borders[..., 0])
            for side in (ours, theirs)
        ]
        by_row = self._link_losses(ours.model, ours.mentions(spans, own, places), mentions) | {
            "facts": _choice_losses(own[2:], embedded[2:], spans.present),
            "speakers": _divergence(speakers[0].log_softmax(2), speakers[1], spans.present),
        }
        weight = scheme_weight(len(batch.windows) // len(batch.words))
        return losses | {name: weight * loss for name, loss in by_row.items()}
