"""The training command, on a tiny network and a made-up corpus file."""

import json
import random
import shutil

import pytest
import torch
from conftest import SHIPPED, TINY, shared_data

from corefer_training.__main__ import main
from corefer_training.folder import VOCABULARY, Decoding, read_folder, write_folder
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


def score(model, key, scratch):
    response = str(scratch / f"{model.name}.conll")
    run_node("cli.js", "resolve", key, "--model", str(model), "--to", "conll", "--out", response,
             "--language", "en", "--provider", "cpu")  # fmt: skip
    return json.loads("".join(run_node("cli.js", "score", key, response, "--json")))["conll"]


@pytest.fixture
def options(tmp_path):
    vocabulary = (SHIPPED / VOCABULARY).read_text(encoding="utf-8")
    write_folder(tmp_path / "start", Model(TINY), vocabulary, Decoding())
    train, dev = (
        write_corpus(tmp_path / "train.conll", 30, 1),
        write_corpus(tmp_path / "dev.conll", 8, 2),
    )
    return ["--from", str(tmp_path / "start"), "--train", train, "--dev", dev]


def test_a_tiny_run_learns(options, tmp_path):
    out = tmp_path / "learnt"
    assert (
        main(
            [
                *options,
                "--out",
                str(out),
                "--epochs",
                "12",
                "--rate",
                "10",
                "--ranker-effort",
                "0.03",
            ]
        )
        == 0
    )
    assert score(tmp_path / "start", options[-1], tmp_path) < 0.2
    assert score(out, options[-1], tmp_path) > 0.8


def test_a_seed_fixes_the_result_and_a_stopped_run_goes_on(options, tmp_path):
    def train(name):
        short = ["--epochs", "5", "--rate", "10", "--ranker-effort", "0.01"]
        assert main([*options, *short, "--out", str(tmp_path / name)]) == 0
        return (tmp_path / name / "manifest.json").read_text()

    first = train("a")
    assert train("b") == first
    (tmp_path / "a-run/cluster-ranker.pt").unlink()
    assert train("a") == first


def test_averaged_weights_lie_between_the_first_and_the_last(options, tmp_path):
    def moved(name, *more):
        short = ["--epochs", "3", "--rate", "10", "--ranker-effort", "0.001"]
        assert main([*options, *short, *more, "--out", str(tmp_path / name)]) == 0
        weights = torch.load(tmp_path / f"{name}-run/encoder.pt")["embedder.join.weight"]
        return (weights - read_folder(tmp_path / "start")[0].embedder.join.weight).norm()

    assert 0.3 < moved("mean", "--average") / moved("last") < 0.9


def test_a_model_keeps_its_context_and_an_older_one_has_72(options, tmp_path):
    manifest = tmp_path / "start/manifest.json"
    older = json.loads(manifest.read_text())
    del older["sizes"]["context"]
    manifest.write_text(json.dumps(older))
    assert read_folder(tmp_path / "start")[0].sizes.context == 72
    short = ["--epochs", "5", "--rate", "10", "--ranker-effort", "0.001", "--context", "168"]
    assert main([*options, *short, "--out", str(tmp_path / "wide")]) == 0
    assert read_folder(tmp_path / "wide")[0].sizes.context == 168


@pytest.mark.parametrize("context", ["-1", "171"])
def test_a_context_that_the_encoder_cannot_hold_is_refused(options, tmp_path, capsys, context):
    assert main([*options, "--context", context, "--out", str(tmp_path)]) == 1
    assert "from 0 to 170" in capsys.readouterr().err


def test_an_encoder_that_finds_no_mention_is_named_as_the_cause(options, tmp_path, capsys):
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
    short = ["--epochs", "8", "--rate", "10", "--ranker-effort", "0.005", "--ablations"]
    assert main([*options, *short, "--out", str(tmp_path / "out")]) == 0
    lines = capsys.readouterr().out.splitlines()
    rows = {cells[0]: cells[1:] for cells in (line[2:-2].split(" | ") for line in lines)}
    assert rows["without DISTANCE"][1] == "-2.42"
    assert rows["without PRETRAINING"][1] == "-5.01"
    assert float(rows["cluster ranker"][0]) > 50
    assert {"1", "2", "3", "with one-step costs", "less the mention ranker"} <= rows.keys()
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("option", "message"), [("--test", "does not exist"), ("--unlabelled", "give --from")]
)
def test_a_wrong_option_is_refused_before_training(options, tmp_path, capsys, option, message):
    assert main([*options[2:], option, str(tmp_path / "none"), "--out", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err


def test_a_run_with_no_corpus_says_what_to_give(tmp_path, capsys):
    assert main(["--out", str(tmp_path)]) == 1
    assert "give --data or --train" in capsys.readouterr().err
