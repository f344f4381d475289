"""Turns the buttons' ups and downs into what the visitor means: a press, a stand-in's press, starting over."""

from collections.abc import Callable

from exhibit.core.events import Button, Pressed, Released
from exhibit.core.touch import Hold
from exhibit.visit.clock import Clock, Timer
from exhibit.visit.dead_buttons import DeadButtons
from exhibit.visit.navigator import Navigator
from exhibit.visit.scene import Action

START_OVER_HOLD = 1.5
STAND_IN_HOLD = 0.7
STAFF_PAIR = {Button.GO, Button.BACK}  # held together, they do as a corner of the screen does
SPARE_PAIR = {Button.LANGUAGE, Button.DOWN}  # for staff who have come because one of those is dead


class Presses:
    def __init__(
        self,
        clock: Clock,
        navigator: Navigator,
        dead: DeadButtons,
        meant: Callable[[Pressed | Released], None],
        start_over: Action,
        ask_for_pin: Action,
    ) -> None:
        self._navigator, self._dead, self._meant, self._start_over = navigator, dead, meant, start_over
        self._down: dict[Button, Button] = {}  # what each button that is down stands for
        self._ask_for_pin = ask_for_pin
        self._back, self._pair = Timer(clock, self._back_held), Timer(clock, self._pair_held)
        self._host = Timer(clock, self._host_held)

    def hear(self, event: Pressed | Released) -> None:
        button, standing = event.button, self._dead.stand_in
        hosting = standing if standing and button is standing.host else None
        if isinstance(event, Released):
            if hosting and self._host.running:
                self._host.cancel()
                self._press(button, hosting.tap)
            self._release(button)
        elif button in self._dead.unused:
            return
        elif not hosting:
            self._press(button, button)
        elif hosting.shared:
            self._host.start(STAND_IN_HOLD)
        else:
            self._press(button, hosting.dead)

    def hear_touch(self, event: Pressed | Released) -> None:
        """A button on the screen, which is never dead and stands in for none."""
        if isinstance(event, Pressed):
            self._press(event.button, event.button)
        else:
            self._release(event.button)

    def _press(self, button: Button, meant: Button) -> None:
        self._down[button] = meant
        if meant is Button.BACK and not self._navigator.scene.staff:
            self._back.start(START_OVER_HOLD)
        if set(self._down.values()) in (STAFF_PAIR, SPARE_PAIR):
            self._pair.start(Hold.STAFF.value)
        self._meant(Pressed(meant))

    def _release(self, button: Button) -> None:
        if meant := self._down.pop(button, None):
            self._pair.cancel()
            if meant is Button.BACK:
                self._back.cancel()
            self._meant(Released(meant))

    def _back_held(self) -> None:
        if not self._navigator.scene.staff:
            self._start_over()

    def _pair_held(self) -> None:
        before = self._navigator.scene
        self._ask_for_pin()
        if self._navigator.scene is not before and set(self._down.values()) == SPARE_PAIR:
            self._dead.doubt_go()

    def _host_held(self) -> None:
        if standing := self._dead.stand_in:
            self._press(standing.host, standing.hold)

    def tick(self) -> None:
        for timer in (self._back, self._pair, self._host):
            timer.tick()

    @property
    def deadline(self) -> float:
        return min(self._back.deadline, self._pair.deadline, self._host.deadline)
