from conftest import SHIPPED

from corefer_training.corpora.predicted import parts_of, read_predicted, surest_links
from corefer_training.corpora.text import Annotation, Text, Unmarked


def test_only_sure_links_and_their_names_are_kept():
    def entity(number, *confidences):
        name = {"start": 10 * number, "end": 10 * number + 1}
        others = [
            {"start": 10 * number + n, "end": 10 * number + n + 1, "confidence": confidence}
            for n, confidence in enumerate(confidences, 1)
        ]
        return {"id": number, "mentions": [name, *others]}

    assert surest_links({"entities": [entity(0, 0.5, 0.9), entity(1, 0.7)]}) == {
        (0, 1): 0,
        (2, 3): 0,
    }


def test_a_text_that_has_labels_is_not_labelled_again(tmp_path):
    known = "John came home late that night. He was tired, and he went to bed without any supper."
    (tmp_path / "dev.txt").write_text("Chapter 1\n\n" + known.replace(" and ", "\nand "))
    (tmp_path / "new.txt").write_text("Mary Smith lost her key. She found it later.")
    (text,) = read_predicted([tmp_path], SHIPPED, [Text("dev", "own", known)])
    prose = text.annotations["prose"]
    assert prose.entities[0, 10] == prose.entities[16, 19]
    assert prose.unmarked is Unmarked.UNKNOWN


def test_a_book_is_cut_between_paragraphs_and_its_labels_follow():
    paragraph = "Mary ran. " + "It rained. " * 90 + "\n\n"
    names = {(at, at + 4): 0 for at in range(0, 20 * len(paragraph), len(paragraph))}
    book = Text("book", "predicted", paragraph * 20, {"prose": Annotation(names, Unmarked.UNKNOWN)})
    parts = list(parts_of(book))
    assert [part.text.count("Mary") for part in parts] == [8, 8, 4]
    assert "".join(part.text for part in parts) == book.text
    marked = [p.text[slice(*span)] for p in parts for span in p.annotations["prose"].entities]
    assert marked == ["Mary"] * 20

    book.markup = "markdown"
    assert list(parts_of(book)) == [book]
