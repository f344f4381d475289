"""The steward's page. It speaks only of the parts that the settings have, and never gives the PIN."""

from collections.abc import Iterator

from exhibit.core.cabinet import PartName
from exhibit.core.preferences import DAY, WEEKDAYS, Preferences
from exhibit.core.texts import Phrase, item, printed
from exhibit.host.settings import Settings
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.printing.patches import COLUMN, WIDTH, Patch, boxed, line_to_write_on, stack
from exhibit.lab.printing.typesetter import Typesetter
from exhibit.pages.staff.messages import MESSAGES
from exhibit.pages.staff.settings import DAYS
from exhibit.screen.palette import BLACK
from exhibit.services.hours import always_open, span
from hardware.causes import Cause

TITLE = printed("For the steward")
SWITCHING_OFF = printed(
    "To switch off, open maintenance and choose “{row}”, then “{choice}”. When the screen is dark, wait "
    "ten seconds and switch off at the wall.",
    row=item("Restart or power off"),
    choice=item("Power off"),
)
MOST_MESSAGES = 8


def by_keyboard(settings: Settings) -> bool:
    """As on a laptop."""
    return PartName.BUTTONS not in settings.real and not settings.screen.touch


def steward(on: Typesetter, space: Workspace) -> Iterator[Patch]:
    settings = space.settings
    yield on.head(TITLE)
    ways_in = list(_ways_in(settings))
    if PartName.FINGER in settings.real:
        emergency = printed(
            "It cuts the motors’ power, as opening the lid does. The finger then stays off, even after a "
            "restart, until you clear the stop in maintenance."
        )
        order = on.text(printed("In an emergency, press the stop button."), COLUMN - 36, 56, bold=True)
        yield boxed(on.row(order, on.text(emergency, COLUMN - 36), centred=True), 36, BLACK, 9)
    closing = [*_hours(settings.visit), *([SWITCHING_OFF] if ways_in else [])]
    yield on.row(
        on.section(printed("Opening"), on.steps(*_opening(settings))),
        on.section(printed("Closing"), *map(on.text, closing)),
    )
    no_way_in = printed("This exhibit has no key and no PIN. Ask the technician to set a PIN.")
    using = list(_using(settings)) if ways_in else []
    yield on.section(
        printed("Maintenance"),
        on.row(*(stack(*map(on.text, texts)) for texts in (ways_in or [no_way_in], using) if texts)),
        width=WIDTH,
    )
    messages = [MESSAGES[cause] for cause in _likely(settings)][:MOST_MESSAGES]
    cures = [on.titled(message.name, message.cure, size=33) for message in messages]
    pairs = (on.flush(on.row(*cures[at : at + 2]), WIDTH) for at in range(0, len(cures), 2))
    yield on.section(printed("Some messages, and what to do"), *pairs, width=WIDTH)
    blanks = (printed("Technician"), printed("Telephone"))
    yield stack(
        on.row(*(stack(line_to_write_on(COLUMN, 50), on.small(it), gap=4) for it in blanks)),
        on.signature(WIDTH, 80, 29),
        gap=30,
    )


def _has(settings: Settings, switch: str) -> bool:
    """Only wired ones can be left out in the settings."""
    return settings.buttons.driver != "gpio" or getattr(settings.buttons, switch) != "none"


def _opening(settings: Settings) -> Iterator[Phrase]:
    yield printed("If it is off, switch on at the wall and wait for the maze.")
    if settings.screen.touch:
        yield printed("If the screen is dark, touch it.")
    else:
        yield printed("If the screen is dark, press a button.")
    yield printed(
        "Look at the top right corner. A small red ring means that something needs you: see Maintenance."
    )
    if PartName.BOARD in settings.real:
        yield printed("Look for cracked or missing pieces, and for anything that should not be on the board.")
    if PartName.FINGER in settings.real:
        yield printed("Shut the lid, or the finger will not move.")
    if settings.screen.touch and not (PartName.BUTTONS in settings.real and _has(settings, "go")):
        yield printed("Touch Go, and watch it reach the goal.")
    else:
        yield printed("Press Go, and watch it reach the goal.")


def _hours(visit: Preferences) -> Iterator[Phrase]:
    opens, minutes = span(visit.hours)
    if minutes < DAY:
        start, end = (f"{it // 60 % 24:02}:{it % 60:02}" for it in (opens, opens + minutes))
        yield printed(
            "There is nothing to do: the exhibit wakes at {opens} and goes to sleep at {closes}.",
            opens=start,
            closes=end,
        )
    elif not visit.closed:
        yield printed("No opening hours are set, so it stays awake day and night.")
    if closed := {day: DAYS[day] for day in WEEKDAYS if day in visit.closed}:
        days = Phrase(printed.name, ", ".join(f"{{{day}}}" for day in closed), values=tuple(closed.items()))
        yield printed("Closed days, on which it does not wake: {days}.", days=days)
    if not always_open(visit):
        yield printed("These times are the technician’s. Any that staff have set in maintenance come first.")


def _ways_in(settings: Settings) -> Iterator[Phrase]:
    """A USB panel's key is not in the settings. It is asked for unless there is a PIN."""
    buttons, pin = settings.buttons, settings.staff.pin
    if by_keyboard(settings):
        yield printed("F2 opens it and closes it. On the keyboard, Enter is Go and Backspace is Back.")
    elif (buttons.driver == "gpio" and _has(settings, "key")) or (buttons.driver == "usb" and not pin):
        yield printed(
            "Turn the key on to open it, and off to leave. If it has closed by itself, turn the key off and on."
        )
    if pin and settings.screen.touch:
        yield printed("Hold a corner of the screen for four seconds, and give the PIN. Back leaves.")
    elif pin and _has(settings, "go") and _has(settings, "back"):
        yield printed("Hold Go and Back together for four seconds, and give the PIN. Back leaves.")
        if _has(settings, "language") and _has(settings, "down"):
            yield printed("If Go or Back is dead, hold Language and Down, and pick the digits with Language.")


def _using(settings: Settings) -> Iterator[Phrase]:
    if settings.screen.touch:
        yield printed("Tap a row to open it. If that only marks it, tap it again.")
    else:
        yield printed("Up and Down move, Go chooses, and Back goes back.")
    yield printed(
        "Whatever is wrong is at the top, with its cure. Volume, language and opening hours are under “{row}”.",
        row=item("Settings"),
    )


def _likely(settings: Settings) -> Iterator[Cause]:
    """What a steward can mend, or must pass on, with the most urgent first."""
    if PartName.FINGER in settings.real:
        yield from (Cause.STOP, Cause.JAM, Cause.LINK)
    if PartName.BOARD in settings.real:
        yield Cause.BOARD_LOST
    if PartName.BUTTONS in settings.real:
        yield Cause.BUTTON_STUCK
    if settings.buttons.driver == "usb":
        yield Cause.UNPLUGGED
    yield from (Cause.NO_SOUND, Cause.SCENE, Cause.DISK, Cause.CLOCK, Cause.CONTENT, Cause.STORE)
