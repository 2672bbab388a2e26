"""What the resolver shows a network on one text, with the gold that labels it."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..node import run_node
from ..tables import KINDS
from .texts import NOBODY, Labelled, Speech, name_key

#: A form with this many uses that a cast lacks is none of its people's.
SURELY_SEEN = 4
#: The share of a form's uses that must be one person's.
STABLE = 0.8
#: Gold speech may or may not include its marks.
SLACK = 2


class Example(NamedTuple):
    features: dict[str, float]
    #: The word that it stands at, and what the network's caller says that it is about.
    about: list[int]


class Mention(NamedTuple):
    start: int
    end: int
    head: int
    kind: int
    #: Its entity once names are joined.
    by_names: int
    antecedent: int


class Resolved:
    def __init__(self, gold: Labelled, answer: dict[str, Any]) -> None:
        self.gold, self.answer = gold, answer
        self.mentions = [Mention(*row) for row in answer["mentions"]]
        self.forms = {form["uses"][0]: form for form in answer["forms"]}
        self._speeches = sorted(gold.speeches)

    def examples(self, network: str) -> Iterator[Example]:
        recorded = self.answer["networks"][network]
        names = [recorded["names"][feature] for feature in recorded["features"]]
        start = 0
        for end, about in zip(recorded["ends"], recorded["about"], strict=True):
            yield Example(
                dict(zip(names[start:end], recorded["values"][start:end], strict=True)), about
            )
            start = end

    def speech_at(self, word: int) -> Speech | None:
        offset = self.answer["starts"][word]
        at = bisect_left(self._speeches, (offset - SLACK,))
        return next((s for s in self._speeches[at : at + 1] if s.start <= offset + SLACK), None)

    def is_within_speech(self, word: int) -> bool:
        offset = self.answer["starts"][word]
        at = bisect_right(self._speeches, (offset - SLACK,))
        return at > 0 and offset < self._speeches[at - 1].end

    @cached_property
    def marked(self) -> dict[int, int]:
        """By mention: its gold entity, where the labels give one."""
        if self.gold.cast:
            people = ((f, self.gold.cast.get(name_key(f["text"]), ())) for f in self.forms.values())
            return {use: each[0] for form, each in people if len(each) == 1 for use in form["uses"]}
        starts, ends = self.answer["starts"], self.answer["ends"]
        by_border = defaultdict(list)
        for span in self.gold.entities:
            by_border[span[0]].append(span)
            by_border[-span[1]].append(span)
        marked = {}
        for number, (first, last, head, kind, *_) in enumerate(self.mentions):
            start, end = starts[first], ends[last - 1]
            spans = [s for s in by_border[start] + by_border[-end] if s[0] <= starts[head] < s[1]]
            best = min(spans, key=lambda s: abs(s[1] - s[0] - end + start), default=None)
            if best and (KINDS[kind] != "pronoun" or best == (start, end)):
                marked[number] = self.gold.entities[best]
        return marked

    @cached_property
    def people(self) -> dict[int, int]:
        """By predicted entity: whom its names, or else its nouns, or else its pronouns mean."""
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        weights = {"proper": 10_000, "nominal": 100}
        for number, entity in self.marked.items():
            mention = self.mentions[number]
            votes[mention.by_names][entity] += weights.get(KINDS[mention.kind], 1)
        return {entity: counts.most_common(1)[0][0] for entity, counts in votes.items()}

    @cached_property
    def meant(self) -> dict[int, int]:
        """Like `marked`, with a novel's pronouns and the descriptions that those are linked to."""
        meant = dict(self.marked)
        votes = defaultdict(list)
        for number, mention in enumerate(self.mentions):
            person = self.gold.pronouns.get(self.answer["starts"][mention.start])
            if person and mention.end - mention.start == 1:
                meant[number] = person
                votes[mention.antecedent].append(person)
        for number, people in votes.items():
            if (
                number >= 0
                and KINDS[self.mentions[number].kind] == "nominal"
                and len(set(people)) == 1
            ):
                meant.setdefault(number, people[0])
        return meant

    def person(self, mention: int) -> int | None:
        """Where a novel's labels do not tell, the resolver's own link stands in."""
        linked = self.people.get(self.mentions[mention].by_names) if self.gold.cast else None
        return self.meant.get(mention, linked)

    @cached_property
    def _known(self) -> set[int]:
        return set(self.marked.values())

    def is_known(self, person: int) -> bool:
        """Whether the labels tie any mention to them."""
        return person in self._known

    def is_shared(self, first_use: int) -> bool:
        """Whether the form is known to stand for several people."""
        if self.gold.cast:
            return len(self.gold.cast.get(name_key(self.forms[first_use]["text"]), ())) > 1
        return self.meaning(first_use) == NOBODY

    def meaning(self, first_use: int) -> int | None:
        """Whom a form always means: NOBODY if it is no one person, and None if that is unknown."""
        form = self.forms[first_use]
        if self.gold.cast:
            people = self.gold.cast.get(name_key(form["text"]), ())
            if not people and len(form["uses"]) < SURELY_SEEN:
                return None
            return people[0] if len(people) == 1 else NOBODY
        counts = Counter(self.marked[use] for use in form["uses"] if use in self.marked)
        if not counts:
            return None
        entity, count = counts.most_common(1)[0]
        return entity if count >= STABLE * counts.total() else NOBODY


def resolve(
    model: Path, cache: Path, weights: Path, networks: list[str], texts: list[Labelled]
) -> Iterator[Resolved]:
    # A text with no speech labelled teaches only about names.
    if not {"form", "alias", "reunion"} & set(networks):
        texts = [text for text in texts if text.speeches or text.entities]

    def request(text: Labelled) -> str:
        within = dict.fromkeys(("speech", "nearby", "role", "turn"), text.runs())
        within |= {"link": text.runs()} if text.cast else {}
        return json.dumps({"text": text.text, "markup": text.markup, "within": within}) + "\n"

    paths = map(str, (model, cache, weights))
    lines = run_node("characters.js", *paths, *networks, stdin="".join(map(request, texts)))
    return (Resolved(text, json.loads(line)) for text, line in zip(texts, lines, strict=True))
