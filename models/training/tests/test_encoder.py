from dataclasses import replace

import pytest
import torch
from conftest import TINY

from corefer_training.networks.encoder import PACKING, Encoder
from corefer_training.tables import Word


def windows(*lengths):
    subwords = [torch.randint(1, 100, (length,)) for length in lengths]
    words = [torch.zeros(length, len(Word), dtype=torch.long) for length in lengths]
    for rows in words:
        rows[:, Word.FIRST_SUBWORD] = rows[:, Word.LAST_SUBWORD] = torch.arange(len(rows))
        rows[:, Word.SHAPE] = torch.randint(6, (len(rows),))
    return subwords, words


@pytest.mark.parametrize("shared", [False, True])
def test_packed_windows_do_not_see_each_other_or_their_padding(shared):
    encoder = Encoder(replace(TINY, frozen_layers=1, shared_subwords=shared)).eval()
    encoder.marks.data.normal_()
    subwords, words = windows(3, PACKING, PACKING + 5)
    for packed, *alone in zip(encoder.packed(subwords, words), subwords, words, strict=True):
        torch.testing.assert_close(packed, encoder(*(each[None] for each in alone))[0])


def test_bfloat16_rounds_the_packed_pass_alone():
    encoder = Encoder(TINY).eval()
    subwords, words = windows(6)

    def vectors(bfloat16):
        encoder.in_bfloat16 = bfloat16
        return encoder.packed(subwords, words)[0], encoder(subwords[0][None], words[0][None])

    (rounded, exported), (exact, usual) = vectors(True), vectors(False)
    assert torch.equal(exported, usual)
    assert rounded.dtype == torch.float32
    assert 0 < (rounded - exact).abs().max() < 0.1
