"""The emergency stop's latch, kept across restarts. It holds unless the stop is known to be clear."""

import logging
import math
import os
import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from exhibit.core.commands import SaveChoices
from exhibit.core.events import Event
from exhibit.core.preferences import Choices
from exhibit.services import choices
from exhibit.services.files import locked, replace_durably, sync_folder
from exhibit.services.keeper import RETRY_SECONDS, Keeper
from exhibit.services.reading import Damaged, read_usage
from exhibit.services.worker import Wake
from hardware.causes import Cause

NAME = "stop.txt"
CLEAR, LATCHED = b"clear\n", b"latched\n"
PRESSED = "it has not been cleared"
log = logging.getLogger(__name__)


def why_latched(data: Path) -> str | None:
    """None if what is stored shows the stop to be clear. Changes no file."""
    try:
        if (data / NAME).exists() and (data / NAME).read_bytes() != CLEAR:
            return PRESSED
        if (data / choices.NAME).exists():
            return _in_the_choices(data)
        if (data / NAME).exists():
            return None
        pressed = any(tally.fault.cause is Cause.STOP for tally in read_usage(data).faults)
        if pressed or any(data.glob("damaged-*")):
            return "nothing in the data folder says that it was cleared"
    except (OSError, Damaged, *choices.DAMAGE):
        return "a file that would say whether it was cleared cannot be read"
    return None


def _in_the_choices(data: Path) -> str | None:
    """They hold a copy of the latch, which is the only one that the first release reads and writes."""
    stored = choices.read_stored(data / choices.NAME)
    if set(stored.flaws) - (set(Choices.__struct_fields__) - {"stop_latched"}):
        return f"{choices.NAME} is damaged"
    return PRESSED if stored.choices.stop_latched else None


def why_latched_at_start(data: Path) -> str | None:
    """A folder that could not take a latch now may have missed one before. A first start is noted as clear."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        if not data.stat().st_mode & stat.S_IWUSR:  # as the installer leaves the place where a drive belongs
            return "the data folder is read-only, or its drive is missing"
        if why := why_latched(data):
            return why
        if not (data / NAME).exists():
            with locked(data):
                if not (data / NAME).exists():
                    replace_durably(data / NAME, CLEAR)
        (data / NAME).open("r+b").close()
    except OSError as error:
        return f"{data / NAME} cannot be written ({error.strerror})"
    return None


def store(data: Path, latched: bool) -> None:
    """Latching waits for no lock and needs no free space: it begins by emptying the file, which is enough."""
    path = data / NAME
    if not latched:
        with locked(data):
            replace_durably(path, CLEAR)
    elif not (path.exists() and path.read_bytes() == LATCHED):
        data.mkdir(parents=True, exist_ok=True)
        with path.open("wb", buffering=0) as file:
            with suppress(OSError):
                file.write(LATCHED)
            os.fsync(file.fileno())
        sync_folder(data)


class StopLatch(Keeper[None]):
    """Stores each change at once. While latched it keeps the file so, whatever a second program writes."""

    obeys = (SaveChoices,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        super().__init__(NAME, wake, threaded)
        why = why_latched_at_start(data)
        self._data, self.latched = data, why is not None
        self._look_at = math.inf  # is no deadline: a kiosk's loop turns often enough
        if why:
            log.warning("the emergency stop is latched, since %s", why)
            self._due = -math.inf
            with suppress(OSError):  # at once, before the damage that was its reason is mended
                store(data, True)

    def obey(self, command: SaveChoices, now: float) -> None:
        if command.choices.stop_latched != self.latched:
            self.latched, self._due = command.choices.stop_latched, now

    def tick(self, now: float) -> Sequence[Event]:
        if now >= self._look_at:
            self._look_at, self._due = math.inf, now
        return super().tick(now)

    def close(self) -> None:
        if self.latched:
            self._due = -math.inf
        super().close()

    def _job(self) -> Callable[[], None]:
        return partial(store, self._data, self.latched)

    def _ended(self, outcome: Exception | None, now: float) -> None:
        self._look_at = now + RETRY_SECONDS if self.latched else math.inf
