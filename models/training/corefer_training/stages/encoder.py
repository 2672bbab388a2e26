"""Fine-tunes the encoder with its heads, the cheap score and the mention ranker's likelihood."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor
from tqdm import tqdm

from ..corpora.text import crosses
from ..examples import Example, Window
from ..losses import likelihood_loss, truth_of
from ..mentions import Encoded, Mentions, distinct, encode, identities, likely_spans
from ..networks.model import Model
from ..tables import IMPOSSIBLE
from . import word_losses
from .averaging import WeightAverage

WEIGHTS = {
    "links": 1.0,
    "cheap": 0.5,
    "spans": 0.6,
    "syntax": 0.12,
    "facts": 0.15,
    "speakers": 0.4,
}
#: The share of a corpus that an epoch reads. These teach less for each word, or repeat others.
SHARES = {
    **{"gap": 0.35, "tne": 0.13, "families": 0.15, "jobs": 0.7},
    **{"treebank": 0.1, "traditional": 0.2, "renamed": 0.25},
}
STEP_SUBWORDS = 1000
OPEN_TEXTS = 24
CHECKPOINT_SECONDS = 240


@dataclass
class Schedule:
    epochs: float
    #: If set, the stage lasts this long instead, and runs differ by the machine's speed.
    minutes: float | None = None
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3
    #: Processes that update the same weights with no lock. One core each is much faster than
    #: threads within an operation, but with more than one a seed no longer fixes the result.
    workers: int = 1
    #: An unmarked span that is likelier than this is ranked too, so that NA is learnt for it.
    candidate: float = 0.3
    #: Whether to end with the mean of the weights along the way. They must start trained.
    averaged: bool = False


@dataclass
class Reading:
    """A text being read, with the mentions of its earlier windows as antecedents."""

    example: Example
    unread: list[Window]
    mentions: list[Mentions]


Batch = list[tuple[Reading, list[Window]]]
#: Is told after each step how far the stage has come, from 0 to 1.
Watch = Callable[[float], None]


def _readings(texts: list[list[Example]], rng: random.Random) -> Iterator[Reading]:
    """Endless epochs, each text in one of its views. So gold speakers come and go."""
    while True:
        for views in rng.sample(texts, len(texts)):
            if rng.random() < SHARES.get(views[0].text.corpus, 1):
                example = views[0] if rng.random() < 0.4 else rng.choice(views)
                mentions = [Mentions(scheme) for scheme in example.annotations]
                yield Reading(example, list(example.windows), mentions)


def _add_mentions(
    model: Model, example: Example, encoded: Encoded, mentions: Mentions, candidate: float
) -> Tensor:
    """Adds the gold mentions and the likely others; returns the loss on what is known of them."""
    gold = word_losses.gold_spans(example, mentions.scheme, encoded.window)
    spans = list(gold) + [
        span
        for span in likely_spans(encoded, mentions.scheme, candidate)
        if span not in gold and not any(crosses(span, other) for other in gold)
    ]
    loss = torch.zeros(())
    if spans:
        # Detection's probability would give away the gold spans that it missed: show none yet.
        embedded = encoded.embed(model, spans, [0.0] * len(spans))
        rows = distinct(spans, identities(embedded), sure=len(gold))
        mentions.add(encoded.window, embedded, rows)
        mentions.entities += [gold.get(spans[row], -1) for row in rows]
        loss = word_losses.facts_loss(example, encoded.window, spans, embedded)
    mentions.leave(encoded.window)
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
    return [
        likelihood_loss(ranking.scores(), narrowed),
        likelihood_loss(torch.nn.functional.pad(cheap, (1, 0)), truth),
    ]


def _read(
    model: Model, reading: Reading, encodings: list[Encoded], candidate: float
) -> dict[str, Tensor]:
    example = reading.example
    losses = dict.fromkeys(WEIGHTS, torch.zeros(()))

    def add(name: str, loss: Tensor, share: float = 1.0) -> None:
        losses[name] = losses[name] + share * loss

    for encoded in encodings:
        # The Chinese trees label every character, and would drown the links.
        add("syntax", word_losses.syntax_loss(example, encoded), 0.15 if example.phrases else 1)
        add("speakers", word_losses.speaker_loss(example, encoded))
        if example.text.corpus == "gum":
            add("spans", word_losses.things_loss(example, encoded), 0.15)
        if example.phrases:
            add("spans", word_losses.phrases_loss(example, encoded), 0.15)
    # A text counts about the same however many schemes label it.
    share = max(1, len(reading.mentions)) ** -0.7
    for mentions in reading.mentions:
        first = len(mentions.spans)
        for encoded in encodings:
            add("spans", word_losses.detection_loss(example, mentions.scheme, encoded), share)
            add("facts", _add_mentions(model, example, encoded, mentions, candidate), share)
        if len(mentions.spans) > first:
            links, cheap = _link_losses(model, example, mentions, first)
            add("links", links, share)
            add("cheap", cheap, share)
            mentions.vectors = [torch.cat(mentions.vectors).detach()]
    return losses


def _size(batch: Batch) -> int:
    return sum(len(window.subwords) for _, windows in batch for window in windows)


def _next_batch(readings: list[Reading], source: Iterator[Reading], rng: random.Random) -> Batch:
    """Takes the next windows of some `readings`, and puts a new one for each that ends."""
    batch: Batch = []
    for slot in rng.sample(range(OPEN_TEXTS), OPEN_TEXTS):
        reading = readings[slot]
        batch.append((reading, reading.unread[:2]))
        del reading.unread[:2]
        if not reading.unread:
            readings[slot] = next(source)
        if _size(batch) >= STEP_SUBWORDS:
            break
    return batch


def _losses(model: Model, batch: Batch, candidate: float) -> dict[str, Tensor]:
    encodings = iter(encode(model, [window for _, windows in batch for window in windows]))
    each = [
        _read(model, reading, [next(encodings) for _ in windows], candidate)
        for reading, windows in batch
    ]
    return {name: torch.stack([losses[name] for losses in each]).sum() for name in WEIGHTS}


def _optimizer(model: Model, schedule: Schedule) -> torch.optim.Optimizer:
    layers = list(model.encoder.upper)
    groups = [
        {"params": list(layer.parameters()), "peak": schedule.encoder_rate * 0.93**depth}
        for depth, layer in enumerate(reversed(layers))
    ]
    heads = [
        parameter
        for name, parameter in model.named_parameters()
        if parameter.requires_grad and not name.startswith(("encoder.upper", "cluster_ranker"))
    ]
    groups.append({"params": heads, "peak": schedule.head_rate})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def train_encoder(
    model: Model,
    texts: list[list[Example]],
    schedule: Schedule,
    rng: random.Random,
    checkpoint: Callable[[], None],
) -> float:
    """`texts` holds each text's views, the raw one first. Returns about how many epochs it read."""
    average = WeightAverage(model) if schedule.averaged else None
    saved = time.monotonic()

    def watch(progress: float) -> None:
        nonlocal saved
        if average:
            average.reach(progress)
        if time.monotonic() - saved > CHECKPOINT_SECONDS:
            checkpoint()
            saved = time.monotonic()

    work = _work if schedule.workers == 1 else _work_together
    epochs = work(model, texts, schedule, rng, watch)
    if average:
        average.finish()
    return epochs


