"""The training command, on a tiny network and a made-up corpus file."""

import json
import random
import shutil

import pytest
import torch
from conftest import SHIPPED, TINY, shared_data

from corefer_training.__main__ import main
from corefer_training.corpora.labelled import read_written
from corefer_training.decoding import Decoding
from corefer_training.fingerprints import FILE, fingerprints
from corefer_training.folder import read_folder, write_folder
from corefer_training.manifest import read_manifest
from corefer_training.networks.model import Model
from corefer_training.node import run_node

PEOPLE = [("Mary", "She"), ("John", "He")]


def write_corpus(path, documents, seed):
    rng = random.Random(seed)
    rows = []
    for number in range(documents):
        rows.append(f"#begin document (d{number}); part 0")
        for _ in range(3):
            entity = rng.randrange(len(PEOPLE))
            for word in PEOPLE[entity]:
                sentence = [(word, f"({entity})"), (rng.choice(["ran", "sat"]), "-"), (".", "-")]
                rows += [f"d{number}\t0\t{i}\t{w}\t{cell}" for i, (w, cell) in enumerate(sentence)]
                rows.append("")
        rows.append("#end document")
    path.write_text("\n".join(rows) + "\n")
    return str(path)


def score(model, key, scratch, *options):
    response = str(scratch / f"{model.name}.conll")
    run_node("cli.js", "resolve", key, "--model", str(model), "--to", "conll", "--out", response,
             "--language", "en", "--provider", "cpu", *options)  # fmt: skip
    return json.loads("".join(run_node("cli.js", "score", key, response, "--json")))["conll"]


@pytest.fixture
def options(tmp_path, encoder):
    write_folder(tmp_path / "start", encoder, Model(TINY), Decoding())
    train, dev = (
        write_corpus(tmp_path / "train.conll", 30, 1),
        write_corpus(tmp_path / "dev.conll", 8, 2),
    )
    return ["--from", str(tmp_path / "start"), "--train", train, "--dev", dev]


def test_a_tiny_run_learns_serves_every_scheme_and_refits_its_confidence(options, tmp_path):
    out, short = tmp_path / "learnt", ["--epochs", "12", "--rate", "3", "--ranker-effort", "0.03"]
    assert main([*options, *short, "--out", str(out)]) == 0
    assert score(tmp_path / "start", options[-1], tmp_path) < 0.2
    assert score(out, options[-1], tmp_path) > 0.8
    assert score(out, options[-1], tmp_path, "--scheme", "prose") > 0.8
    assert read_folder(out)[1].calibration != Decoding().calibration


def test_a_run_starts_anew_over_a_pretrained_encoder_and_adapts_it(options, pretrained, tmp_path):
    short = ["--epochs", "3", "--ranker-effort", "0.01", "--layers", "1"]
    short += ["--adapter-epochs", "1"]
    out = tmp_path / "new"
    assert main([*options[2:], "--encoder", str(pretrained), *short, "--out", str(out)]) == 0
    assert len(read_manifest(out)["encoder"]["weights"]) == 4
    assert score(out, options[-1], tmp_path) > 0.8


def test_a_teacher_must_read_the_same_windows(options, tmp_path, capsys):
    taught = ["--teacher", str(SHIPPED), "--adapter-epochs", "1", "--context", "168"]
    data = ["--data", str(tmp_path), "--corpora", "labelled"]
    assert main([*options, *taught, *data, "--out", str(tmp_path / "out")]) == 1
    assert "same tokenizer and windows" in capsys.readouterr().err


def test_adapters_learn_from_a_teacher_whose_prose_is_recorded(options, tmp_path, monkeypatch):
    prose = next(read_written("en/explanatory", "unlabelled", "dev"))
    prose.annotations = {}
    monkeypatch.setattr("corefer_training.__main__.read_unlabelled", lambda *_: [prose])
    short = ["--epochs", "0", "--adapter-epochs", "6", "--rate", "6", "--ranker-effort", "0.005"]
    short += ["--data", str(tmp_path), "--corpora", "labelled", "--words", "labelled=0"]

    def train(name, *more):
        assert main([*options, *short, *more, "--out", str(tmp_path / name)]) == 0
        stored = (tmp_path / name / FILE).read_bytes()
        recorded = all(fingerprint in stored for fingerprint in fingerprints(prose.text))
        return read_manifest(tmp_path / name)["sha256"]["adapters.safetensors"], recorded

    (alone, known), (taught, recorded) = train("a"), train("b", "--teacher", str(tmp_path / "a"))
    assert (known, recorded) == (False, True)
    assert alone != taught


def test_a_model_of_format_1_is_refused_with_the_step_to_take(options, tmp_path, capsys):
    older = SHIPPED.parents[1] / "test/fixtures/model-format-1"
    assert main([*options[2:], "--from", str(older), "--out", str(tmp_path / "out")]) == 1
    assert "train on your corpus again" in capsys.readouterr().err


