"""The model-labelled texts in ../labelled.

Those that a model wrote hold their labels, as {3|words}. For public texts there are only offsets.
"""

import csv
import io
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from .text import Annotation, Facts, Span, Text, Unmarked
from .tne import parted

FOLDER = Path(__file__).parents[2] / "labelled"
OPENING = r"\{(p?)(\d+)(\*?)\|"
QUOTATION = re.compile(r'“[^“”]{1,1500}”|「[^「」]{1,1500}」|(?<![^\s(])"[^"]{1,1500}"')
FIRST_PERSON = ("i", "me", "my", "myself", "我")
TREEBANK_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
#: Each mention's entity, and its flags: p for a person and * for a name. Entity 0 is no entity.
Labels = dict[Span, tuple[int, str]]
#: Start, end, and the entities of the speaker and the addressee; 0 is nobody.
Speech = tuple[int, int, int, int]


def parse_labels(source: str) -> tuple[str, Labels]:
    text = ""
    labels: Labels = {}
    opened: list[tuple[int, re.Match[str]]] = []
    for piece in re.split(r"(\{p?\d+\*?\||\})", source):
        if opening := re.fullmatch(OPENING, piece):
            opened.append((len(text), opening))
        elif piece == "}":
            start, opening = opened.pop()
            labels[start, len(text)] = (int(opening[2]), opening[1] + opening[3])
        else:
            text += piece
    return text, labels


def parse_speech(source: str) -> tuple[str, list[Speech]]:
    """Takes out the marks [SPEAKER>ADDRESSEE|...]. Offsets count the text without any marks."""
    rest, speeches, start = "", [], 0
    for number, piece in enumerate(re.split(r"\[(\d+>\d+)\|([^][]*)\]", source)):
        if number % 3 == 1:
            speaker, addressee = map(int, piece.split(">"))
            continue
        end = start + len(re.sub(OPENING + r"|\}", "", piece))
        if number % 3 == 2:
            speeches.append((start, end, speaker, addressee))
        rest, start = rest + piece, end
    return rest, speeches


def labelled_text(
    name: str, corpus: str, words: str, labels: Labels, markup: str, speeches: Sequence[Speech] = ()
) -> Text:
    text = Text(name, corpus, words, markup=markup)
    entities = {
        span: entity or fresh for fresh, (span, (entity, _)) in enumerate(labels.items(), 100_000)
    }
    for span, (_, flags) in labels.items():
        if flags:
            text.facts[span] = Facts("proper" if "*" in flags else None)
            text.facts[span].entity_type = "person" if "p" in flags else None
    text.annotations["prose"] = text.without_possessives(Annotation(entities, Unmarked.SINGLETON))
    if speeches:
        text.speeches = [(start, end, who, whom) for start, end, who, whom in speeches]
        text.quotations = [((start, end), who) for start, end, who, _ in speeches if who]
        return text
    # Where the speakers are not labelled, a quotation's "I" gives its own away.
    selves = [(s, e) for s, e in entities.items() if words[slice(*s)].lower() in FIRST_PERSON]
    for quotation in QUOTATION.finditer(words):
        start, end = quotation.span()
        speakers = {entity for span, entity in selves if start < span[0] < end}
        if len(speakers) == 1 and "\n\n" not in quotation[0]:
            text.quotations.append(((start, end), speakers.pop()))
    return text


def markup_of(name: str) -> str:
    return "markdown" if name.endswith(".md") else "plain"


def read_marked(path: Path, corpus: str) -> Text:
    marked, speeches = parse_speech(path.read_text(encoding="utf-8"))
    words, labels = parse_labels(marked)
    return labelled_text(path.stem, corpus, words, labels, markup_of(path.name), speeches)


def read_written(folder: str, corpus: str, split: str) -> Iterator[Text]:
    """About a tenth of the files, picked by name, are the dev split. There is no test split."""
    for path in sorted((FOLDER / folder).rglob("*.*")):
        if split == ("dev" if zlib.crc32(path.name.encode()) % 10 == 0 else "train"):
            yield read_marked(path, corpus)


def read_items(folder: str, corpus: str, split: str) -> Iterator[Text]:
    """One short text a line. They are harder than real text, so none is dev, to calibrate on."""
    for path in sorted((FOLDER / folder).glob("*.txt")) if split == "train" else ():
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            words, labels = parse_labels(line.replace(" ¶ ", "\n\n"))
            yield labelled_text(f"{path.stem}-{number}", corpus, words, labels, "plain")


@cache
def _rows(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8") as lines:
        if path.name.startswith("DRCD"):
            articles = json.load(lines)["data"]
            return {row["id"]: row["context"] for each in articles for row in each["paragraphs"]}
        if path.suffix == ".json":
            return {row["context_id"]: row["context_text"] for row in json.load(lines)}
        return {row["id"]: parted(row) for row in map(json.loads, lines)}


def source_text(data: Path, source: str) -> str:
    """What the offsets count in. labelled/README.md gives these rules."""
    path, _, row = source.partition("#")
    if row:
        return _rows(data / path)[row]
    text = (data / path).read_text(encoding="utf-8")
    if path.endswith(".csv"):
        return "\n\n".join(section["text"] for section in csv.DictReader(io.StringIO(text)))
    if not path.endswith(".xml"):
        return text
    text = re.sub(r"^<.*\n?", "", text, flags=re.MULTILINE)
    for name, bracket in TREEBANK_BRACKETS.items():
        text = text.replace(name, bracket)
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join("".join(map(str.strip, each.split("\n"))) for each in paragraphs)


def labelled_rows(file: str) -> set[str]:
    """The ids of the documents that `file` labels, where a source holds many."""
    with (FOLDER / file).open(encoding="utf-8") as lines:
        return {row["source"].partition("#")[2] for row in map(json.loads, lines)}


def read_offsets(data: Path, file: str, corpus: str, split: str) -> Iterator[Text]:
    with (FOLDER / file).open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row["split"] == split:
                words = source_text(data, row["source"])[row["start"] : row["end"]]
                labels = {(m[0], m[1]): (m[2], "".join(m[3:])) for m in row["mentions"]}
                markup, speeches = markup_of(row["source"]), row.get("quotations", ())
                yield labelled_text(row["name"], corpus, words, labels, markup, speeches)
