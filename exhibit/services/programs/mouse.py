"""The mouse that a program steers: it answers each line of the protocol, and notes each step.

It stands in the middle of a square or of one of its sides, so places are in half squares, and it has eight headings.
"""

from enum import Enum, auto
from typing import Literal

from exhibit.maze.grid import DIRECTIONS, Direction, Maze, Slot, Square
from exhibit.maze.recording import BUMPED, Drawn, Recording
from exhibit.services.programs.stats import NAMES, Stats

# Counterclockwise from east.
HEADINGS = (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)
LOOKS = {
    "wallFront": 0,
    "wallFrontLeft": 1,
    "wallLeft": 2,
    "wallBackLeft": 3,
    "wallBack": 4,
    "wallBackRight": 5,
    "wallRight": 6,
    "wallFrontRight": 7,
}
TURNS = {
    "turnLeft": 2,
    "turnLeft90": 2,
    "turnLeft45": 1,
    "turnRight": -2,
    "turnRight90": -2,
    "turnRight45": -1,
}
HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}
SIDES = dict(zip("enws", DIRECTIONS, strict=True))
COLOURS = tuple("kbacgorwyBCAGRY")
COMMANDS = (
    *(*LOOKS, *TURNS, *HALF_STEPS, "mazeWidth", "mazeHeight", "wasReset", "ackReset", "getStat", "whereAmI"),
    *(
        "setWall",
        "clearWall",
        "setColor",
        "clearColor",
        "clearAllColor",
        "setText",
        "clearText",
        "clearAllText",
    ),
)
LONGEST_TEXT = 10
MOST_DRAWN = 300_000  # changes to the drawing that are kept of one run


class Lap(Enum):
    RUNNING = auto()
    ARRIVED = auto()  # and the next run has not been asked for
    RETURNING = auto()  # it has, and the mouse is not yet back at the start
    LEFT_THE_RUN = auto()  # by `ackReset`, when no reset was asked for


