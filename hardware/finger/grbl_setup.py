"""Which firmware a GRBL controller has, and the settings that the plan relies on."""

import math
import re

from msgspec import Struct

from hardware.causes import Cause
from hardware.finger.driver import Job
from hardware.finger.grbl_dialogue import Dialogue
from hardware.finger.messages import MotionError
from hardware.finger.plan import LOCATE_SPEED, seek_speed
from hardware.finger.settings import FingerSettings

SETTING = re.compile(r"\$(\d+)=(-?\d+(?:\.\d+)?)")
BUILD = re.compile(r"\[OPT:([^,]*),\d+,(\d+)\]")  # its options, and the size of its receive buffer
LARGEST_AVR_BUFFER = 256
MAX_STEP_RATE = 30_000
SEARCH_SCALE, LOCATE_SCALE = 1.5, 5.0  # GRBL seeks a switch for these times the travel, then the pull-off


class Controller(Struct, frozen=True):
    """What was learned of a controller when it was configured."""

    corexy: bool = False
    away: tuple[float, float] = (-1.0, -1.0)  # the sign of each of its axes, going away from home
    homing_seconds: float = 0.0  # by when it should have homed or given up

    @property
    def feed_scale(self) -> float:
        """From the tip's mm/s to GRBL's feed. On CoreXY that is along both belts together, so √2 times more."""
        return 60 * (math.sqrt(2) if self.corexy else 1.0)


def identify(grbl: Dialogue) -> Job[Controller]:
    """Only the 8-bit GRBL is driven. The speed allows for its queue of steps, and others may queue more.

    The greeting cannot tell them apart, since grblHAL can imitate it. Their buffers are far larger, though.
    """
    lines = yield from grbl.command("$I")
    build = next(filter(None, map(BUILD.fullmatch, lines)), None)
    if not build or int(build[2]) > LARGEST_AVR_BUFFER or re.search("grblHAL|FluidNC", "".join(lines), re.I):
        raise MotionError(Cause.LINK, f"it is not the 8-bit GRBL 1.1, but {' '.join(lines) or 'nameless'}")
    return Controller(corexy="C" in build[1])


def configure(grbl: Dialogue, settings: FingerSettings, limits: bool) -> Job[Controller]:
    """Write each setting that differs, and no other, since writing wears its EEPROM."""
    controller = yield from identify(grbl)
    lines = yield from grbl.command("$$")
    present = {int(found[1]): float(found[2]) for found in map(SETTING.match, lines) if found}
    try:
        homes_low = int(present[23])
        wanted = _wanted(settings, present, controller, limits)
        changes = {key: value for key, value in wanted.items() if abs(present[key] - value) > 0.01}
    except KeyError as error:
        raise MotionError(Cause.LINK, f"it lists no setting ${error}") from error
    for key, value in changes.items():
        yield from grbl.command(f"${key}={round(value, 3):.10g}")
    away = (1.0 if homes_low & 1 else -1.0, 1.0 if homes_low & 2 else -1.0)
    seek = min(seek_speed(settings), wanted[110] / 60, wanted[111] / 60)
    return Controller(controller.corexy, away, _homing_seconds(settings, seek))


def _wanted(
    settings: FingerSettings, present: dict[int, float], controller: Controller, limits: bool
) -> dict[int, float]:
    """In an order that GRBL accepts: soft limits need homing first."""
    wanted = {
        1: 255,  # hold the motors between moves; the permit rests them
        10: int(present[10]) | 1,  # report the machine position
        13: 0,  # in millimetres
        22: 1,  # homing
        20: int(limits),  # soft
        21: int(limits),  # hard
        24: min(LOCATE_SPEED, seek_speed(settings)) * controller.feed_scale,
        25: seek_speed(settings) * controller.feed_scale,
        26: 25,  # ms for a home switch to settle, which each homing spends four times or eight
        27: settings.pull_off,
    }
    boost = 1.0 if controller.corexy else settings.north_boost
    east, north = (1, 0) if settings.swap_axes else (0, 1)
    wanted[120 + east], wanted[120 + north] = settings.acceleration, settings.acceleration * boost
    for axis, travel in zip((east, north), settings.travel, strict=True):
        wanted[110 + axis] = min(settings.speed, MAX_STEP_RATE / max(present[100 + axis], 1)) * 60
        wanted[130 + axis] = travel + settings.pull_off + 1
    return wanted


def _homing_seconds(settings: FingerSettings, seek: float) -> float:
    """GRBL's longest search for a switch, and its longest second approach."""
    search = SEARCH_SCALE * (max(settings.travel) + settings.pull_off + 1) / seek
    return search + LOCATE_SCALE * settings.pull_off / min(LOCATE_SPEED, seek)
