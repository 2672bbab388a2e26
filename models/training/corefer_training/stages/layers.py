"""Trains the word layers with their heads, the cheap score and the mention ranker's likelihood."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import torch
from tqdm import tqdm

from ..corpora.text import Text
from ..decoding import Decoding
from ..encoder.folder import Features
from ..examples import Example, Window
from ..mentions import Mentions, encode
from ..networks.model import Model
from .averaging import WeightAverage
from .optimizer import Optimizer
from .reading import Reading, read

WEIGHTS = {
    "links": 1.0,
    "cheap": 0.4,
    "spans": 0.7,
    "syntax": 0.15,
    "facts": 0.15,
    "speakers": 0.4,
}
#: The share of a corpus that an epoch reads. These teach less for each word, or repeat others.
SHARES = {
    **{"passages": 0.3, "gap": 0.4, "hard": 0.6, "gicoref": 0.5, "families": 0.25},
    **{"tne": 0.25, "jobs": 0.2, "winogrande": 0.3},
    **{"treebank": 0.1, "traditional": 0.3, "renamed": 0.4, "stories": 0.6},
}
#: Of another language's texts, which the layers have mostly learnt before.
FOREIGN_SHARE = 0.35
#: A step takes this many subwords, or less of a small corpus, so that an epoch has enough steps.
STEP_SUBWORDS, LEAST_STEPS = 3000, 20
OPEN_TEXTS = 32
CHECKPOINT_SECONDS = 240


@dataclass
class Schedule:
    epochs: float
    #: If set, the stage lasts this long instead, and runs differ by the machine's speed.
    minutes: float | None = None
    rate: float = 2e-3
    #: Processes that update the same weights with no lock. One core each is much faster than
    #: threads within an operation, but with more than one a seed no longer fixes the result.
    workers: int = 1
    #: Whether to end with the mean of the weights along the way. They must start trained.
    averaged: bool = False


#: Is told after each step how far the stage has come, from 0 to 1.
Watch = Callable[[float], None]


def share_of(text: Text) -> float:
    return SHARES.get(text.corpus, 1) * (FOREIGN_SHARE if text.is_foreign else 1)


def _readings(examples: list[Example], rng: random.Random) -> Iterator[Reading]:
    """Endless epochs. Speakers and paragraphs come and go, as they do in users' files."""
    while True:
        for example in rng.sample(examples, len(examples)):
            if rng.random() < share_of(example.text):
                windows, view = list(example.windows), rng.random()
                if example.text.corpus in ("gum", "litbank") and view < 0.6:
                    change = Window.without_paragraphs if view < 0.25 else Window.without_speakers
                    windows = list(map(change, windows))
                yield Reading(example, windows, [Mentions(name) for name in example.annotations])


@dataclass
class LayerTraining:
    model: Model
    examples: list[Example]
    features: Callable[[Window], Features]
    schedule: Schedule
    #: Those that `features` come through, if they are trained too.
    adapters: torch.nn.Module = field(default_factory=torch.nn.Module)

    def run_on(
        self, device: torch.device, rng: random.Random, checkpoint: Callable[[], None]
    ) -> None:
        if device.type == "cpu":
            self.run(rng, checkpoint)
            return
        examples = [example.to(device) for example in self.examples]
        schedule = replace(self.schedule, workers=1)
        with device:
            self.model.to(device)
            replace(self, examples=examples, schedule=schedule).run(rng, checkpoint)
        self.model.cpu()

    def run(self, rng: random.Random, checkpoint: Callable[[], None]) -> None:
        average = WeightAverage(self.model) if self.schedule.averaged else None
        saved = time.monotonic()

        def watch(progress: float) -> None:
            nonlocal saved
            if average:
                average.reach(progress)
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                checkpoint()
                saved = time.monotonic()

        (self._work if self.schedule.workers == 1 else self._work_together)(rng, watch)
        if average:
            average.finish()
        self.model.forget_detection()

    def _work_together(self, rng: random.Random, watch: Watch) -> None:
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        self.model.share_memory()
        self.adapters.share_memory()

        def help_out(seed: int) -> None:
            torch.manual_seed(seed)
            self._work(random.Random(seed), None)

        fork = multiprocessing.get_context("fork")
        seeds = [rng.getrandbits(32) for _ in range(self.schedule.workers - 1)]
        others = [fork.Process(target=help_out, args=(seed,), daemon=True) for seed in seeds]
        for other in others:
            other.start()
        self._work(rng, watch)
        for other in others:
            other.join()
        torch.set_num_threads(threads)

    def _learn(self, reading: Reading, seen: Counter[str]) -> int:
        """Adds the gradient of the text's next two windows, and returns their length."""
        windows, reading.unread = reading.unread[:2], reading.unread[2:]
        encodings = [encode(self.model, window, self.features(window)) for window in windows]
        # An unmarked span that the resolver would take is ranked too, so that NA is learnt for it.
        losses = read(self.model, reading, encodings, Decoding.candidate)
        total = torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
        if total.requires_grad:
            torch.autograd.backward(total / STEP_SUBWORDS)
        seen.update({name: round(loss.item()) for name, loss in losses.items()})
        return sum(len(window.subwords) for window in windows)

    def _work(self, rng: random.Random, watch: Watch | None) -> None:
        """One worker's share. The one with the `watch` shows the progress too."""
        model, schedule = self.model.train(), self.schedule
        epoch = sum(
            share_of(example.text) * len(window.subwords) / schedule.workers
            for example in self.examples
            for window in example.windows
        )
        own = [p for name, p in model.named_parameters() if "cluster_ranker" not in name]
        optimizer = Optimizer([*own, *self.adapters.parameters()])
        source = _readings([example for example in self.examples if example.windows], rng)
        readings = [next(source) for _ in range(OPEN_TEXTS)]
        started = time.monotonic()
        subwords, shown, progress = 0, 0, 0.0
        seen: Counter[str] = Counter()
        layout = "{l_bar}{bar}| {elapsed}{postfix}"
        with tqdm(total=100, desc="layers", bar_format=layout, disable=not watch) as bar:
            while progress < 1:
                goal = subwords + min(STEP_SUBWORDS, epoch / LEAST_STEPS)
                while subwords < goal:
                    slot = rng.randrange(OPEN_TEXTS)
                    subwords += self._learn(readings[slot], seen)
                    if not readings[slot].unread:
                        readings[slot] = next(source)
                warmth = min(1.0, (progress + 1e-3) / 0.02, (1 - progress) / 0.8)
                optimizer.step(schedule.rate * warmth)

                progress = subwords / epoch / schedule.epochs
                if schedule.minutes:
                    progress = (time.monotonic() - started) / 60 / schedule.minutes
                if watch and int(100 * progress) > bar.n:
                    losses = {
                        name: round(1000 * x / (subwords - shown)) for name, x in seen.items()
                    }
                    bar.set_postfix({"epoch": subwords / epoch, **losses}, refresh=False)
                    bar.update(min(int(100 * progress), 100) - bar.n)
                    seen, shown = Counter(), subwords
                if watch:
                    watch(progress)
