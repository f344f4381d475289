"""Everything that `theseus check` looks at, in order. It changes nothing in the data folder."""

import os
import shutil
from calendar import day_name
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

from msgspec.structs import asdict

from exhibit.cabinet.finger import calibration_error
from exhibit.core.cabinet import PartName
from exhibit.core.faults import ADVICE
from exhibit.core.finger import Calibrate
from exhibit.core.preferences import DAY, WEEKDAYS, Choices, Preferences
from exhibit.host.settings import Settings
from exhibit.lab.check import computer, inputs
from exhibit.lab.check.line import FAILED, OK, REMARK, CheckLine, CheckOutcome
from exhibit.lab.check.parts import parts
from exhibit.services import choices, latch, reading
from exhibit.services.clock import believable
from exhibit.services.hours import span
from exhibit.services.status import RunningKiosk, running_kiosk
from hardware.causes import Cause

LEAST_ROOM = 20 << 20  # bytes; several times what ten years of records and their log take
LOCAL_TIME = Path("/etc/localtime")
SENSES = (Cause.NO_DISPLAY, Cause.NO_SOUND, Cause.NO_SPEECH)


def findings(settings: Settings, config: Path | None, data: Path) -> Iterator[CheckLine]:
    """The settings have loaded, so they are valid and give no pin twice."""
    yield CheckLine(OK, "settings", str(config or "the defaults, since there is no file"))
    yield CheckLine(OK, "pins", f"{len(list(settings.claimed_pins()))} wanted, and none twice")
    if problems := list(computer.libraries()):
        yield from problems
        return  # the other checks need them
    yield CheckLine(OK, "libraries", "all load")
    from exhibit.host.curator import load_content
    from exhibit.host.curator.strays import not_on_offer

    content = load_content(settings.content.folder, data)
    yield from (CheckLine(FAILED, "content", fault.subject) for fault in content.refused)
    yield from (
        CheckLine(REMARK, "content", remark)
        for remark in (*content.unused, *not_on_offer(content, settings.visit))
    )
    if not content.refused:
        counts = f"{len(content.cards)} cards, {len(content.mazes)} mazes"
        yield CheckLine(OK, "content", f"{counts}; languages: {', '.join(content.languages)}")
    try:
        kiosk = running_kiosk(data)
    except OSError as error:  # a kiosk may be running unseen, so its devices are left alone
        yield CheckLine(
            FAILED, "data", f"{data}: {error.strerror}: run this with sudo, or name another with --data"
        )
        return
    yield _folder(data, kiosk)
    yield _records(data)
    yield from _choices(settings, data)
    yield from inputs.way_in(settings, data)
    if settings.screen.touch:
        yield inputs.touch_screen()
    if usb := settings.buttons.driver == "usb":
        yield inputs.assigned(data)
    yield _clock()
    lacking = FAILED if settings.real or settings.absent else REMARK  # a laptop or a terminal may do without
    if kiosk:
        yield from _status(kiosk, lacking)
        return
    yield from computer.permissions(settings, lacking)
    yield computer.display(settings.screen.rotate, lacking)
    yield computer.sound(settings.sound, lacking)
    yield computer.speech(settings.sound, settings.visit.languages or tuple(content.languages), lacking)
    if usb:
        yield from inputs.plugged_in(data)
    yield from parts(settings)


def _folder(data: Path, kiosk: RunningKiosk | None) -> CheckLine:
    """A running kiosk says for itself whether it can write, and may do so as another user."""
    nearest = next(folder for folder in (data.absolute(), *data.absolute().parents) if folder.exists())
    try:
        if not kiosk:
            with TemporaryFile(dir=nearest, buffering=0) as trial:
                trial.write(b"?")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        cure = "run this with sudo, make the folder writable, or name another with --data"
        return CheckLine(FAILED, "data", f"{data} cannot be written ({error.strerror}): {cure}")
    if free < LEAST_ROOM:
        return CheckLine(FAILED, "data", f"{data} has only {free >> 20} MiB free: make room on its disk")
    if damaged := sorted(folder.name for folder in data.glob("damaged-*")):
        return CheckLine(REMARK, "data", f"{data} holds files that were set aside: see {', '.join(damaged)}")
    return CheckLine(OK, "data", f"{data} has {free >> 20} MiB free")


