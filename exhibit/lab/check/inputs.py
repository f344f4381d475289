"""The touch screen and the USB panel, and whether staff have a way in."""

from collections.abc import Iterator
from pathlib import Path

from exhibit.core.cabinet import PartName
from exhibit.core.events import Button
from exhibit.core.usb import KEYBOARD
from exhibit.host.settings import Settings
from exhibit.lab.check.line import FAILED, OK, REMARK, CheckLine
from exhibit.services.assignment import NAME, load_assignment

INPUTS = Path("/sys/class/input")
ABSOLUTE_XY, ON_THE_SCREEN = 0b11, 0b10  # from the kernel's input-event-codes.h


def way_in(settings: Settings, data: Path) -> Iterator[CheckLine]:
    assignment = load_assignment(data) if settings.buttons.driver == "usb" else None
    keyless = "key" not in assignment if assignment else PartName.BUTTONS in settings.absent
    if keyless and not settings.staff.pin:
        yield CheckLine(
            REMARK, "staff", "there is no key and no PIN: set `pin` under [staff], so that staff can get in"
        )


def touch_screen() -> CheckLine:
    """The kernel is asked, so a running kiosk is no hindrance. Some screens appear as a mouse, which works too."""
    for device in sorted(INPUTS.glob("input*")):
        axes, properties = (
            int((device / it).read_text().split()[-1], 16) for it in ("capabilities/abs", "properties")
        )
        if axes & ABSOLUTE_XY == ABSOLUTE_XY and properties & ON_THE_SCREEN:
            return CheckLine(OK, "touch", f"{(device / 'name').read_text().strip()} is plugged in")
    cure = "plug its USB cable in. One that appears as a mouse is not found here, but works"
    return CheckLine(REMARK, "touch", f"no touch screen was found: {cure}")


def assigned(data: Path) -> CheckLine:
    if (assignment := load_assignment(data)) is None:
        return CheckLine(
            REMARK, "buttons", "no USB panel is assigned yet: the exhibit will ask for each button"
        )
    if not assignment:
        return CheckLine(
            FAILED, "buttons", f"{data / NAME} cannot be read: delete it, and assign the panel again"
        )
    lacking = [name for name in (*Button, "key") if name not in assignment]
    devices = ", ".join(sorted({it.device for it in assignment.values()}))
    return CheckLine(
        OK, "buttons", f"assigned to {devices}" + f", with no {', '.join(lacking)}" * bool(lacking)
    )


def plugged_in(data: Path) -> Iterator[CheckLine]:
    """Nothing tells whether a keyboard is."""
    import pygame

    from exhibit.host.usb_inputs import model_of

    pygame.joystick.init()
    joysticks = map(pygame.joystick.Joystick, range(pygame.joystick.get_count()))
    found = {model_of(it): it.get_name() for it in joysticks}
    for model, name in found.items():
        yield CheckLine(OK, "buttons", f"{model} is plugged in: {name}")
    for model in sorted({it.device for it in (load_assignment(data) or {}).values()} - {KEYBOARD, *found}):
        yield CheckLine(FAILED, "buttons", f"{model} is not plugged in: check the panel's USB cable")
