"""A plotter that runs GRBL 1.1.

Every move that could meet something is a probe, since GRBL ignores the contact in any other.

GRBL filters none of its inputs, so the shortest blip on a limit wire is an alarm, and can be a false home.
After one, the driver turns GRBL's own limits off for a day. It then reads the switches from the status
reports, and proves each homing by pressing them.
"""

import contextlib
import math
import re
from functools import partial
from random import Random

from hardware.causes import Cause
from hardware.finger.driver import Job, steady, until
from hardware.finger.grbl_dialogue import ASK_EVERY, PATIENCE, Dialogue, inputs
from hardware.finger.grbl_setup import LOCATE_SCALE, Controller, configure
from hardware.finger.messages import DriverSwitches, Finished, MotionError, NoiseSeen, Passed
from hardware.finger.plan import HOME, Leg, StrokePlan, seek_speed
from hardware.finger.settings import FingerSettings, Position

NUMBER = r"(-?\d+(?:\.\d+)?)"
MACHINE_POSITION = re.compile(rf"\|MPos:{NUMBER},{NUMBER}")
PROBE = re.compile(rf"\[PRB:{NUMBER},{NUMBER}")
TIP, HOME_SWITCHES = "P", "XY"  # as a status names them

ASK_AT_MARK = 0.03  # the fewest seconds between a status and the next request
LOOK_WITHIN = 0.01  # seconds, at random, between the looks that confirm a switch
SHORTEST = 0.05  # mm; a probe to where it already is would be an error
LIMITS_OFF_SECONDS = 24 * 3600.0
LIMIT_REPORTS = 3  # statuses in a row that show a home switch on, after which a move is stopped
HOMING_CYCLES = 3  # for a controller that is only slow
HOMING_TRIES = 20  # on a noisy wire; each ends nearer home
HOME_PROOF = 0.5  # mm beyond the point at which the home switches should trip


