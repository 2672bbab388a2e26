"""What is measured on, or held out, is not trained on."""

import pytest
from conftest import SHIPPED, shared_data

from corefer_training.corpora import read_corpora, unlabelled
from corefer_training.corpora.held_out import held_out_names
from corefer_training.corpora.text import Annotation, Text, Unmarked
from corefer_training.fingerprints import FILE, fingerprints


def corpus(name, size):
    annotations = {"prose": Annotation({}, Unmarked.NO_MENTION)}
    return [Text(f"{name}{number}", name, "", annotations) for number in range(size)]


@pytest.mark.parametrize(("size", "held"), [(2, 0), (3, 1), (30, 7), (128, 20)])
def test_a_quarter_of_a_corpus_is_held_out_up_to_twenty(size, held):
    texts = corpus("own", size)
    assert len(held_out_names(texts + corpus("hard", 50))) == held
    assert held_out_names(texts) == held_out_names(texts[::-1])


def test_the_shipped_model_records_its_training_text_and_none_of_dev():
    stored = (SHIPPED / FILE).read_bytes()
    trained = {stored[start : start + 4] for start in range(0, len(stored), 4)}
    data, names = shared_data(""), ["passages", "gicoref", "labelled", "tales", "manual"]
    for text in read_corpora(data, names, "dev"):
        assert len(fingerprints(text.text) & trained) < 3, text.name
    for text in read_corpora(data, ["labelled"], "train"):
        assert fingerprints(text.text) & trained, text.name


def test_the_teachers_prose_holds_nothing_that_is_measured_on(monkeypatch):
    monkeypatch.setattr(unlabelled, "FILES", ("prose-en/novels/1[01][5-6_]*.txt",))
    data = shared_data("")
    news = [t for t in read_corpora(data, ["passages"], "dev") if t.name.startswith("news")]
    prose = unlabelled.read_unlabelled(data, news)
    books = {text.name.split("_")[0] for text in prose if text.name.endswith(".txt")}
    assert books == {"1064"}  # not 11, 105 or 1155
    words = "".join("".join(text.text.split()) for text in prose)
    assert news
    assert not any("".join(text.text.split())[100:200] in words for text in news)


def test_winogrande_gives_twins_whose_pronoun_fits_both_candidates():
    items = {item.text: item for item in read_corpora(shared_data(""), ["winogrande"], "train")}
    assert len(items) > 5000
    for text, item in items.items():
        entities = item.annotations["prose"].entities
        pronoun, *options = entities
        assert "_" not in text
        assert text[slice(*pronoun)].lower() in ("he", "she", "his", "her", "it", "they")
        assert sorted(entities[span] for span in options) == [1, 2]


def test_both_scripts_give_the_hashes_that_the_evaluation_is_tested_with():
    folder = SHIPPED.parents[1] / "test/fixtures/trained-on"
    hashes = fingerprints((folder / "text.txt").read_text(encoding="utf-8"))
    assert b"".join(sorted(hashes)) == (folder / FILE).read_bytes()
