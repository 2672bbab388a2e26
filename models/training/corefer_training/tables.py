"""The columns and labels that the graphs share with the TypeScript resolver."""

from enum import IntEnum


class Word(IntEnum):
    """Columns of a window's word table: WORD_COLUMNS in server/src/resolver/windows.ts."""

    FIRST_SUBWORD = 0
    LAST_SUBWORD = 1
    SHAPE = 2
    QUOTING = 3
    BORDER = 4
    SENTENCE = 5
    PARAGRAPH = 6
    QUOTATION = 7
    SPEAKER = 8
    HASH = 9
    TERM = 10
    OWN = 11


class Attribute(IntEnum):
    """Columns of a mention table: Attribute in server/src/resolver/mentions.ts.

    Those before QUOTED count from the window's start, and are shifted when windows are joined.
    """

    START = 0
    END = 1
    SPEAKER_WORD = 2
    SENTENCE = 3
    PARAGRAPH = 4
    QUOTATION = 5
    ORDER = 6
    QUOTED = 7
    SPEAKER = 8
    SPEAKER_HASH = 9
    HEAD_HASH = 10
    FIRST_HASH = 11
    TEXT_HASH = 12
    KIND = 13
    POSITION = 14
    NESTED = 15
    DETECTION = 16
    NOUNS = 17


NOUN_COUNT = 4
ATTRIBUTE_COUNT = Attribute.NOUNS + NOUN_COUNT
MAX_WIDTH = 40
#: The score of what cannot be chosen. Finite, so that sums and softmaxes stay numbers.
IMPOSSIBLE = -1e4
#: A label that no loss reads.
UNLABELLED = -100

SCHEMES = ("prose", "ontonotes", "gum", "litbank")
KINDS = ("pronoun", "nominal", "proper", "list")
FEATURE_GROUPS = ("mention", "genre", "distance", "speaker", "matching", "attention")
ENTITY_TYPES = (
    *("person", "place", "organization", "animal", "plant"),
    *("object", "substance", "time", "event", "abstract"),
)
#: Which of these an entity takes is a side task: it teaches gender and number early.
PRONOUN_SETS = (
    ("he", "him", "his", "himself", "他"),
    ("she", "her", "hers", "herself", "她", "伊"),
    ("it", "its", "itself", "它", "牠"),
    ("they", "them", "their", "theirs", "themselves", "themself", "他们", "她们", "它们", "他們"),
)
PARTICIPANTS = {
    "en": (
        "i",
        "me",
        "my",
        "mine",
        "myself",
        "we",
        "us",
        "our",
        "you",
        "your",
        "yours",
        "yourself",
    ),
    "zh": ("我", "咱", "你", "妳", "您"),
}
NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS")
TAGS = (
    *NOUN_TAGS,
    *("PRP", "PRP$", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "JJ", "JJR", "JJS", "RB"),
    *("RBR", "RBS", "RP", "DT", "PDT", "IN", "TO", "CC", "CD", "EX", "POS", "UH", "WDT", "WP"),
    *("WP$", "WRB", "FW", "LS", "SYM", "HYPH", "$", ".", ",", ":", "``", "''", "-LRB-", "-RRB-"),
    "X",
)
RELATIONS = (
    *("root", "nsubj", "nsubj:pass", "nsubj:outer", "csubj", "obj", "iobj", "obl", "expl"),
    *("vocative", "ccomp", "xcomp", "advcl", "acl", "acl:relcl", "advmod", "aux", "aux:pass"),
    *("cop", "mark", "nmod", "nmod:poss", "appos", "nummod", "amod", "det", "case", "conj", "cc"),
    *("fixed", "flat", "compound", "parataxis", "discourse", "reparandum", "punct", "dep"),
)
