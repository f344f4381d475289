"""The motion controller: carries out requests on one driver, as far as the guard allows."""

import math
from random import Random

from msgspec.structs import replace

from hardware.causes import Cause
from hardware.finger.driver import Driver, GuardWires, Job, until
from hardware.finger.guard import SAMPLE_GAPS, SAMPLE_GAPS_AT_REST, FilteredInput, Guard, Senses
from hardware.finger.messages import (
    Abort,
    Failed,
    FingerWire,
    Finished,
    Home,
    Lift,
    MotionError,
    News,
    NoiseSeen,
    NoisyWires,
    Passed,
    Release,
    Request,
    Started,
    SwitchLevels,
    Unlatch,
    Watch,
)
from hardware.finger.plan import Move, StrokePlan, allowed_pace, plan
from hardware.finger.settings import FingerSettings, Position
from hardware.switches import Noise

POWER_UP = 0.1  # seconds for the permit's relay to close and the motors to take hold
POWER_GRACE = 0.5  # seconds more, after which a supply that is sensed has failed
DRIVER_TUNING = 0.25  # seconds at rest with power, which the reference build's TMC2209s need
LIFT_GRACE = 1.0  # seconds beyond its usual time, after which the lift has failed
RECHECK = 0.005  # seconds between looks at the guard, while a job waits for an input
WATCH_PERIOD = 0.1
FALSE_TOUCHES = 8  # in one move, after which the contact has failed
# A driver meets noise only while it moves, so its report stands for this long, for staff to see.
NOISE_REPORT_SECONDS = 24 * 3600.0


