"""The mentions that the trained layers predict, fixed for the rankers' stages."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from tqdm import tqdm

from .batches import Batch, batch_of, gathered, readings_of, rows_of
from .corpora.text import Span, Unmarked
from .examples import Example
from .mentions import Encoded, Read, Spans, distinct, gold_of, identities
from .networks.mention_ranker import Table
from .networks.model import Model
from .tables import SCHEMES, Attribute

#: Of a batch, on a CPU and on a GPU.
SUBWORDS = {"cpu": 1000, "cuda": 40_000}


@dataclass
class Frozen:
    """One text under one scheme."""

    name: str  # corpus/scheme
    table: Table
    spans: list[Span]
    entities: Tensor  # each mention's gold entity, or -1
    unmarked: Unmarked
    gold: dict[Span, int]


class Split(NamedTuple):
    #: Training texts that the layers have fitted, and those that they have not.
    fitted: list[Frozen]
    held_out: list[Frozen]
    dev: list[Frozen]


def _entities(encoded: Encoded, spans: Spans, keys: Tensor, stays: Tensor) -> Tensor:
    """A span with the wrong borders but the right head takes the entity of the one it missed."""
    gold, entities = gold_of(encoded.batch), encoded.batch.gold[:, None, :, 2]
    exact = (spans.borders[:, :, None] == gold.borders[:, None]).all(3) & stays[..., None]
    missed = ~exact.any(1, keepdim=True)
    by_head = (keys[..., None] == identities(encoded.embed(gold))[:, None]) & missed
    matches = torch.where(exact.any(2, keepdim=True), exact, by_head)
    return torch.where(matches, entities, -1).amax(2)


def _predicted(model: Model, batch: Batch, read: Read, threshold: float) -> list[Tensor]:
    """Each mention's row in the batch, its three parts of a table, and its gold entity."""
    encoded = Encoded(model, batch, read(batch))
    spans = encoded.likely_spans(threshold)
    embedded = encoded.embed(spans)
    places = distinct(spans, embedded)
    stays = torch.zeros_like(spans.present).put(places, torch.ones_like(places, dtype=torch.bool))
    entities = _entities(encoded, spans, identities(embedded), stays).flatten()[places]
    table, rows, _ = encoded.mentions(spans, embedded, places)
    return [each.cpu() for each in (rows, *table[:3], entities)]


def _frozen(example: Example, scheme: str, parts: list[list[Tensor]]) -> Frozen:
    vectors, attributes, attention, entities = map(torch.cat, zip(*parts, strict=True))
    attributes[:, Attribute.ORDER] = torch.arange(len(attributes))
    table = Table(vectors, attributes, attention, torch.tensor([SCHEMES.index(scheme)]))
    spans = [(start, end) for start, end in attributes[:, :2].long().tolist()]
    name, gold = f"{example.text.corpus}/{scheme}", example.annotations[scheme]
    return Frozen(name, table, spans, entities, gold.unmarked, gold.entities)


@torch.no_grad()
def freeze(
    model: Model, examples: list[Example], read: Read, threshold: float, device: torch.device
) -> list[Frozen]:
    model.eval().to(device)
    found: dict[tuple[int, str], list[list[Tensor]]] = defaultdict(list)
    shown = tqdm(examples, desc="finding mentions", mininterval=10)
    readings = (r for e in shown for r in readings_of(e, e.windows, list(e.annotations)))
    for group in gathered(readings, SUBWORDS[device.type]):
        batch = batch_of(group).to(device)
        with device:
            rows, *columns = _predicted(model, batch, read, threshold)
        counts = rows.bincount(minlength=len(batch.windows)).tolist()
        for row, *parts in zip(rows_of(group), *(c.split(counts) for c in columns), strict=True):
            found[id(row.reading.example), row.scheme].append(parts)
    model.cpu()
    frozen = (_frozen(e, s, found[id(e), s]) for e in examples if e.windows for s in e.annotations)
    return [text for text in frozen if text.spans]
