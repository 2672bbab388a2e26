"""Fits, on dev, what turns scores into probabilities."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize

from ..corpora.text import Span, Text, Unmarked
from ..frozen import Frozen
from ..losses import likelihood_loss
from ..networks.model import Model
from ..node import run_node
from .mention_ranker import truth_among

TEMPERATURES = (0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0)
#: A kind of mention with fewer judged links stays uncalibrated.
LEAST_LINKS = 30
#: On the square of a feature's weight, in units of the feature's spread.
FEATURE_PENALTY = 100.0
#: An entity's links are mostly right or wrong together, so each counts for less in a larger one,
#: up to this size.
LARGEST_ENTITY = 100
#: The languages whose noun phrases end at their heads.
HEAD_LAST = ("zh",)
#: CalibrationLink in server/src/resolver/networks.ts.
Link = dict[str, Any]


@torch.no_grad()
def fit_temperature(model: Model, dev: list[Frozen]) -> float:
    """The margin leaves scores on no particular scale; this finds the likeliest one."""
    losses = torch.zeros(len(TEMPERATURES))
    for text in dev:
        ranking = model.mention_ranker(text.table)
        truth = truth_among(text, ranking)
        losses += torch.stack([likelihood_loss(ranking.scores() / t, truth) for t in TEMPERATURES])
    return TEMPERATURES[int(losses.argmin())]


def fit_logistic(links: list[Link], right: list[bool]) -> list[float]:
    """The slope of the reach's logit, the intercept, and a weight for each feature."""
    reach = np.clip([link["reach"] for link in links], 0.001, 0.999)
    features = np.array([link["features"] for link in links])
    inputs = np.column_stack([np.log(reach / (1 - reach)), np.ones(len(links)), features])
    signs, penalties = np.where(right, 1, -1), FEATURE_PENALTY * features.var(0) + 1e-3
    shares = np.minimum([link["size"] for link in links], LARGEST_ENTITY) ** -0.5
    shares /= shares.mean()

    def loss(weights: NDArray[np.float64]) -> float:
        likelihood = shares @ np.logaddexp(0, -signs * (inputs @ weights))
        return float(likelihood + penalties @ weights[2:] ** 2) / len(links)

    return [round(float(value), 4) for value in minimize(loss, np.zeros(inputs.shape[1])).x]


def _gold_entity(entities: dict[Span, int], mention: Link, head_last: bool) -> int | None:
    """That of the marked mention which shares half its text with this one, or holds its head."""
    start, end = mention["start"], mention["end"]

    def extends(low: int, high: int) -> bool:
        longer = (high == end and low < start) if head_last else (low == start and high > end)
        return bool(longer and mention["kind"] != "pronoun")

    shares = [
        (share, entity)
        for (low, high), entity in entities.items()
        if (share := (min(end, high) - max(start, low)) / (max(end, high) - min(start, low))) >= 0.5
        or extends(low, high)
    ]
    return max(shares)[1] if shares else None


def named_entity(text: str, entities: dict[Span, int], name: Link, head_last: bool) -> int | None:
    """The hover shows a name's text, so an unmarked use means whom its marked uses mean.

    The first use of a name is often unmarked, as in "My name is Ada".
    """
    entity = _gold_entity(entities, name, head_last)
    if entity is not None or name["kind"] != "proper":
        return entity
    shown = text[name["start"] : name["end"]]
    bearers = Counter(each for (start, end), each in entities.items() if text[start:end] == shown)
    return bearers.most_common(1)[0][0] if bearers else None


def judge_links(
    folder: Path, dev: list[Text], language: str, scheme: str, cache: Path | None = None
) -> Iterator[tuple[Text, Link, bool]]:
    """Runs the exported model as the editor would. Says whether each link's name is right."""
    texts = [
        text
        for text in dev
        if (gold := text.annotations.get(scheme))
        and gold.unmarked is not Unmarked.UNKNOWN
        and max(text.text) <= "\uffff"  # the links count UTF-16 units
    ]
    requests = "".join(json.dumps({"text": t.text, "markup": t.markup}) + "\n" for t in texts)
    lines = run_node("links.js", str(folder), scheme, str(cache or ""), stdin=requests)
    for text, line in zip(texts, lines, strict=True):
        gold = text.annotations[scheme]
        for link in json.loads(line):
            own = _gold_entity(gold.entities, link["mention"], language in HEAD_LAST)
            named = named_entity(text.text, gold.entities, link["name"], language in HEAD_LAST)
            if own is not None or named is not None or gold.unmarked is not Unmarked.OTHER_ENTITY:
                yield text, link, own is not None and own == named


def fit_calibration(
    folder: Path, dev: list[Text], language: str, scheme: str, cache: Path | None = None
) -> dict[str, list[float]]:
    judged: dict[str, list[tuple[Link, bool]]] = defaultdict(list)
    for _, link, right in judge_links(folder, dev, language, scheme, cache):
        judged[link["group"]].append((link, right))
    return {
        group: fit_logistic([link for link, _ in links], [right for _, right in links])
        for group, links in judged.items()
        if len(links) >= LEAST_LINKS
    }