class GrblDriver:
    """After homing, GRBL's work zero is put at home, so no stored offset can shift a move."""

    def __init__(self, settings: FingerSettings) -> None:
        self._settings = settings
        self._grbl = Dialogue(settings.port)
        self._controller = Controller()
        self._working = False  # it has been told something that may still be moving it
        self._connected = False  # it was reset and configured, and has not been halted since
        self._answering = False  # as far as is known, it would answer a request for its status
        self._limits = True  # whether GRBL's own limits are on
        self._limits_off_until = -math.inf
        self._home = (0.0, 0.0)  # in machine coordinates
        self._at_touch = ""  # its status once it had stopped after the last touch
        self._random = Random(0)

    @property
    def corexy(self) -> bool:
        return self._controller.corexy

    def connect(self, now: float) -> Job[float]:
        grbl = self._grbl
        grbl.now, limit_alarm = now, grbl.alarm == "ALARM:1"
        if self._connected and not grbl.alarm and self._limits == (now >= self._limits_off_until):
            with contextlib.suppress(MotionError):  # a plotter that was unplugged while at rest is no fault
                _expect((yield from grbl.status()), "<Idle")
                return grbl.now
        self._connected = False
        status = _expect((yield from grbl.begin()), "<Idle", "<Alarm")
        if limit_alarm and not _shows(status, HOME_SWITCHES):
            yield from self._note_limit_noise()
        yield from self._configure()
        return grbl.now

    def home(self, pace: float, now: float) -> Job[None]:
        self._grbl.now, self._working = now, True
        if (yield from self._is_on(TIP)):
            raise MotionError(Cause.CONTACT, "it reports a touch before homing")
        for _ in range(HOMING_TRIES):
            if (yield from self._try_homing()):
                self._working = False
                return
            yield from self._note_limit_noise()
            if self._limits:
                yield from self._configure()
        raise MotionError(Cause.LIMIT, "the home switches' wires are too noisy to home by")

    def stroke(self, stroke: StrokePlan, now: float) -> Job[Finished]:
        grbl = self._grbl
        grbl.now, self._working = now, True
        marks = list(stroke.marks)
        done, touch = 0.0, None
        if stroke.blind:
            done = yield from self._back_out(stroke)
        for leg in stroke.legs:
            if touch is None and leg.until - done >= SHORTEST:
                touch = yield from self._probe(stroke, leg, marks)
                done = leg.until
        position = stroke.end
        if touch:
            self._at_touch = yield from grbl.status()
            position = self._place(MACHINE_POSITION, self._at_touch)
        if not self._limits and (yield from self._is_on(HOME_SWITCHES)):
            raise MotionError(Cause.LIMIT, "a home switch tripped away from home")
        self._working = False
        for mark in marks:
            if not touch or mark < math.dist(stroke.start, touch):
                yield Passed()
        return Finished(position, touch)

    def touching(self, expected: bool, now: float) -> Job[bool | None]:
        """Each look takes some 10 ms. So where the board has a wall too, the one on stopping is enough."""
        self._grbl.now = now
        if expected and _shows(self._at_touch, TIP):
            return True
        return (yield from steady(partial(self._look, TIP)))

    def read_switches(self, now: float) -> Job[DriverSwitches]:
        grbl = self._grbl
        grbl.now = now
        try:
            status = yield from grbl.status() if self._answering else grbl.begin()
        except MotionError:  # such as the alarm that a home switch raises when it is pressed by hand
            self._connected = self._answering = False
            raise
        self._answering = True
        x, y = ("Y", "X") if self._settings.swap_axes else ("X", "Y")
        return DriverSwitches(_shows(status, x), _shows(status, y), _shows(status, TIP))

    def halt(self, now: float) -> None:
        if self._working:
            self._working = self._connected = self._answering = False
            self._grbl.interrupt()

    def close(self) -> None:
        self._grbl.close()

    def _configure(self) -> Job[None]:
        self._connected, self._limits = False, self._grbl.now >= self._limits_off_until
        self._controller = yield from configure(self._grbl, self._settings, self._limits)
        self._connected = self._answering = True

    def _note_limit_noise(self) -> Job[None]:
        self._limits_off_until = self._grbl.now + LIMITS_OFF_SECONDS
        yield NoiseSeen("home switches")

    def _try_homing(self) -> Job[bool]:
        """False if noise spoiled it."""
        grbl = self._grbl
        try:
            yield from self._run_homing_cycle()
        except MotionError:
            if grbl.alarm in ("ALARM:8", "ALARM:9") and (yield from self._homing_was_misled()):
                return False
            raise
        # If it is not at rest, a stored start-up line is carrying it away from home.
        self._home = _numbers(MACHINE_POSITION, _expect((yield from grbl.status()), "<Idle"))
        yield from grbl.command("G21G90G94")
        yield from grbl.command("G92X0Y0")
        return self._limits or (yield from self._prove_home())

    def _run_homing_cycle(self) -> Job[None]:
        """GRBL answers nothing while it homes. Once its own search should be over, a reset shows if it lives."""
        grbl = self._grbl
        for _ in range(HOMING_CYCLES):
            try:
                yield from grbl.command("$H", self._controller.homing_seconds)
                return
            except MotionError as error:
                if error.cause is not Cause.LINK or not (yield from grbl.was_homing()):
                    raise
            yield from grbl.begin()
        raise MotionError(Cause.LINK, "its homing never ends")

    def _homing_was_misled(self) -> Job[bool]:
        """Whether it failed just after meeting a switch that is not there, and not at the end of its search.

        GRBL counts each pass of homing from zero, so its position says how long the last one was.
        """
        pulling_off = self._grbl.alarm == "ALARM:8"
        status = yield from self._grbl.begin()
        if pulling_off:
            return not (yield from self._is_on(HOME_SWITCHES))
        return max(map(abs, _numbers(MACHINE_POSITION, status))) < LOCATE_SCALE * self._settings.pull_off + 1

    def _prove_home(self) -> Job[bool]:
        """A false home is too far from its switch. So go just past where both should trip, and look."""
        settings = self._settings
        beyond = -settings.pull_off - HOME_PROOF
        yield from self._go((beyond, beyond))
        proved = True
        for switch in HOME_SWITCHES:
            proved = proved and bool((yield from steady(partial(self._look, switch))))
        yield from self._go(HOME)
        return proved

    def _go(self, point: Position) -> Job[None]:
        yield from self._grbl.command("G1" + self._target(point, seek_speed(self._settings)))
        yield from self._grbl.command("G4P0")

    def _look(self, letters: str) -> Job[bool]:
        """After a random wait, so that no train of spikes can keep in step."""
        grbl = self._grbl
        grbl.now = yield from until(grbl.now + self._random.uniform(0, LOOK_WITHIN), grbl.now)
        return _shows((yield from grbl.status()), letters)

    def _is_on(self, letters: str) -> Job[bool]:
        """Whether one of these inputs is on. It takes one status if none is."""
        if not _shows((yield from self._grbl.status()), letters):
            return False
        if (on := (yield from steady(partial(self._look, letters)))) is not True:
            yield NoiseSeen("tip" if letters == TIP else "home switches")
        return on is not False

    def _back_out(self, stroke: StrokePlan) -> Job[float]:
        """The part of a stroke for which the contact means nothing. Gives its length.

        A probe that follows waits for it to end, and is an alarm if the contact has not let go.
        """
        far = min(stroke.blind, stroke.length)
        if stroke.legs:
            yield from self._grbl.command("G1" + self._target(stroke.point(far), stroke.legs[0].speed))
        if stroke.length - far < SHORTEST:
            yield from self._follow("G4P0", stroke, [])
            if (yield from self._is_on(TIP)):
                raise MotionError(Cause.CONTACT, "it does not let go")
        return far

    def _probe(self, stroke: StrokePlan, leg: Leg, marks: list[float]) -> Job[Position | None]:
        """Move to the end of a leg. Gives the touch, if any."""
        move = "G38.3" + self._target(stroke.point(leg.until), leg.speed)
        try:
            result = yield from self._follow(move, stroke, marks)
        except MotionError:
            if self._grbl.alarm == "ALARM:4" and not (yield from steady(partial(self._look, TIP))):
                yield NoiseSeen("tip")
            raise
        point = self._place(PROBE, result)
        # GRBL does not look at the contact after a probe's last step. That matters where a wall is near.
        if result.endswith(":1]") or (len(stroke.legs) > 1 and _shows((yield from self._grbl.status()), TIP)):
            return point
        return None

    def _follow(self, text: str, stroke: StrokePlan, marks: list[float]) -> Job[str]:
        """Send a line whose "ok" comes at rest, and wait for as long as the carriage gets on.

        Each mark but the last is taken off as it is passed. Gives the probe's result, if there is one.
        """
        grbl = self._grbl
        grbl.say(text)
        gone, limit, result, limit_reports = 0.0, grbl.now + PATIENCE, "", 0
        while True:
            to_mark = stroke.time_at(marks[0]) - stroke.time_at(gone) if len(marks) > 1 else math.inf
            wait = (
                self._random.uniform(0, LOOK_WITHIN)
                if limit_reports
                else min(max(to_mark, ASK_AT_MARK), ASK_EVERY)
            )
            heard = yield from grbl.hear(limit, grbl.now + wait)
            if heard == "ok":
                return result
            if PROBE.match(heard):
                result = heard
            elif heard.startswith("<"):
                _expect(heard, "<Run", "<Idle")
                limit_reports = limit_reports + 1 if _shows(heard, HOME_SWITCHES) else 0
                if limit_reports >= LIMIT_REPORTS:
                    raise MotionError(Cause.LIMIT, "a home switch tripped away from home")
                if (further := math.dist(stroke.start, self._place(MACHINE_POSITION, heard))) > gone:
                    gone, limit = further, grbl.now + PATIENCE
                while len(marks) > 1 and marks[0] <= gone and not _shows(heard, TIP):
                    del marks[0]
                    yield Passed()

    def _target(self, point: Position, speed: float) -> str:
        """The G-code words for a move to this point."""
        (x, y), controller = point[::-1] if self._settings.swap_axes else point, self._controller
        return (
            f"X{x * controller.away[0]:.3f}Y{y * controller.away[1]:.3f}F{speed * controller.feed_scale:.0f}"
        )

    def _place(self, pattern: re.Pattern[str], text: str) -> Position:
        """The machine coordinates in a line, as millimetres east and north of home."""
        machine = _numbers(pattern, text)
        x, y = ((machine[axis] - self._home[axis]) * self._controller.away[axis] for axis in (0, 1))
        return (y, x) if self._settings.swap_axes else (x, y)


def _shows(status: str, letters: str) -> bool:
    return any(letter in inputs(status) for letter in letters)


def _expect(status: str, *states: str) -> str:
    if not status.startswith(states):
        raise MotionError(Cause.ALARM, status)
    return status


def _numbers(pattern: re.Pattern[str], text: str) -> Position:
    if not (found := pattern.search(text)):
        raise MotionError(Cause.LINK, f"it gave no position in {text!r}")
    return float(found[1]), float(found[2])
