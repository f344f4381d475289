"""What the parts can be told to do. The finger's orders are in `finger`."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from exhibit.core.events import Button
from exhibit.core.faults import Fault
from exhibit.core.finger import Calibrate, ClearStop, Expect, FingerOrder, RetryFinger, WatchSwitches
from exhibit.core.point import Point
from exhibit.core.preferences import Choices
from exhibit.core.programs import RunProgram
from exhibit.core.stick import UseStick
from exhibit.core.uptime import RecordDuty
from exhibit.core.usb import Assignment, UsbInput
from exhibit.maze.grid import Maze, Slot, Square


class Light(Struct, frozen=True):
    """Light these lamps and no others."""

    buttons: frozenset[Button]
    finger: bool = False


class RingBell(Struct, frozen=True):
    pass


class Doze(Struct, frozen=True):
    """While the exhibit sleeps, parts may sample far more slowly; a 100 ms press must still count."""

    asleep: bool


class Sound(StrEnum):
    CLICK = "click"  # relays
    BUMP = "bump"
    BELL = "bell"
    PRESS = "press"
    YES = "yes"  # the visitor did as invited
    WARNING = "warning"
    DICE = "dice"


class Play(Struct, frozen=True):
    sound: Sound
    starts: tuple[float, ...] = ()  # if it is to come several times: so many seconds from now


class SetVolume(Struct, frozen=True):
    level: int  # 0 to 10, for sounds and speech alike


class Speak(Struct, frozen=True):
    """Stop talking and say this instead. No text means hush. `Spoken` always follows the last one."""

    text: str
    language: str


class Reach(StrEnum):
    """How far a visitor got in a station. These four are kept in the records, so they never change."""

    STARTED = "started"  # opened it
    EXPLORED = "explored"  # saw a first try to its end
    REMEMBERED = "remembered"  # saw what the machine had learned
    TRICKED = "tricked"  # changed the problem, and saw what came of it


class RecordVisit(Struct, frozen=True):
    """Sent when a visit begins and again as it goes on; the latest with each `number` stands."""

    number: int  # counts from 1 at each start of the program
    seconds: float
    reach: Reach
    language: str
    listened: bool
    scenes: frozenset[str]
    progress: dict[str, Reach] = {}  # at each station where they got past the start


class RecordFault(Struct, frozen=True):
    fault: Fault


class RecordWear(Struct, frozen=True):
    """Add to counters: "button go", "slot C3 north", "jack E1", "key", "lid", "stop", "bell", "metres"."""

    counts: dict[str, float]


class ReadUsage(Struct, frozen=True):
    """Answered by `UsageRead`."""


class SaveChoices(Struct, frozen=True):
    choices: Choices


class SaveMaze(Struct, frozen=True):
    """Keep it as one of the museum's. It comes back in a `ContentRead`, as does a deletion."""

    maze: Maze


class DeleteMaze(Struct, frozen=True):
    name: str  # among the content's `saved_mazes`


class SaveWrongPins(Struct, frozen=True):
    count: int


class Status(Struct, frozen=True):
    """Sent at the start and at each change, for the hub and for `theseus check`."""

    scene: str
    visitor: bool
    faults: tuple[Fault, ...]


class WatchInputs(Struct, frozen=True):
    """While this is on, a USB panel's inputs are told in `UsbState`, and press no button."""

    on: bool


class Assign(Struct, frozen=True):
    assignment: Assignment


class Power(Struct, frozen=True):
    restart: bool  # or else power off


# The rest stand for a hand on the virtual cabinet. A real part takes no notice of them.

SwitchName = Button | Literal["key", "lid", "stop"]


class SetSwitch(Struct, frozen=True):
    """A button is held down or let go; or the "key" is turned on, the "lid" opened, the "stop" pressed."""

    name: SwitchName
    on: bool


class SetInputs(Struct, frozen=True):
    """The USB joysticks and keyboards, after any change."""

    devices: frozenset[str]  # the joysticks that are plugged in
    closed: frozenset[UsbInput]
    found: frozenset[UsbInput] = frozenset()  # closed on a device that has only now been plugged in
    resting: frozenset[UsbInput] = frozenset()  # the ends at which axes were found, as a trigger's is


class SetTouch(Struct, frozen=True):
    """A contact on the screen lands, moves or lifts."""

    contact: object  # tells it from others that are down
    point: Point
    down: bool


class SetBoard(Struct, frozen=True):
    walls: frozenset[Slot]
    goals: frozenset[Square]
    by_hand: bool = True  # or else a scene or the reset does it, at once and with no `BoardRead`


class Inject(Struct, frozen=True):
    """Break or mend a virtual part: "board", "jam", "limit", "contact", "lift", "link" and so on."""

    fault: str
    on: bool


Command = (
    Light
    | RingBell
    | Doze
    | Play
    | SetVolume
    | Speak
    | RecordVisit
    | RecordFault
    | RecordWear
    | RecordDuty
    | UseStick
    | ReadUsage
    | SaveChoices
    | SaveWrongPins
    | SaveMaze
    | DeleteMaze
    | Status
    | Power
    | RunProgram
    | SetSwitch
    | SetTouch
    | SetInputs
    | WatchInputs
    | Assign
    | SetBoard
    | Inject
    | FingerOrder
    | Expect
    | ClearStop
    | RetryFinger
    | WatchSwitches
    | Calibrate
)
