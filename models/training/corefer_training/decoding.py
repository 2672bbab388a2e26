"""What the resolver decides by, beside the networks."""

from dataclasses import dataclass, field

from .tables import KINDS
from .tallies import Units


@dataclass
class Decoding:
    """What the resolver decides by, beside the networks. Chosen on dev."""

    #: The probability above which a span may be linked, and above which it may stand alone.
    candidate: float = 0.25
    singleton: float = 0.5
    #: Pruning: a candidate gives an action if it scores within these of NA and of the best.
    near_na: float = 2.0
    near_best: float = 3.0
    #: Scores are divided by this to give probabilities.
    temperature: float = 1.0
    #: For each kind of mention, the slope and intercept that calibrate a confidence's logit, then
    #: the weights of its cues, if any. The pronouns of people are a kind of their own.
    calibration: dict[str, list[float]] = field(
        default_factory=lambda: {kind: [1.0, 0.0] for kind in (*KINDS, "personal")}
    )
    #: The words for a speaker and a hearer, whose links are less sure than their scores say.
    participants: list[str] = field(default_factory=list)
    #: How many of a cluster's latest mentions before a merge's mention represent it too.
    recent: int = 2
    #: The network that adds whole clusters' counts to s_c. With no units there is none.
    tallies: Units = ()
