"""Trains a model and exports it as a folder that Corefer can use."""

import argparse
import copy
import sys
from dataclasses import replace
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from .ablations import Ablations
from .corpora import CORPORA, READERS, read_corpora
from .corpora.files import read_files
from .corpora.predicted import read_predicted
from .corpora.text import Text, Unmarked
from .folder import VOCABULARY, Decoding, language_of, read_folder
from .multilingual import start_multilingual
from .networks.model import Model
from .networks.sizes import MOST_CONTEXT, Sizes
from .node import TrainingError
from .results import results
from .run import IMITATED, Run
from .stages.encoder import Schedule
from .stages.rankers import Recipe
from .stages.search import Search
from .stages.tallies import Tallying
from .tables import SCHEMES

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
#: A trained model has little to learn and much to lose.
FINE_TUNING_RATE = 0.3


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m corefer_training", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="the model folder to write")
    add("--run", type=Path, help="the folder for checkpoints (default: OUT-run)")
    add("--from", dest="start", type=Path, help="go on from this model folder")
    add("--encoder", default=ENCODER, help="else start from this 12 x 384 uncased BERT")
    add("--language", choices=CORPORA, help="of the new model (default: that of --from, or en)")
    add("--data", type=Path, help="the folder of public corpora")
    add("--corpora", nargs="+", choices=READERS, help="which (default: all of the language)")
    add("--train", type=Path, help="your own corpus: a file or folder that Corefer reads")
    add("--dev", type=Path, help="your own corpus to choose on")
    add("--test", type=Path, help="your own corpus to score the finished model on")
    add("--unlabelled", nargs="+", type=Path, help="prose for --from to label and learn from")
    add("--scheme", choices=SCHEMES, default="ontonotes", help="the scheme that yours trains")
    add("--epochs", type=float, default=6, help="of the encoder; 0 trains the rankers alone")
    add("--minutes", type=float, help="train the encoder this long, whatever the epochs")
    add("--rate", type=float, help="scales its learning rates (default: 1, or 0.3 with --from)")
    add("--average", action="store_true", help="end with the mean of its weights; needs --from")
    add("--context", type=int, help="subwords read before a window (default: as --from, or 72)")
    add("--ranker-effort", type=float, default=1, help="scales the steps of both rankers")
    add(
        "--workers", type=int, default=1, help="more are faster, but not repeatable; not on Windows"
    )
    add("--bfloat16", action="store_true", help="faster on a CPU that has it, else far slower")
    add("--seed", type=int, default=1)
    add("--ablations", action="store_true", help="print the paper's ablations and export nothing")
    return parser


def _texts(options: argparse.Namespace, split: str) -> list[Text]:
    texts = read_corpora(options.data, options.corpora, split) if options.data else []
    if own := getattr(options, split):
        texts += read_files(own, "own", options.scheme, Unmarked.NO_MENTION)
    if not any(a.entities for text in texts for a in text.annotations.values()):
        raise TrainingError(f"there is no annotated {split} text: give --data or --{split}")
    return texts


def _start(options: argparse.Namespace) -> tuple[Run, Decoding, float]:
    """The run at its first weights, their decoding, and the learning rate that suits them."""
    torch.manual_seed(options.seed)
    model, shipped = read_folder(options.start) if options.start else (Model(Sizes()), Decoding())
    if options.context is not None:
        model.sizes = replace(model.sizes, context=options.context)
    known = language_of(options.start) if options.start else "en"
    language = options.language or known
    options.corpora = options.corpora or list(CORPORA[language])
    train, dev = _texts(options, "train"), _texts(options, "dev")
    if options.unlabelled:
        if not options.start or language != known:
            raise TrainingError("--unlabelled needs a model of its language: give --from")
        train += list(read_predicted(options.unlabelled, options.start, train + dev))
    english: list[Text] = []
    if language != known:
        if not (options.start and options.data and known == "en"):
            raise TrainingError("a new language starts from English: give --from ../en and --data")
        english = read_corpora(options.data, list(IMITATED), "train")
        model, vocabulary = start_multilingual(model, language, (text.text for text in english))
    elif options.start:
        vocabulary = (options.start / VOCABULARY).read_text(encoding="utf-8")
    else:
        model.encoder.load_pretrained(options.encoder)
        vocabulary = Path(hf_hub_download(options.encoder, VOCABULARY)).read_text(encoding="utf-8")
    folder = options.run or options.out.with_name(options.out.name + "-run")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY).write_bytes(vocabulary.encode())
    model.encoder.in_bfloat16 = options.bfloat16
    run = Run(folder, model, train, dev, options.seed, language)
    if english:
        run.imitate(options.start, english)
    return run, shipped, FINE_TUNING_RATE if options.start and not english else 1


def _train(options: argparse.Namespace) -> None:
    torch.set_flush_denormal(True)
    if options.test and not options.test.exists():
        raise TrainingError(f"--test names {options.test}, which does not exist")
    if options.average and not options.start:
        raise TrainingError("--average takes in the first weights, so it needs --from")
    if not 0 <= (options.context or 0) <= MOST_CONTEXT:
        raise TrainingError(f"--context must be from 0 to {MOST_CONTEXT}")
    run, shipped, usual_rate = _start(options)
    schedule = Schedule(options.epochs, options.minutes, workers=options.workers)
    schedule.averaged = options.average
    schedule.encoder_rate *= options.rate or usual_rate
    schedule.head_rate *= options.rate or usual_rate

    def scaled(steps: int) -> int:
        return max(1, round(float(options.ranker_effort) * steps))

    steps = {objective: scaled(count) for objective, count in Recipe().steps.items()}
    tallying = Tallying(scaled(Tallying.mentions), scaled(Tallying.steps))
    recipe = Recipe(steps, search=Search(scaled(Search.texts)), tallying=tallying)
    run.encoder(schedule)
    untrained = copy.deepcopy(run.model)
    decoding = run.rankers(recipe)
    if options.ablations:
        models = (untrained, run.model, decoding)
        for line in Ablations(*models, *run.frozen(), recipe, run.seed, run.language).lines():
            print(line, flush=True)
    else:
        if run.language != "en" and not options.train:
            run.model.copy_scheme("prose")
        run.export(options.out, decoding, shipped.calibration)
        if options.test:
            print(*results(options.out, run.language, options.test, options.scheme), sep="\n")


def main(arguments: list[str] | None = None) -> int:
    try:
        _train(_parser().parse_args(arguments))
    except (TrainingError, FileNotFoundError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
