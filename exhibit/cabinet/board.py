"""The 5×5 board: its partitions and goal pins."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING

from exhibit.cabinet.sampled import Periods, SampledPart
from exhibit.core.commands import Command, Doze, Inject, SetBoard
from exhibit.core.events import BoardRead
from exhibit.core.faults import Fault
from exhibit.maze.grid import EMPTY_BOARD, Maze, Slot, Square
from hardware.board import EVERYTHING, PRESENT, GpioBoard, VirtualBoard
from hardware.causes import Cause
from hardware.settings import BoardSettings
from hardware.switches import Sample, Switches

if TYPE_CHECKING:
    from gpiozero import Factory

# What each switch stands for, in the order of the wiring.
PLACES: tuple[Slot | Square, ...] = EMPTY_BOARD.slots + EMPTY_BOARD.squares
CABLE = -1
PERIODS = Periods(still=0.1, dozing=1.0)


def pieces(closed: Set[int]) -> BoardRead:
    places = [place for bit, place in enumerate(PLACES) if bit in closed]
    return BoardRead(
        frozenset(place for place in places if isinstance(place, Slot)),
        frozenset(place for place in places if isinstance(place, Square)),
    )


def closed_by(board: Maze | SetBoard) -> frozenset[int]:
    return frozenset(bit for bit, place in enumerate(PLACES) if place in board.walls or place in board.goals)


class Board(SampledPart[int]):
    """`initial` is what a virtual board starts with. A real one is first reported once it has settled."""

    obeys = (Doze, SetBoard, Inject)

    def __init__(
        self,
        settings: BoardSettings,
        factory: Factory | None = None,
        initial: Maze = EMPTY_BOARD,
    ) -> None:
        real = settings.driver == "gpio"
        switches = Switches(CABLE, EVERYTHING, lambda *_: settings.settle_seconds, real)
        if real:
            super().__init__(GpioBoard(settings, factory), switches, PERIODS)
        else:
            super().__init__(VirtualBoard(closed_by(initial)), switches, None)
            switches.contacts.closed = self._source.read().closed
            self._news.append(self.present)

    @property
    def present(self) -> BoardRead:
        """The pieces on a virtual board at this moment, settled or not. On a real one, the settled pieces."""
        source = self._source
        return pieces(source.closed if isinstance(source, VirtualBoard) else self._switches.contacts.closed)

    def obey(self, command: Command, now: float) -> None:
        match command, self._source:
            case SetBoard() as board, VirtualBoard() as virtual:
                virtual.closed = closed_by(board)
                if not board.by_hand:
                    self._switches.contacts.closed = virtual.closed | {PRESENT}
                self._sample(now)
            case Inject("board", broken), VirtualBoard() as virtual:
                virtual.plugged = not broken
                self._sample(now)
            case _:
                super().obey(command, now)

    def _interpret(self, sample: Sample[int], changed: Set[int], now: float) -> set[Fault]:
        if changed:
            self._news.append(pieces(self._switches.contacts.closed))
        return {Fault(Cause.BOARD_LOST)} if self._switches.lost else set()

    def _label(self, name: int) -> str:
        return "board cable" if name == CABLE else str(PLACES[name])
