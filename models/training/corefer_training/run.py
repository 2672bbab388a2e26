"""One training run. Each stage leaves a checkpoint, and a run that was stopped goes on from it."""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import torch

from .checkpoints import Checkpoints
from .corpora.held_out import held_out_names
from .corpora.text import Text
from .decoding import Decoding
from .encoder.cache import Cache
from .encoder.folder import Encoder
from .errors import TrainingError
from .evaluation import evaluate
from .examples import Example, prepare
from .folder import describe_folder, read_folder, write_folder
from .frozen import Frozen, Split, freeze
from .manifest import read_manifest
from .mentions import Read
from .networks.model import Model
from .stages.calibration import fit_calibration
from .stages.carrying import Earlier, fit_to_encoder
from .stages.cluster_features import train_feature_networks
from .stages.layers import LayerTraining, Schedule
from .stages.lessons import share_of
from .stages.rankers import Recipe, better_of, choose_thresholds, train_clusters, train_mentions
from .stages.teacher import Teacher
from .tables import PARTICIPANTS

#: How many windows show the mean and spread of the encoder's states.
SAMPLE = 100


def report(title: str, scores: dict[str, float]) -> None:
    figures = "  ".join(f"{name} {score:.1f}" for name, score in scores.items())
    print(f"{title}: {figures}", file=sys.stderr, flush=True)


