"""Makes a frozen encoder's folder from a model on the Hugging Face hub."""

import json
import random
from dataclasses import asdict
from pathlib import Path

from tokenizers.models import Unigram
from transformers import AutoTokenizer

from ..corpora.text import Text
from ..examples import prepare
from ..manifest import write_manifest
from .export import write_graph, write_weights
from .folder import FLOAT_GRAPH, INT8_GRAPH, TOKENIZER, Encoder, WindowSizes
from .heads import rank_heads
from .pretrained import Pretrained
from .vocabulary import cut_for_chinese

#: The trained layers read this many attention heads, or this share of a larger encoder's.
#: Each costs the cache 128 bytes a word.
HEADS, HEAD_SHARE = 32, 1 / 8
#: How many windows show each channel's range, and how many choose the heads.
RANGE_WINDOWS, PROBE_WINDOWS = 12, 300


def _write_tokenizer(
    folder: Path, source: str, language: str, texts: list[Text]
) -> tuple[dict[str, object], list[int] | None]:
    """Its section of the manifest, and the ids that it keeps, unless it keeps all."""
    tokenizer = AutoTokenizer.from_pretrained(source)
    backend = tokenizer.backend_tokenizer
    roles = {"open": "cls", "close": "sep", "pad": "pad", "unknown": "unk"}
    pieces = {role: getattr(tokenizer, f"{name}_token") for role, name in roles.items()}
    section: dict[str, object] = {"file": TOKENIZER, "spelling": "typeset", **pieces}
    if language != "zh" or not isinstance(backend.model, Unigram):
        backend.save(str(folder / TOKENIZER), pretty=False)
        return section, None
    definition, kept = cut_for_chinese(backend, (text.text for text in texts))
    compact = json.dumps(definition, ensure_ascii=False, separators=(",", ":"))
    (folder / TOKENIZER).write_text(compact, encoding="utf-8")
    return section | {"han_runs": True}, kept


def build_encoder(
    folder: Path,
    source: str,
    layers: int,
    language: str,
    texts: list[Text],
    workers: int,
    rng: random.Random,
) -> None:
    """`texts` are for training. Only which heads are read depends on their labels."""
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer, kept = _write_tokenizer(folder, source, language, texts)
    sections = {"tokenizer": tokenizer, "windows": asdict(WindowSizes())}
    write_manifest(folder, sections)
    labelled = [text for text in texts if text.annotations]
    windows = [(e, window) for e in prepare(labelled, folder) for window in e.windows]
    rng.shuffle(windows)
    # The short items would else be most of the windows.
    windows.sort(key=lambda pair: len(pair[0].windows) == 1)

    pretrained = Pretrained(source, layers)
    if kept:
        pretrained.keep_subwords(kept)
    pretrained.quantise([(w.subwords, w.words) for _, w in windows[:RANGE_WINDOWS]])
    weights = write_weights(folder, pretrained)
    config = pretrained.config

    def write(*graphs: str) -> None:
        for graph in graphs:
            write_graph(folder, pretrained, weights, graph)
        encoder = {
            "source": source,
            "layers": len(pretrained.layers),
            "state_layers": pretrained.state_layers,
            "states": len(pretrained.state_layers) * config.hidden_size,
            "heads": pretrained.heads,
            "head_size": config.hidden_size // config.num_attention_heads,
            "weights": weights,
        }
        write_manifest(folder, {**sections, "encoder": encoder})

    write(INT8_GRAPH)
    ranked = rank_heads(Encoder(folder), windows[:PROBE_WINDOWS], workers)
    count = max(HEADS, round(HEAD_SHARE * len(ranked)))
    pretrained.heads = sorted(pretrained.heads[place] for place in ranked[:count])
    write(INT8_GRAPH, FLOAT_GRAPH)
