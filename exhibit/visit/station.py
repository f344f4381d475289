"""What describes a station to the rest of the program."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from exhibit.core.texts import Phrase, stands_for
from exhibit.maze.machine import Machine
from exhibit.maze.sketch import Sketch
from exhibit.visit.scene import Scene
from exhibit.visit.visit import Visit

SwitchOn = Callable[[int, int, int], Machine]  # for a width, a height and a seed


class Entry(Struct, frozen=True):
    """Something that the menu offers: an `item`, a `body` that explains it, and what choosing it does."""

    name: str  # for scripts. An entry that opens a scene has that scene's name.
    label: Phrase
    blurb: Phrase
    choose: Callable[[Visit], object]

    @classmethod
    def opening(cls, name: str, label: Phrase, blurb: Phrase, make: Callable[[Visit], Scene]) -> Entry:
        return cls(name, label, blurb, lambda visit: visit.open(make))


class Paper(Struct, frozen=True):
    """The source that a station brings to life. Its `CLAIMS` are in the station's `claims.py`."""

    name: str  # for `theseus claims --paper`
    title: str


class MemoryPicture(Struct, frozen=True):
    """How a presentation shows what a machine remembers, in a maze of any size."""

    key: Phrase  # a `body`
    sketch: Callable[[Any], Sketch]  # of the machine. It must not give away its next choice.


class Station(Struct, frozen=True, kw_only=True):
    """Each folder in `stations` has one, as `STATION` in its `station.py`.

    Its `views` are a module of the same folder. That is named, and not imported, since `solve` must not load pygame.
    """

    entry: Entry  # its name is the station's, in settings, scripts, records and `solve --machine`
    place: int  # in the menu, the race and the claims; the lowest comes first
    things_to_try: tuple[Entry, ...] = ()  # that change its main scene
    pages: tuple[Entry, ...] = ()  # its other scenes
    machine: SwitchOn | None = None  # a maze machine: it then runs in `solve`, `present`, the race and claims
    racer: Phrase | None = None  # a `word`: what the race calls that machine
    memory: MemoryPicture | None = None
    # What it means here to get as far as each `Reach` past the start, in the report's English
    steps: tuple[str, str, str] = ("Saw it find the goal", "Saw it run again", "Saw it in a changed maze")
    views: str | None = None
    paper: Paper | None = None
    # Slow work that is needed once, in very short steps. The kiosk does it while nobody is there.
    homework: Callable[[Visit], Iterator[object]] | None = None

    def __post_init__(self) -> None:
        if self.racer:
            stands_for("racer", self.racer)

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def called(self) -> Phrase | str:
        """Its machine's name, for visitors."""
        return self.racer or self.name.capitalize()
