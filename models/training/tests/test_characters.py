"""The third level's training."""

import json
from itertools import pairwise, permutations, product

import pytest
import torch
from conftest import SHIPPED

from corefer_training.characters import training
from corefer_training.characters.examples import resolve
from corefer_training.characters.network import Network, Settings
from corefer_training.characters.texts import Labelled, Speech
from corefer_training.characters.turns import log_partition


def kind_of_turn(last, new):
    speaker, addressee = (last.index(each) if each in last else 2 for each in new)
    return [(0, 1), (1, 0), (0, 2), (1, 2), (2, 0), (2, 1), (2, 2)].index((speaker, addressee))


def test_the_partition_function_sums_all_paths():
    entities = [[3, 5, -1], [5, 8, -1], [8, 3, -1]]
    potentials = torch.rand(3, 3, 3).double() * (1 - torch.eye(3))
    odds = torch.rand(3, 7).double()
    total = 0
    for path in product(permutations(range(3), 2), repeat=3):
        people = [[entities[at][place] for place in state] for at, state in enumerate(path)]
        turns = [odds[at, kind_of_turn(*two)] for at, two in enumerate(pairwise(people), 1)]
        own = [potentials[at][state] for at, state in enumerate(path)]
        total += torch.stack(turns + own).prod()
    found = log_partition(potentials[None], torch.tensor([entities]), odds[None], torch.ones(1, 3))
    assert found.item() == pytest.approx(total.log().item())


def test_a_feature_of_few_texts_is_left_out():
    texts = [[{"common": 1, f"name {number}": 1}] for number in range(4)]
    assert list(Network(texts, Settings(2, 1, 1, 1)).exported()["features"]) == ["", "common"]


def scene(first, second):
    lines = [
        ('"Where were you?"', f" asked {first}.", 1),
        (f'"I was at the mill, {first},"', f" said {second}. He sat down, and she watched him.", 2),
        ('"All day?"', " A tall stranger came up the road, and he bowed.", 1),
        ('"Most of it."', "", 2),
    ]
    text, speeches = f"{first} Lane met {second} Wood near Mrs. Lane.", []
    for words, rest, speaker in lines:
        speeches.append(Speech(len(text) + 2, len(text) + 2 + len(words), speaker, 3 - speaker))
        text += f"\n\n{words}{rest}"
    cast = {first.lower(): [1], f"{first.lower()} lane": [1], "mrs lane": [3]}
    cast |= {second.lower(): [2], f"{second.lower()} wood": [2]}
    pronouns = {text.index("He sat"): 2, text.index("she watched"): 1, text.index("him."): 2}
    pronouns[text.index("he bowed")] = -1
    return Labelled(first, text, speeches, cast=cast, pronouns=pronouns)


def test_training_labels_the_resolvers_examples_and_gives_it_weights(tmp_path, monkeypatch):
    names = zip(
        ["Ada", "Nora", "Ruth", "Edith", "Clara"],
        ["Tom", "Hugh", "Paul", "John", "Mark"],
        strict=True,
    )
    scenes = [scene(*two) for two in names]
    monkeypatch.setattr(
        training, "read_labelled", lambda *given: scenes[:4] if "train" in given else scenes[4:]
    )
    weights, trained_on = training.train_characters([SHIPPED], tmp_path, tmp_path, 1)
    assert trained_on == {SHIPPED: [each.text for each in scenes[:4]]}
    assert list(json.loads(weights.read_text())) == [
        name for each in training.ROUNDS for name in each
    ]

    (text,) = resolve(SHIPPED, tmp_path, weights, ["turn"], scenes[4:])
    speeches = [text.speech_at(example.about[0]) for example in text.examples("turn")]
    assert speeches == scenes[4].speeches
    assert sorted(text.people.values()) == [1, 2, 3]


def test_an_exported_network_scores_as_the_mean_of_its_members():
    example = {"a": 1.0, "b": 0.5}
    network = Network([[example]] * 4, Settings(4, 1, 1, 1, dropout=0, members=3))
    members = network(network.rows([example]), torch.tensor([0])).flatten()
    exported = network.exported()
    rows = {name: torch.tensor(row) for name, row in exported["features"].items()}
    (column,) = torch.tensor(exported["outputs"])
    score = (rows[""] + rows["a"] + rows["b"] / 2).relu() @ column[:-1] + column[-1]
    assert len(set(members.tolist())) == 3
    assert score.item() == pytest.approx(members.mean().item(), abs=0.03)
