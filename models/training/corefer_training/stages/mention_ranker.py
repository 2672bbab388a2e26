"""The paper's three objectives, in its order, over the trained layers' predicted mentions."""

import random
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from ..frozen import Frozen
from ..losses import (
    Truth,
    all_pairs_loss,
    likelihood_loss,
    margin_loss,
    top_pairs_loss,
    truth_of,
)
from ..networks.mention_ranker import Ranking
from ..networks.model import Model
from ..tables import IMPOSSIBLE

#: The authors' release uses 3 where the paper writes 1.
MARGIN = 3.0
OBJECTIVES: dict[str, Callable[[Tensor, Truth], Tensor]] = {
    "likelihood": likelihood_loss,
    "all-pairs": all_pairs_loss,
    "top-pairs": top_pairs_loss,
    "margin": partial(margin_loss, margin=MARGIN),
}
#: A long text gives this many mentions a step, so that steps are many and alike.
STEP_MENTIONS = 160


def truth_among(text: Frozen, ranking: Ranking, first: int = 0) -> Truth:
    end = first + len(ranking.candidates)
    truth = truth_of(text.entities[:end], text.unmarked, first)
    return truth.among(ranking.candidates, ranking.links > IMPOSSIBLE / 2)


def train_mention_ranker(
    model: Model, train: list[Frozen], objective: str, steps: int, rate: float, rng: random.Random
) -> None:
    ranker = model.mention_ranker.train()
    optimizer = torch.optim.AdamW(ranker.parameters(), rate, fused=True)
    texts = rng.choices(train, [len(text.spans) for text in train], k=steps)
    for step, text in enumerate(tqdm(texts, desc=objective, mininterval=2)):
        first = STEP_MENTIONS * rng.randrange(max(1, round(len(text.spans) / STEP_MENTIONS)))
        last = len(text.spans) - first < 1.5 * STEP_MENTIONS
        end = len(text.spans) if last else first + STEP_MENTIONS
        table = text.table.rows(slice(end))
        cheap = ranker.cheap_scores(table, first)
        ranking = ranker.rank(table, cheap.detach())
        loss = OBJECTIVES[objective](ranking.scores(), truth_among(text, ranking, first))
        if objective == "likelihood":
            truth = truth_of(text.entities[:end], text.unmarked, first)
            loss = loss + likelihood_loss(functional.pad(cheap, (1, 0)), truth)
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 10, 1 - step / steps)
        optimizer.zero_grad()
        torch.autograd.backward(loss / STEP_MENTIONS)
        torch.nn.utils.clip_grad_norm_(ranker.parameters(), 1.0)
        optimizer.step()
    ranker.eval()
