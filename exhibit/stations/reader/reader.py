"""The small networks, what they have been shown, and the arbiter that chooses among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from exhibit.stations.reader.font import INK, Dots
from exhibit.stations.reader.network import Array, Networks

Lessons = Mapping[bytes, str]  # each picture's dots, and the sign that it shows
Indices = NDArray[np.intp]

NOTHING = ""  # the sign of a picture to which every network should say no
SURE = 0.8  # Kearsley's "minimal initial confidence level", for which he gives no figure
AT_ONCE = 512  # pictures in one query, which bounds the memory that it takes


def arbiter(confidences: Array) -> Indices:
    """Subsumption: for each picture, the most confident network suppresses all the others."""
    winners: Indices = confidences.argmax(axis=-1)
    return winners


def stacked(pictures: Iterable[bytes], dots: int) -> Dots:
    return np.frombuffer(b"".join(pictures), np.uint8).reshape(-1, dots)


def inputs(pictures: Dots) -> Array:
    return np.divide(pictures, INK, dtype=np.float32)


class Reader(Struct, frozen=True, eq=False):
    """One network for each sign. It keeps its lessons, so that learning one thing does not undo another."""

    signs: tuple[str, ...]
    networks: Networks
    lessons: Lessons
    pictures: Dots  # the lessons again, as arrays: a picture in each row,
    answers: Indices  # and which network should win it

    @classmethod
    def of(cls, signs: tuple[str, ...], networks: Networks, lessons: Lessons) -> Reader:
        places = {sign: place for place, sign in enumerate(signs)} | {NOTHING: -1}
        answers = np.fromiter(map(places.__getitem__, lessons.values()), np.intp)
        return cls(signs, networks, lessons, stacked(lessons, networks.sizes[0]), answers)

    @classmethod
    def blank(cls, dots: int, hidden: int, rate: float) -> Reader:
        """It has no network yet."""
        layers = (np.empty((0, hidden, dots + 1), np.float32), np.empty((0, 1, hidden + 1), np.float32))
        return cls.of((), Networks(layers, rate), {})

    def shown(self, lessons: Lessons, random: Random | np.random.Generator, hebbian: float) -> Reader:
        """With more lessons, which overrule the old. A new sign gets a network, begun on its first picture.

        `hebbian` is the strength of that start; 0 leaves the network random.
        """
        known = {*self.signs, NOTHING}
        firsts: dict[str, bytes] = {}
        for picture, sign in lessons.items():
            if sign not in known:
                firsts.setdefault(sign, picture)
        sizes = self.networks.sizes
        made = Networks.random(sizes, random, len(firsts))
        if hebbian:
            made = made.reinforced(inputs(stacked(firsts.values(), sizes[0])), hebbian)
        grown = replace(self, signs=(*self.signs, *firsts), networks=self.networks + made)
        return grown._keeping({**self.lessons, **lessons})

    def without(self, sign: str) -> Reader:
        return self._keeping({picture: other for picture, other in self.lessons.items() if other != sign})

    def _keeping(self, lessons: Lessons) -> Reader:
        """A sign that is left with no picture has its network destroyed."""
        wanted = set(lessons.values())
        kept = [place for place, sign in enumerate(self.signs) if sign in wanted]
        return Reader.of(tuple(self.signs[place] for place in kept), self.networks[kept], lessons)

    def confidences(self, pictures: Dots) -> Array:
        """[picture, sign]. Each network answers alone, so a row need not add up to 1."""
        return self.networks.query(inputs(pictures))

    def winners(self, pictures: Dots) -> tuple[Indices, Array]:
        """Which network wins each picture, and with what confidence."""
        winners, confidence = np.empty(len(pictures), np.intp), np.empty(len(pictures), np.float32)
        for start in range(0, len(pictures), AT_ONCE):
            some = slice(start, start + AT_ONCE)
            confidences = self.confidences(pictures[some])
            winners[some], confidence[some] = arbiter(confidences), confidences.max(axis=1)
        return winners, confidence

    def mistakes(self) -> Indices:
        """The lessons that it gets wrong, or gets right without being sure."""
        winners, confidence = self.winners(self.pictures)
        return np.flatnonzero(np.where(confidence < SURE, -1, winners) != self.answers)

    def practised(self, chosen: Indices) -> Reader:
        """One step on some lessons: each network should say yes to its own sign, and no to the rest."""
        targets = self.answers[chosen, None] == np.arange(len(self.signs))
        return replace(self, networks=self.networks.backprop(inputs(self.pictures[chosen]), targets))

    def retraining(self, random: np.random.Generator, steps: int) -> Iterator[Reader]:
        """Itself, then the reader after each step, until it makes no mistake or the steps run out.

        A step takes a few mistakes, and rehearses other lessons beside them.
        """
        reader = self
        yield reader
        for step in range(steps):
            if step % (1 + len(self.lessons) // 64) == 0 and not len(mistakes := reader.mistakes()):
                return
            chosen = [random.choice(mistakes, 16), random.integers(len(self.lessons), size=80)]
            reader = reader.practised(np.concatenate(chosen))
            yield reader
