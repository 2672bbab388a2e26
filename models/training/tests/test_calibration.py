import pytest

from corefer_training.stages.calibration import fit_logistic, named_entity

TEXT = "My name is Ada. Ada met Bo, a cook."
ENTITIES = {(0, 2): 1, (16, 19): 1}


@pytest.mark.parametrize(
    ("start", "end", "kind", "entity"),
    [
        (16, 19, "proper", 1),
        (11, 14, "proper", 1),
        (24, 26, "proper", None),
        (11, 14, "nominal", None),
    ],
)
def test_an_unmarked_use_of_a_name_means_its_bearer(start, end, kind, entity):
    name = {"start": start, "end": end, "kind": kind}
    assert named_entity(TEXT, ENTITIES, name, head_last=False) == entity


def test_one_large_wrong_entity_counts_for_less_than_as_many_small_right_ones():
    links = [{"reach": 0.5, "features": [0], "size": size} for size in [100] * 100 + [4] * 100]
    _, intercept, _ = fit_logistic(links, [False] * 100 + [True] * 100)
    # The odds are the ratio of the weights: the root of 100 / 4.
    assert intercept == pytest.approx(1.609, abs=0.01)
