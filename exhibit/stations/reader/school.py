"""The reader as the exhibit keeps it."""

from collections.abc import Iterator
from functools import cached_property
from weakref import WeakKeyDictionary

from msgspec import Struct

from exhibit.stations.reader.board import Drawing
from exhibit.stations.reader.contest import large_learning
from exhibit.stations.reader.drawings import LEARNING_STEPS, SHAPES, learning, teaching, verdict
from exhibit.stations.reader.layers import is_no_sign
from exhibit.stations.reader.network import Networks
from exhibit.stations.reader.reader import Reader
from exhibit.visit.scene import Action
from exhibit.visit.visit import Visit

SIGNS = tuple(dict.fromkeys(sign for sign, _ in SHAPES))
OWN_SIGNS = 5  # that a visitor may teach; one more takes the place of the oldest
NO_IDEA = 20  # per cent, below which the winner is not worth calling a guess
LOOK_LEARNING, LOOK_TEACHING = 200, 10  # steps between one look at the networks and the next


class Impression(Struct, frozen=True, cache_hash=True, dict=True):
    """A verdict for the screen: dots from 0 to 255, and each network's confidence in per cent."""

    dots: tuple[tuple[int, ...], ...]
    percents: tuple[tuple[str, int], ...]
    winner: str | None
    sure: bool

    @cached_property
    def leaders(self) -> list[tuple[str, int]]:
        """The winner and the runner-up."""
        return sorted(self.percents, key=lambda pair: (pair[0] != self.winner, -pair[1]))[:2]

    @property
    def guess(self) -> str | None:
        return self.winner if self.leaders[0][1] >= NO_IDEA else None


class School:
    """The letters and digits. They are learned once, and a visitor who leaves early only interrupts that."""

    def __init__(self) -> None:
        self._lessons = learning()
        self._progress = next(self._lessons)
        self._large_lessons: Iterator[Networks] | None = None
        self._large_steps = 0
        self.large: Networks | None = None  # the rival, which only the contest needs

    @property
    def reader(self) -> Reader:
        return self._progress.reader

    def done(self, with_large: bool) -> float:
        small = self._progress.done
        return (2 * small + self._large_steps / LEARNING_STEPS) / 3 if with_large else small

    def learning(self, with_large: bool, look: Action) -> Iterator[None]:
        """Very short steps. Now and then the networks are worth another `look`."""
        for step, progress in enumerate(self._lessons):
            self._progress = progress
            if step % LOOK_LEARNING == 0 or progress.done == 1:
                look()
            yield
        if with_large:
            self._large_lessons = self._large_lessons or large_learning(self.reader)
            for large in self._large_lessons:
                self.large, self._large_steps = large, self._large_steps + 1
                yield


_schools: WeakKeyDictionary[Visit, School] = WeakKeyDictionary()


def school_of(visit: Visit) -> School:
    """There is one for each exhibit."""
    if visit not in _schools:
        _schools[visit] = School()
    return _schools[visit]


class Pupil:
    """One visitor's reader: the school's, and the signs that they have taught it."""

    def __init__(self, school: School) -> None:
        self._school = school
        self._own_reader: Reader | None = None
        self.done = 1.0  # of the teaching under way
        self.own: dict[str, Drawing] = {}  # oldest first
        self.newest = ""
        self._taught = 0

    @property
    def _reader(self) -> Reader:
        return self._own_reader or self._school.reader

    def read(self, drawing: Drawing) -> Impression:
        """The reflex overrides the winner, though every network still has its say."""
        found = verdict(self._reader, drawing)
        winner = None if is_no_sign(drawing) else found.winner
        confidences = {**dict.fromkeys(SIGNS, 0.0), **found.confidences}
        percents = tuple((sign, round(100 * confidence)) for sign, confidence in confidences.items())
        return Impression(tuple(map(tuple, found.picture.tolist())), percents, winner, found.sure)

    def teaching(self, drawing: Drawing, look: Action) -> Iterator[None]:
        self.newest = sign = f"#{self._taught % OWN_SIGNS + 1}"
        self._taught += 1
        self.done = 0.0
        if self.own.pop(sign, None):
            self._own_reader = self._reader.without(sign)
        self.own[sign] = drawing
        look()
        yield
        for step, progress in enumerate(teaching(self._reader, drawing, sign, self._taught)):
            self.done, self._own_reader = progress.done, progress.reader
            if step % LOOK_TEACHING == 0 or self.done == 1:
                look()
            yield
