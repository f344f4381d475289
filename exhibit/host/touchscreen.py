"""The screen as an input: it finds the targets under each touch. A mouse and a script work it too."""

from collections.abc import Callable, Sequence

from exhibit.cabinet.gestures import Gestures
from exhibit.core.commands import Command, SetTouch
from exhibit.core.events import Event
from exhibit.core.part import Part
from exhibit.core.point import Point
from exhibit.core.touch import Targets
from exhibit.host.exhibit import Exhibit
from exhibit.host.picture import picture
from exhibit.screen.layout import Area, Layout
from exhibit.screen.targets import targets
from exhibit.visit.touches import BUTTONS, CORNER

CORNER_SIZE = 110


def live_targets(exhibit: Exhibit, layout: Layout, now: float) -> list[tuple[str, Area]]:
    """Those on which a touch does something, or a drag can end. The topmost first."""
    screen, size = layout.screen, CORNER_SIZE
    corners = [
        (CORNER, Area(x, y, size, size)) for y in (0, screen.bottom - size) for x in (0, screen.right - size)
    ]
    try:
        table = exhibit.touch.table()
        live = {*BUTTONS, *table}.union(*(it.drop for it in table.values()))
        return [
            (str(name), area)
            for name, area in (*targets(picture(exhibit, layout, now)), *corners)
            if name in live
        ]
    except Exception as error:
        exhibit.fail(error)
        return []


class Touchscreen(Part):
    obeys = (SetTouch,)

    def __init__(self, exhibit: Exhibit, layout: Callable[[], Layout]) -> None:
        self._exhibit, self._layout = exhibit, layout
        self._gestures = Gestures(self.under)
        self._news: list[Event] = []
        self._targets: list[tuple[str, Area]] | None = None  # as they stand until the next turn

    def under(self, point: Point) -> Targets:
        if self._targets is None:
            self._targets = live_targets(self._exhibit, self._layout(), self._exhibit.visit.clock.now)
        return tuple(name for name, area in self._targets if area.holds(point))

    def obey(self, command: Command, now: float) -> None:
        assert isinstance(command, SetTouch)
        self._news += self._gestures.hear(command.contact, command.point, command.down, now)

    def tick(self, now: float) -> Sequence[Event]:
        news, self._news, self._targets = self._news, [], None
        return [*news, *self._gestures.tick(now)]

    @property
    def deadline(self) -> float:
        return self._gestures.deadline
