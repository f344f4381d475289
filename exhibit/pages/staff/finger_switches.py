"""The finger's own switches, live, for staff to work by hand with the lid open."""

from msgspec import Struct

from exhibit.core.events import Event
from exhibit.core.finger import FingerSwitches, WatchSwitches
from exhibit.core.texts import Caption, Phrase, body, item, speech, unit
from exhibit.pages.staff.messages import MESSAGES
from exhibit.pages.staff.pages import Staff
from hardware.causes import Cause

REACHED, FREE, UNKNOWN = unit("Reached"), unit("Free"), unit("Not known")


class SwitchTile(Struct, frozen=True):
    name: Phrase
    state: Phrase
    on: bool | None  # as it is when it is worked, and when its wire is broken


def tiles(switches: FingerSwitches | None) -> tuple[SwitchTile, ...]:
    def tile(name: Phrase, on: bool | None, when_on: Phrase, when_off: Phrase) -> SwitchTile:
        return SwitchTile(name, UNKNOWN if on is None else when_on if on else when_off, on)

    switches = switches or FingerSwitches()
    return (
        tile(item("West home switch"), switches.home_west, REACHED, FREE),
        tile(item("South home switch"), switches.home_south, REACHED, FREE),
        tile(item("Tip’s contact"), switches.touching, unit("Touching"), FREE),
        tile(item("Lift’s switch"), switches.tip_down, unit("Tip down"), unit("Tip up")),
    )


class FingerSwitchTest(Staff):
    """A switch passes once it has been seen both ways, so one that is stuck or cut off cannot."""

    INTRODUCTION = body(
        "Open the lid. Work each home switch by hand, push the tip aside, and pull it down. Each gets a tick."
    )
    _seen: frozenset[SwitchTile] = frozenset()

    @property
    def switches(self) -> FingerSwitches | None:
        return self.tools.visit.finger.state.switches

    def passed(self, name: Phrase) -> bool:
        return {tile.on for tile in self._seen if tile.name == name} >= {True, False}

    def caption(self) -> Caption:
        if self.switches and self.switches.touching is None:
            return MESSAGES[Cause.LINK].caption
        states = (speech("{switch}: {state}.", switch=it.name, state=it.state) for it in tiles(self.switches))
        return Caption.of(self.heading, self.INTRODUCTION, tuple(states))

    def enter(self) -> None:
        self.tools.do(WatchSwitches(True))

    def leave(self) -> None:
        self.tools.do(WatchSwitches(False))

    def hear(self, event: Event) -> None:
        self._seen |= set(tiles(self.switches))
