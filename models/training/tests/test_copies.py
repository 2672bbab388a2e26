"""The changed copies of English texts keep their labels on the right words."""

import random
import re

import pytest

from corefer_training.corpora.jobs import JOBS, with_job_names, with_jobs
from corefer_training.corpora.labelled import labelled_text, parse_labels, read_items
from corefer_training.corpora.text import linked


def labelled(source):
    return labelled_text("t", "passages", *parse_labels(source), "plain")


def mentions(text):
    entities = sorted(text.annotations["prose"].entities.items())
    return [(text.text[slice(*span)], entity) for span, entity in entities]


def test_people_get_different_jobs_and_keep_their_pronouns():
    text = labelled("{p1*|Ada Byron} met {p2*|Tom}. {p1|She} liked {p2*|Tom} and {3|{p2|his} dog}.")
    copy = with_job_names(text, random.Random(1))
    first, second = re.match(r"The (.+) met the (.+?)\.", copy.text).groups()
    assert first != second
    assert {first, second} <= set(re.split(r",\s+", JOBS.strip()))
    assert mentions(copy) == [
        *((f"The {first}", 1), (f"the {second}", 2), ("She", 1)),
        *((f"the {second}", 2), ("his", 2), ("his dog", 3)),
    ]
    assert {facts.kind for facts in copy.facts.values()} == {"nominal", None}
    assert text.facts[0, 9].kind == "proper"


@pytest.mark.parametrize(
    "source",
    [
        "{p1*|Ada} left.",
        "{p1|She} left, did {p1*|Ada}.",
        "We saw Lady {p1*|Ada} as {p1|she} left.",
        "{p1*|Ada Byron} left, as {p1|she} and any Byron would.",
    ],
)
def test_a_text_that_would_teach_nothing_or_read_badly_is_left_out(source):
    assert with_job_names(labelled(source), random.Random(1)) is None


def test_an_excerpt_keeps_its_own_labels_alone():
    before = "{p1*|Tom} slept. " + "The rain fell on the roof. " * 8
    copies = list(with_jobs([labelled(before + "{p2*|Ada} woke, and {p2|she} rose.")]))
    assert copies
    for copy in copies:
        assert [(words.split()[0], entity) for words, entity in mentions(copy)] == [
            ("The", 2),
            ("she", 2),
        ]


def test_every_hard_item_parses_whole_and_none_is_dev():
    items = list(read_items("en/hard", "hard", "train"))
    assert len(items) == 1270
    for item in items:
        assert not set("{|}¶") & set(item.text), item.name
        assert all(words and words == words.strip() for words, _ in mentions(item)), item.name
        assert linked(item.annotations["prose"].entities), item.name
    assert not list(read_items("en/hard", "hard", "dev"))
