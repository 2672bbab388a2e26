"""Trains the conditional random field of server/src/resolver/characters/turns.ts."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .examples import Resolved
from .network import Features, Network, Settings, fit
from .texts import NOBODY, UNKNOWN

#: A conversation is trained in pieces of this many quotations.
PIECE = 24
ROLE = Settings(hidden=24, outputs=2, epochs=8, batch=24, dropout=0, decay=0.05)
TURN = Settings(hidden=24, outputs=7, epochs=8, batch=24)
#: Pads a quotation's candidates.
NO_CANDIDATE = -2


class Line(NamedTuple):
    turn: Features
    roles: list[Features]
    entities: list[int]
    #: For the speaker and the addressee: which of the entities may be right.
    right: list[list[bool]]


def _allowed(text: Resolved, entities: list[int], person: int, is_speaker: bool) -> list[bool]:
    right = [text.people.get(entity) == person for entity in entities]
    if person == UNKNOWN or any(right):
        return [person == UNKNOWN or each for each in right]
    may_be_unnamed = not text.is_known(person) and (is_speaker or person != NOBODY)
    return [each == NOBODY or (may_be_unnamed and each not in text.people) for each in entities]


def _pieces(text: Resolved) -> Iterator[list[Line]]:
    roles = groupby(text.examples("role"), lambda example: example.about[0])
    starts = [start for start, _ in text.gold.runs()]
    lines = []
    for turn, (word, group) in zip(text.examples("turn"), roles, strict=True):
        examples, speech = list(group), text.speech_at(word)
        if not speech and text.is_within_speech(word):
            continue
        entities = [example.about[2] for example in examples]
        people = speech[2:] if speech and speech.speaker != 0 else (UNKNOWN, UNKNOWN)
        right = [_allowed(text, entities, person, not role) for role, person in enumerate(people)]
        # Nobody speaks to themselves, and where a label says so the addressee is left open.
        if sum(right[0]) == 1 and right[0] == right[1]:
            right[1] = [True] * len(entities)
        line = Line(turn.features, [example.features for example in examples], entities, right)
        if len(entities) > 1:
            lines.append((bisect_right(starts, text.answer["starts"][word]), line))
    for _, group_of_run in groupby(lines, lambda each: each[0]):
        run = [line for _, line in group_of_run]
        yield from (run[start : start + PIECE] for start in range(0, len(run), PIECE))


def carry(states: Tensor, same: Tensor, odds: Tensor) -> Tensor:
    """[..., speaker, addressee], summing to 1; `same` is [..., new candidate, old candidate]."""
    kept = same @ states @ same.mT
    reply = kept.mT
    rows, columns = same @ states.sum(-1, True), same @ states.sum(-2)[..., None]
    kinds = [kept, reply, rows - kept, columns - reply, rows.mT - reply, columns.mT - kept]
    masses = torch.stack([*kinds, 1 - torch.stack(kinds).sum(0)], -1)
    return (masses * odds[..., None, None, :]).sum(-1).clamp(min=1e-30)


def log_partition(potentials: Tensor, entities: Tensor, odds: Tensor, present: Tensor) -> Tensor:
    """`potentials` is [..., pieces, lines, speaker, addressee]; the others start with pieces."""
    total, states = torch.zeros((), dtype=torch.double), potentials[..., 0, :, :]
    for line in range(potentials.shape[-3]):
        if line > 0:
            same = (entities[:, line, :, None] == entities[:, line - 1, None, :]).double()
            states = carry(states, same, odds[:, line]) * potentials[..., line, :, :]
        mass = states.sum((-1, -2))
        total = total + mass.log() * present[:, line]
        states = states / mass[..., None, None]
    return total


def train_turns(texts: list[tuple[Resolved, bool]]) -> tuple[Network, Network]:
    """The role and the turn network. Each text comes with whether it is dev."""
    by_text = [(list(_pieces(text)), is_dev) for text, is_dev in texts]
    fitted = [[line for piece in each for line in piece] for each, is_dev in by_text if not is_dev]
    role = Network(((r for line in lines for r in line.roles) for lines in fitted), ROLE)
    turn = Network(((line.turn for line in lines) for lines in fitted), TURN)
    pieces = [piece for each, _ in by_text for piece in each]
    lines = [line for piece in pieces for line in piece]
    role_rows = role.rows([features for line in lines for features in line.roles])
    turn_rows = turn.rows([line.turn for line in lines])

    def split(sizes: list[int]) -> Tensor:
        return pad_sequence(list(torch.arange(sum(sizes)).split(sizes)), True, -1)

    of_piece, of_line = split(list(map(len, pieces))), split([len(line.roles) for line in lines])
    entities = pad_sequence([torch.tensor(line.entities) for line in lines], True, NO_CANDIDATE)
    right = pad_sequence([torch.tensor(line.right).T for line in lines], True)
    two_people = 1 - torch.eye(entities.shape[1])

    def losses(batch: Tensor) -> Tensor:
        picked = of_piece[batch]
        scores = role(role_rows, of_line[picked])[0].double().exp() * (
            of_line[picked, :, None] >= 0
        )
        both = torch.stack([scores, scores * right[picked]])
        potentials = both[..., :, None, 0] * both[..., None, :, 1] * two_people
        odds = turn(turn_rows, picked)[0].double().exp()
        free, gold = log_partition(potentials, entities[picked], odds, picked >= 0)
        loss: Tensor = (free - gold) / PIECE
        return loss

    fit("turns", [role, turn], losses, [is_dev for each, is_dev in by_text for _ in each])
    return role, turn
