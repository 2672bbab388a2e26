"""The paper's mention embeddings, and the attributes from which its features are computed."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..tables import (
    ENTITY_TYPES,
    IMPOSSIBLE,
    KINDS,
    NOUN_COUNT,
    NOUN_TAGS,
    PRONOUN_SETS,
    Attribute,
    Word,
)
from .dropout import Dropout
from .padding import pick, real_words
from .sizes import Sizes


class Embedded(NamedTuple):
    vectors: Tensor  # [mentions, sizes.mention]
    attributes: Tensor  # [mentions, ATTRIBUTE_COUNT]
    heads: Tensor  # scores: [mentions, words]
    kinds: Tensor
    entity_types: Tensor
    pronoun_sets: Tensor


class MentionEmbedder(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.own = nn.Linear(sizes.width, sizes.word)
        self.head_word = nn.Linear(sizes.width, sizes.mention)
        self.head_states = nn.Linear(sizes.states, sizes.mention, bias=False)
        self.around = nn.Linear(sizes.width, sizes.word // 2)
        self.head_query = nn.Linear(2 * sizes.word, sizes.word)
        self.head_key = nn.Linear(sizes.width, sizes.word)
        self.join = nn.Linear(3 * sizes.word + 10 * (sizes.word // 2), sizes.mention)
        self.norm = nn.LayerNorm(sizes.mention)
        self.labels = nn.Linear(sizes.mention, len(KINDS) + len(ENTITY_TYPES) + len(PRONOUN_SETS))
        self.dropout = Dropout(0.2)
        self.scale = sizes.word**-0.5

    def forward(
        self,
        states: Tensor,
        vectors: Tensor,
        words: Tensor,
        choices: Tensor,
        spans: Tensor,
        detection: Tensor,
    ) -> Embedded:
        """`choices` is WordScores.choices(); `spans` is [mentions, 2], each with a probability."""
        places, real = torch.arange(vectors.shape[vectors.ndim - 2]), real_words(words)
        start, end = spans[..., 0], spans[..., 1]
        inside = (places >= start[..., None]) & (places < end[..., None])  # [mentions, words]
        own, around = self.own(vectors), self.around(vectors)
        around = around if real is None else around * real[..., None]

        ends = torch.cat([pick(own, start), pick(own, end - 1)], -1)
        heads = (self.head_query(ends) * self.scale) @ self.head_key(vectors).transpose(-1, -2)
        heads = heads.masked_fill(~inside, IMPOSSIBLE)
        head = heads.argmax(-1)
        speaker = pick(choices[..., 3], start)
        named = speaker != start

        def mean(chosen: Tensor, of: Tensor) -> Tensor:
            weights = (chosen if real is None else chosen & real[:, None]).float()
            return weights @ of / weights.sum(-1, keepdim=True).clamp(min=1)

        def word(place: Tensor) -> Tensor:
            """Zeros beyond the window."""
            picked: Tensor = (places == place[..., None]).float() @ around
            return picked

        sentence = words[..., Word.SENTENCE]
        embeddings = [
            ends,
            mean(inside, own),
            word(pick(choices[..., 2], head)),
            *(word(place) for place in (start - 2, start - 1, end, end + 1)),
            mean((places >= start[..., None] - 5) & (places < start[..., None]), around),
            mean((places >= end[..., None]) & (places < end[..., None] + 5), around),
            mean(sentence[..., None, :] == pick(sentence, start)[..., None], around),
            mean(start[..., None] + places >= 0, around),  # the window, for the paper's document
            word(speaker) * named[..., None].float(),
        ]
        joined = self.join(self.dropout(torch.cat(embeddings, -1)))
        # The word layers are narrow, so the head's frozen states come in directly too.
        of_head = self.head_word(self.dropout(pick(vectors, head)))
        mentions = self.norm(joined + (of_head + self.head_states(pick(states, head))))
        kinds, types, pronouns = self.labels(mentions).split(
            [len(KINDS), len(ENTITY_TYPES), len(PRONOUN_SETS)], -1
        )

        table = words.float()
        hashes, first = table[..., Word.HASH], pick(table, start)
        within = (start[..., None] >= start[..., None, :]) & (end[..., None] <= end[..., None, :])
        length = places[-1].float() + 1 if real is None else real.sum(1, keepdim=True)
        columns = {
            Attribute.START: start,
            Attribute.END: end,
            Attribute.SPEAKER_WORD: speaker,
            Attribute.SENTENCE: first[..., Word.SENTENCE],
            Attribute.PARAGRAPH: first[..., Word.PARAGRAPH],
            Attribute.QUOTATION: first[..., Word.QUOTATION],
            Attribute.ORDER: torch.zeros_like(start),  # set when windows are joined
            Attribute.QUOTED: first[..., Word.QUOTING] > 0,
            Attribute.SPEAKER: first[..., Word.SPEAKER],
            Attribute.SPEAKER_HASH: pick(hashes, speaker) * named.float(),
            Attribute.HEAD_HASH: pick(hashes, head),
            Attribute.FIRST_HASH: first[..., Word.HASH],
            Attribute.TEXT_HASH: (inside.float() * table[..., None, :, Word.TERM]).sum(-1),
            Attribute.KIND: kinds.argmax(-1),
            Attribute.POSITION: start.float() / length,
            Attribute.NESTED: within.float().sum(-1) > 1,
            Attribute.DETECTION: detection,
        }
        scalars = torch.stack([columns[column].float() for column in sorted(columns)], -1)
        is_noun = choices[..., None, :, 0] < len(NOUN_TAGS)
        attributes = torch.cat([scalars, _nouns(inside & is_noun, head, places, hashes)], -1)
        return Embedded(mentions, attributes, heads, kinds, types, pronouns)


def _nouns(is_noun: Tensor, head: Tensor, places: Tensor, hashes: Tensor) -> Tensor:
    """[mentions, NOUN_COUNT]: hashes of the nouns nearest the head, then zeros."""
    offsets = (places - head[..., None]).float()
    nearness = (100 - (offsets - 0.25).abs()) * is_noun.float()  # the quarter breaks ties
    # A window may have fewer words than NOUN_COUNT.
    best = nn.functional.pad(nearness, (0, NOUN_COUNT)).topk(NOUN_COUNT, -1)
    hashes = nn.functional.pad(hashes, (0, NOUN_COUNT))
    nouns = hashes[best.indices] if head.ndim == 1 else pick(hashes, best.indices)
    return nouns * (best.values > 0).float()
