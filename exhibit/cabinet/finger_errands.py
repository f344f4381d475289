"""Orders, which speak of squares, turned into requests in millimetres."""

import math
from collections.abc import Generator, Iterator

from exhibit.core.events import FaultBegan, FaultEnded
from exhibit.core.faults import Fault
from exhibit.core.finger import Bumped, Cross, Feel, FingerOrder, Hover, Jog, Moved, Place, Rest
from exhibit.maze.grid import BOARD_SIZE, DELTAS, EAST, EMPTY_BOARD, Direction, Maze, Slot, Square
from hardware.causes import Cause
from hardware.finger.messages import Abort, Finished, Home, Lift, Release, Request
from hardware.finger.plan import HOME, Move, plan
from hardware.finger.settings import FingerSettings, Position

APPROACH = 3.0  # mm before a known wall at which the finger has slowed
OVERREACH = 4.0  # mm beyond it that the finger goes on feeling; less than any tip's travel
NEAR_HOME = (15.0, 15.0)
BRISK = 4.0  # the pace of what has none of its own
ODD_TOUCHES = 3  # in a row, after which the finger doubts its place
MISSING_WALLS = 3  # with no touch between, after which it doubts its contact

# An errand yields requests, each answered by `Finished`; news for the scenes; and failures that it overcame.
Errand = Generator[Request | Moved | Bumped | FaultBegan | FaultEnded | Cause, Finished, None]


