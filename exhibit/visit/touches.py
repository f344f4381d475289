"""Follows each touch, and does what the scene's table says of the target on which it began."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from exhibit.core.events import Button, Pressed, Released
from exhibit.core.point import Point
from exhibit.core.touch import (
    Hold,
    Targets,
    TouchBegan,
    TouchEnd,
    TouchEnded,
    TouchEvent,
    TouchHeld,
    TouchMoved,
)
from exhibit.visit.navigator import Navigator
from exhibit.visit.scene import Action, Scene, Touchable

CORNER = "corner"  # staff hold one to give the PIN
BUTTONS = {button.value: button for button in Button}


def tab_touches(*acts: Action) -> dict[str, Touchable]:
    """What each of the tabs does."""
    return {f"tab {number}": Touchable(act) for number, act in enumerate(acts, 1)}


@dataclass
class Grip:
    """A touch that is under way."""

    scene: Scene
    target: str | None
    does: Touchable  # as the table stood when it began
    point: Point
    under: Targets
    dragged: bool = False
    passed: str | None = None  # the last of `does.over` that it was on
    pressing: Button | None = None

    @property
    def landing(self) -> str | None:
        """Where it would be dropped now."""
        return _first(self.under, self.does.drop) if self.dragged else None


def _first(under: Targets, among: Mapping[str, Action]) -> str | None:
    return next((name for name in under if name in among), None)


class Touches:
    """A tap counts when the hand lifts, by when a palm has shown itself. A target with a button's name is that button."""

    def __init__(
        self,
        navigator: Navigator,
        table: Callable[[], Mapping[str, Touchable]],
        press: Callable[[Pressed | Released], None],
        act: Callable[[Action], None],
        corner_held: Action,
    ) -> None:
        self._navigator, self._table, self._press, self._act = navigator, table, press, act
        self._corner_held = corner_held
        self._grips: dict[int, Grip] = {}

    @property
    def grips(self) -> list[Grip]:
        return [grip for grip in self._grips.values() if grip.scene is self._navigator.scene]

    def hear(self, event: TouchEvent) -> None:
        if isinstance(event, TouchBegan):
            target = next(iter(event.under), None)
            does = self._table().get(target or "", Touchable())
            self._grips[event.touch] = Grip(self._navigator.scene, target, does, event.point, event.under)
            return
        grip = self._grips.get(event.touch)
        if not grip:
            return
        if isinstance(event, TouchEnded):
            del self._grips[event.touch]
        if button := grip.pressing:
            slid_off = isinstance(event, TouchMoved) and grip.target not in event.under
            if slid_off or isinstance(event, TouchEnded):
                grip.pressing = grip.target = None
                self._press(Released(button))
        elif grip.scene is self._navigator.scene:
            self._follow(grip, event)

    def _follow(self, grip: Grip, event: TouchEvent) -> None:
        match event:
            case TouchHeld(hold=Hold.SHORT) if grip.target in BUTTONS:
                grip.pressing = BUTTONS[grip.target]
                self._press(Pressed(grip.pressing))
            case TouchHeld(hold=Hold.STAFF) if CORNER in grip.under:
                self._corner_held()
            case TouchMoved(point=point, under=under):
                if not grip.dragged:
                    self._pass_over(grip)
                grip.point, grip.under, grip.dragged = point, under, True
                self._pass_over(grip)
            case TouchEnded(how=how) if how is not TouchEnd.VOID:
                if grip.landing:
                    self._act(grip.does.drop[grip.landing])
                elif grip.target and grip.target in grip.under and not grip.passed:
                    self.tap(grip.target)

    def _pass_over(self, grip: Grip) -> None:
        name = _first(grip.under, grip.does.over)
        if name and name != grip.passed:
            grip.passed = name
            self._act(grip.does.over[name])

    def tap(self, target: str) -> None:
        if target in BUTTONS:
            self._press(Pressed(BUTTONS[target]))
            self._press(Released(BUTTONS[target]))
        elif tap := self._table().get(target, Touchable()).tap:
            self._act(tap)
