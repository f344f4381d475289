"""The reference cabinet's dimensions that the solids, the circuit boards and the settings share.

Millimetres. x runs east and y north from the south-west corner of square A1, and z up from the top of the deck.
The visitor stands to the south. Only the standard library is imported, because KiCad's own Python reads this.
"""

from typing import NamedTuple

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # west, south, east, north

PITCH = 60.0
SQUARES = 5
BOARD = SQUARES * PITCH

# A partition is a wall that stands on the deck, and a tongue that goes through it.
WALL_THICKNESS = 3.0
WALL_HEIGHT = 35.0
WALL_LENGTH = 54.0
TONGUE_WIDTH = 38.0
SLOT_WIDTH = 3.4
SLOT_LENGTH = 38.6

# The goal stands on a cross, which fits its jack any way round and no slot.
CROSS_THICKNESS = 2.6
CROSS_SPAN = 15.0
JACK_WIDTH = 3.2
JACK_SPAN = 15.6

# From the top down: the deck, a spacer, the guide, a spacer and the sensor board.
DECK_THICKNESS = 4.0
GUIDE_SPACER = 15.0
GUIDE_THICKNESS = 3.0
SENSOR_SPACER = 8.0
SENSOR_BOARD_THICKNESS = 1.6
GUIDE_TOP = -DECK_THICKNESS - GUIDE_SPACER
SENSOR_BOARD_TOP = GUIDE_TOP - GUIDE_THICKNESS - SENSOR_SPACER

# Each sensor is a fork with a beam of light across its gap. Heights are above the sensor board.
FORK_ACROSS = 13.0
FORK_ALONG = 6.4
FORK_HEIGHT = 6.8
FORK_GAP = 5.0
FORK_FLOOR = 2.0  # an estimate, like the next: measure both on a real part before cutting pieces
FORK_BEAM = 5.2
BEAM_COVER = 1.5  # how far past the beam a piece goes
PIECE_DEPTH = BEAM_COVER - SENSOR_BOARD_TOP - FORK_BEAM  # of a tongue or a cross, below the top of the deck

# A slot's fork is at its east or north end, so that a coin rolls off it. A jack's is under its east arm.
SLOT_FORK_OFFSET = 16.0
JACK_FORK_OFFSET = 5.7
WINDOW_WIDTH = 4.5
WINDOW_ENDS = (-20.0, 10.0)  # along a slot, from its middle

SENSOR_BOARD: Rectangle = (0.0, 0.0, BOARD, BOARD)
SENSOR_BOARD_HOLES: tuple[Point, ...] = tuple(
    (column * PITCH, row * PITCH) for ring in ((1, 4), (2, 3)) for column in ring for row in ring
)

# The finger. Its settings count from home, which is where the tip is after homing.
HOME: Point = (-75.0, -5.0)
TRAVEL: Point = (380.0, 310.0)
ORIGIN: Point = (PITCH / 2 - HOME[0], PITCH / 2 - HOME[1])
PARK: Point = (10.0, 10.0)
PULL_OFF = 3.0
TIP_DIAMETER = 10.0
STANDOFF = (TIP_DIAMETER + WALL_THICKNESS) / 2
TIP_TRAVEL = 15.0
LIFT_STROKE = 12.0
LIFT_TIME = 0.15
SPEED = 200.0
ACCELERATION = 2000.0
NORTH_BOOST = 3.0  # going north, only the head moves, which weighs under a third of the carriage
TOUCH_SPEED = 50.0
BELT_PITCH = 2.0
PULLEY_TEETH = 20
MOTOR_STEPS = 200
MICROSTEPS = 16
STEPS_PER_MM = MOTOR_STEPS * MICROSTEPS / (BELT_PITCH * PULLEY_TEETH)


class Site(NamedTuple):
    """A slot on the east or north side of a square, or the jack in its middle. A1 is column 0, row 0."""

    column: int
    row: int
    kind: str  # "east", "north" or "jack"

    @property
    def name(self) -> str:
        return f"{'ABCDE'[self.column]}{self.row + 1} {self.kind}"

    @property
    def runs_east(self) -> bool:
        """Whether the blade that its fork straddles runs from west to east."""
        return self.kind != "east"

    @property
    def centre(self) -> Point:
        """The middle of its opening in the deck."""
        east, north = {"east": (1.0, 0.5), "north": (0.5, 1.0), "jack": (0.5, 0.5)}[self.kind]
        return (self.column + east) * PITCH, (self.row + north) * PITCH

    @property
    def sensor(self) -> Point:
        """The middle of its fork."""
        return self.point(JACK_FORK_OFFSET if self.kind == "jack" else SLOT_FORK_OFFSET, 0.0)

    def point(self, along: float, across: float) -> Point:
        x, y = self.centre
        return (x + along, y + across) if self.runs_east else (x + across, y + along)


_SQUARES = [(column, row) for row in range(SQUARES) for column in range(SQUARES)]
SLOTS = tuple(
    Site(column, row, side)
    for column, row in _SQUARES
    for side, place in (("east", column), ("north", row))
    if place < SQUARES - 1
)
JACKS = tuple(Site(column, row, "jack") for column, row in _SQUARES)
SITES = SLOTS + JACKS

# Cut through the sensor board under each slot, so that what visitors post there falls into the tray.
SENSOR_BOARD_WINDOWS: tuple[Rectangle, ...] = tuple(
    (*slot.point(WINDOW_ENDS[0], -WINDOW_WIDTH / 2), *slot.point(WINDOW_ENDS[1], WINDOW_WIDTH / 2))
    for slot in SLOTS
)
