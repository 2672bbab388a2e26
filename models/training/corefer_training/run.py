"""One training run. Each stage leaves a checkpoint, and a run that was stopped goes on from it."""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import torch
from tqdm import tqdm

from .corpora.text import Text, Unmarked
from .evaluation import evaluate
from .examples import Example, prepare, views_of
from .folder import VOCABULARY, Decoding, read_folder, write_folder, write_manifest
from .frozen import Frozen, freeze
from .networks.model import Model
from .node import TrainingError
from .stages.calibration import fit_calibration
from .stages.encoder import SHARES, Schedule, train_encoder
from .stages.imitation import imitate
from .stages.rankers import Recipe, better_of, choose_thresholds, train_clusters, train_mentions
from .stages.tallies import train_tallies
from .tables import PARTICIPANTS

#: In the encoder, while the rankers' training texts are cached.
CACHE_DROPOUT = 0.15
#: The share of each English corpus on which another language's encoder imitates the English one.
IMITATED = {"gum": 0.3, "litbank": 0.2, "tne": 0.03, "gap": 0.15, "labelled": 0.6}
#: Where the labels leave most singletons out, a span's probability is that of having a link too.
#: So it is low for most noun phrases, and the rankers, which see the whole text, must decide.
CANDIDATE = {"zh": 0.03}
T = TypeVar("T")


def report(title: str, scores: dict[str, float]) -> None:
    figures = "  ".join(f"{name} {score:.1f}" for name, score in scores.items())
    print(f"dev, {title}: {figures}", file=sys.stderr, flush=True)


@dataclass
class Run:
    folder: Path  # for checkpoints; it holds the vocabulary too
    model: Model
    train: list[Text]
    dev: list[Text]
    seed: int
    language: str = "en"

    def _save(self, name: str, value: object) -> None:
        torch.save(value, self.folder / "partial")
        (self.folder / "partial").replace(self.folder / f"{name}.pt")

    def _once(self, name: str, compute: Callable[[random.Random], T]) -> T:
        """Each stage has its own seed, so a resumed run gives what an unbroken one does."""
        path = self.folder / f"{name}.pt"
        if path.exists():
            print(f"{name}: taken from {path}", file=sys.stderr)
            stored: T = torch.load(path, weights_only=False)
            return stored
        rng = random.Random(f"{self.seed} {name}")
        torch.manual_seed(rng.getrandbits(32))
        value = compute(rng)
        self._save(name, value)
        return value

    def _stage(self, name: str, train: Callable[[random.Random], None]) -> None:
        def weights(rng: random.Random) -> dict[str, torch.Tensor]:
            train(rng)
            return self.model.state_dict()

        self.model.load_state_dict(self._once(name, weights))

    def _prepare(self, texts: list[tuple[Text, str]]) -> list[Example]:
        return prepare(texts, self.folder / VOCABULARY, self.model.sizes.context)

    def _decoding(self) -> Decoding:
        return Decoding(candidate=CANDIDATE.get(self.language, Decoding.candidate))

    def imitate(self, teacher: Path, texts: list[Text]) -> None:
        """`teacher` is a model folder, and `texts` are in its language."""

        def train(rng: random.Random) -> None:
            drawn = [text for text in texts if rng.random() < IMITATED.get(text.corpus, 0)]
            raw = [(text, "raw") for text in drawn]
            english, _ = read_folder(teacher)
            lessons = prepare(raw, teacher / VOCABULARY, english.sizes.context)
            pairs = zip(self._prepare(raw), lessons, strict=True)
            imitate(self.model.encoder, english.encoder, list(pairs), rng)

        self._stage("imitation", train)

    def encoder(self, schedule: Schedule) -> None:
        schedule = replace(schedule, candidate=CANDIDATE.get(self.language, schedule.candidate))

        def train(rng: random.Random) -> None:
            unfinished = self.folder / "encoder-unfinished.pt"
            if unfinished.exists():
                print(f"encoder: going on from {unfinished}", file=sys.stderr)
                self.model.load_state_dict(torch.load(unfinished))
            examples = iter(self._prepare([(t, view) for t in self.train for view in views_of(t)]))
            texts = [[next(examples) for _ in views_of(text)] for text in self.train]

            def checkpoint() -> None:
                self._save(unfinished.stem, self.model.state_dict())

            train_encoder(self.model, texts, schedule, rng, checkpoint)
            self.model.forget_detection()

        if schedule.epochs > 0:
            self._stage("encoder", train)

    def frozen(self) -> tuple[list[Frozen], list[Frozen]]:
        """Training and dev texts. Those that say too little of their clusters are left out."""

        def cache(texts: list[Text], view: Callable[[Text], str], dropout: float) -> list[Frozen]:
            chosen = [
                (text, view(text))
                for text in texts
                if any(a.unmarked is not Unmarked.UNKNOWN for a in text.annotations.values())
            ]
            examples = tqdm(self._prepare(chosen), desc="caching", mininterval=2)
            return freeze(self.model, examples, self._decoding().candidate, dropout)

        def any_view(rng: random.Random) -> list[Frozen]:
            texts = [t for t in self.train if rng.random() < SHARES.get(t.corpus, 1)]
            return cache(texts, lambda text: rng.choice(views_of(text)), CACHE_DROPOUT)

        def as_scored(_: random.Random) -> list[Frozen]:
            return cache(self.dev, lambda text: "corpus" if text.sentences else "raw", 0.0)

        return self._once("frozen-train", any_view), self._once("frozen-dev", as_scored)

    def rankers(self, recipe: Recipe) -> Decoding:
        train, dev = self.frozen()
        if not (train and dev):
            raise TrainingError(
                f"the encoder finds no mention in the {'dev' if train else 'training'} texts: "
                "train it for more --epochs, with a new --run"
            )
        model, decoding = self.model, self._decoding()

        def done(objective: str) -> None:
            report(objective, evaluate(model, dev, decoding, "mention"))

        self._stage("mention-ranker", lambda rng: train_mentions(model, train, recipe, rng, done))
        self._stage(
            "cluster-ranker", lambda rng: train_clusters(model, train, decoding, recipe, rng)
        )
        plain = self._once("thresholds", lambda _: choose_thresholds(model, dev, decoding, report))

        def tally(rng: random.Random) -> Decoding:
            tallied = train_tallies(model, train, plain, recipe.tallying, rng)
            return better_of(model, dev, plain, tallied, report)

        return self._once("tallies", tally)

    def export(self, out: Path, decoding: Decoding, calibration: dict[str, list[float]]) -> None:
        """`calibration` stands for the kinds of mention that dev has too few of."""
        vocabulary = (self.folder / VOCABULARY).read_text(encoding="utf-8")
        decoding = replace(decoding, participants=list(PARTICIPANTS.get(self.language, ())))
        write_folder(out, self.model, vocabulary, decoding, self.language)
        fitted = {**calibration, **fit_calibration(out, self.dev, self.language)}
        write_manifest(out, self.model.sizes, replace(decoding, calibration=fitted), self.language)
        print(f"The model is in {out}", file=sys.stderr)
