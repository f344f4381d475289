"""The visitor's menu, one press away from every screen: the stations first, and their experiments a level down."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from exhibit.core.content import Card
from exhibit.core.preferences import Preferences
from exhibit.core.texts import Caption, Phrase, action, body, item, title
from exhibit.maze.grid import Direction
from exhibit.pages.history.scene import ABOUT_WELCOME, CARDS, History, Welcome
from exhibit.pages.volume.scene import Volume
from exhibit.visit.scene import Control, Scene, Touchable, arrows
from exhibit.visit.station import Entry, Station
from exhibit.visit.visit import Visit

ACROSS, TILES = 3, 6  # large pictures in a row, and in all
MORE, TURN = "more", "more pictures"  # the names of the entries that lead on within the menu
EXPERIMENTS, NEXT_PAGE = item("Experiments"), item("More")

VOLUME = Entry.opening(
    Volume.name,
    item("Volume"),
    body("Make the sounds and the voice louder or softer."),
    lambda visit: Volume(visit.sounds, visit.voice, visit.navigator),
)


class Offer(Struct, frozen=True):
    stations: Sequence[Station]  # the main one first
    experiments: Sequence[Entry]
    others: Sequence[Entry]  # that are no machine

    @property
    def entries(self) -> list[Entry]:
        return [*(station.entry for station in self.stations), *self.experiments, *self.others]


def offer(
    stations: Mapping[str, Station],
    preferences: Preferences,
    withdrawn: Callable[[str], bool],
    cards: Sequence[Card],
    welcome: Sequence[Card],
) -> Offer:
    """The first station is always there. Staff choose among the others, and a scene that keeps failing is left out."""
    main, *others = stations.values()
    chosen = [
        main,
        *(stations[name] for name in preferences.among(it.name for it in others) if not withdrawn(name)),
    ]
    experiments = [
        entry for it in chosen for entry in (*it.things_to_try, *it.pages) if not withdrawn(entry.name)
    ]
    history = Entry.opening(
        History.name,
        item("The true story"),
        body("Who built it, and what came next."),
        lambda visit: History(
            cards, visit.navigator, {it.name: partial(it.choose, visit) for it in experiments}
        ),
    )
    greeting = Entry.opening(
        Welcome.name,
        *ABOUT_WELCOME,
        lambda visit: Welcome(welcome, visit.navigator, {}),
    )
    pages = (history, greeting, VOLUME) if welcome else (history, VOLUME)
    return Offer(chosen, experiments, [page for page in pages if not withdrawn(page.name)])


def _everything(stations: Mapping[str, Station]) -> Offer:
    return offer(stations, Preferences(), lambda name: False, (), [*CARDS.values()])


def every_entry(stations: Mapping[str, Station]) -> list[Entry]:
    """Whether or not it is on offer."""
    return _everything(stations).entries


def pictured(stations: Mapping[str, Station]) -> tuple[list[Phrase], list[Phrase]]:
    """The labels of the large pictures, and of the small ones."""
    offered = _everything(stations)
    large = [entry.label for entry in offered.entries if entry not in offered.others]
    return large, [EXPERIMENTS, NEXT_PAGE, *(entry.label for entry in offered.others)]


class Menu(Scene):
    """Up to six large pictures, and a row of small ones. What it offers cannot change during a visit."""

    name = "menu"

    def __init__(self, visit: Visit, offered: Offer) -> None:
        self._visit, self._offered = visit, offered
        self._show(below=False)

    def _show(self, below: bool, page: int = 0) -> None:
        offered = self._offered
        entries = offered.experiments if below else [station.entry for station in offered.stations]
        self._below, self.page, self.pages = below, page, max(1, math.ceil(len(entries) / TILES))
        self.title = (
            title("Experiments, {page} of {pages}", page=page + 1, pages=self.pages)
            if below
            else title("What next?")
        )
        self.large = entries[page * TILES : (page + 1) * TILES]
        turn = Entry(
            TURN,
            NEXT_PAGE,
            body("Page {page} of {pages}. Press Go for the next.", page=page + 1, pages=self.pages),
            lambda visit: self._show(below, (page + 1) % self.pages),
        )
        more = Entry(
            MORE,
            EXPERIMENTS,
            body("Things to try with the machines, and a look inside them."),
            lambda visit: self._show(below=True),
        )
        self.small = [turn] * (self.pages > 1) + ([] if below else [more, *offered.others])
        self.entry = self.large[0] if self.large else self.small[0]

    @property
    def rows(self) -> list[Sequence[Entry]]:
        large = (self.large[first : first + ACROSS] for first in range(0, len(self.large), ACROSS))
        return [row for row in (*large, self.small) if row]

    def caption(self) -> Caption:
        return Caption.of(self.entry.label, self.entry.blurb)

    def controls(self) -> Sequence[Control]:
        return (
            Control(action("Choose"), go=partial(self._take, self.entry)),
            arrows(action("Move"), self._move),
            Control(action("Back"), back=self._back),
        )

    def touches(self) -> Mapping[str, Touchable]:
        return {entry.name: Touchable(tap=partial(self._take, entry)) for row in self.rows for entry in row}

    def choose(self, name: str) -> None:
        """The entry of this name, on whichever page it is."""
        for entry in self._offered.entries:
            if entry.name == name:
                entry.choose(self._visit)

    def _take(self, entry: Entry) -> None:
        self.entry = entry
        entry.choose(self._visit)
        if self._below and self._visit.navigator.scene.name == self._offered.stations[0].name:
            self._show(below=False)  # from the main station, the menu opens at the top

    def _back(self) -> None:
        if self._below:
            self._show(below=False)
        else:
            self._offered.stations[0].entry.choose(self._visit)

    def _move(self, way: Direction) -> None:
        """Left and Right pass every picture in turn, so that either is enough."""
        rows, (right, up) = self.rows, way.delta
        if right:
            entries = [entry for row in rows for entry in row]
            self.entry = entries[(entries.index(self.entry) + right) % len(entries)]
        else:
            down, row = next((down, row) for down, row in enumerate(rows) if self.entry in row)
            other = rows[(down - up) % len(rows)]
            self.entry = other[min(row.index(self.entry), len(other) - 1)]
