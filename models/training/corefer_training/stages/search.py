"""Trains the cluster ranker by learning to search."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from ..clustering import (
    Merge,
    Step,
    candidates_of,
    easy_first_order,
    pass_scores,
    prune,
    rank_clusters,
    score_merges,
)
from ..corpora.text import Unmarked
from ..decoding import Decoding
from ..frozen import Frozen
from ..networks.model import Model
from ..tables import IMPOSSIBLE
from .roll_outs import RollOuts

#: In mentions. One fusion of two main characters would else outweigh a whole text.
HIGHEST_COST = 8.0
#: A right action that leads by this much has no gradient worth a roll-out.
SETTLED = 7.0
#: A text with fewer mentions is drawn less often, or excerpts would take most of the steps.
FULL_TEXT = 150


@dataclass
class Search:
    texts: int = 350
    rate: float = 2e-4
    easy_first: bool = True
    #: `roll-out`, or the ablations `one-step` and `reference`: plain imitation, with no search.
    costs: str = "roll-out"


@dataclass
class State:
    mention: int
    merges: list[Merge]
    costs: list[float]  # PASS first


def risk(scores: Tensor, costs: Tensor) -> Tensor:
    """The sum over states, and over their actions, of probability times cost."""
    return (scores.softmax(1) * costs).sum()


def is_settled(step: Step, roll_outs: RollOuts) -> bool:
    best, *others = sorted([0.0, *step.leads], reverse=True)
    is_right = step.chosen == roll_outs.reference[step.mention]
    return not others or (is_right and best - others[0] > SETTLED)


def _states(model: Model, text: Frozen, decoding: Decoding, search: Search) -> list[State]:
    """Runs the current policy, and prices the actions of each state on its way."""
    with torch.no_grad():
        candidates = [
            prune(row, decoding) for row in candidates_of(model.mention_ranker(text.table))
        ]
    entities = text.entities.tolist()
    roll_outs = RollOuts(entities, candidates, deep=search.costs != "one-step")
    states = []

    def observe(step: Step) -> None:
        mention, merges = step.mention, step.merges
        unknown = text.unmarked is Unmarked.OTHER_ENTITY and entities[mention] < 0
        if not unknown and not is_settled(step, roll_outs):
            costs = roll_outs.costs(mention, [merge.antecedents[0] for merge in merges])
            costs = [min(HIGHEST_COST, cost) for cost in costs]
            if search.costs == "reference":
                costs = [float(cost > 0) for cost in costs]
            states.append(State(mention, merges, costs))
        roll_outs.take(mention, step.chosen)

    order = easy_first_order(candidates)
    order = order if search.easy_first else sorted(order)
    rank_clusters(model, text.table, candidates, order, decoding.recent, observe)
    return states


def _loss(model: Model, text: Frozen, states: list[State]) -> Tensor:
    merges = score_merges(model, text.table, [merge for state in states for merge in state.merges])
    by_state = list(merges.split([len(state.merges) for state in states]))
    passing = pass_scores(model, text.table)[[state.mention for state in states]]
    scores = torch.cat([passing[:, None], pad_sequence(by_state, True, IMPOSSIBLE)], 1)
    return risk(scores, pad_sequence([torch.tensor(state.costs) for state in states], True))


def train_cluster_ranker(
    model: Model, train: list[Frozen], decoding: Decoding, search: Search, rng: random.Random
) -> None:
    model.eval()
    ranker = model.cluster_ranker
    weights = [weight for weight in ranker.parameters() if weight is not ranker.name_weight]
    # One number has far further to go than any of a layer's.
    groups = [{"params": weights, "gain": 1}, {"params": [ranker.name_weight], "gain": 30}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    usable = [text for text in train if text.unmarked is not Unmarked.UNKNOWN]
    shares = [min(len(text.spans), FULL_TEXT) for text in usable]
    texts = rng.choices(usable, shares, k=search.texts)
    for step, text in enumerate(tqdm(texts, desc="search", mininterval=2)):
        if states := _states(model, text, decoding, search):
            for group in optimizer.param_groups:
                group["lr"] = group["gain"] * search.rate * (1 - step / len(texts))
            optimizer.zero_grad()
            torch.autograd.backward(_loss(model, text, states) / 100)
            torch.nn.utils.clip_grad_norm_(model.cluster_ranker.parameters(), 1.0)
            optimizer.step()
