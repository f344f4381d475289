"""A claim, its experiment and what the experiment finds."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from msgspec import Struct


class Verdict(StrEnum):
    HOLDS = "holds"
    BUILT_IN = "by construction"  # it restates a rule of ours, so it tests our code and not the paper
    CALIBRATED = "calibrated"  # we chose a reading or a layout because it gives this result
    IN_PART = "in part"
    NO_DIFFERENCE = "no difference"
    FAILS = "does not hold"


class Finding(Struct, frozen=True):
    """`measured` gives the figures in words. For the plot, `bars` has up to four of them, in `unit`."""

    measured: str
    holds: bool
    unit: str
    bars: dict[str, float]
    otherwise: Verdict = Verdict.FAILS  # the verdict if it does not hold


class Claim(Struct, frozen=True):
    """The paper's words in short. The experiment takes every random number from the generator that it is given."""

    paper: str
    claim: str
    experiment: Callable[[Random], Finding]
    at_best: Verdict = Verdict.HOLDS  # the verdict if it holds