class Mouse:
    _heading: int  # among the `HEADINGS`

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.strange: str | None = None  # the last line that was no command
        self.half_steps = 0  # taken or tried, in runs and between them
        self._stats = Stats()
        self._drawing: dict[Drawn, str] = {}
        self._go_to_start()
        self._begin()

    def ask_for_reset(self, maze: Maze) -> None:
        """The next run begins when it is at the start: by `ackReset`, or by walking there."""
        self.maze, self.lap = maze, Lap.RETURNING
        self._reset_asked = True

    def recording(self, failure: str | None, afresh: bool) -> Recording:
        return Recording(bytes(self.steps), failure, afresh, tuple(self._drawn))

    def answer(self, line: str) -> str | None:
        """None for a line that gets no answer, as one that is no command does not."""
        try:
            return self._obey(line)
        except ValueError:
            self.strange = line if line.strip() else self.strange
            return None

    def _obey(self, line: str) -> str | None:
        match line.split():
            case [look, *far] if look in LOOKS and len(far) < 2:
                halves, heading = max(1, int(far[0])) if far else 1, (self._heading + LOOKS[look]) % 8
                return "true" if self._clear_for(halves, heading) < halves else "false"
            case [move, *far] if move in HALF_STEPS and len(far) < 2:
                return "ack" if self._move(HALF_STEPS[move] * (int(far[0]) if far else 1)) else "crash"
            case [turn] if turn in TURNS:
                self._heading = (self._heading + TURNS[turn]) % 8
                self._stats.turn()
                return "ack"
            case ["wasReset"]:
                return "true" if self._reset_asked else "false"
            case ["ackReset"]:
                self._reset()
                return "ack"
            case ["mazeWidth"]:
                return str(self.maze.width)
            case ["mazeHeight"]:
                return str(self.maze.height)
            case ["getStat", name] if name in NAMES:
                return self._stats.get(name)
            case ["whereAmI"]:  # our addition, since a maze of ours may start anywhere
                return f"{self._square.column} {self._square.row} {'enws'[self._heading // 2]}"
            case words:
                self._draw(line, words)
                return None

    # Moving

    def _begin(self) -> None:
        self.lap = Lap.ARRIVED if self._square in self.maze.goals else Lap.RUNNING
        self.steps, self._reset_asked = bytearray(), False
        self._drawn: list[tuple[int, Drawn, str | None]] = [(0, *it) for it in self._drawing.items()]

    def _go_to_start(self) -> None:
        self._square = start = self.maze.start
        self._at = (2 * start.column + 1, 2 * start.row + 1)
        self._heading = 2

    def _reset(self) -> None:
        if self.lap is Lap.RUNNING and self._square != self.maze.start:
            self.lap = Lap.LEFT_THE_RUN
        self._go_to_start()
        self._stats.reset()
        if self.lap is Lap.RETURNING:
            self._begin()

    def _clear_for(self, halves: int, heading: int) -> int:
        """How many of so many half steps it could take."""
        (x, y), (east, north) = self._at, HEADINGS[heading]
        for taken in range(halves):
            square, x, y = _passed(x, y, east, north), x + east, y + north
            at_a_post, on_a_side = not (x % 2 or y % 2), not (x % 2 and y % 2)
            if at_a_post or (on_a_side and self.maze.blocked(square, _side(square, x, y))):
                return taken
        return halves

    def _move(self, halves: int) -> bool:
        """As far as it can. False if that is not all the way."""
        clear, (east, north) = self._clear_for(halves, self._heading), HEADINGS[self._heading]
        self.half_steps += clear + 1
        if clear:
            self._stats.move(halves / 2, from_start=self._square == self.maze.start)
        for _ in range(clear):
            x, y = self._at
            self._at, square = (x + east, y + north), _passed(x, y, east, north)
            if square != self._square:
                self._enter(square)
        head_on = self._at[0] % 2 and self._at[1] % 2 and not self._heading % 2
        if clear < halves and head_on and self.lap is Lap.RUNNING:
            self.steps.append(BUMPED + self._heading // 2)
        return 0 < clear == halves

    def _enter(self, square: Square) -> None:
        way, self._square = self._square.towards(square), square
        if self.lap is Lap.RUNNING:
            self.steps.append(way)
            if square in self.maze.goals:
                self.lap = Lap.ARRIVED
                self._stats.arrive()
        elif self.lap is Lap.RETURNING and square == self.maze.start:
            self._begin()

    # Drawing

    def _draw(self, line: str, words: list[str]) -> None:
        match words:
            case ["setText", x, y, *_]:
                text = "".join(line.split(maxsplit=3)[3:])[:LONGEST_TEXT]
                self._mark("text", x, y, "".join(it if " " <= it <= "~" else "?" for it in text))
            case ["setColor", x, y, colour] if colour in COLOURS:
                self._mark("colour", x, y, colour)
            case ["clearText" | "clearColor" as verb, x, y]:
                self._mark("text" if verb == "clearText" else "colour", x, y, None)
            case ["setWall" | "clearWall" as verb, x, y, side] if side in SIDES:
                if (square := Square(int(x), int(y))) in self.maze:
                    self._change(
                        ("wall", Slot.beside(square, SIDES[side])), side if verb == "setWall" else None
                    )
            case ["clearAllText" | "clearAllColor" as verb]:
                kind = "text" if verb == "clearAllText" else "colour"
                for place in [place for place in self._drawing if place[0] == kind]:
                    self._change(place, None)
            case _:
                raise ValueError(line)

    def _mark(self, kind: Literal["colour", "text"], x: str, y: str, what: str | None) -> None:
        if (square := Square(int(x), int(y))) in self.maze:
            self._change((kind, square), what or None)

    def _change(self, place: Drawn, what: str | None) -> None:
        if self._drawing.pop(place, None) != what and len(self._drawn) < MOST_DRAWN:
            self._drawn.append((len(self.steps), place, what))
        if what:
            self._drawing[place] = what


def _passed(x: int, y: int, east: int, north: int) -> Square:
    """The square that a half step from here passes through."""
    return Square((2 * x + east) // 4, (2 * y + north) // 4)


def _side(square: Square, x: int, y: int) -> Direction:
    """The side of the square whose middle is here."""
    return DIRECTIONS[HEADINGS.index((x - 2 * square.column - 1, y - 2 * square.row - 1)) // 2]
