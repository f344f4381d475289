"""One look at each real part. The finger's outputs are claimed low, and stay low."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, cast

from exhibit.cabinet.wiring import check_board, check_buttons, check_lamps
from exhibit.core.cabinet import PartName
from exhibit.host.settings import Settings
from exhibit.lab.check.line import FAILED, OK, REMARK, CheckLine
from hardware.finger.driver import Job, T
from hardware.finger.messages import MotionError
from hardware.finger.settings import FingerSettings
from hardware.finger.wiring import Wires
from hardware.pins import PinsError, open_factory

if TYPE_CHECKING:
    from gpiozero import Factory

PULL_UP_SECONDS = 0.01  # for a long wire to rise
# What each of the finger's switches means when it is open, as it is when its wire is broken.
OPEN_SWITCHES = {
    "lid": (REMARK, "the lid reads as open: shut it"),
    "stop": (FAILED, "the stop reads as pressed: release it"),
    "lift_up": (FAILED, "the tip reads as down: free the lift"),
    "contact": (FAILED, "the tip reads as touching: free it"),
    "home_x": (FAILED, "the west home switch reads as reached: push the carriage off it"),
    "home_y": (FAILED, "the south home switch reads as reached: push the carriage off it"),
}
PLOTTER_INPUTS = {"X": "X limit", "Y": "Y limit", "Z": "Z limit", "P": "probe"}


def parts(settings: Settings) -> Iterator[CheckLine]:
    if virtual := [part for part in PartName if part not in settings.real]:
        yield CheckLine(
            OK, "cabinet", f"{'not fitted' if settings.absent else 'virtual'}: {', '.join(virtual)}"
        )
    if settings.wired:
        try:
            with closing(open_factory(settings.gpio)) as factory:
                yield from _wired(settings, factory)
        except PinsError as error:
            yield CheckLine(FAILED, "gpio", str(error))
    if settings.finger.driver == "grbl":
        yield _plotter(settings.finger)


def _wired(settings: Settings, factory: Factory) -> Iterator[CheckLine]:
    looks: dict[str, Callable[[], tuple[bool, str]]] = {
        "buttons": lambda: check_buttons(settings.buttons, factory),
        "lamps": lambda: check_lamps(settings.lamps, factory),
        "board": lambda: check_board(settings.board, factory),
    }
    for part in (part for part in PartName if part in settings.wired):
        try:
            if part == "finger":
                yield from _finger(settings.finger, factory)
            else:
                well, text = looks[part]()
                yield CheckLine(OK if well else FAILED, part, text)
        except PinsError as error:
            yield CheckLine(FAILED, part, str(error))


def _finger(settings: FingerSettings, factory: Factory) -> Iterator[CheckLine]:
    with closing(Wires(settings, factory)) as wires:
        time.sleep(PULL_UP_SECONDS)
        is_open = {name: pin.state for name, pin in wires.pins.items() if name in OPEN_SWITCHES}
        powered = wires.sense().no_supply is False
    if powered:
        cure = f"replace the permit's relay, or mend the wire to GPIO {settings.pins.supply}"
        yield CheckLine(FAILED, "finger", f"the motors have power without the permit: {cure}")
    for name in filter(is_open.get, is_open):
        verdict, text = OPEN_SWITCHES[name]
        yield CheckLine(verdict, "finger", f"{text}, or mend the wire to GPIO {getattr(settings.pins, name)}")
    if closed := [name for name in is_open if not is_open[name]]:
        yield CheckLine(OK, "finger", f"closed, as they should be at rest: {', '.join(closed)}")


def _plotter(settings: FingerSettings) -> CheckLine:
    """It is reset, and asked how it stands and what build it is. Nothing that it is sent moves or changes it."""
    from hardware.finger.grbl_dialogue import Dialogue, inputs
    from hardware.finger.grbl_setup import identify

    try:
        with closing(Dialogue(settings.port)) as dialogue:
            dialogue.now = time.monotonic()
            status = _awaited(dialogue.begin())
            _awaited(identify(dialogue))
    except MotionError as error:
        return CheckLine(
            FAILED, "plotter", f"{error.detail}: check its cable, its firmware and `port` under [finger]"
        )
    if tripped := [name for letter, name in PLOTTER_INPUTS.items() if letter in inputs(status)]:
        cure = "free the switch, mend its wire, or correct $5 and $6"
        return CheckLine(FAILED, "plotter", f"tripped at rest: {', '.join(tripped)}: {cure}")
    return CheckLine(OK, "plotter", "GRBL 1.1 answers, and no switch is tripped")


def _awaited(job: Job[T]) -> T:
    """Run a job by the real clock."""
    try:
        due = next(job)
        while True:
            assert isinstance(due, float)
            time.sleep(max(0.0, due - time.monotonic()))
            due = job.send(time.monotonic())
    except StopIteration as end:
        return cast(T, end.value)