@dataclass
class Run:
    checkpoints: Checkpoints
    cache: Cache
    model: Model
    train: list[Text]
    dev: list[Text]
    language: str = "en"
    workers: int = 1
    #: Where the layers and adapters run. A GPU does not help the small steps of later stages.
    device: torch.device = field(default_factory=lambda: torch.device("cpu"))
    #: The model over another encoder that the weights were copied from.
    earlier: Earlier | None = None
    #: The encoder on a GPU, once it is there. That is faster than filling the cache.
    uncached: Read | None = None

    @cached_property
    def held_out(self) -> set[str]:
        return held_out_names([text for text in self.train if not text.is_foreign])

    @property
    def unfitted(self) -> list[Text]:
        return self.dev + [text for text in self.train if text.name in self.held_out]

    def _stage(self, name: str, options: object, train: Callable[[random.Random], None]) -> None:
        def weights(rng: random.Random) -> dict[str, torch.Tensor]:
            train(rng)
            return self.model.state_dict()

        self.model.load_state_dict(self.checkpoints.once(name, options, weights))

    def _encoded(self, texts: list[Text]) -> list[Example]:
        examples = prepare(texts, self.cache.encoder.folder)
        if not self.uncached:
            self.cache.fill((window for e in examples for window in e.windows), self.workers)
        return examples

    def layers(self, schedule: Schedule, is_new: bool) -> None:
        model, checkpoints = self.model, self.checkpoints

        def train(rng: random.Random) -> None:
            examples = self._encoded([t for t in self.train if t.name not in self.held_out])
            if (unfinished := checkpoints.path("unfinished")).exists():
                print(f"layers: going on from {unfinished}", file=sys.stderr)
                model.load_state_dict(torch.load(unfinished, "cpu"))
            elif is_new:
                windows = [window for example in examples for window in example.windows]
                sample = rng.choices(windows, [len(w.words) for w in windows], k=SAMPLE)
                states = torch.cat(
                    [self.cache.of_window(w.subwords, w.words).states for w in sample]
                )
                model.word_layers.standardise_by(states)
                if self.earlier:
                    fit_to_encoder(model, examples, self.cache.of_window, self.earlier, rng)
            training = LayerTraining(model, examples, self.cache.read, schedule, self.device)
            training.run(rng, lambda: checkpoints.save("unfinished", model.state_dict()))

        if schedule.epochs > 0:
            self._stage("layers", schedule, train)

    def adapters(self, schedule: Schedule, teacher: Path | None, prose: list[Text]) -> None:
        """Trains on, with adapters in the encoder. The later stages read its new output."""
        # Importing transformers takes seconds, and no other stage needs it.
        from .encoder.adapters import AdaptedEncoder

        folder, device = self.cache.encoder.folder, self.device
        adapted = AdaptedEncoder(self.cache.encoder, device)
        both = torch.nn.ModuleList([self.model, adapted.adapters])

        def train(rng: random.Random) -> dict[str, torch.Tensor]:
            if (unfinished := self.checkpoints.path("unfinished")).exists():
                both.load_state_dict(torch.load(unfinished, "cpu"))
            fitted = prepare([t for t in self.train if t.name not in self.held_out], folder)
            training = LayerTraining(
                self.model, fitted, adapted.read, schedule, device, adapted.adapters
            )
            if teacher:
                model, decoding = read_folder(teacher)
                read = AdaptedEncoder(Encoder(teacher), device).read
                examples = prepare(prose, folder)
                training.teacher = Teacher(model.to(device), read, decoding.temperature, examples)
            with adapted.dropout():
                training.run(rng, lambda: self.checkpoints.save("unfinished", both.state_dict()))
            return both.state_dict()

        options = (schedule, teacher and read_manifest(teacher)["sha256"], prose)
        both.load_state_dict(self.checkpoints.once("adapters", options, train))
        encoder = adapted.write(self.checkpoints.path("encoder").with_suffix(""))
        self.cache = Cache(encoder, self.cache.folder.parent)
        self.uncached = None if device.type == "cpu" else adapted.read

    def _frozen(self, texts: list[Text]) -> list[Frozen]:
        whole = [text for text in texts if text.has_clusters]
        read = self.uncached or self.cache.read
        return freeze(self.model, self._encoded(whole), read, Decoding.candidate, self.device)

    @cached_property
    def split(self) -> Split:
        def find(rng: random.Random) -> Split:
            held = [text for text in self.train if text.name in self.held_out]
            rest = [text for text in self.train if text.name not in self.held_out]
            fitted = self._frozen([t for t in rest if rng.random() < share_of(t)])
            # A corpus of one or two texts has none to hold out.
            return Split(fitted, self._frozen(held) or fitted, self._frozen(self.dev))

        split = self.checkpoints.once("mentions", Decoding(), find)
        if not (split.fitted and split.dev):
            raise TrainingError(
                f"the model finds no mention in the {'dev' if split.fitted else 'training'} texts: "
                "train it for more --epochs"
            )
        return split

    def rankers(self, recipe: Recipe) -> Decoding:
        fitted, held_out, dev = self.split
        model, decoding, once = self.model, Decoding(), self.checkpoints.once

        def done(objective: str) -> None:
            report(f"dev, {objective}", evaluate(model, dev, decoding, "mention"))
            report(f"held out, {objective}", evaluate(model, held_out, decoding, "mention"))

        def mentions(rng: random.Random) -> None:
            train_mentions(model, fitted, recipe, rng, done)

        def clusters(rng: random.Random) -> None:
            train_clusters(model, self.split, decoding, recipe, rng)

        self._stage("mention-ranker", (recipe.steps, recipe.rate), mentions)
        self._stage("cluster-ranker", recipe.search, clusters)
        plain = once("thresholds", None, lambda _: choose_thresholds(model, dev, decoding, report))

        def add_features(rng: random.Random) -> Decoding:
            with_features = train_feature_networks(
                model, held_out, plain, recipe.feature_training, rng
            )
            return better_of(model, dev, plain, with_features, report)

        return once("cluster-features", recipe.feature_training, add_features)

    def export(self, out: Path, decoding: Decoding, before: Decoding, scheme: str) -> None:
        """Fits the confidence under `scheme`. A kind with too few links keeps that of `before`."""
        encoder = self.cache.encoder
        decoding = replace(decoding, participants=list(PARTICIPANTS.get(self.language, ())))
        write_folder(out, encoder, self.model, decoding, self.language)
        results = self.cache.folder.parent / "resolver"
        fitted = before.calibration | fit_calibration(
            out, self.unfitted, self.language, scheme, results
        )
        decoding = replace(decoding, calibration=fitted)
        describe_folder(out, encoder, self.model.sizes, decoding, self.language)
        print(f"The model is in {out}", file=sys.stderr)