def _records(data: Path) -> CheckLine:
    try:
        with reading.snapshot(data) as db:
            if db and (flaw := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise reading.Damaged(f"{data / reading.NAME}: {' '.join(flaw.split())}")
            visits = reading.usage_in(db, None).visits if db else 0
    except reading.Damaged as error:
        return CheckLine(FAILED, "records", f"{error}: restore a backup, or the next start sets it aside")
    except OSError as error:
        return CheckLine(FAILED, "records", f"{error}: make it readable by this release, or move it away")
    return CheckLine(OK, "records", f"visits so far: {visits}")


def _choices(settings: Settings, data: Path) -> Iterator[CheckLine]:
    try:
        choices.read_choices(data)
    except OSError as error:
        cure = "make it readable by this release, or move it away and choose again in maintenance mode"
        yield CheckLine(FAILED, "choices", f"{choices.NAME} cannot be used ({error}): {cure}")
    except choices.DAMAGE:
        cure = "the next start keeps all that it can; then look over the settings and the calibration"
        yield CheckLine(FAILED, "choices", f"{choices.NAME} is damaged: {cure}")
    chosen = choices.load_choices(data)
    yield _hours(chosen.over(settings.visit))
    finger = settings.finger
    calibration = Calibrate(chosen.origin or finger.origin, chosen.pitch or finger.pitch)
    if why := calibration_error(finger, calibration):
        yield CheckLine(
            FAILED, "choices", f"the staff's calibration is ignored, since {why}: calibrate again"
        )
    if PartName.FINGER not in settings.absent and (why := latch.why_latched(data)):
        cure = "clear it in maintenance mode"
        yield CheckLine(FAILED, "choices", f"the emergency stop is latched, since {why}: {cure}")
    usual = Choices(stop_latched=chosen.stop_latched)
    if changed := [name for name, it in asdict(chosen).items() if it != getattr(usual, name)]:
        yield CheckLine(
            REMARK, "choices", f"staff have changed these in maintenance mode: {', '.join(changed)}"
        )


def _clock() -> CheckLine:
    if moment := believable(datetime.now):
        return CheckLine(OK, "clock", f"{moment:%Y-%m-%d %H:%M} in the time zone {_time_zone()}")
    return CheckLine(
        REMARK, "clock", f"the year is {datetime.now():%Y}: set the clock, or opening hours are ignored"
    )


def _time_zone() -> str:
    """By its place, where the system says which, and as it stands today: Europe/Berlin (CET, UTC+0100)."""
    named = os.environ.get("TZ") or "".join(str(LOCAL_TIME.resolve()).partition("zoneinfo/")[2:])
    return f"{named} ({datetime.now().astimezone():%Z, UTC%z})".lstrip()


def _hours(preferences: Preferences) -> CheckLine:
    """As they were understood."""
    opens, minutes = span(preferences.hours)
    text = "always open" if preferences.hours == "always" else f"open {preferences.hours}"
    text += " (on the next day)" * (opens + minutes > DAY)
    closed = [day_name[at] for at, day in enumerate(WEEKDAYS) if day in preferences.closed]
    return CheckLine(OK, "hours", f"{text}; closed on {', '.join(closed)}" if closed else text)


def _status(kiosk: RunningKiosk, lacking: CheckOutcome) -> Iterator[CheckLine]:
    from exhibit.pages.staff.messages import MESSAGES

    held = "it holds the pins, the display and the sound, so stop it to test those"
    if kiosk.status is None:
        yield CheckLine(
            FAILED, "kiosk", "it is running but gives no status: it is starting, or cannot write its folder"
        )
        return
    yield CheckLine(OK, "kiosk", f"running as process {kiosk.pid}, showing {kiosk.status.scene}; {held}")
    for fault in kiosk.status.faults:
        verdict = lacking if fault.cause in SENSES else REMARK if fault.cause in ADVICE else FAILED
        yield CheckLine(verdict, "kiosk", f"{fault}. {MESSAGES[fault.cause].cure.text}")