class Errands:
    """Knows where the finger is and what the board reports. An errand that is interrupted is dropped."""

    def __init__(self, settings: FingerSettings) -> None:
        self.settings = settings
        self.board = EMPTY_BOARD
        self.position: Position | None = None
        self.square: Square | None = None  # where the scenes take it to be
        self._lowered = False
        self._heading = EAST
        self._odd_touches = 0
        self._unfelt: set[Slot] = set()
        self._disputed: set[Slot] = set()

    def carry_out(self, order: FingerOrder) -> Errand:
        match order:
            case Feel() | Cross():
                return self._try(order)
            case Place():
                return self._place(order.square, order.pace)
            case Hover():
                return self._place(order.square, 1.0, lower=False)
            case Jog():
                return self._jog(order)
            case Rest():
                return self._rest(order.home)

    def passed(self) -> Moved:
        assert self.square is not None
        self.square = self.square.step(self._heading)
        return Moved()

    def lose_place(self) -> None:
        self.position, self._lowered = None, False

    def read(self, board: Maze) -> Iterator[FaultEnded]:
        """A slot whose switch has changed gets a fresh start."""
        for slot in sorted(self._disputed & (board.walls ^ self.board.walls)):
            self._disputed.remove(slot)
            self._unfelt.discard(slot)
            yield FaultEnded(Fault(Cause.SLOT, str(slot)))
        self.board = board

    def let_go(self) -> Errand:
        """Rise and rest the motors, wherever the finger is."""
        yield from self._lift(False, BRISK)
        yield Release()
        self.lose_place()

    def seconds(self, order: Cross | Feel) -> float:
        """How long an order takes if all goes as planned."""
        settings, (east, north) = self.settings, DELTAS[order.direction]

        def straight(far: float) -> float:
            return plan(settings, HOME, Move((east * far, north * far), order.pace), None).duration

        if isinstance(order, Cross):
            return straight(order.squares * settings.pitch)
        there = plan(settings, HOME, self._touching(HOME, order.direction, order.pace), None)
        return there.time_at(settings.reach) + straight(settings.reach)

    def _middle(self, square: Square) -> Position:
        (east, north), pitch = self.settings.origin, self.settings.pitch
        return east + square[0] * pitch, north + square[1] * pitch

    def _touching(self, middle: Position, direction: Direction, pace: float) -> Move:
        beyond = OVERREACH if self.settings.layout == "board" else 0.0
        (east, north), far = DELTAS[direction], self.settings.reach + beyond
        return Move((middle[0] + east * far, middle[1] + north * far), pace, APPROACH + beyond)

    def _lift(self, lower: bool, pace: float) -> Errand:
        if lower != self._lowered:
            yield Lift(lower, pace)
            self._lowered = lower

    def _travel(self, point: Position, pace: float, jog: bool = False) -> Errand:
        if self.position is None:
            yield from self._home(pace)
        if point != self.position:
            yield from self._lift(False, pace)
            self.position = (yield Move(point, pace, jog=jog)).position

    def _home(self, pace: float) -> Errand:
        if self.position and math.dist(self.position, HOME) > math.dist(NEAR_HOME, HOME):
            yield from self._travel(NEAR_HOME, pace)
        self.position = (yield Home(pace)).position
        self._lowered, self._odd_touches = False, 0

    def _place(self, square: Square, pace: float, lower: bool = True) -> Errand:
        if square not in self.board:
            yield Abort(Cause.REFUSED)
        yield from self._travel(self._middle(square), pace)
        yield from self._lift(lower, pace)
        self.square = square

    def _jog(self, jog: Jog) -> Errand:
        self.square = None
        east, north = self.position or HOME
        width, depth = self.settings.travel
        point = min(width, max(0.0, east + jog.east)), min(depth, max(0.0, north + jog.north))
        yield from self._travel(point, 1.0, jog=True)

    def _rest(self, home: bool) -> Errand:
        self.square = None
        if home:
            yield from self._home(BRISK)
        yield from self._travel(self.settings.park, BRISK)
        yield from self.let_go()

    def _try(self, order: Cross | Feel) -> Errand:
        square, direction, pace = self.square, order.direction, order.pace
        assert square is not None
        if self._odd_touches >= ODD_TOUCHES:
            yield from self._home(pace)
        if not self._lowered or self.position != self._middle(square):
            yield from self._place(square, pace)
        self._heading = direction
        squares = order.squares if isinstance(order, Cross) else 1
        if self.settings.layout == "plate":
            yield from self._act_out(square, direction, squares, pace)
        elif isinstance(order, Feel):
            yield from self._feel(square, direction, pace)
        else:
            yield from self._run(square, direction, squares, pace)

    def _act_out(self, square: Square, direction: Direction, squares: int, pace: float) -> Errand:
        """With nothing to touch, the board decides, as it stands when the order starts."""
        free = next(
            (n for n in range(squares) if self.board.blocked(square.step(direction, n), direction)), squares
        )
        if free:
            yield from self._run(square, direction, free, pace)
        if free < squares and self.square == (square := square.step(direction, free)):
            middle = self._middle(square)
            yield self._touching(middle, direction, pace)
            yield Bumped()
            yield Move(middle, pace)

    def _run(self, square: Square, direction: Direction, squares: int, pace: float) -> Errand:
        last = square.step(direction, squares)
        if not (0 < squares < BOARD_SIZE and last in self.board):
            yield Abort(Cause.REFUSED)
        finished = yield Move(self._middle(last), pace, marks=squares)
        self.position = finished.position
        assert self.square is not None
        if self._disputed:
            while square != self.square:
                yield from self._judge(square, direction, felt=False)
                square = square.step(direction)
        if finished.touch:
            # The machine hears of it once the contact has let go, so a stuck one teaches it nothing false.
            self.position = (yield Move(self._middle(self.square), pace)).position
            self._odd_touches += Slot.beside(self.square, direction) not in self._disputed
            self._unfelt.clear()
            if self.square != last:
                yield from self._judge(self.square, direction, felt=True)
                yield Bumped()

    def _feel(self, square: Square, direction: Direction, pace: float) -> Errand:
        middle = self._middle(square)
        touching = self._touching(middle, direction, pace)
        finished = yield touching
        # A missing wall may be lost steps, unless the board has lost it too or it has been missed before.
        doubted = (
            not finished.touch
            and self.board.blocked(square, direction)
            and Slot.beside(square, direction) not in self._disputed
        )
        if doubted:
            yield Move(middle, pace)
            self.position = None  # from a place in doubt, a dash for home could ram its switches
            yield from self._place(square, pace)
            finished = yield touching
        if not finished.touch:
            self.position = (yield Move(middle, pace)).position
            yield from self._step_over(square, direction, pace)
            return
        yield Bumped()
        self.position = (yield Move(middle, pace)).position
        early = math.dist(middle, finished.touch) < self.settings.reach - OVERREACH
        self._odd_touches = self._odd_touches + 1 if early else 0
        self._unfelt.clear()
        if self._disputed:
            yield from self._judge(square, direction, felt=True)
        if doubted:
            yield Cause.LOST_STEPS

    def _step_over(self, square: Square, direction: Direction, pace: float) -> Errand:
        """Cross a slot whose wall was not felt. It goes raised, since a dead contact would feel the same."""
        beyond = square.step(direction)
        if self.board.blocked(square, direction):
            self._unfelt.add(Slot.beside(square, direction))
        if beyond not in self.board or len(self._unfelt) >= MISSING_WALLS:
            for slot in sorted(self._unfelt & self._disputed):
                self._disputed.remove(slot)
                yield FaultEnded(Fault(Cause.SLOT, str(slot)))
            yield Abort(Cause.CONTACT)
        yield from self._judge(square, direction, felt=False)
        yield from self._place(beyond, pace)
        yield Moved()

    def _judge(self, square: Square, direction: Direction, felt: bool) -> Errand:
        """Tell staff when touch and the board begin or cease to disagree about a slot."""
        slot = Slot.beside(square, direction)
        disagree = felt != self.board.blocked(square, direction)
        if disagree != (slot in self._disputed):
            self._disputed ^= {slot}
            yield (FaultBegan if disagree else FaultEnded)(Fault(Cause.SLOT, str(slot)))
