"""Trains the word layers with their heads, the cheap score and the mention ranker's likelihood."""

import multiprocessing
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import torch
from torch import Tensor
from tqdm import tqdm

from ..examples import Example
from ..mentions import Encoded, Read
from ..networks.model import Model
from .averaging import WeightAverage
from .label_losses import label_losses
from .lessons import Lesson, Lessons, share_of
from .optimizer import Optimizer
from .teacher import Teacher

WEIGHTS = {
    "links": 1.0,
    "cheap": 0.4,
    "spans": 0.7,
    "syntax": 0.15,
    "facts": 0.15,
    "speakers": 0.4,
}
#: A step takes less of a small corpus, so that an epoch has this many.
LEAST_STEPS = 20
#: A step ends once it has this share of its subwords. The rest of a batch is padding.
FULL_STEP = 0.6
CHECKPOINT_SECONDS = 240


@dataclass
class Schedule:
    epochs: float
    #: If set, the stage lasts this long instead, and runs differ by the machine's speed.
    minutes: float | None = None
    rate: float = 2e-3
    adapter_rate: float = 2e-3
    #: Of a step's labelled text. A teacher adds `taught` times as many.
    subwords: int = 4000
    taught: float = 1.6
    #: Processes that update the same weights with no lock. One core each is much faster than
    #: threads within an operation, but with more than one a seed no longer fixes the result.
    #: For a GPU, they make the batches instead.
    workers: int = 1
    #: Whether to end with the mean of the weights along the way. They must start trained.
    averaged: bool = False


#: Is told after each step how far the stage has come, from 0 to 1.
Watch = Callable[[float], None]


@dataclass
class LayerTraining:
    model: Model
    examples: list[Example]
    read: Read
    schedule: Schedule
    device: torch.device
    #: Those that `read` goes through, if they are trained too.
    adapters: torch.nn.Module = field(default_factory=torch.nn.Module)
    teacher: Teacher | None = None

    def run(self, rng: random.Random, checkpoint: Callable[[], None]) -> None:
        self.model.to(self.device)
        average = WeightAverage(self.model) if self.schedule.averaged else None
        saved = time.monotonic()

        def watch(progress: float) -> None:
            nonlocal saved
            if average:
                average.reach(progress)
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                checkpoint()
                saved = time.monotonic()

        is_shared = self.schedule.workers > 1 and self.device.type == "cpu"
        (self._work_together if is_shared else self._work)(rng, watch)
        if average:
            average.finish()
        self.model.cpu().forget_detection()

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

    def _learn(self, lessons: Iterator[Lesson], goal: float, seen: dict[str, Tensor]) -> int:
        """Adds the gradient of about `goal` subwords, and returns their number."""
        subwords = 0
        while subwords < FULL_STEP * goal:
            batch, labels = next(lessons)
            subwords += int(batch.lengths.sum())
            batch = batch.to(self.device)
            with self.device:
                encoded = Encoded(self.model, batch, self.read(batch))
                if labels:
                    losses = label_losses(encoded, labels.to(self.device))
                elif self.teacher:
                    losses = self.teacher.losses(encoded)
            total = torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
            torch.autograd.backward(total / self.schedule.subwords)
            for name, loss in losses.items():
                seen[name if labels else f"taught {name}"] += loss.detach()
        return subwords

    def _work(self, rng: random.Random, watch: Watch | None) -> None:
        """One worker's share. The one with the `watch` shows the progress too."""
        model, schedule = self.model.train(), self.schedule
        helpers, workers = (
            (0, schedule.workers) if self.device.type == "cpu" else (schedule.workers, 1)
        )
        epoch = sum(
            share_of(example.text) * len(window.subwords) / workers
            for example in self.examples
            for window in example.windows
        )
        own = [p for name, p in model.named_parameters() if "cluster_ranker" not in name]
        optimizer = Optimizer(own, list(self.adapters.parameters()))
        goal = min(schedule.subwords, round(epoch / LEAST_STEPS))
        lessons = Lessons(self.examples, True, goal, rng.getrandbits(32)).made_by(helpers)
        taught = round(schedule.taught * goal)
        if self.teacher:
            prose = Lessons(self.teacher.examples, False, taught, rng.getrandbits(32))
            more = prose.made_by(min(1, helpers))
        started = time.monotonic()
        subwords, shown, progress = 0, 0, 0.0
        seen: dict[str, Tensor] = defaultdict(lambda: torch.zeros((), device=self.device))
        layout = "{l_bar}{bar}| {elapsed}{postfix}"
        with tqdm(total=100, desc="layers", bar_format=layout, disable=not watch) as bar:
            while progress < 1:
                subwords += self._learn(lessons, goal, seen)
                if self.teacher:
                    self._learn(more, taught, seen)
                warmth = min(1.0, (progress + 1e-3) / 0.02, (1 - progress) / 0.8)
                optimizer.step(schedule.rate * warmth, schedule.adapter_rate * warmth)

                progress = subwords / epoch / schedule.epochs
                if schedule.minutes:
                    progress = (time.monotonic() - started) / 60 / schedule.minutes
                if watch and int(100 * progress) > bar.n:
                    means = {
                        n: round(1000 * x.item() / (subwords - shown)) for n, x in seen.items()
                    }
                    bar.set_postfix({"epoch": subwords / epoch, **means}, refresh=False)
                    bar.update(min(int(100 * progress), 100) - bar.n)
                    seen.clear()
                    shown = subwords
                if watch:
                    watch(progress)
