"""Chooses the attention heads that tell most about coreference, with a small probe."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..examples import Example, Window, gold_spans
from ..losses import Truth, likelihood_loss
from ..networks.attention import attention_between
from ..tables import PARTICIPANTS, PRONOUN_SETS
from .folder import Encoder

PRONOUNS = {form for forms in (*PRONOUN_SETS, *PARTICIPANTS.values()) for form in forms} | {
    "们",
    "們",
}
CANDIDATES = 30
#: The words of a mention that attention to it is summed over. Later ones mostly describe it.
LEADING_WORDS = 3
FIRST_HAN = "\u3400"
HIDDEN, STEPS, BATCH, RATE = 48, 1000, 64, 5e-3
#: On the length of each head's weights, which drives those of a needless head to zero.
PENALTY = 0.006


class Question(NamedTuple):
    """Which of a window's earlier nouns, other than those that repeat it, is a mention's own?"""

    attention: Tensor  # [candidates, 2 x heads]
    distances: Tensor  # [candidates, 1]
    answers: Tensor  # [candidates]


def _questions(encoder: Encoder, example: Example, window: Window) -> list[Question]:
    scheme = "prose" if "prose" in example.annotations else next(iter(example.annotations))
    gold = sorted(gold_spans(example, scheme, window).items())
    if not gold:
        return []
    starts, ends = torch.tensor([span for span, _ in gold]).unbind(1)
    # In Chinese the head comes last, and each character is a word.
    is_han = torch.tensor(
        [example.word(window.context_start + end - 1) >= FIRST_HAN for end in ends.tolist()]
    )
    starts = torch.where(is_han, starts.maximum(ends - LEADING_WORDS), starts)
    ends = ends.minimum(starts + LEADING_WORDS)
    places = torch.arange(len(window.words))
    groups = (places >= starts[:, None]) & (places < ends[:, None])
    _, queries, keys = encoder.encode(window.subwords, window.words)
    heads = len(encoder.sections["encoder"]["heads"])
    attention = attention_between(queries, keys, window.words, ends - 1, groups, heads)
    last_words = [example.word(window.context_start + end - 1).lower() for end in ends.tolist()]
    questions = []
    for m, (_, entity) in enumerate(gold):
        rows = [a for a in range(m) if last_words[a] not in PRONOUNS][-CANDIDATES:]
        answers = torch.tensor([gold[a][1] == entity for a in rows])
        if answers.any() and all(last_words[a] != last_words[m] for a in rows):
            both_ways = torch.cat([attention[m, rows], attention[rows, m]], 1)
            questions.append(Question(both_ways, (m - torch.tensor(rows))[:, None].log(), answers))
    return questions


def rank_heads(encoder: Encoder, windows: list[tuple[Example, Window]], workers: int) -> list[int]:
    """Places in the encoder's list of heads, the most useful first."""
    count = len(encoder.sections["encoder"]["heads"])
    with ThreadPoolExecutor(workers) as pool:
        questions = [
            q for each in pool.map(lambda w: _questions(encoder, *w), windows) for q in each
        ]
    if not questions:
        return list(reversed(range(count)))
    attention, distances, true = (pad_sequence(list(x), True) for x in zip(*questions, strict=True))
    present = pad_sequence([torch.ones_like(q.answers) for q in questions], True)
    attention = (attention - attention[present].mean(0)) / (attention[present].std(0) + 1e-3)
    inputs = torch.cat([attention, distances], 2)
    first = nn.Linear(inputs.shape[2], HIDDEN)
    probe = nn.Sequential(first, nn.ReLU(), nn.Linear(HIDDEN, 1))
    optimizer = torch.optim.AdamW(probe.parameters(), weight_decay=0.1)
    for step, batch in enumerate(torch.randint(len(questions), (STEPS, BATCH))):
        truth = Truth(true[batch], present[batch] & ~true[batch])
        loss = likelihood_loss(probe(inputs[batch])[..., 0], truth) / BATCH
        lengths = first.weight[:, :-1].reshape(-1, count).norm(dim=0)
        optimizer.param_groups[0]["lr"] = RATE * (1 - step / STEPS)
        optimizer.zero_grad()
        (loss + PENALTY * lengths.sum()).backward()
        optimizer.step()
    ranked: list[int] = lengths.argsort(descending=True).tolist()
    return ranked
