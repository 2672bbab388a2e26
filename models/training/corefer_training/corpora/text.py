"""What every corpus becomes: a text, and labels as code-point ranges in it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto

Span = tuple[int, int]


class Unmarked(Enum):
    """What an annotation says of the phrases that it leaves out."""

    NO_MENTION = auto()
    SINGLETON = auto()
    #: They may corefer with each other, but with no marked mention.
    OTHER_ENTITY = auto()
    UNKNOWN = auto()


@dataclass
class Annotation:
    entities: dict[Span, int]
    unmarked: Unmarked


@dataclass
class Facts:
    """What a corpus says of one mention, beside its entity."""

    kind: str | None = None
    entity_type: str | None = None
    head: int | None = None  # an index into Text.words


@dataclass
class CorpusWord:
    span: Span
    tag: str | None = None
    parent: int | None = None  # a root is its own parent
    relation: str | None = None


@dataclass
class CorpusSentence:
    start: int
    end: int
    speaker: str | None = None
    starts_paragraph: bool = False
    addressee: str | None = None


@dataclass
class Text:
    name: str
    corpus: str
    text: str
    annotations: dict[str, Annotation] = field(default_factory=dict)  # by scheme
    markup: str = "plain"
    words: list[CorpusWord] = field(default_factory=list)
    sentences: list[CorpusSentence] = field(default_factory=list)
    facts: dict[Span, Facts] = field(default_factory=dict)
    #: Each quotation with its speaker, an entity of the `prose` annotation.
    quotations: list[tuple[Span, int]] = field(default_factory=list)
    #: Where all speech is labelled: start, end, speaker and addressee. Entity 0 is nobody.
    speeches: list[tuple[int, int, int, int]] = field(default_factory=list)
    #: A treebank's noun phrases, for a text whose annotation leaves most of them out.
    phrases: list[Span] = field(default_factory=list)
    #: It is not in the language of the model that is trained.
    is_foreign: bool = False

    @property
    def is_read_as_corpus(self) -> bool:
        """By its own words, sentences and speakers. LitBank's raw text has the paragraphs too."""
        return bool(self.sentences) and self.corpus != "litbank"

    @property
    def has_clusters(self) -> bool:
        """False if only a few links are labelled."""
        return any(each.unmarked is not Unmarked.UNKNOWN for each in self.annotations.values())

    def span(self, first: int, last: int) -> Span:
        return self.words[first].span[0], self.words[last].span[1]

    def respan(self, annotation: Annotation, moved: dict[Span, Span]) -> Annotation:
        """The annotation with some mentions' borders moved; their facts follow them."""
        for old, new in moved.items():
            if old in self.facts:
                self.facts.setdefault(new, self.facts[old])
        entities = {moved.get(span, span): entity for span, entity in annotation.entities.items()}
        return replace(annotation, entities=entities)

    def without_possessives(self, annotation: Annotation) -> Annotation:
        """Under `prose` a mention ends before its 's, so that a name is the name alone."""
        moved = {}
        for start, end in annotation.entities:
            for ending in ("'s", "\u2019s", "s'", "s\u2019"):
                if self.text.endswith(ending, start + 1, end):
                    moved[start, end] = (start, end - (2 if ending[1] == "s" else 1))
        return self.respan(annotation, moved)


def linked(entities: dict[Span, int]) -> dict[Span, int]:
    sizes = Counter(entities.values())
    return {span: entity for span, entity in entities.items() if sizes[entity] > 1}


def crosses(a: Span, b: Span) -> bool:
    return a[0] < b[0] < a[1] < b[1] or b[0] < a[0] < b[1] < a[1]
