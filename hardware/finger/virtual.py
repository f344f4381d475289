"""A finger with no hardware: a model of the gantry and the board, with faults to inject, and its driver."""

import math

from hardware.causes import Cause
from hardware.finger.driver import Job, until
from hardware.finger.guard import Senses
from hardware.finger.messages import DriverSwitches, Finished, MotionError, Passed, Touched
from hardware.finger.plan import HOME, REACTION, SEARCH, StrokePlan, seek_speed, way_home
from hardware.finger.settings import SQUARES, FingerSettings, Position

FAULTS = {
    "jam": "the carriage cannot move",
    "limit": "a home switch is stuck on",
    "switch": "a home switch is dead",
    "contact": "the tip's contact is stuck on",
    "lift": "the lift's switch reads the wrong way",
    "spring": "the lift stays down",
    "link": "the controller does not answer",
    "alarm": "the controller is in alarm",
    "reset": "the controller keeps resetting",
    "steps": "the motors slip on the first crossing after each homing",
    "supply": "the motors get no power",
    "weld": "the permit's relay stays closed",
    "toy": "something lies in the next slot that the finger crosses",
}
AT_ONCE = {"alarm": Cause.ALARM, "limit": Cause.LIMIT, "link": Cause.LINK, "reset": Cause.RESET}
# Unlike a stepper's, this driver knows when it has stalled, so a script's jam shows at once.
IN_A_STROKE = AT_ONCE | {"jam": Cause.JAM, "contact": Cause.CONTACT}
SLIP = 8.0  # mm
LOCATE_TIME = 0.8  # seconds for the second approach to the home switches
LINK_PATIENCE = 2.0
PERMIT_LIMIT = 0.02

# The axis that a partition stands across, the grid line that it is on, and the row or column that it bars.
Partition = tuple[int, int, int]


class World:
    """The true state of the machinery. It stands for the guard's wires, and checks its rules."""

    polled = False

    def __init__(self, settings: FingerSettings) -> None:
        self.settings = settings
        self.partitions: frozenset[Partition] = frozenset()
        self.faults: set[str] = set()
        self.carriage = settings.park
        self.moving = self.permit = self.tip_down = self._lower = False
        self._toy: Partition | None = None
        self._open_since: dict[str, float] = {}
        self._breaches: list[str] = []

    def set_switch(self, name: str, on: bool, now: float) -> None:
        """Open or shut the "lid"; press or release the "stop"."""
        self._judge_permit(now)
        if on:
            self._open_since.setdefault(name, now)
        else:
            self._open_since.pop(name, None)

    def set_fault(self, name: str, on: bool) -> None:
        if on:
            self.faults.add(name)
            return
        self.faults.discard(name)
        if name == "toy":
            self._toy = None
        elif name == "spring":
            self.tip_down = self._lower

    def sense(self) -> Senses:
        # No guard could see through a lift that stays down behind a switch that says it is up.
        misread = "lift" in self.faults and not (self.tip_down and "spring" in self.faults)
        lid, stop = "lid" in self._open_since, "stop" in self._open_since
        relay = self.permit or "weld" in self.faults
        return Senses(
            lid, stop, self.tip_down != misread, lid or stop or not relay or "supply" in self.faults
        )

    def drive(self, permit: bool, lower: bool, now: float) -> None:
        self._judge_permit(now)
        self.permit, self._lower = permit, lower
        self.tip_down = lower or (self.tip_down and "spring" in self.faults)

    def close(self) -> None:
        pass

    def obstacle(self, start: Position, stroke: StrokePlan, beyond: float) -> float:
        """How far along a stroke, really begun at `start`, the tip next comes up against something."""
        settings = self.settings
        east, north = stroke.end[0] - stroke.start[0], stroke.end[1] - stroke.start[1]
        if not self.tip_down:
            return math.inf
        if abs(east) > 1e-6 < abs(north):
            self._breach("the tip was dragged across the board")
        axis, way = (0, east) if abs(east) > abs(north) else (1, north)
        sign, pitch = (1 if way > 0 else -1), settings.pitch
        along = (start[axis] - settings.origin[axis]) / pitch + 0.5
        lane = round((start[1 - axis] - settings.origin[1 - axis]) / pitch)
        line = math.floor(along) + (sign > 0)
        while (distance := (line - along) * sign * pitch - settings.standoff) < stroke.length:
            if distance >= beyond:
                slot = (axis, line, lane)
                if settings.layout == "board" and (slot in self.partitions or line in (0, SQUARES)):
                    return distance
                if "toy" in self.faults:
                    self._toy = self._toy or (slot if stroke.marks else None)
                    if slot == self._toy:
                        return distance
            line += sign
        return math.inf

    def set_off(self) -> None:
        self.moving = True
        if not self.permit:
            self._breach("the carriage moved without the permit")

    def come_to_rest(self, point: Position, pressed: float = 0.0) -> None:
        """`pressed` is how far the carriage went on after the tip met something."""
        self.carriage, self.moving = point, False
        if pressed > self.settings.tip_travel:
            self._breach("the tip broke")
        slack, (east, north) = self.settings.pull_off + SLIP, self.settings.travel
        if not (-slack <= point[0] <= east + slack and -slack <= point[1] <= north + slack):
            self._breach("the carriage left its travel")

    def breaches(self, now: float) -> list[str]:
        """Each safety rule that has ever been broken."""
        self._judge_permit(now)
        if self.moving and not self.permit:
            self._breach("the carriage moved without the permit")
        return self._breaches

    def _judge_permit(self, now: float) -> None:
        if self.permit and self._open_since and now - min(self._open_since.values()) > PERMIT_LIMIT:
            self._breach("the permit outlasted the lid or the stop")

    def _breach(self, rule: str) -> None:
        if rule not in self._breaches:
            self._breaches.append(rule)


