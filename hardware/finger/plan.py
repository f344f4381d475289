"""Motion, planned once for every driver: straight strokes at constant acceleration."""

import math
from functools import lru_cache

from msgspec import Struct

from hardware.finger.settings import FingerSettings, Position

HOME = (0.0, 0.0)
PACES = (0.1, 20.0)
TIP_MARGIN = 0.5  # mm of the tip's travel that go to opening its contact
RELEASE = 2.0  # mm back from a touch, by when the contact must have let go
SWITCH_TRAVEL = 2.0  # mm that a home switch can be pushed after it trips
LOCATE_SPEED = 10.0  # mm/s of the second, exact approach to a home switch
SEARCH = 1.1  # times the travel, after which a home switch is given up
# Seconds from a touch to the start of braking. GRBL first plays out the 50 ms of steps that it has queued,
# and queues a few more if the touch comes while it writes a status.
REACTION = {"virtual": 0.005, "stepdir": 0.005, "grbl": 0.055}


class Move(Struct, frozen=True):
    """Go straight to a point, or until the tip touches something."""

    target: Position
    pace: float = 1.0
    creep: float = 0.0  # the last millimetres are at touching speed
    marks: int = 0  # how many equal parts to report as `Passed`
    jog: bool = False


class Ramp(Struct, frozen=True):
    """From this time and distance on, the speed changes at one rate."""

    time: float
    distance: float
    speed: float
    acceleration: float


class Leg(Struct, frozen=True):
    """A part of a stroke with one speed limit, up to this distance from the stroke's start."""

    until: float
    speed: float


class StrokePlan(Struct, frozen=True):
    """A planned move from rest to rest. Distances and times count from its start."""

    start: Position
    end: Position
    length: float
    duration: float
    acceleration: float
    legs: tuple[Leg, ...]
    phases: tuple[Ramp, ...]
    marks: tuple[float, ...] = ()
    blind: float = 0.0  # backing out of a touch, the contact means nothing for this far

    def point(self, distance: float) -> Position:
        if distance >= self.length:
            return self.end
        (x, y), (to_x, to_y), part = self.start, self.end, distance / self.length
        return x + (to_x - x) * part, y + (to_y - y) * part

    def distance_at(self, time: float) -> float:
        if time >= self.duration:
            return self.length
        for phase in reversed(self.phases):
            if (since := time - phase.time) >= 0:
                return phase.distance + since * (phase.speed + phase.acceleration * since / 2)
        return 0.0

    def speed_at(self, distance: float) -> float:
        return self._reaching(distance)[1]

    def time_at(self, distance: float) -> float:
        return self._reaching(distance)[0]

    def _reaching(self, distance: float) -> tuple[float, float]:
        if distance >= self.length:
            return self.duration, 0.0
        for phase in reversed(self.phases):
            if (gone := distance - phase.distance) > 0:
                speed = speed_after(phase.speed, phase.acceleration, gone)
                return phase.time + 2 * gone / (phase.speed + speed), speed
        return 0.0, 0.0


def speed_after(speed: float, acceleration: float, distance: float) -> float:
    return math.sqrt(max(0.0, speed * speed + 2 * acceleration * distance))


def line(
    start: Position,
    end: Position,
    speed: float,
    acceleration: float,
    *,
    creep: float = 0.0,
    creep_speed: float = 0.0,
    marks: int = 0,
    blind: float = 0.0,
) -> StrokePlan:
    """The quickest way from rest to rest that keeps to `creep_speed` for the last `creep` millimetres."""
    length = math.dist(start, end)
    creep = min(creep, length)
    legs = [Leg(length - creep, speed)] if length > creep else []
    if creep:
        legs.append(Leg(length, min(creep_speed, speed)))
    phases = []
    time = distance = entry = 0.0
    for leg in legs:
        span = max(0.0, leg.until - distance)  # rounding may have carried it past a very short leg
        can_reach = speed_after(entry, acceleration, span)
        can_stop_from = speed_after(0.0, acceleration, length - leg.until)
        leaving = min(legs[-1].speed, can_reach, can_stop_from)
        peak = min(leg.speed, math.sqrt(acceleration * span + (entry**2 + leaving**2) / 2))
        rise, fall = ((peak**2 - low**2) / (2 * acceleration) for low in (entry, leaving))
        for part, begin, finish, rate in (
            (rise, entry, peak, acceleration),
            (span - rise - fall, peak, peak, 0.0),
            (fall, peak, leaving, -acceleration),
        ):
            if part > 1e-9:
                phases.append(Ramp(time, distance, begin, rate))
                time += 2 * part / (begin + finish)
                distance += part
        entry = leaving
    spaced = tuple(length * (mark / marks) for mark in range(1, marks + 1))
    return StrokePlan(start, end, length, time, acceleration, tuple(legs), tuple(phases), spaced, blind)


def allowed_pace(settings: FingerSettings, pace: float) -> float:
    """No real finger goes faster than its settings."""
    return min(max(pace, PACES[0]), PACES[1] if settings.driver == "virtual" else 1.0)


def top_speed(settings: FingerSettings, acceleration: float) -> float:
    """The highest speed from which the finger can notice a touch and stop within the tip's travel.

    It applies when raised too, in case the lift's switch is wrong.
    """
    lag = acceleration * REACTION[settings.driver]
    return min(settings.speed, speed_after(lag, acceleration, settings.tip_travel - TIP_MARGIN) - lag)


def seek_speed(settings: FingerSettings) -> float:
    """The speed of the search for a home switch, which it must not crush."""
    return min(settings.homing_speed, settings.speed, speed_after(0.0, settings.acceleration, SWITCH_TRAVEL))


@lru_cache(maxsize=2048)
def plan(
    settings: FingerSettings, start: Position, move: Move, touch: Position | None, corexy: bool = False
) -> StrokePlan:
    """`touch` is where the last stroke met something, if the tip is still pressed against it.

    `corexy` is what the controller says of itself, which holds even if the settings do not say so.
    """
    pace = allowed_pace(settings, move.pace)
    east, north = abs(move.target[0] - start[0]), abs(move.target[1] - start[1])
    corexy = corexy or settings.kinematics == "corexy"
    boost = 1.0 if corexy else settings.north_boost
    if east:  # that axis takes its share of the stroke, and has no boost
        boost = min(boost, math.hypot(east, north) / east)
    acceleration = settings.acceleration * boost
    speed = top_speed(settings, acceleration)
    if move.jog:
        speed = min(speed, settings.jog_speed)
    # A virtual finger's whole clock is scaled. A real one is only slowed, and brakes as hard as ever.
    if settings.driver == "virtual":
        acceleration *= pace**2
    # On a diagonal, one CoreXY belt runs faster than the tip.
    ease = math.hypot(east, north) / (east + north) if corexy and east else 1.0
    return line(
        start,
        move.target,
        speed * pace * ease,
        acceleration * ease,
        creep=move.creep,
        creep_speed=settings.touch_speed * pace,
        marks=move.marks,
        blind=math.dist(start, touch) + RELEASE if touch else 0.0,
    )


def way_home(settings: FingerSettings, start: Position, pace: float) -> StrokePlan:
    """Roughly how homing looks from outside. Each real driver finds its own way."""
    pace = allowed_pace(settings, pace)
    return line(start, HOME, seek_speed(settings) * pace, settings.acceleration * pace**2)
