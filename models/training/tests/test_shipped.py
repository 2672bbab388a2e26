"""The shipped model, read back into PyTorch."""

import json

import pytest
import torch
from conftest import CPU, SHIPPED, reader, shared_data

from corefer_training.clustering import Merge, pass_scores, resolve, score_merges
from corefer_training.corpora import read_corpora
from corefer_training.encoder.folder import Encoder
from corefer_training.examples import prepare
from corefer_training.folder import read_folder
from corefer_training.frozen import freeze
from corefer_training.manifest import MANIFEST, read_manifest
from corefer_training.metrics import conll_f1, counts
from corefer_training.node import run_node
from corefer_training.tables import Attribute, Word


@pytest.fixture(scope="module")
def shipped(texts):
    model, decoding = read_folder(SHIPPED)
    chosen = [text for text in texts if text.markup == "plain"][-3:]
    # Each fits one block, so the second level has nothing to join.
    whole = read_corpora(shared_data(""), ["litbank"], "dev")[:4]
    examples, encoder = prepare(chosen + whole, SHIPPED), Encoder(SHIPPED)
    frozen = freeze(model, examples, reader(encoder), decoding.candidate, CPU)
    return model, decoding, examples, [text for text in frozen if text.name.endswith("/prose")]


@pytest.fixture(scope="module")
def rankers_alone(tmp_path_factory):
    """The shipped model without the third level, which only TypeScript has."""
    folder, manifest = tmp_path_factory.mktemp("model"), read_manifest(SHIPPED)
    for file in manifest["sha256"]:
        (folder / file).symlink_to(SHIPPED / file)
    del manifest["characters"]
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return folder


@pytest.mark.parametrize("ranker", ["cluster", "mention"])
def test_typescript_gives_the_same_clusters(shipped, rankers_alone, ranker):
    model, decoding, examples, frozen = shipped
    for example, text in zip(examples, frozen, strict=True):
        assert len(example.windows) > 1
        spans = [(example.starts[start], example.ends[end - 1]) for start, end in text.spans]
        clusters = resolve(model, text.table, decoding, ranker)
        ours = sorted([spans[row] for row in cluster] for cluster in clusters if len(cluster) > 1)
        options = ["--from", "text", "--to", "json", "--provider", "cpu", "--ranker", ranker]
        options += ["--model", str(rankers_alone)]
        (line,) = run_node("cli.js", "resolve", "-", *options, stdin=example.text.text)
        entities = json.loads(line)["entities"]
        assert sorted([(m["start"], m["end"]) for m in e["mentions"]] for e in entities) == ours
        assert len(ours) > 3


def test_typescript_gives_the_same_scores(shipped, tmp_path):
    model, decoding, _, frozen = shipped
    total, sides = 0, {"key": [], "response": []}
    for number, text in enumerate(frozen[3:]):
        entities = set(text.gold.values())
        key = [[span for span in text.gold if text.gold[span] == each] for each in entities]
        found = resolve(model, text.table, decoding, "cluster")
        response = [[text.spans[row] for row in cluster] for cluster in found]
        total += counts(key, response)
        words = ["w"] * max(end for _, end in [*text.gold, *text.spans])
        for name, clusters in (("key", key), ("response", response)):
            spans = [[(start, end - 1) for start, end in cluster] for cluster in clusters]
            document = {"doc_key": f"d{number}", "sentences": [words], "clusters": spans}
            sides[name].append(json.dumps(document) + "\n")
    for name, lines in sides.items():
        (tmp_path / f"{name}.jsonlines").write_text("".join(lines))
    files = [str(tmp_path / f"{name}.jsonlines") for name in sides]
    theirs = json.loads("".join(run_node("cli.js", "score", *files, "--json")))["conll"]
    assert 0.5 < theirs < 1
    assert conll_f1(total) == pytest.approx(theirs)


def test_the_manifest_has_the_columns_that_training_uses():
    columns = read_manifest(SHIPPED)["columns"]
    assert [Word[name.upper()] for name in columns["words"]] == list(Word)
    assert [Attribute[name.upper()] for name in columns["attributes"]] == list(Attribute)


@torch.no_grad()
def test_ranking_column_by_column_equals_the_ranking_that_is_trained(shipped):
    table = shipped[3][0].table
    ranker = read_folder(SHIPPED)[0].mention_ranker
    torch.testing.assert_close(
        ranker(table), ranker.rank(table, ranker.cheap_scores(table)), atol=1e-4, rtol=0
    )


@pytest.mark.parametrize("pooled", [1.0, 0.0])
@torch.no_grad()
def test_lone_mentions_score_the_same_in_both_rankers_at_the_start(shipped, pooled):
    table = shipped[3][0].table
    model, _ = read_folder(SHIPPED)
    model.cluster_ranker.start_from(model.mention_ranker, pooled)
    ranking = model.mention_ranker(table)
    merges = [Merge((a,), (30,)) for a in ranking.candidates[30].tolist()]
    torch.testing.assert_close(
        score_merges(model, table, merges), ranking.links[30], atol=1e-4, rtol=0
    )
    torch.testing.assert_close(pass_scores(model, table), ranking.no_antecedent)
