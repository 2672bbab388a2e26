"""Cuts a multilingual vocabulary down to what Chinese needs."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer

#: With ten layers, this many keep the model under 100 MB.
SUBWORDS = 21_200
#: Of the words in Han characters that no training text has, this share stays: the likeliest.
UNSEEN_SHARE = 0.35
SPACE = "\u2581"


def _is_han(character: str) -> bool:
    return unicodedata.name(character, "").startswith("CJK UNIFIED")


def _is_needed(subword: str) -> bool:
    """Han characters, or one letter or sign that Chinese or English text may hold."""
    bare = subword.removeprefix(SPACE)
    if len(bare) == 1 and not _is_han(bare):
        return ord(bare) < 0x180 or (bare == subword and unicodedata.category(bare)[0] == "P")
    return all(map(_is_han, bare))


def cut_for_chinese(tokenizer: Tokenizer, texts: Iterable[str]) -> tuple[dict[str, Any], list[int]]:
    """A new tokenizer.json, and the old id of each of its subwords.

    What room is left goes to the commonest subwords of `texts`. The resolver spells and spaces the
    words itself, so the tokenizer only splits them.
    """
    definition = json.loads(tokenizer.to_str())
    scored = definition["model"]["vocab"]
    special = [token for token in definition["added_tokens"] if token["content"] != "<mask>"]
    kept = {token["id"] for token in special}
    kept |= {number for number, (subword, _) in enumerate(scored) if _is_needed(subword)}
    counts = Counter(number for text in texts for number in tokenizer.encode(text).ids)
    unseen = [n for n in kept if n not in counts and len(scored[n][0]) > 1 and n >= len(special)]
    unseen.sort(key=lambda number: -scored[number][1])
    kept -= set(unseen[round(UNSEEN_SHARE * len(unseen)) :])
    commonest = [number for number, _ in counts.most_common() if number not in kept]
    ids = sorted([*kept, *commonest[: SUBWORDS - len(kept)]])
    spaces = {"type": "Metaspace", "replacement": SPACE, "prepend_scheme": "never", "split": True}
    definition |= {"added_tokens": special, "normalizer": None, "pre_tokenizer": spaces}
    definition["model"]["vocab"] = [[scored[n][0], round(scored[n][1], 3)] for n in ids]
    return definition, ids
