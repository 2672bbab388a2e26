"""The mention ranker's objectives. Scores are [mentions, 1 + candidates], NA first."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .corpora.text import Unmarked
from .tables import IMPOSSIBLE

FALSE_NEW, FALSE_ANAPHOR, WRONG_LINK = 0.8, 0.4, 1.0


class Truth(NamedTuple):
    """What is neither true nor false is unknown, and no loss reads it."""

    true: Tensor
    false: Tensor

    def among(self, candidates: Tensor, present: Tensor) -> "Truth":
        """Narrows to a ranking's candidates. NA is true of a mention whose antecedents are cut."""
        true, false = (side[:, 1:].gather(1, candidates) & present for side in self)
        new = self.true[:, :1] | (self.false[:, :1] & ~true.any(1, keepdim=True))
        return Truth(torch.cat([new, true], 1), torch.cat([self.false[:, :1] & ~new, false], 1))

    def of_nouns(self, is_pronoun: Tensor, is_noun: Tensor) -> "Truth":
        """For the pronouns, the choice among nouns alone. `is_noun` is by candidate."""
        kept = functional.pad(is_noun, (1, 0), value=True) & is_pronoun[:, None]
        return Truth(self.true & kept, self.false & kept)


def truth_within(entities: Tensor, earlier: Tensor, unmarked: Tensor) -> Truth:
    """[mentions, 1 + antecedents], for the last mentions of `entities`, where -1 is unmarked.

    `earlier` is [mentions, antecedents], and `unmarked` each mention's value of Unmarked.
    """
    own = entities[len(entities) - len(earlier) :, None]
    a_marked, m_marked = entities >= 0, own >= 0
    true = earlier & m_marked & (entities == own)
    new = ~true.any(1, keepdim=True)
    apart, unknown = (
        unmarked[:, None] == x.value for x in (Unmarked.OTHER_ENTITY, Unmarked.UNKNOWN)
    )
    # Whatever an unmarked mention refers to is unmarked too; any such answer may be right.
    true = true | (earlier & (apart & ~m_marked) & ~a_marked)
    false = earlier & ~true & (~unknown | (m_marked & a_marked))
    true = true | (earlier & (unknown & new) & ~false)
    return Truth(torch.cat([new, true], 1), torch.cat([~new, false], 1))


def truth_of(entities: Tensor, unmarked: Unmarked, first: int = 0) -> Truth:
    """Of one text's mentions from `first` on."""
    places = torch.arange(len(entities))
    return truth_within(entities, places < places[first:, None], torch.tensor([unmarked.value]))


def _only(scores: Tensor, chosen: Tensor) -> Tensor:
    return scores.masked_fill(~chosen, IMPOSSIBLE)


def likelihood_loss(scores: Tensor, truth: Truth, weights: Tensor | float = 1.0) -> Tensor:
    """The negative marginal log-likelihood of T(m)."""
    known = _only(scores, truth.true | truth.false).logsumexp(1)
    return ((known - _only(scores, truth.true).logsumexp(1)) * truth.true.any(1) * weights).sum()


def all_pairs_loss(scores: Tensor, truth: Truth) -> Tensor:
    """Cross-entropy of every pair, and of NA, each as a question of its own."""
    return functional.softplus(torch.cat([-scores[truth.true], scores[truth.false]])).sum()


def top_pairs_loss(scores: Tensor, truth: Truth) -> Tensor:
    """Cross-entropy of each mention's best true and best false antecedent."""
    best_true = _only(scores, truth.true).amax(1)[truth.true.any(1)]
    best_false = _only(scores, truth.false).amax(1)[truth.false.any(1)]
    return functional.softplus(torch.cat([-best_true, best_false])).sum()


def mistake_costs(truth: Truth) -> Tensor:
    links = torch.where(truth.true[:, :1], FALSE_ANAPHOR, WRONG_LINK).expand_as(truth.true[:, 1:])
    return torch.cat([torch.full_like(links[:, :1], FALSE_NEW), links], 1) * truth.false


def margin_loss(scores: Tensor, truth: Truth, margin: float = 1.0) -> Tensor:
    """The sum over m of the maximum over a of cost(a, m) x (margin + s(a, m) - s(t, m))."""
    best_true = _only(scores, truth.true).amax(1, keepdim=True)
    slack = mistake_costs(truth) * (margin + scores - best_true)
    return slack.amax(1)[truth.true.any(1)].sum()
