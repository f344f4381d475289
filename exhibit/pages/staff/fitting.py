"""The board's switches as they read, and a guided check that asks for each in turn."""

from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.events import BoardRead, Event
from exhibit.core.faults import Fault
from exhibit.core.texts import Caption, Phrase, action, between, body, headline, stands_for
from exhibit.maze.grid import EMPTY_BOARD, Slot, Square
from exhibit.pages.staff.messages import MESSAGES, name_of
from exhibit.pages.staff.pages import Staff, as_item, onward
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Control, Scene, Touchable
from hardware.causes import Cause

SlotOrJack = Slot | Square
PLACES: tuple[SlotOrJack, ...] = EMPTY_BOARD.slots + EMPTY_BOARD.squares
stands_for("place", "D4–D4")


def reading(tools: Tools) -> BoardRead | None:
    """With the slots and jacks that are out of use. None while the board does not answer."""
    return None if Fault(Cause.BOARD_LOST) in tools.faults.all else tools.visit.mazes.switches


def verdict(passed: dict[SlotOrJack, bool]) -> Caption:
    if failed := [place for place, good in passed.items() if not good]:
        return Caption(
            headline("{n} did not pass", "{n} did not pass", n=len(failed)),
            body("Each has a cross. Clean it and test again, or take it out of use under Work-arounds."),
            tuple(as_item(name_of(place)) for place in failed),
        )
    return Caption(headline("All {count} passed", count=len(passed)), body("There is nothing to do."))


class Fitting(Staff):
    """A place passes when it is seen to close, so one that is stuck either way cannot."""

    INTRODUCTION = body("See each piece as the board reads it. Or start a check that asks for each in turn.")
    shows_board = True

    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent)
        self.passed: dict[SlotOrJack, bool] = {}
        self.stray: SlotOrJack | None = None  # it closed when another was asked for
        self._started = False
        self._fitted = self._read()

    @property
    def asked(self) -> SlotOrJack | None:
        return PLACES[len(self.passed)] if self._started and len(self.passed) < len(PLACES) else None

    def caption(self) -> Caption:
        place = self.asked
        if not reading(self.tools):
            return MESSAGES[Cause.BOARD_LOST].caption
        if place is None:
            return verdict(self.passed) if self._started else super().caption()
        if self.stray:
            advice = body(
                "That read as {place}. If you fitted the right one, the wires are crossed.",
                place=name_of(self.stray),
            )
        elif place in self._fitted:
            advice = body("It reads as fitted already. Take the piece out, then put it back.")
        else:
            advice = body("If nothing happens when it is in, mark it as failed.")
        if isinstance(place, Slot):
            return Caption(headline("Fit a wall {between}", between=between(place)), advice)
        return Caption(headline("Fit the goal on {square}", square=place), advice)

    def controls(self) -> Sequence[Control]:
        if not reading(self.tools):
            return (self.way_back,)
        if place := self.asked:
            return onward(action("Failed"), partial(self._mark, place, False)), self.way_back
        return onward(action("Start"), self._start), self.way_back

    def touches(self) -> Mapping[str, Touchable]:
        mazes = self.tools.visit.mazes
        return {str(it): Touchable(partial(mazes.move_piece, it)) for it in PLACES if not mazes.real_board}

    def hear(self, event: Event) -> None:
        if isinstance(event, BoardRead):
            before, self._fitted = self._fitted, self._read()
            closed = self._fitted - before
            if self.asked and closed == {self.asked}:
                self.tools.visit.sounds.play(Sound.YES)
                self._mark(self.asked, True)
            elif self.asked:
                self.stray = next((it for it in PLACES if it in closed and it != self.asked), None)

    def _read(self) -> frozenset[SlotOrJack]:
        switches = self.tools.visit.mazes.switches
        return switches.walls | switches.goals if switches else frozenset()

    def _start(self) -> None:
        self.passed, self._started = {}, True

    def _mark(self, place: SlotOrJack, good: bool) -> None:
        self.passed[place], self.stray = good, None
