"""When a button is dead, another does its job at a tap, and its own job when held."""

from collections.abc import Set

from msgspec import Struct

from exhibit.core.cabinet import Cabinet
from exhibit.core.events import Button
from exhibit.core.faults import Fault
from exhibit.visit.choices import StaffChoices
from exhibit.visit.faults import Faults
from exhibit.visit.navigator import Navigator
from exhibit.visit.scene import Scene
from hardware.causes import Cause

# The most needed first
NEED = (
    Button.GO,
    Button.BACK,
    Button.DOWN,
    Button.RIGHT,
    Button.UP,
    Button.LEFT,
    Button.LISTEN,
    Button.LANGUAGE,
)
HOSTS = (Button.LANGUAGE, Button.LISTEN)  # that can stand in for another


class StandIn(Struct, frozen=True):
    dead: Button
    host: Button
    shared: bool = True  # or else the host gives up its own job, so that staff can hold it down to jog

    @property
    def tap(self) -> Button:
        return min(self.dead, self.host, key=NEED.index)

    @property
    def hold(self) -> Button:
        return max(self.dead, self.host, key=NEED.index)


class DeadButtons:
    def __init__(self, cabinet: Cabinet, choices: StaffChoices, faults: Faults, navigator: Navigator) -> None:
        self._cabinet, self._choices, self._faults, self._navigator = cabinet, choices, faults, navigator
        self._not_fitted = cabinet.not_fitted
        self._go_doubted_in: Scene | None = None

    def doubt_go(self) -> None:
        """Gives Go a stand-in for as long as this scene lasts, since the PIN cannot be given without it."""
        self._go_doubted_in = self._navigator.scene

    def fit_all_but(self, names: Set[str]) -> None:
        """A USB panel has the buttons that were assigned."""
        self._not_fitted = frozenset(map(Button, names))

    @property
    def unused(self) -> frozenset[Button]:
        """Taken out of use by staff, so that a press is ignored."""
        return self._choices.chosen.unused_buttons

    @property
    def all(self) -> list[Button]:
        """Stuck, taken out of use or never fitted, the most needed first."""
        absent, faults = self.unused | self._not_fitted, self._faults.all
        if not (faults or absent):
            return []
        return [b for b in NEED if b in absent or Fault(Cause.BUTTON_STUCK, b.value) in faults]

    @property
    def _lacking(self) -> list[Button]:
        """A touch screen has every button, so beside one none is lacking."""
        if self._cabinet.touch:
            return []
        if self._go_doubted_in and self._go_doubted_in is self._navigator.scene:
            return list(dict.fromkeys((Button.GO, *self.all)))
        return self.all

    @property
    def stand_in(self) -> StandIn | None:
        dead = self._lacking
        if not (dead and (hosts := [host for host in HOSTS if host not in dead])):
            return None
        return StandIn(dead[0], hosts[0], shared=not self._navigator.scene.staff or dead[0] in HOSTS)

    @property
    def missing(self) -> frozenset[Button]:
        """Those that nothing stands in for, which must not be offered."""
        dead = self._lacking
        return frozenset(dead[1:] if dead and self.stand_in else dead)