def _work_together(
    model: Model, texts: list[list[Example]], schedule: Schedule, rng: random.Random, watch: Watch
) -> float:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    model.share_memory()

    def help_out(seed: int) -> None:
        torch.manual_seed(seed)
        _work(model, texts, schedule, random.Random(seed), None)

    fork = multiprocessing.get_context("fork")
    seeds = [rng.getrandbits(32) for _ in range(schedule.workers - 1)]
    others = [fork.Process(target=help_out, args=(seed,), daemon=True) for seed in seeds]
    for other in others:
        other.start()
    epochs = _work(model, texts, schedule, rng, watch)
    for other in others:
        other.join()
    torch.set_num_threads(threads)
    return epochs


def _work(
    model: Model,
    texts: list[list[Example]],
    schedule: Schedule,
    rng: random.Random,
    watch: Watch | None,
) -> float:
    """One worker's share. The one with the `watch` shows the progress too."""
    epoch = sum(
        SHARES.get(views[0].text.corpus, 1) * len(window.subwords)
        for views in texts
        for window in views[0].windows
    )
    epoch /= schedule.workers
    optimizer = _optimizer(model, schedule)
    source = _readings([views for views in texts if views[0].windows], rng)
    readings = [next(source) for _ in range(OPEN_TEXTS)]
    started = time.monotonic()
    subwords, progress = 0, 0.0
    recent: Counter[str] = Counter()
    model.train()
    layout = "{l_bar}{bar}| {elapsed}{postfix}"
    with tqdm(total=100, desc="encoder", bar_format=layout, disable=not watch) as bar:
        while progress < 1:
            batch = _next_batch(readings, source, rng)
            losses = _losses(model, batch, schedule.candidate)
            total = torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
            if total.requires_grad:
                torch.autograd.backward(total / STEP_SUBWORDS)
            subwords += _size(batch)
            recent.update({name: round(loss.item()) for name, loss in losses.items()})
            warmth = min(1.0, (progress + 1e-3) / 0.04, (1 - progress) / 0.7)
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * warmth
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()

            progress = subwords / epoch / schedule.epochs
            if schedule.minutes:
                progress = (time.monotonic() - started) / 60 / schedule.minutes
            if watch and int(100 * progress) > bar.n:
                seen = subwords - recent.pop("subwords", 0)
                shown = {name: round(1000 * loss / seen) for name, loss in recent.items()}
                bar.set_postfix({"epoch": subwords / epoch, **shown}, refresh=False)
                bar.update(min(int(100 * progress), 100) - bar.n)
                recent = Counter(subwords=subwords)
            if watch:
                watch(progress)
    return subwords / epoch
