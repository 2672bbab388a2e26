"""From the command's options to a run at its first weights."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import torch

from .checkpoints import Checkpoints, key_of
from .corpora import CORPORA, TRAINED_ON, foreign_to, read_corpora, within_words
from .corpora.files import read_files
from .corpora.predicted import read_predicted
from .corpora.text import Text, Unmarked
from .decoding import Decoding
from .encoder.cache import Cache
from .encoder.folder import FLOAT_GRAPH, Encoder
from .errors import TrainingError
from .folder import read_folder
from .manifest import MANIFEST, read_manifest
from .networks.model import Model
from .networks.sizes import Sizes
from .run import Run
from .stages.carrying import Earlier, copy_weights

ENCODERS = {"en": "FacebookAI/roberta-base", "zh": "FacebookAI/xlm-roberta-base"}
#: A Han character can be the first, a middle or the last one of its subword.
HAN_SHAPES = 3


def _texts(options: argparse.Namespace, corpora: list[str], split: str) -> list[Text]:
    texts = read_corpora(options.data, corpora, split) if options.data else []
    if own := getattr(options, split):
        texts += read_files(own, "own", options.scheme, Unmarked.NO_MENTION)
    if not any(a.entities for text in texts for a in text.annotations.values()):
        raise TrainingError(f"there is no annotated {split} text: give --data or --{split}")
    return texts


def _encoder(
    options: argparse.Namespace, source: str, language: str, train: list[Text], run: Path
) -> Encoder:
    """`source` is a model folder, whose encoder is taken as it is, or a name on the hub."""
    folder = Path(source)
    if not (folder / MANIFEST).is_file():
        folder = run / f"encoder-{key_of(source, options.layers, options.seed, train)}"
    if not (folder / FLOAT_GRAPH).exists():
        # Importing transformers takes seconds, and fine-tuning never needs it.
        from .encoder.build import build_encoder

        rng = random.Random(options.seed)
        build_encoder(folder, source, options.layers, language, train, options.workers, rng)
    encoder = Encoder(folder)
    if options.context is not None:
        return encoder.with_context(options.context, run / f"context-{options.context}")
    return encoder


def start_run(options: argparse.Namespace) -> tuple[Run, Decoding | None]:
    """With the decoding of the model that it goes on from, if that has the same encoder."""
    start = options.start
    known = read_manifest(start)["language"] if start else "en"
    language = options.language or known
    corpora = options.corpora or TRAINED_ON[language]
    train, dev = _texts(options, corpora, "train"), _texts(options, corpora, "dev")
    # Another language's texts teach the default scheme alone, and choose nothing.
    foreign = foreign_to(language)
    dev = [text for text in dev if text.corpus not in foreign] or dev
    for text in train:
        if text.corpus in foreign:
            text.annotations = {"prose": text.annotations["prose"]}
            text.is_foreign = True
    train = within_words(train, dict(options.words or ()))
    if options.unlabelled:
        if not start or language != known:
            raise TrainingError("--unlabelled needs a model of its language: give --from")
        train += list(read_predicted(options.unlabelled, start, train + dev))
    folder = options.run or options.out.with_name(options.out.name + "-run")
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    source = options.encoder or (start if start and language == known else ENCODERS[language])
    encoder = _encoder(options, str(source), language, train, folder)
    if options.teacher and not encoder.reads_like(Encoder(options.teacher)):
        raise TrainingError("--teacher needs a model with the same tokenizer and windows")

    torch.manual_seed(options.seed)
    given = encoder.sections["encoder"]
    sizes = Sizes(states=given["states"], attention_heads=len(given["heads"]))
    if encoder.sections["tokenizer"].get("han_runs"):
        sizes = replace(sizes, shapes=sizes.shapes + HAN_SHAPES)
    model, decoding = read_folder(start) if start else (Model(sizes), None)
    earlier = None
    if start and Encoder(start).identity != encoder.identity:
        earlier = Earlier(model, Encoder(start), set(CORPORA[known]))
        model, decoding = Model(sizes), None
        copy_weights(model, earlier.model)
    model.word_layers.in_bfloat16 = options.bfloat16
    weights = read_manifest(start)["sha256"] if start else sizes
    inputs = (encoder.key(), weights, train, dev, language, options.bfloat16)
    checkpoints = Checkpoints(folder, options.seed, *inputs)
    cache, device = Cache(encoder, folder / "cache"), torch.device(options.device)
    run = Run(checkpoints, cache, model, train, dev, language, options.workers, device, earlier)
    return run, decoding