def test_a_seed_fixes_the_result_and_a_stopped_run_goes_on(options, tmp_path):
    def train(name):
        short = ["--epochs", "5", "--rate", "3", "--ranker-effort", "0.01"]
        assert main([*options, *short, "--out", str(tmp_path / name)]) == 0
        return (tmp_path / name / "manifest.json").read_text()

    first = train("a")
    assert train("b") == first
    next((tmp_path / "a-run").glob("cluster-ranker-*.pt")).unlink()
    assert train("a") == first

    # The same folders with other data must not give the old weights.
    write_corpus(tmp_path / "train.conll", 30, 3)
    assert json.loads(train("a"))["sha256"]["words.onnx"] not in first


def test_averaged_weights_lie_between_the_first_and_the_last(options, tmp_path):
    def moved(name, *more):
        short = ["--epochs", "3", "--rate", "3", "--ranker-effort", "0.001"]
        assert main([*options, *short, *more, "--out", str(tmp_path / name)]) == 0
        weights = torch.load(next(tmp_path.glob(f"{name}-run/layers-*.pt")))["embedder.join.weight"]
        return (weights - read_folder(tmp_path / "start")[0].embedder.join.weight).norm()

    assert 0.3 < moved("mean", "--average") / moved("last") < 0.9


def test_more_context_shortens_the_windows(options, tmp_path):
    short = ["--epochs", "5", "--rate", "3", "--ranker-effort", "0.001", "--context", "168"]
    assert main([*options, *short, "--out", str(tmp_path / "wide")]) == 0
    windows = read_manifest(tmp_path / "wide")["windows"]
    assert (windows["before"], windows["max"]) == (168, 310)


@pytest.mark.parametrize("context", ["-1", "201"])
def test_a_context_that_the_encoder_cannot_hold_is_refused(options, tmp_path, capsys, context):
    assert main([*options, "--context", context, "--out", str(tmp_path)]) == 1
    assert "from 0 to 200" in capsys.readouterr().err


def test_a_model_that_finds_no_mention_is_named_as_the_cause(options, tmp_path, capsys):
    assert main([*options, "--epochs", "0", "--out", str(tmp_path / "out")]) == 1
    assert "finds no mention in the training texts" in capsys.readouterr().err


def test_averaging_is_refused_from_untrained_weights(options, tmp_path, capsys):
    assert main([*options[2:], "--average", "--out", str(tmp_path)]) == 1
    assert "needs --from" in capsys.readouterr().err


def test_one_command_trains_on_conll_2012_files_and_scores_the_test_split(tmp_path, capsys):
    """LitBank's files have OntoNotes' columns; here they get its folders and endings too."""
    files = sorted(shared_data("en/litbank/coref/conll").glob("*.conll"))
    for split, chosen in {"train": files[:1], "dev": files[1:2], "test": files[2:4]}.items():
        (tmp_path / split / "nw/00").mkdir(parents=True)
        for path in chosen:
            shutil.copy(path, tmp_path / split / "nw/00" / f"{path.stem}.v4_gold_conll")
    splits = [word for s in ("train", "dev", "test") for word in (f"--{s}", str(tmp_path / s))]
    short = ["--epochs", "0", "--ranker-effort", "0.003", "--scheme", "litbank"]
    assert main(["--from", str(SHIPPED), *splits, *short, "--out", str(tmp_path / "out")]) == 0
    rows = [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[3:]]
    assert [row[0] for row in rows] == ["mention ranker", "cluster ranker"]
    for _, *metrics, conll in rows:
        assert float(conll) > 60
        assert float(conll) == pytest.approx(
            sum(float(cell.split(" / ")[2]) for cell in metrics) / 3, abs=0.11
        )


def test_the_ablations_stand_beside_the_papers_and_nothing_is_exported(options, tmp_path, capsys):
    short = ["--epochs", "8", "--rate", "3", "--ranker-effort", "0.005", "--ablations"]
    assert main([*options, *short, "--out", str(tmp_path / "out")]) == 0
    lines = capsys.readouterr().out.splitlines()
    rows = {cells[0]: cells[1:] for cells in (line[2:-2].split(" | ") for line in lines)}
    assert rows["without DISTANCE"][1] == "-2.42"
    assert "without ATTENTION" in rows
    assert rows["without PRETRAINING"][1] == "-5.01"
    assert float(rows["cluster ranker"][0]) > 50
    assert {"1", "2", "3", "with one-step costs", "less the mention ranker"} <= rows.keys()
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--test", "does not exist"),
        ("--unlabelled", "give --from"),
        ("--teacher", "needs --adapter-epochs"),
    ],
)
def test_a_wrong_option_is_refused_before_training(options, tmp_path, capsys, option, message):
    assert main([*options[2:], option, str(tmp_path / "none"), "--out", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err


def test_a_run_with_no_corpus_says_what_to_give(tmp_path, capsys):
    assert main(["--out", str(tmp_path)]) == 1
    assert "give --data or --train" in capsys.readouterr().err
