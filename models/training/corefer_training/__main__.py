"""Trains a model and exports it as a folder that Corefer can use."""

import argparse
import copy
import sys
from dataclasses import replace
from pathlib import Path

import torch

from .ablations import Ablations
from .corpora import CORPORA, READERS
from .corpora.unlabelled import read_unlabelled
from .decoding import Decoding
from .encoder.folder import MOST_CONTEXT
from .errors import TrainingError, exit_status
from .fingerprints import write_fingerprints
from .manifest import CHARACTERS
from .results import results
from .stages.cluster_features import FeatureTraining
from .stages.layers import Schedule
from .stages.rankers import Recipe
from .stages.search import Search
from .start import start_run
from .tables import SCHEMES

#: A trained model has little to learn and much to lose.
FINE_TUNING_RATE = 0.3
#: Of the layers, while adapters are trained with them.
RATE_WITH_ADAPTERS = 8e-4
#: A GPU takes a step of this size in about the time of a small one.
GPU_SUBWORDS = 12_000


def _limit(given: str) -> tuple[str, int]:
    corpus, _, words = given.partition("=")
    if corpus not in READERS or not words.isdecimal():
        raise argparse.ArgumentTypeError(f"{given} is not a corpus and a number, as in gap=50000")
    return corpus, int(words)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m corefer_training", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="the model folder to write")
    add("--run", type=Path, help="for checkpoints and the cache (default: OUT-run)")
    add("--from", dest="start", type=Path, help="go on from this model folder")
    add("--encoder", help="another encoder: a model folder's, or one from the hub")
    add("--layers", type=int, default=10, help="how many of a hub encoder's layers are run")
    add("--language", choices=CORPORA, help="of the new model (default: that of --from, or en)")
    add("--data", type=Path, help="the folder of public corpora")
    add("--corpora", nargs="+", choices=READERS, help="which (default: all of the language)")
    add("--words", nargs="+", type=_limit, metavar="CORPUS=N", help="use only this much of each")
    add("--train", type=Path, help="your own corpus: a file or folder that Corefer reads")
    add("--dev", type=Path, help="your own corpus to choose on")
    add("--test", type=Path, help="your own corpus to score the finished model on")
    add("--unlabelled", nargs="+", type=Path, help="prose for --from to label and learn from")
    add("--scheme", choices=SCHEMES, default="ontonotes", help="the scheme that yours trains")
    add("--epochs", type=float, default=8, help="of the layers; 0 trains the rankers alone")
    add("--minutes", type=float, help="train the layers this long, whatever the epochs")
    add("--adapter-epochs", type=float, default=0, help="then train on with the encoder's adapters")
    add("--teacher", type=Path, help="a better model folder, which the adapters learn from too")
    add("--rate", type=float, help="scales its learning rates (default: 1, or 0.3 with --from)")
    add("--average", action="store_true", help="end with the mean of its weights; needs --from")
    add("--context", type=int, help="subwords read before a window (default: as --from, or 148)")
    add("--ranker-effort", type=float, default=1, help="scales the steps of both rankers")
    add(
        "--workers", type=int, default=1, help="more are faster, but not repeatable; not on Windows"
    )
    add("--device", default="cpu", help="cpu, or cuda for the layers and adapters")
    add("--bfloat16", action="store_true", help="faster on a CPU that has it, else far slower")
    add("--seed", type=int, default=1)
    add("--ablations", action="store_true", help="print the paper's ablations and export nothing")
    return parser


def _train(options: argparse.Namespace) -> None:
    torch.set_flush_denormal(True)
    if options.test and not options.test.exists():
        raise TrainingError(f"--test names {options.test}, which does not exist")
    if options.average and not options.start:
        raise TrainingError("--average takes in the first weights, so it needs --from")
    if not 0 <= (options.context or 0) <= MOST_CONTEXT:
        raise TrainingError(f"--context must be from 0 to {MOST_CONTEXT}")
    if options.teacher and not (options.adapter_epochs > 0 and options.data):
        raise TrainingError("--teacher needs --adapter-epochs, and --data for its prose")
    on_gpu = options.device.startswith("cuda")
    if on_gpu and not torch.cuda.is_available():
        raise TrainingError("--device cuda needs a GPU and a build of PyTorch with CUDA")
    torch.backends.cuda.matmul.allow_tf32 = True
    # cuDNN's attention makes a plan for each shape, and every batch has another.
    torch.backends.cuda.enable_cudnn_sdp(False)
    run, before = start_run(options)
    prose = read_unlabelled(options.data, run.unfitted) if options.teacher else []
    subwords = GPU_SUBWORDS if on_gpu else Schedule.subwords
    schedule = Schedule(options.epochs, subwords=subwords, workers=options.workers)
    adapting = replace(schedule, epochs=options.adapter_epochs, rate=RATE_WITH_ADAPTERS)
    adapting.rate *= options.rate or 1
    adapting.adapter_rate *= options.rate or 1
    schedule.minutes, schedule.averaged = options.minutes, options.average
    schedule.rate *= options.rate or (FINE_TUNING_RATE if before else 1)

    def scaled(steps: int) -> int:
        return max(1, round(float(options.ranker_effort) * steps))

    steps = {objective: scaled(count) for objective, count in Recipe().steps.items()}
    feature_training = FeatureTraining(
        scaled(FeatureTraining.mentions), scaled(FeatureTraining.steps)
    )
    recipe = Recipe(steps, search=Search(scaled(Search.texts)), feature_training=feature_training)
    run.layers(schedule, is_new=before is None)
    if options.adapter_epochs > 0:
        run.adapters(adapting, options.teacher, prose)
    untrained = copy.deepcopy(run.model)
    decoding = run.rankers(recipe)
    if options.ablations:
        models = (untrained, run.model, decoding)
        for line in Ablations(*models, run.split, recipe, options.seed, run.language).lines():
            print(line, flush=True)
    else:
        # Whichever scheme `resolve` picks for a file, it then gets what was trained.
        trained = {scheme for text in run.train for scheme in text.annotations}
        scheme = "prose" if "prose" in trained and options.data else options.scheme
        if trained == {scheme} or not options.data:
            run.model.copy_scheme(scheme)
        if options.start and (options.start / CHARACTERS).exists():
            options.out.mkdir(parents=True, exist_ok=True)
            (options.out / CHARACTERS).write_bytes((options.start / CHARACTERS).read_bytes())
        run.export(options.out, decoding, before or Decoding(), scheme)
        write_fingerprints(options.out, (text.text for text in run.train + prose), options.start)
        if options.test:
            print(*results(options.out, run.language, options.test, options.scheme), sep="\n")


def main(arguments: list[str] | None = None) -> int:
    return exit_status(lambda: _train(_parser().parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
