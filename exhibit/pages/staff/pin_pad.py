"""A keypad for the staff's PIN."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, action, body, headline, speech, title
from exhibit.maze.grid import Direction
from exhibit.pages.staff.pin_lock import PinLock
from exhibit.visit.clock import Timer
from exhibit.visit.scene import Action, Activity, Control, Scene, Touchable, arrows
from exhibit.visit.visit import Visit

DELETE, ENTER = "delete", "enter"
KEYS = (*"123456789", DELETE, "0", ENTER)
COLUMNS = 3
LONGEST = 12
PATIENCE = 30.0  # seconds


class PinPad(Scene):
    """A tap leaves the marker on Enter, so that an onlooker cannot see the last digit."""

    name = "pin"
    title = title("Staff only")
    staff = True

    def __init__(self, visit: Visit, lock: PinLock, let_in: Action, cancel: Action, give_up: Action) -> None:
        self._visit, self._lock, self._let_in, self._cancel = visit, lock, let_in, cancel
        self._digits = ""
        self._refused = False
        self.marked = ENTER
        self._patience = Timer(visit.clock, give_up)
        self._patience.start(PATIENCE)

    @property
    def typed(self) -> int:
        return len(self._digits)

    @property
    def locked(self) -> bool:
        return self._lock.wait > 0

    def activities(self) -> Sequence[Activity]:
        return (self._patience,)

    @property
    def deadline(self) -> float:
        return self._visit.clock.now + 1 if self.locked else math.inf

    def caption(self) -> Caption:
        if not self.locked:
            how = body("Type it, then choose the tick. If you are here by mistake, press Back.")
            return Caption(
                headline("Give the staff PIN."), how, (speech("Digits so far: {count}.", count=self.typed),)
            )
        wait = math.ceil(self._lock.wait)
        return Caption(
            headline("That is not the PIN.") if self._refused else headline("A wrong PIN was given."),
            body("Try again in {n} second.", "Try again in {n} seconds.", n=wait),
        )

    def controls(self) -> Sequence[Control]:
        cancel = Control(action("Cancel"), back=self._cancel)
        if self.locked:
            return (cancel,)
        names = {ENTER: action("Enter"), DELETE: action("Delete")}
        label = names.get(self.marked) or action("Type {number}", number=self.marked)
        return Control(label, go=partial(self._type, self.marked)), arrows(action("Move"), self._move), cancel

    def touches(self) -> Mapping[str, Touchable]:
        return {} if self.locked else {key: Touchable(partial(self._tap, key)) for key in KEYS}

    def _tap(self, key: str) -> None:
        self.marked = ENTER
        self._type(key)

    def _move(self, way: Direction) -> None:
        (row, column), (right, up) = divmod(KEYS.index(self.marked), COLUMNS), way.delta
        self.marked = KEYS[((row - up) * COLUMNS + (column + right) % COLUMNS) % len(KEYS)]
        self._patience.start(PATIENCE)

    def _type(self, key: str) -> None:
        self._patience.start(PATIENCE)
        self._visit.sounds.play(Sound.PRESS)
        if key != ENTER:
            self._digits = self._digits[:-1] if key == DELETE else (self._digits + key)[:LONGEST]
        elif self._digits:
            given, self._digits, self._refused = self._digits, "", True
            if self._lock.opens_to(given):
                self._let_in()
