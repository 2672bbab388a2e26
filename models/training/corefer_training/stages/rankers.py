"""Trains both rankers over the trained layers, and chooses the thresholds on dev."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import torch

from ..decoding import Decoding
from ..evaluation import evaluate
from ..frozen import Frozen, Split
from ..networks.cluster_ranker import ClusterRanker
from ..networks.mention_ranker import MentionRanker
from ..networks.model import Model
from ..tables import FEATURE_GROUPS
from .calibration import fit_temperature
from .cluster_features import FeatureTraining
from .mention_ranker import train_mention_ranker
from .names import train_names
from .search import Search, train_cluster_ranker

Report = Callable[[str, dict[str, float]], None]
#: Tried beside the default threshold for a mention with no link.
LOWER_SINGLETON = 0.35
#: In points of CoNLL F1 and of naming together. A smaller loss on dev is within its noise.
CLEAR_LOSS = 0.5


@dataclass
class Recipe:
    #: Steps of each objective.
    steps: dict[str, int] = field(
        default_factory=lambda: {
            "likelihood": 400,
            "all-pairs": 100,
            "top-pairs": 100,
            "margin": 1200,
        }
    )
    rate: float = 2e-4
    search: Search = field(default_factory=Search)
    feature_training: FeatureTraining = field(default_factory=FeatureTraining)
    # The rest is for ablations.
    from_scratch: bool = False
    without: tuple[str, ...] = ()
    pretraining: bool = True


def train_mentions(
    model: Model,
    train: list[Frozen],
    recipe: Recipe,
    rng: random.Random,
    done: Callable[[str], None] = lambda _: None,
) -> None:
    if recipe.from_scratch:
        model.mention_ranker = MentionRanker(model.sizes)
    used = [float(group not in recipe.without) for group in FEATURE_GROUPS]
    model.mention_ranker.pair_encoder.features.used = torch.tensor(used)
    for objective, steps in recipe.steps.items():
        train_mention_ranker(model, train, objective, steps, recipe.rate, rng)
        done(objective)


def train_clusters(
    model: Model, split: Split, decoding: Decoding, recipe: Recipe, rng: random.Random
) -> None:
    model.cluster_ranker = ClusterRanker(model.sizes)
    if recipe.pretraining:
        model.cluster_ranker.start_from(model.mention_ranker, pooled=0.0)
    train_names(model, split.fitted + split.held_out)
    train_cluster_ranker(model, split.held_out, decoding, recipe.search, rng)


def choose_thresholds(model: Model, dev: list[Frozen], start: Decoding, report: Report) -> Decoding:
    best = replace(start, temperature=fit_temperature(model, dev))
    scores = evaluate(model, dev, best, "cluster")
    report("dev, cluster ranker", scores)
    lower = replace(best, singleton=LOWER_SINGLETON)
    lower_scores = evaluate(model, dev, lower, "cluster")
    report(f"dev, singleton {LOWER_SINGLETON}", lower_scores)
    return lower if lower_scores["mean"] > scores["mean"] else best


def better_of(
    model: Model, dev: list[Frozen], plain: Decoding, with_features: Decoding, report: Report
) -> Decoding:
    """A small corpus can be too little for the cluster features, which are then left out."""

    def merit(title: str, decoding: Decoding) -> float:
        scores = evaluate(model, dev, decoding, "cluster")
        report(f"dev, {title}", scores)
        return scores["mean"] + scores["named"]

    gain = merit("with cluster features", with_features) - merit("without", plain)
    return with_features if gain > -CLEAR_LOSS else plain
