import torch
from conftest import TINY

from corefer_training.networks.encoder import Encoder
from corefer_training.tables import Word


def test_bfloat16_rounds_in_training_alone():
    encoder = Encoder(TINY)
    subwords, words = torch.randint(1, 100, (1, 6)), torch.zeros(1, 6, len(Word), dtype=torch.long)
    words[0, :, Word.FIRST_SUBWORD] = words[0, :, Word.LAST_SUBWORD] = torch.arange(6)

    def vectors(training, bfloat16):
        torch.manual_seed(1)
        encoder.in_bfloat16 = bfloat16
        return encoder.train(training)(subwords, words)

    assert torch.equal(vectors(False, True), vectors(False, False))
    rounded, exact = vectors(True, True), vectors(True, False)
    assert rounded.dtype == torch.float32
    assert 0 < (rounded - exact).abs().max() < 0.1
