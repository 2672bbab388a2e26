"""The labelled texts that the third level learns from."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..corpora import read_corpora
from ..corpora.held_out import held_out_names
from ..corpora.labelled import FOLDER, source_text
from ..corpora.text import Span, Text

#: For a speaker or an addressee: a crowd or no one, and one that the corpus does not give.
NOBODY, UNKNOWN = -1, -2
#: Of each language: the corpora whose speech is labelled, and those whose held-out texts are read.
#: The layers' links on texts that they have fitted would teach too much trust.
SPOKEN = {"en": ["scenes", "labelled"], "zh": ["fiction", "nonfiction", "measured"]}
HELD_OUT = {
    "en": ["litbank", "gum", "tales", "passages"],
    "zh": ["stories", "gcdt", "encyclopedia"],
}
#: In characters. Labelled runs of a novel lie further apart.
LONGEST_PAUSE = 6000


class Speech(NamedTuple):
    start: int
    end: int
    #: 0 if the quotation is no speech.
    speaker: int
    addressee: int


@dataclass
class Labelled:
    name: str
    text: str
    speeches: list[Speech]
    markup: str = "plain"
    #: Whether a quotation that `speeches` lacks is no speech.
    has_all_speech: bool = False
    #: Either the entity of each mention, or the people whom each name can mean.
    entities: dict[Span, int] = field(default_factory=dict)
    cast: dict[str, list[int]] = field(default_factory=dict)
    #: With a cast: whom a "he" or a "she" means, by where it starts.
    pronouns: dict[int, int] = field(default_factory=dict)

    def runs(self) -> list[Span]:
        """The stretches in which speech is labelled."""
        if self.has_all_speech:
            return [(0, len(self.text))]
        runs: list[Span] = []
        for start, end, *_ in sorted(self.speeches):
            joins = runs and start - runs[-1][1] < LONGEST_PAUSE
            runs.append((runs.pop()[0] if joins else start - 2, end))
        return runs


def name_key(name: str) -> str:
    """Equal for a cast's spelling of a name and the resolver's. The narrator's is empty."""
    return re.sub(r"^the |[^\w ]", "", name.lower()) or name


def _novels(data: Path, split: str) -> Iterator[Labelled]:
    for path in sorted((FOLDER / "en/novels").glob("*.jsonl")):
        row = json.loads(path.read_text(encoding="utf-8"))
        if row.get("split", "train") != split:
            continue
        cast = defaultdict(list)
        for number, person in enumerate(row["cast"], 1):
            for key in {*map(name_key, person["names"]), *([""] if "narrator" in person else [])}:
                cast[key].append(number)
        speeches = [Speech(*each) for each in row["quotations"]]
        text, pronouns = source_text(data, row["source"]), dict(row.get("pronouns", ()))
        yield Labelled(f"novel{path.stem}", text, speeches, cast=cast, pronouns=pronouns)


def _transcripts(data: Path, split: str) -> Iterator[Labelled]:
    """GUM's conversations, written out with a label before each turn."""
    for source in read_corpora(data, ["gum"], split):
        turns: list[tuple[str, str | None, str]] = []
        for sentence in source.sentences:
            words = source.text[slice(*source.span(sentence.start, sentence.end - 1))]
            if not sentence.speaker or not sentence.speaker.isalpha():
                continue
            if turns and turns[-1][0] == sentence.speaker:
                words = f"{turns[-1][2]} {words}"
                turns[-1] = (*turns[-1][:2], words)
            else:
                turns.append((sentence.speaker, sentence.addressee, words))
        numbers = {name: n for n, name in enumerate(dict.fromkeys(t[0] for t in turns), 1)}
        if len(numbers) < 2 or not all(sentence.speaker for sentence in source.sentences):
            continue
        text, speeches = "", []
        for speaker, addressee, words in turns:
            text += f"{speaker}: "
            whom = numbers.get(addressee, NOBODY) if addressee else UNKNOWN
            speeches.append(Speech(len(text), len(text) + len(words), numbers[speaker], whom))
            text += f"{words}\n\n"
        cast = {name_key(name): [number] for name, number in numbers.items()}
        yield Labelled(source.name, text, speeches, cast=cast)


def _labelled(text: Text) -> Labelled:
    speeches = [Speech(s, e, who or NOBODY, whom or NOBODY) for s, e, who, whom in text.speeches]
    if text.corpus == "litbank":
        speeches = [Speech(*span, who + 1, UNKNOWN) for span, who in text.quotations]
    shift = int(text.corpus == "litbank")  # its entities count from 0
    entities = {span: n + shift for span, n in text.annotations["prose"].entities.items()}
    return Labelled(text.name, text.text, speeches, text.markup, bool(text.speeches), entities)


def read_labelled(data: Path, language: str, split: str) -> list[Labelled]:
    texts = [text for text in read_corpora(data, SPOKEN[language], split) if text.speeches]
    if split == "train":
        others = read_corpora(data, HELD_OUT[language], split)
        held = held_out_names(others)
        texts += [text for text in others if text.name in held]
    labelled = list(map(_labelled, texts))
    if language == "en":
        labelled += [
            *(_transcripts(data, split) if split == "train" else ()),
            *_novels(data, split),
        ]
    # The resolver counts UTF-16 units.
    return [each for each in labelled if max(each.text) <= "\uffff"]
