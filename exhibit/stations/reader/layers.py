"""Subsumption: layers that each look at the drawing and answer alone. One that speaks overrides those below it.

Within a layer, networks compete: the surest is heard (`arbiter`).
"""

from __future__ import annotations

from collections.abc import Iterable, Set
from enum import Enum, auto

import numpy as np
from msgspec import Struct

from exhibit.stations.reader.board import SIDE, Drawing, picture_of
from exhibit.stations.reader.font import INK, Dots
from exhibit.stations.reader.network import Array, Networks
from exhibit.stations.reader.reader import NOTHING, SURE, Indices, Reader, arbiter

MOST_WALLS = 28  # more than any letter has
NARROW = 0.08  # a Hebbian start of this strength is sure of its picture, and of those one dot away


class Level(Enum):
    """From the highest priority down."""

    REFLEX = auto()
    VARIATIONS = auto()
    LETTERS = auto()


class Variations(Struct, frozen=True, eq=False):
    """Kearsley's remedy for noise: one more network for each picture that was misread. Each is a single neuron."""

    signs: tuple[str, ...]
    networks: Networks

    @classmethod
    def none(cls, dots: int = SIDE * SIDE) -> Variations:
        return cls((), Networks((np.empty((0, 1, dots + 1), np.float32), np.empty((0, 1, 2), np.float32))))

    def taught(self, pictures: Dots, signs: Iterable[str]) -> Variations:
        """The newest come first, so that they win a tie."""
        blank = Networks(
            tuple(np.zeros((len(pictures), *it.shape[1:]), np.float32) for it in self.networks.layers)
        )
        made = blank.reinforced(pictures > INK // 2, NARROW)
        return Variations((*signs, *self.signs), made + self.networks)

    def winners(self, pictures: Dots) -> tuple[Indices, Array]:
        confidences = self.networks.query(pictures > INK // 2)
        return arbiter(confidences), confidences.max(axis=1)


def is_no_sign(drawing: Drawing) -> bool:
    """The reflex, which only counts the walls."""
    return not 0 < len(drawing) <= MOST_WALLS


def answers(reader: Reader, variations: Variations, drawing: Drawing) -> dict[Level, str]:
    """The sign from each layer that speaks. The letters always have a guess, and a variation must be sure."""
    picture, said = picture_of(drawing).reshape(1, -1), {}
    if is_no_sign(drawing):
        said[Level.REFLEX] = NOTHING
    for level, layer, least in ((Level.VARIATIONS, variations, SURE), (Level.LETTERS, reader, 0)):
        if layer.signs:
            [winner], [confidence] = layer.winners(picture)
            if confidence >= least:
                said[level] = layer.signs[winner]
    return said


def last_word(said: Iterable[Level], off: Set[Level] = frozenset()) -> Level | None:
    return next((level for level in said if level not in off), None)
