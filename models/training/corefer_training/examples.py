"""Texts as the windows that the resolver would make of them, with labels on their tokens."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .corpora.text import Annotation, Span, Text
from .networks.sizes import Sizes
from .node import run_node
from .tables import (
    ENTITY_TYPES,
    KINDS,
    PRONOUN_SETS,
    RELATIONS,
    TAGS,
    UNLABELLED,
    Word,
)

#: How a text may reach the resolver: as prose, as a corpus file, or as one with only its words.
VIEWS = ("raw", "corpus", "bare")


@dataclass
class Window:
    context_start: int  # token indices in the text
    start: int
    end: int
    counts: list[int]  # sentences, paragraphs and quotations
    subwords: Tensor  # [subwords]
    words: Tensor  # [words, Word]


@dataclass
class Example:
    """One view of a text. Spans here count tokens."""

    text: Text
    view: str
    windows: list[Window]
    starts: list[int]  # each token's code-point range
    ends: list[int]
    annotations: dict[str, Annotation] = field(default_factory=dict)
    #: Head, kind, entity type and pronoun set of each marked span.
    facts: dict[Span, list[int]] = field(default_factory=dict)
    #: [tokens, 3]: tag, parent, relation. None without a treebank.
    syntax: Tensor | None = None
    quotations: list[tuple[Span, int]] = field(default_factory=list)
    phrases: list[Span] = field(default_factory=list)

    def tokens(self, span: Span) -> Span:
        return bisect_right(self.ends, span[0]), bisect_left(self.starts, span[1])


def views_of(text: Text) -> list[str]:
    """A corpus file has lost its spacing, so it has no raw view."""
    by_corpus = {"gum": list(VIEWS), "litbank": ["raw", "corpus"]}
    return by_corpus.get(text.corpus, ["corpus"] if text.sentences else ["raw"])


def prepare(
    texts: list[tuple[Text, str]], vocabulary: Path, context: int = Sizes.context
) -> list[Example]:
    requests = "".join(json.dumps(_request(text, view)) + "\n" for text, view in texts)
    answers = run_node("prepare.js", str(vocabulary), str(context), stdin=requests)
    return [_example(*pair, json.loads(line)) for pair, line in zip(texts, answers, strict=True)]


def _request(text: Text, view: str) -> dict[str, Any]:
    if view == "raw":
        return {"text": text.text, "markup": text.markup}
    words = [
        {"text": text.text[start:end], "start": start, "end": end}
        for start, end in (word.span for word in text.words)
    ]
    if view == "bare":
        return {"words": words, "sentences": [{"start": 0, "end": len(words)}]}
    sentences = [
        {
            "start": s.start,
            "end": s.end,
            "speaker": s.speaker,
            "startsParagraph": s.starts_paragraph,
        }
        for s in text.sentences
    ]
    return {"words": words, "sentences": sentences}


def _example(text: Text, view: str, answer: dict[str, Any]) -> Example:
    ranges = answer["ranges"]
    if view == "raw" and any(ord(character) > 0xFFFF for character in text.text):
        units = [0, *accumulate(1 + (ord(character) > 0xFFFF) for character in text.text)]
        ranges = [[bisect_left(units, offset) for offset in pair] for pair in ranges]
    windows = [
        Window(
            context_start=w["contextStart"],
            start=w["start"],
            end=w["end"],
            counts=w["counts"],
            subwords=torch.tensor(w["subwords"]),
            words=torch.tensor(w["words"]).view(-1, len(Word)),
        )
        for w in answer["windows"]
    ]
    example = Example(text, view, windows, [r[0] for r in ranges], [r[1] for r in ranges])
    example.quotations = [(example.tokens(span), speaker) for span, speaker in text.quotations]
    example.phrases = [span for span in map(example.tokens, text.phrases) if span[0] < span[1]]
    for scheme, annotation in text.annotations.items():
        spans = ((example.tokens(span), entity) for span, entity in annotation.entities.items())
        entities = {span: entity for span, entity in spans if span[0] < span[1]}
        example.annotations[scheme] = Annotation(entities, annotation.unmarked)
        _add_facts(example, annotation)
    if any(word.tag for word in text.words):
        example.syntax = _syntax(example)
    return example


def _index(labels: tuple[str, ...], label: str | None) -> int:
    return labels.index(label) if label in labels else UNLABELLED


def _last_token(example: Example, word: int) -> int:
    return max(example.tokens(example.text.words[word].span)[1] - 1, 0)


def _add_facts(example: Example, annotation: Annotation) -> None:
    text = example.text
    pronouns = {
        entity: number
        for (start, end), entity in annotation.entities.items()
        for number, forms in enumerate(PRONOUN_SETS)
        if text.text[start:end].lower() in forms
    }
    for span, entity in annotation.entities.items():
        labels = [UNLABELLED] * 3
        if facts := text.facts.get(span):
            head = UNLABELLED if facts.head is None else _last_token(example, facts.head)
            labels = [head, _index(KINDS, facts.kind), _index(ENTITY_TYPES, facts.entity_type)]
        example.facts.setdefault(example.tokens(span), [*labels, pronouns.get(entity, UNLABELLED)])


def _syntax(example: Example) -> Tensor:
    rows = [[UNLABELLED] * 3 for _ in example.starts]
    for index, word in enumerate(example.text.words):
        if word.tag is None:
            continue
        relation = word.relation or "dep"
        if relation not in RELATIONS:
            relation = relation.split(":")[0]
        rows[_last_token(example, index)] = [
            _index(TAGS, word.tag if word.tag in TAGS else "X"),
            _last_token(example, word.parent or 0),
            _index(RELATIONS, relation if relation in RELATIONS else "dep"),
        ]
    return torch.tensor(rows)
