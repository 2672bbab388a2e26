"""Texts as the windows that the resolver would make of them, with labels on their tokens."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .corpora.text import Annotation, Span, Text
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

#: Values of Word.BORDER.
SENTENCE_BORDER, PARAGRAPH_BORDER = 1, 2


@dataclass
class Window:
    context_start: int  # token indices in the text
    start: int
    end: int
    counts: list[int]  # sentences, paragraphs and quotations
    subwords: Tensor  # [subwords]
    words: Tensor  # [words, Word], with the context on both sides

    def without_speakers(self) -> "Window":
        """As it would be in prose, where a turn is only a paragraph."""
        words = self.words.clone()
        words[:, Word.SPEAKER] = 0
        words[:, Word.BORDER].clamp_(max=PARAGRAPH_BORDER)
        return replace(self, words=words)

    def without_paragraphs(self) -> "Window":
        """As it would be in a corpus file that has only words and sentences."""
        words = self.words.clone()
        words[:, [Word.SPEAKER, Word.PARAGRAPH]] = 0
        words[:, Word.BORDER].clamp_(max=SENTENCE_BORDER)
        return replace(self, words=words, counts=[self.counts[0], 0, self.counts[2]])


@dataclass
class Example:
    """A text as the resolver reads it. Spans here count tokens."""

    text: Text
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

    def word(self, token: int) -> str:
        return self.text.text[self.starts[token] : self.ends[token]]


def gold_spans(example: Example, scheme: str, window: Window) -> dict[Span, int]:
    """The window's own marked mentions, counted from its context, with their entities."""
    shift = window.context_start
    return {
        (start - shift, end - shift): entity
        for (start, end), entity in example.annotations[scheme].entities.items()
        if window.start <= start and end <= window.end
    }


def prepare(texts: list[Text], folder: Path) -> list[Example]:
    """`folder` has the tokenizer, and a manifest with the windows' sizes."""
    requests = "".join(json.dumps(_request(text)) + "\n" for text in texts)
    answers = run_node("prepare.js", str(folder), stdin=requests)
    return [_example(text, json.loads(line)) for text, line in zip(texts, answers, strict=True)]


def _request(text: Text) -> dict[str, Any]:
    if not text.is_read_as_corpus:
        return {"text": text.text, "markup": text.markup}
    words = [
        {
            "text": text.text[start:end],
            "start": start,
            "end": end,
            "spaceAfter": text.text[end : end + 1].isspace(),
        }
        for start, end in (word.span for word in text.words)
    ]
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


def _example(text: Text, answer: dict[str, Any]) -> Example:
    ranges = answer["ranges"]
    if not text.is_read_as_corpus and any(ord(character) > 0xFFFF for character in text.text):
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
    example = Example(text, windows, [r[0] for r in ranges], [r[1] for r in ranges])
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
