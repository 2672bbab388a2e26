"""Trains the networks that judge one example, or choose among a few."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..errors import TrainingError
from ..tables import IMPOSSIBLE
from .examples import Example, Resolved
from .network import Features, Network, Settings, fit
from .texts import NOBODY, UNKNOWN

#: One quotation in so many is also shown as speech within speech is, which the speaker head skips.
WITHOUT_POINTER = 6


class Choice(NamedTuple):
    options: list[Features]
    #: For each output: which options are right, the last being "none". All, if that is unknown.
    right: list[list[bool]]
    weight: float = 1


def _judgement(example: Example, yes: bool, weight: float = 1) -> Choice:
    return Choice([example.features], [[yes, not yes]], weight)


def _form(text: Resolved) -> Iterator[Choice]:
    for example in text.examples("form"):
        meaning = text.meaning(example.about[1])
        if meaning is not None:
            yield _judgement(example, meaning != NOBODY)


def _speech(text: Resolved) -> Iterator[Choice]:
    for example in text.examples("speech"):
        if speech := text.speech_at(example.about[0]):
            yield _judgement(example, speech.speaker != 0)
        elif text.gold.has_all_speech and not text.is_within_speech(example.about[0]):
            yield _judgement(example, False)


def _nearby(text: Resolved) -> Iterator[Choice]:
    for word, group in groupby(text.examples("nearby"), lambda example: example.about[0]):
        examples, speech = list(group), text.speech_at(word)
        if speech and speech.speaker != 0:
            people = [text.person(example.about[2]) for example in examples]
            people = [None if each == NOBODY else each for each in people]
            right = []
            for person in (speech.speaker, speech.addressee):
                is_right = [each == person for each in people]
                # An unnamed speaker may be any of the mentions that no name ties down.
                is_free = person == UNKNOWN or (
                    person == speech.speaker and not text.is_known(person)
                )
                free = [person == UNKNOWN or each is None for each in people]
                right.append([*free, True] if is_free else [*is_right, not any(is_right)])
            options = [example.features for example in examples]
            yield Choice(options, right)
            if word % WITHOUT_POINTER == 0:
                rest = (
                    {n: v for n, v in each.items() if "pointed at" not in n} for each in options
                )
                yield Choice([{**each, "no pointer": 1} for each in rest], right)


def _alias(text: Resolved) -> Iterator[Choice]:
    for example in text.examples("alias"):
        uses = example.about[1:]
        first, second = map(text.meaning, uses)
        if (
            first is None
            or second is None
            or any(map(text.is_shared, uses))
            or first == second == NOBODY
        ):
            continue
        rarer = min(len(text.forms[use]["uses"]) for use in uses)
        yield _judgement(example, first == second, min(rarer, 16) ** 0.25)


def _reunion(text: Resolved) -> Iterator[Choice]:
    for use, group in groupby(text.examples("reunion"), lambda example: example.about[1]):
        examples, person = list(group), text.meaning(use)
        if person is None or text.is_shared(use):
            continue
        examples = [each for each in examples if text.meaning(each.about[2]) is not None]
        examples = [each for each in examples if not text.is_shared(each.about[2])]
        right = [person != NOBODY and text.meaning(each.about[2]) == person for each in examples]
        if examples:
            weight = min(len(text.forms[use]["uses"]), 16) ** 0.25
            yield Choice([each.features for each in examples], [[*right, not any(right)]], weight)


def _link(text: Resolved) -> Iterator[Choice]:
    for mention, group in groupby(text.examples("link"), lambda example: example.about[1]):
        examples, person = list(group), text.meant.get(mention)
        # Where not everything is labelled, an unmarked description is unknown.
        if person is None and not text.gold.has_all_speech:
            continue
        options = [
            (text.people.get(entity), is_named)
            for *_, entity, is_named in (e.about for e in examples)
        ]
        right = [
            person is not None and meant == person and bool(is_named) for meant, is_named in options
        ]
        if not any(right):
            is_free = person is None or text.gold.cast
            right = [
                not is_named and (bool(is_free) or meant == person) for meant, is_named in options
            ]
            # Among the nameless, such labels cannot choose, so the rankers' choice stays.
            if is_free and right[0]:
                right[1:] = [False] * (len(right) - 1)
        if any(right):
            yield Choice([example.features for example in examples], [[*right, False]])


class Task(NamedTuple):
    choices: Callable[[Resolved], Iterator[Choice]]
    settings: Settings
    #: Whether none of the options can be chosen.
    has_none: bool = True


TASKS = {
    "form": Task(_form, Settings(hidden=12, outputs=1, epochs=30, batch=128, decay=0.5)),
    "speech": Task(_speech, Settings(hidden=12, outputs=1, epochs=8, batch=256)),
    "nearby": Task(
        _nearby,
        Settings(hidden=48, outputs=2, epochs=8, batch=128, decay=0.3, rate=0.006, least_uses=60),
    ),
    "alias": Task(
        _alias, Settings(hidden=16, outputs=1, epochs=24, batch=256, decay=0.2, members=4)
    ),
    "reunion": Task(
        _reunion, Settings(hidden=16, outputs=1, epochs=15, batch=64, decay=1.5, members=4)
    ),
    "link": Task(
        _link, Settings(hidden=32, outputs=1, epochs=12, batch=256, dropout=0, least_uses=40), False
    ),
}


def train_choices(name: str, texts: list[tuple[Resolved, bool]]) -> Network:
    """Each text comes with whether it is dev."""
    task = TASKS[name]
    by_text = [(list(task.choices(text)), is_dev) for text, is_dev in texts]
    trained_on = (
        (o for c in choices for o in c.options) for choices, is_dev in by_text if not is_dev
    )
    network = Network(trained_on, task.settings)
    choices = [choice for each, _ in by_text for choice in each]
    if not choices:
        raise TrainingError(f"the labelled texts have no example for the {name} network")
    rows = network.rows([option for choice in choices for option in choice.options])
    sizes = [len(choice.options) for choice in choices]
    options = pad_sequence(list(torch.arange(sum(sizes)).split(sizes)), True, -1)
    # "None" comes first, with a score of 0.
    right = pad_sequence([torch.tensor(choice.right).T.roll(1, 0) for choice in choices], True)
    weights = torch.tensor([choice.weight for choice in choices])

    def losses(batch: Tensor) -> Tensor:
        scores = network(rows, options[batch]).masked_fill(options[batch, :, None] < 0, IMPOSSIBLE)
        scores = torch.nn.functional.pad(
            scores, (0, 0, 1, 0), value=0 if task.has_none else IMPOSSIBLE
        )
        of_right = scores.masked_fill(~right[batch], IMPOSSIBLE).logsumexp(2)
        loss: Tensor = (scores.logsumexp(2) - of_right).sum(2).mean(0) * weights[batch]
        return loss

    fit(name, [network], losses, [is_dev for each, is_dev in by_text for _ in each])
    return network