class Motion:
    """It has no clock and never waits, so it runs alike in a process of its own and inline."""

    def __init__(
        self, settings: FingerSettings, wires: GuardWires, driver: Driver, stop_latched: bool, epoch: int = 0
    ) -> None:
        self.lease = math.inf  # a host in another process keeps this just ahead of the time
        self.deadline = -math.inf
        self._settings, self._wires, self._driver, self._epoch = settings, wires, driver, epoch
        self._guard = Guard.at_boot(wires.sense(), stop_latched)
        self._interlocks = self._guard.interlocks
        self._news: list[News] = [self._interlocks]
        self._job: Job[Finished] | None = None
        self._watching = False
        self._watcher: Job[Finished] | None = None  # runs while there is no job
        self._now, self._job_due = 0.0, math.inf
        self._sample_due = -math.inf
        self._settled_on: Senses | None = None  # a sample that would change nothing
        self._random = Random(0)
        self._noise: Noise[FingerWire] = Noise()
        self._noisy: frozenset[FingerWire] = frozenset()
        self._marks_passed = 0

    @property
    def exact(self) -> bool:
        """Whether the deadline is a job's, such as a step's, and so must be kept to the microsecond."""
        return self._job is not None and self.deadline == self._job_due

    def ask(self, request: Request, epoch: int, now: float) -> None:
        """Take a request, which the next tick starts."""
        self.deadline = now
        if isinstance(request, Unlatch):
            if now >= self._sample_due:
                self._sample(now)
            self._adopt(self._guard.unlatched(), now)
        elif isinstance(request, Watch):
            self._watching, self._watcher = request.on, None
        elif epoch != self._epoch:
            return
        elif isinstance(request, Abort):
            self._fail(request.cause, now)
        elif self._job:
            self._fail(Cause.REFUSED, now, "one request at a time")
        else:
            self._job, self._job_due, self._watcher = self._carry_out(request), now, None
            next(self._job)
            if self._wires.polled:
                self._sample_due = now

    def nudge(self) -> None:
        """Something has changed in a world that is not polled."""
        self.deadline = self._sample_due = -math.inf
        if self._job:
            self._job_due = -math.inf

    def tick(self, now: float) -> list[News]:
        self._now = now
        if now >= self._sample_due:
            self._sample(now)
        if (self._job or self._guard.permit) and (danger := self._guard.danger(now, self.lease)):
            self._adopt(self._guard.timed(now), now)  # a weld may fall due between two samples
            self._fail(danger, now)
        if (job := self._job or self._watcher) and now >= self._job_due:
            self._work(job, now)
        if not (self._job or self._watcher):
            self._job_due = now if self._watching else math.inf
            if self._watching:
                self._watcher = self._watch()
                next(self._watcher)
        self.deadline = min(self._sample_due, self._job_due)
        news, self._news = self._news, []
        return news

    def close(self) -> None:
        try:
            self._cut_power(self._now)
        finally:
            self._driver.close()
            self._wires.close()

    def _sample(self, now: float) -> None:
        senses = self._wires.sense()
        if not self._wires.polled:
            guard = self._guard.sampled(senses, clean=True).timed(now)
            self._sample_due = guard.supply_fault_at if guard.supply_fault_at > now else math.inf
            self._adopt(guard, now)
            return
        if senses != self._settled_on or self._noisy or self._guard.supply_fault_at < math.inf:
            before, guard = self._guard, self._guard.sampled(senses).timed(now)
            self._settled_on = senses if guard.settled else None
            self._note_noise({"lid": (before.lid, guard.lid), "stop": (before.stop, guard.stop)}, now)
            self._adopt(guard, now)
        alert = self._job or self._guard.permit or not self._settled_on
        self._sample_due = now + self._random.uniform(*(SAMPLE_GAPS if alert else SAMPLE_GAPS_AT_REST))

    def _note_noise(self, inputs: dict[FingerWire, tuple[FilteredInput, FilteredInput]], now: float) -> None:
        """Each input is given as it was before and after a sample. Noise makes it flicker and never stay on."""
        stayed_on = {name for name, (_, after) in inputs.items() if after.on and after.settled}
        flickered = {name for name, (before, after) in inputs.items() if before.latest != after.latest}
        self._noise.note(stayed_on, flickered, now)
        if (noisy := frozenset(self._noise.until)) != self._noisy:
            self._noisy = noisy
            self._news.append(NoisyWires(noisy))

    def _adopt(self, guard: Guard, now: float) -> None:
        """The outputs follow the guard, and nothing else writes them."""
        before, self._guard = self._guard, guard
        if guard.permit != before.permit or guard.lower != before.lower:
            self._wires.drive(guard.permit, guard.lower, now)
            self._settled_on = None
            if not self._wires.polled:
                self._sample_due = now
        if (interlocks := guard.interlocks) != self._interlocks:
            self._interlocks = interlocks
            self._news.append(interlocks)

    def _cut_power(self, now: float) -> None:
        self._adopt(self._guard.tripped(), now)
        self._job = self._watcher = None
        self._driver.halt(now)

    def _fail(self, cause: Cause, now: float, detail: str = "") -> None:
        self._cut_power(now)
        self._epoch += 1
        self._news.append(Failed(cause, self._epoch, detail))

    def _work(self, job: Job[Finished], now: float) -> None:
        try:
            while not isinstance(step := job.send(now), float):
                if isinstance(step, NoiseSeen):
                    self._noise.until[step.wire] = now + NOISE_REPORT_SECONDS
                    self._note_noise({}, now)
                else:
                    self._marks_passed += isinstance(step, Passed)
                    self._news.append(step)
            self._job_due = step
        except StopIteration as end:
            self._job = None
            self._news.append(end.value)
        except MotionError as error:
            self._fail(error.cause, now, error.detail)

    def _watch(self) -> Job[Finished]:
        """Report the switches, until it is dropped."""
        yield 0.0
        shown = None
        while True:
            try:
                switches = yield from self._driver.read_switches(self._now)
            except MotionError:
                if self._guard.permit:
                    raise
                switches = None
            if (levels := SwitchLevels(switches, self._guard.tip_down.on, self._guard.supply)) != shown:
                yield (shown := levels)
            yield from until(self._now + WATCH_PERIOD, self._now)

    def _carry_out(self, request: Move | Home | Lift | Release) -> Job[Finished]:
        now = yield 0.0  # the first tick checks the guard before it resumes this
        if isinstance(request, Move):
            return (yield from self._move(request))
        if isinstance(request, Home):
            yield from self._home(allowed_pace(self._settings, request.pace), now)
        elif isinstance(request, Release):
            self._adopt(self._guard.tripped(), now)
        elif self._guard.permit:
            yield from self._lift(request.lower, allowed_pace(self._settings, request.pace), now)
        else:
            raise MotionError(Cause.REFUSED, "the lift needs the permit")
        return Finished(self._guard.position)

    def _move(self, move: Move) -> Job[Finished]:
        """A driver brakes at any sign of a touch. If the tip is free once it has stopped, the move goes on."""
        guard, driver = self._guard, self._driver
        if objection := guard.objection(move, self._settings):
            raise MotionError(Cause.REFUSED, objection)
        assert guard.position is not None
        whole = stroke = plan(self._settings, guard.position, move, guard.touch, driver.corexy)
        self._marks_passed = 0
        for _ in range(FALSE_TOUCHES):
            self._news.append(Started(stroke, self._now))
            finished = yield from driver.stroke(stroke, self._now)
            touching = bool(finished.touch) and (yield from driver.touching(move.creep > 0, self._now))
            if touching and (guard.touch or not guard.lower):
                raise MotionError(Cause.CONTACT, "it reports a touch where nothing can be")
            if touching or not finished.touch:
                self._guard = self._guard.moved(finished)
                return finished
            yield NoiseSeen("tip")
            if touching is None:
                break
            assert finished.position is not None
            stroke = self._rest_of(whole, move, finished.position)
        raise MotionError(Cause.CONTACT, "its wire is too noisy to tell a touch")

    def _rest_of(self, whole: StrokePlan, move: Move, position: Position) -> StrokePlan:
        """The stroke that finishes a move from here, with the marks that have yet to be reported."""
        gone = math.dist(whole.start, position)
        rest = plan(self._settings, position, move, None, self._driver.corexy)
        return replace(rest, marks=tuple(mark - gone for mark in whole.marks[self._marks_passed :]))

    def _home(self, pace: float, now: float) -> Job[None]:
        if not self._guard.permit:
            now = yield from self._driver.connect(now)
            while not (guard := self._guard.permitted()).permit:
                now = yield now + RECHECK
            self._adopt(guard, now)
        if self._guard.lower or not self._guard.lift_proved:
            now = yield from self._lift(False, pace, now, POWER_UP)
        if not self._guard.supply_proved:
            now = yield from self._await_power(now)
        yield from self._driver.home(pace, now)
        self._guard = self._guard.homed()

    def _await_power(self, now: float) -> Job[float]:
        limit = now + POWER_GRACE
        while not (guard := self._guard.powered()).supply_proved:
            if now >= limit:
                raise MotionError(Cause.NO_POWER, "the motor supply did not come on")
            now = yield now + RECHECK if self._wires.polled else limit
        self._guard = guard
        return (yield from until(now + DRIVER_TUNING * (self._settings.pins.supply != "none"), now))

    def _lift(self, lower: bool, pace: float, now: float, at_least: float = 0.0) -> Job[float]:
        self._adopt(self._guard.lifting(lower), now)
        now = yield from until(now + max(self._settings.lift_time, at_least) / pace, now)
        limit = now + LIFT_GRACE
        while not (guard := self._guard.lifted()).lift_proved:
            if now >= limit:
                raise MotionError(Cause.LIFT, f"its switch does not show it {'down' if lower else 'up'}")
            now = yield now + RECHECK if self._wires.polled else limit
        self._guard = guard
        return now
