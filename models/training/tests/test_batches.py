"""A text gives the same in a batch as alone, and a teacher's probabilities can be learnt."""

import copy
import random

import pytest
import torch
from conftest import CPU, SHIPPED, TINY, batch_for, reader

from corefer_training import batches, frozen
from corefer_training.corpora import within_words
from corefer_training.corpora.labelled import read_items
from corefer_training.corpora.text import Text
from corefer_training.encoder.folder import Encoder
from corefer_training.examples import prepare
from corefer_training.folder import read_folder
from corefer_training.mentions import Encoded
from corefer_training.networks.model import Model
from corefer_training.stages.label_losses import label_losses
from corefer_training.stages.labels import labels_of
from corefer_training.stages.layers import LayerTraining, Schedule
from corefer_training.stages.teacher import Teacher


@pytest.fixture(scope="module")
def shipped(texts):
    """Two texts of several windows with speech in them, and a short item."""
    spoken = [text for text in texts if text.quotations][:2]
    examples = prepare([*spoken, next(read_items("en/hard", "hard", "train"))], SHIPPED)
    assert [len(example.windows) > 1 for example in examples] == [True, True, False]
    return read_folder(SHIPPED)[0], examples, reader(Encoder(SHIPPED))


@torch.no_grad()
def test_the_losses_of_a_batch_are_the_sums_of_its_texts(shipped):
    model, examples, read = shipped

    def losses(chosen):
        readings, batch = batch_for(chosen)
        return label_losses(Encoded(model, batch, read(batch)), labels_of(readings, batch))

    apart = [losses([example]) for example in examples]
    for name, loss in losses(examples).items():
        assert loss.item() == pytest.approx(sum(each[name].item() for each in apart), rel=1e-3)
        assert loss > 0 or name == "syntax"


def test_a_text_that_is_read_in_parts_has_the_same_mentions(shipped, monkeypatch):
    model, examples, read = shipped
    (whole,) = frozen.freeze(model, examples[:1], read, 0.25, CPU)
    monkeypatch.setattr(batches, "MOST_WINDOWS", 1)
    monkeypatch.setitem(frozen.SUBWORDS, "cpu", 1)
    (parted,) = frozen.freeze(model, examples[:1], read, 0.25, CPU)
    assert parted.spans == whole.spans
    assert parted.entities.tolist() == whole.entities.tolist()
    torch.testing.assert_close(parted.table, whole.table, atol=1e-3, rtol=0)


def test_a_model_has_nothing_to_learn_from_itself(shipped):
    model, examples, read = shipped
    _, batch = batch_for(examples[:1])
    model.forget_detection()
    losses = Teacher(model, read, 1.0, []).losses(Encoded(model, batch, read(batch)))
    for name in ("links", "facts", "speakers", "syntax"):
        assert losses[name].item() == pytest.approx(0, abs=0.01)


def test_a_teacher_teaches_what_the_labels_do_not(shipped, encoder):
    teacher, examples, read = shipped
    own, (_, batch) = reader(encoder), batch_for(examples[2:])
    taught = Teacher(teacher, read, 1.0, examples[2:])
    untrained, distances = Model(TINY), []
    for each in (None, taught):
        model = copy.deepcopy(untrained)
        training = LayerTraining(
            model, examples[:1], own, Schedule(80, rate=0.01), CPU, teacher=each
        )
        training.run(random.Random(1), lambda: None)
        distances.append(taught.losses(Encoded(model.eval(), batch, own(batch))))
    for name in ("links", "syntax", "facts"):
        assert distances[1][name] < distances[0][name] / 2


def test_only_the_named_corpora_are_cut_to_their_words():
    texts = [Text(f"{corpus}{n}", corpus, "one two three") for corpus in "ab" for n in range(5)]
    kept = within_words(texts, {"a": 7})
    assert [text.corpus for text in kept] == [*"aa", *"bbbbb"]
    assert within_words(texts[::-1], {"a": 7}) == kept[::-1]
