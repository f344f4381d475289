"""Moving the raised finger by hand, and showing it where the board is."""

import math
from collections.abc import Sequence
from functools import partial

from exhibit.core.events import Button, Event, Released
from exhibit.core.finger import Calibrate, FingerOrder, Hover, Jog, Pose
from exhibit.core.texts import Caption, action, body, headline
from exhibit.maze.grid import BOARD_SIZE, Direction, Square
from exhibit.pages.staff.driving import Driving
from exhibit.pages.staff.pages import NEXT, decimal, onward
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Control, arrows

NUDGE, STRIDE = 0.5, 2.0  # mm at a press, and at a time while it is held; so no more follows a release
REPEAT_AFTER, REPEAT = 0.4, 0.05  # seconds; the second keeps a finger at the end of its travel from spinning
ARROWS = (Button.RIGHT, Button.UP, Button.LEFT, Button.DOWN)  # in the order of the directions
CORNERS = (Square(0, 0), Square(BOARD_SIZE - 1, BOARD_SIZE - 1))
SKEW = 3.0  # mm by which the corners' distances east and north may differ
NUDGING = body("Tap an arrow for half a millimetre, or hold it to creep. Up is north.")


class Jogging(Driving):
    INTRODUCTION = body("The finger homes first. Then it creeps, raised, while you hold an arrow.")
    placed = False  # without which a jog would home, and go on doing so after the release
    _held: Direction | None = None
    _repeat_at = math.inf

    def millimetres(self, now: float) -> tuple[float, float] | None:
        """East and north of home."""
        if not (self.pose and self.placed):
            return None
        pose, calibration = self.pose(now), self.tools.visit.finger.calibration
        (east, north), pitch = calibration.origin, calibration.pitch
        return round(east + pose.column * pitch, 2) + 0.0, round(north + pose.row * pitch, 2) + 0.0

    def start(self) -> None:
        self._go_to(Jog(0, 0))

    def _go_to(self, order: FingerOrder) -> None:
        self.placed, self._held = False, None
        self.send(order, self._arrive)

    def _arrive(self) -> None:
        self.placed = True

    def progress(self) -> Caption | None:
        return Caption.of(self.heading, NUDGING) if self.placed else None

    def offers(self) -> Sequence[Control]:
        if not self.placed:
            return super().offers()
        return self.on_go(), arrows(action("Move"), self._hold), Control(action("Back"), back=self.back)

    def on_go(self) -> Control:
        return Control(action("Done"), go=self.back)

    def hear(self, event: Event) -> None:
        if self._held is not None and event == Released(ARROWS[self._held]):
            self._held = None
        if not self.tools.visit.finger.state.permit:
            self.placed, self._held = False, None

    def tick(self) -> None:
        if self._held is not None and self.tools.visit.clock.now >= self.deadline:
            self._repeat_at = self.tools.visit.clock.now + REPEAT
            self._jog(self._held, STRIDE)

    @property
    def deadline(self) -> float:
        return math.inf if self._held is None or self.busy else self._repeat_at

    def _hold(self, way: Direction) -> None:
        self._held, self._repeat_at = way, self.tools.visit.clock.now + REPEAT_AFTER
        if not self.busy:
            self._jog(way, NUDGE)

    def _jog(self, way: Direction, far: float) -> None:
        self.send(Jog(way.delta[0] * far, way.delta[1] * far))


def calibrate(tools: Tools, origin: tuple[float, float] | None = None, pitch: float | None = None) -> None:
    """With neither, it goes back to the technician's."""
    tools.choose(origin=origin, pitch=pitch)
    tools.do(tools.visit.finger.calibration)


class Calibrating(Jogging):
    """The middle of A1 is the origin, and the way from there to E5 gives the pitch."""

    INTRODUCTION = body("Steer the tip over the middle of A1, then of E5. Nothing changes until you save.")
    _origin: tuple[float, float] | None = None
    _found: Calibrate | None = None
    _refused = False

    @property
    def asked(self) -> Square:
        return CORNERS[self._origin is not None]

    def start(self) -> None:
        self._refused = False
        self._go_to(Hover(self.asked))

    def _arrive(self) -> None:
        super()._arrive()
        there = Pose(*self.asked, raised=True)  # a finger that was there already has reported no glide
        self.pose = lambda _: there

    def progress(self) -> Caption | None:
        if self._refused:
            return Caption(
                headline("That cannot be right"),
                body("The board would be askew, or beyond the finger’s reach. Nothing was changed."),
            )
        if found := self._found:
            east, north = found.origin
            return Caption(
                headline("Squares of {pitch} mm", pitch=decimal(found.pitch)),
                body(
                    "A1 is {east} mm east and {north} mm north of home.",
                    east=decimal(east),
                    north=decimal(north),
                ),
            )
        if self.placed:
            return Caption(headline("Centre the tip on {square}", square=self.asked), NUDGING)
        return None

    def offers(self) -> Sequence[Control]:
        if self._found:
            return onward(action("Save"), partial(self._save, self._found)), self.way_back
        return super().offers()

    def on_go(self) -> Control:
        return Control(NEXT, go=self._take)

    def _take(self) -> None:
        point, origin = self.millimetres(math.inf), self._origin
        assert point
        if origin is None:
            self._origin = point
            self.start()
            return
        east, north = point[0] - origin[0], point[1] - origin[1]
        found = Calibrate(origin, round((east + north) / 2 / (BOARD_SIZE - 1), 2))
        self._refused = abs(east - north) > SKEW or not self.tools.cabinet.allows(found)
        self._found = None if self._refused else found
        self.placed, self._held, self._origin = False, None, None

    def _save(self, found: Calibrate) -> None:
        calibrate(self.tools, found.origin, found.pitch)
        self.back()