class VirtualDriver:
    """Waits from one event of a stroke to the next, and works it out again if the world changes."""

    corexy = False

    def __init__(self, world: World) -> None:
        self._world = world
        self._slipped = False
        # The stroke, where and when it really began, and how far it can get.
        self._under_way: tuple[StrokePlan, Position, float, float] | None = None

    def connect(self, now: float) -> Job[float]:
        limit = now + LINK_PATIENCE
        while "link" in self._world.faults and now < limit:
            now = yield limit
        self._check(AT_ONCE)
        return now

    def home(self, pace: float, now: float) -> Job[None]:
        world, settings = self._world, self._world.settings
        self._check(AT_ONCE)
        stroke = way_home(settings, world.carriage, pace)
        if not world.faults & {"jam", "switch"}:
            self._set_off(stroke, now, stroke.length)
            end = now + stroke.duration + LOCATE_TIME / pace
            while now < end:
                now = yield end
                self._check(AT_ONCE)
        if stuck := world.faults & {"jam", "switch"}:
            self.halt(now)
            yield from until(now + SEARCH * max(settings.travel) / seek_speed(settings) / max(pace, 1), now)
            raise MotionError(Cause.JAM if "jam" in stuck else Cause.LIMIT, "home was not found")
        self._slipped = False
        self._rest(HOME)

    def stroke(self, stroke: StrokePlan, now: float) -> Job[Finished]:
        world, began, passed, gone = self._world, now, 0, 0.0
        if stroke.marks and "steps" in world.faults and not self._slipped:
            self._slipped = True
            world.carriage = _shifted(world.carriage, stroke.point(SLIP), stroke.start)
        start = world.carriage
        self._check(IN_A_STROKE)
        self._set_off(stroke, now, 0.0)
        while True:
            touch = world.obstacle(start, stroke, max(gone, stroke.blind))
            self._under_way = stroke, start, began, touch
            ahead = stroke.marks[passed] if passed < len(stroke.marks) else stroke.length
            ahead = min(ahead, touch)
            due = began + stroke.time_at(ahead)
            if now < due:
                now = yield due
            self._check(IN_A_STROKE)
            if now < due:
                gone = stroke.distance_at(now - began)
                continue
            if ahead == touch:
                return (yield from self._brake(stroke, start, touch, due, now))
            if passed < len(stroke.marks):
                passed += 1
                yield Passed()
            if ahead == stroke.length:
                self._rest(_shifted(start, stroke.start, stroke.end))
                return Finished(stroke.end)
            gone = ahead

    def touching(self, expected: bool, now: float) -> Job[bool | None]:
        yield from ()  # its contact has no noise, so every touch is true
        return True

    def read_switches(self, now: float) -> Job[DriverSwitches]:
        yield from ()
        faults = self._world.faults
        self._check({"link": Cause.LINK})
        return DriverSwitches(home_x="limit" in faults, home_y=False, contact="contact" in faults)

    def halt(self, now: float) -> None:
        if self._under_way:
            stroke, start, began, limit = self._under_way
            reached = stroke.point(min(stroke.distance_at(now - began), limit))
            self._rest(_shifted(start, stroke.start, reached))

    def close(self) -> None:
        pass

    def _brake(
        self, stroke: StrokePlan, start: Position, touch: float, since: float, now: float
    ) -> Job[Finished]:
        speed, point = stroke.speed_at(touch), stroke.point(touch)
        lag = REACTION["virtual"] * math.sqrt(self._world.settings.acceleration / stroke.acceleration)
        end = min(stroke.length, touch + speed * lag + speed**2 / (2 * stroke.acceleration))
        if len(stroke.legs) == 1:  # from a gentle touch it stops too soon to be worth a wait
            yield Touched(point)
            yield from until(since + lag + speed / stroke.acceleration, now)
        rest = stroke.point(end)
        self._rest(_shifted(start, stroke.start, rest), end - touch)
        return Finished(rest, point)

    def _set_off(self, stroke: StrokePlan, now: float, limit: float) -> None:
        self._under_way = stroke, self._world.carriage, now, limit
        self._world.set_off()

    def _rest(self, point: Position, pressed: float = 0.0) -> None:
        self._under_way = None
        self._world.come_to_rest(point, pressed)

    def _check(self, causes: dict[str, Cause]) -> None:
        for fault, cause in causes.items():
            if fault in self._world.faults:
                raise MotionError(cause, FAULTS[fault])


def _shifted(point: Position, start: Position, end: Position) -> Position:
    """A point moved as from `start` to `end`."""
    if point == start:
        return end
    return point[0] + end[0] - start[0], point[1] + end[1] - start[1]
