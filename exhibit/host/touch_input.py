"""Decides whom each touch is for: a button, the scene, the board, a blind visitor's gestures or the staff's corner."""

from collections.abc import Callable, Mapping, Sequence

from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.events import Button, Pressed, Released
from exhibit.core.touch import TouchBegan, TouchEnd, TouchEnded, TouchEvent
from exhibit.host.modes import Modes
from exhibit.visit.board_touches import BoardTouches
from exhibit.visit.by_ear import HOW_TO_BEGIN, ByEar
from exhibit.visit.idle import Idle
from exhibit.visit.presses import Presses
from exhibit.visit.scene import Action, Control, Touchable
from exhibit.visit.touches import BUTTONS, CORNER, Grip, Touches
from exhibit.visit.visit import Visit


class TouchInput:
    def __init__(
        self,
        visit: Visit,
        cabinet: Cabinet,
        idle: Idle,
        presses: Presses,
        modes: Modes,
        controls: Callable[[], Sequence[Control]],
    ) -> None:
        self._visit, self._cabinet, self._idle = visit, cabinet, idle
        self._presses, self._modes = presses, modes
        self._board = BoardTouches(visit.mazes, visit.sounds, click_moves_goal=not cabinet.touch)
        self._touches = Touches(visit.navigator, self.table, self._press, self._act, modes.ask_for_pin)
        self.by_ear = ByEar(visit, controls, self._touches.tap)

    @property
    def grips(self) -> list[Grip]:
        return self._touches.grips

    def table(self) -> Mapping[str, Touchable]:
        """What each target does, apart from the buttons. Until a visit begins, nothing changes the maze."""
        scene = self._visit.navigator.scene
        if scene.staff:
            return {} if self._idle.warning else scene.touches()
        corner = {CORNER: Touchable(lambda: None)} if self._cabinet.pin else {}
        if self._idle.warning or self.by_ear.on:
            return corner
        editable = scene.shows_board and self._visit.visitor.began is not None
        return {**(self._board.beneath(scene.touches()) if editable else scene.touches()), **corner}

    def hear(self, event: TouchEvent) -> None:
        """A touch on no target begins a visit or answers the warning, and does no more."""
        visit = self._visit
        was_alone = visit.visitor.began is None
        if self.by_ear.hear(event, isinstance(event, TouchBegan) and self._may_be_by_ear(event)):
            event = TouchEnded(event.touch, TouchEnd.VOID)
            visit.voice.allow_cutting_in()
        self._touches.hear(event)
        if isinstance(event, TouchBegan) and not (event.under and (was_alone or self._idle.warning)):
            self._modes.attend()
        began = was_alone and visit.visitor.began is not None
        if began and self._cabinet.needs_touch and not visit.voice.listening:
            visit.voice.announce(visit.visitor.language, HOW_TO_BEGIN)

    def _may_be_by_ear(self, touch: TouchBegan) -> bool:
        is_free = {CORNER, *BUTTONS}.isdisjoint(touch.under)
        return is_free and self._cabinet.touch and not self._visit.navigator.scene.staff

    def _press(self, event: Pressed | Released) -> None:
        scene = self._visit.navigator.scene
        if PartName.BUTTONS not in self._cabinet.real:
            scene.hear_switch(event)
        self._presses.hear_touch(event)
        if event == Pressed(Button.LISTEN) and self._cabinet.needs_touch and not scene.staff:
            self._visit.voice.narrate(HOW_TO_BEGIN)

    def _act(self, act: Action) -> None:
        self._modes.attend()
        self._visit.voice.allow_cutting_in()
        act()
