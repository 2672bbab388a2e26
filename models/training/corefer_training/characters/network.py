"""The network of server/src/resolver/characters/network.ts, and how each one is fitted."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

Features = dict[str, float]
#: A feature that fewer texts have is left out. So is nearly every name.
LEAST_TEXTS = 4


class Settings(NamedTuple):
    #: A multiple of four.
    hidden: int
    outputs: int
    epochs: int
    batch: int
    #: The chance that a feature is hidden from a training example.
    dropout: float = 0.05
    decay: float = 0.1
    rate: float = 0.01
    least_uses: int = 1
    #: So many networks are fitted side by side, and their scores averaged. One that has few
    #: examples depends much on its random start.
    members: int = 1


class Rows(NamedTuple):
    """Examples, padded with features of value 0. The last row is empty, to pad groups with."""

    ids: Tensor
    values: Tensor


class Network(nn.Module):
    def __init__(self, texts: Iterable[Iterable[Features]], settings: Settings) -> None:
        super().__init__()
        uses, seen = Counter[str](), Counter[str]()
        for text in texts:
            own = Counter(name for example in text for name in example)
            uses.update(own)
            seen.update(own.keys())
        names = [
            "",
            *sorted(
                name
                for name, count in seen.items()
                if count >= LEAST_TEXTS and uses[name] >= settings.least_uses
            ),
        ]
        self.ids = {name: number for number, name in enumerate(names)}
        self.settings = settings
        self.weight = nn.Parameter(
            0.1 * torch.randn(len(names), settings.members * settings.hidden)
        )
        self.outputs = nn.ModuleList(
            nn.Linear(settings.hidden, settings.outputs) for _ in range(settings.members)
        )

    def rows(self, examples: list[Features]) -> Rows:
        known = [[(self.ids[n], v) for n, v in each.items() if n in self.ids] for each in examples]
        width = max(map(len, known), default=0) + 1
        padded = torch.tensor([row + [(0, 0.0)] * (width - len(row)) for row in [*known, []]])
        return Rows(padded[..., 0].long(), padded[..., 1].contiguous())

    def forward(self, rows: Rows, picked: Tensor) -> Tensor:
        """[members, ..., outputs] for `picked` rows of any shape. Out of training, one member."""
        ids, values = (each[picked.flatten()] for each in rows)
        if self.training:
            values = values * (torch.rand_like(values) > self.settings.dropout)
        hidden = functional.embedding_bag(ids, self.weight, per_sample_weights=values, mode="sum")
        units = functional.relu(hidden + self.weight[0]).split(self.settings.hidden, 1)
        outputs = torch.stack([each(own) for each, own in zip(self.outputs, units, strict=True)])
        outputs = outputs.view(len(outputs), *picked.shape, -1)
        return outputs if self.training else outputs.mean(0, keepdim=True)

    def exported(self) -> dict[str, Any]:
        def rounded(rows: Tensor, places: int) -> list[list[float]]:
            return [[round(value, places) for value in row] for row in rows.tolist()]

        weights, biases = zip(*(each.parameters() for each in self.outputs), strict=True)
        outputs = torch.cat([*weights, torch.stack(biases).sum(0)[:, None]], 1) / len(weights)
        features = dict(zip(self.ids, rounded(self.weight, 2), strict=True))
        return {"features": features, "outputs": rounded(outputs, 3)}


def fit(
    name: str, networks: list[Network], losses: Callable[[Tensor], Tensor], is_dev: list[bool]
) -> None:
    """`losses` gives that of each item whose number it is given."""
    settings, both = networks[0].settings, nn.ModuleList(networks)
    train, dev = (torch.tensor([n for n, x in enumerate(is_dev) if x == side]) for side in (0, 1))
    optimizer = torch.optim.AdamW(both.parameters(), weight_decay=settings.decay)
    batches = [
        batch
        for _ in range(settings.epochs)
        for batch in train[torch.randperm(len(train))].split(settings.batch)
    ]
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = settings.rate * (1 - step / len(batches))
        optimizer.zero_grad()
        torch.autograd.backward(losses(batch).mean())
        optimizer.step()
    both.eval()
    with torch.no_grad():
        means = (
            f"{losses(side[:4000]).mean():.3f} on {len(side)}" for side in (train, dev) if len(side)
        )
        print(f"{name}: loss", ", dev ".join(means), file=sys.stderr, flush=True)
