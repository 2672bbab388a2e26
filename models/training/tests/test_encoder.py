"""The exported encoder against the model that it is made from, and its cache."""

import onnxruntime
import pytest
import torch
from conftest import CPU, SHIPPED, batch_for
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from corefer_training.encoder.adapters import AdaptedEncoder
from corefer_training.encoder.cache import Cache
from corefer_training.encoder.folder import FLOAT_GRAPH
from corefer_training.examples import prepare
from corefer_training.networks.attention import attention_between
from corefer_training.tables import Word


@pytest.fixture(scope="module")
def windows(encoder, texts):
    return prepare(texts[:1], encoder.folder)[0].windows


def error(ours, theirs):
    return ((ours - theirs).norm() / theirs.norm()).item()


@torch.no_grad()
def test_states_and_attention_are_the_pretrained_models(encoder, pretrained, windows):
    subwords, words = windows[0].subwords, windows[0].words
    model = AutoModel.from_pretrained(pretrained, attn_implementation="eager")
    theirs = model(subwords[None], output_hidden_states=True, output_attentions=True)
    states, queries, keys = encoder.encode(subwords, words)

    first, last = words[:, Word.FIRST_SUBWORD], words[:, Word.LAST_SUBWORD]
    hidden = torch.cat(theirs.hidden_states[1:3], 2)[0]
    assert error(states, hidden[first] + hidden[last]) < 0.03

    # The third layer is not run, and still gives its attention.
    short = (first == last).nonzero()[:, 0]
    groups = torch.eye(len(words), dtype=torch.bool)[short]
    ours = attention_between(queries, keys, words, short, groups, 6)
    weights = torch.cat(theirs.attentions, 1)[0][:, last[short]][:, :, last[short]]
    expected = ((weights + 1e-5).log() / 3 + 2).permute(1, 2, 0)
    assert error(ours - expected.mean(), expected - expected.mean()) < 0.1


def test_the_float_graph_reads_a_padded_batch_as_the_integer_one_reads_each_window(
    encoder, windows
):
    assert len(windows[0].subwords) != len(windows[1].subwords)
    feeds = {
        name: pad_sequence([getattr(w, name) for w in windows[:2]], True, 1).int().numpy()
        for name in ("subwords", "words")
    }
    batch = onnxruntime.InferenceSession(encoder.folder / FLOAT_GRAPH).run(None, feeds)
    for place, window in enumerate(windows[:2]):
        for alone, padded in zip(encoder.encode(window.subwords, window.words), batch, strict=True):
            assert error(alone, torch.from_numpy(padded[place, : len(alone)])) < 0.03


@torch.no_grad()
def test_adapters_are_exported_beside_the_frozen_weights(encoder, texts, tmp_path):
    (_, batch), adapted = (
        batch_for(prepare(texts[:1], encoder.folder)),
        AdaptedEncoder(encoder, CPU),
    )
    window = min(batch.unpadded(), key=lambda window: len(window[0]))
    place = batch.lengths.argmin()
    for adapter in adapted.adapters:
        adapter.up.normal_(std=0.02)
    written = adapted.write(tmp_path / "adapted")
    ours = written.encode(*window)
    for network in (adapted, AdaptedEncoder(written, CPU)):
        for alone, batched in zip(ours, network.read(batch), strict=True):
            assert error(alone, batched[place, : len(alone)]) < 0.05
    assert error(ours.states, encoder.encode(*window).states) > 0.1
    for name in encoder.sections["encoder"]["weights"]:
        assert (written.folder / name).read_bytes() == (encoder.folder / name).read_bytes()


def test_no_shipped_weights_can_overflow_a_processor_without_vnni():
    layers = [load_file(path) for path in sorted(SHIPPED.glob("encoder-*.safetensors"))[1:]]
    matrices = [m.int() for layer in layers for m in layer.values() if m.dtype == torch.int8]
    assert len(matrices) == 10 * 6 + 2
    assert max((m[0::2] + m[1::2]).abs().max() for m in matrices) * 255 < 2**15


def test_the_cache_gives_back_the_encoders_output_and_encodes_once(encoder, windows, tmp_path):
    cache = Cache(encoder, tmp_path)
    cache.fill(windows, 2)
    written = {path: path.stat().st_ino for path in cache.folder.iterdir()}
    cache.fill([window.without_paragraphs() for window in windows], 1)
    assert {path: path.stat().st_ino for path in cache.folder.iterdir()} == written
    assert len(written) == len(windows)
    exact = encoder.encode(windows[1].subwords, windows[1].words)
    assert max(map(error, cache.of_window(windows[1].subwords, windows[1].words), exact)) < 0.01
