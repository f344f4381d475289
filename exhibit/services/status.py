"""Lets another process learn whether a kiosk is running on a data folder, and how it is.

The kiosk holds a lock on the folder, which needs no writing, and one on its status file. The kernel drops
both however the kiosk ends, so a file that is left behind is never believed. Windows, which cannot lock a
folder and has no pins to be kept from a second program, does without.
"""

import math
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from exhibit.core.commands import Status
from exhibit.core.events import Event
from exhibit.services.keeper import Keeper
from exhibit.services.worker import Wake

NAME = "status.json"
BLOCK = 4096  # rewritten in place and never synced: the card sees few writes, and a full disk is no bar
PAUSE_SECONDS = 0.25
TRIES = 3


class RunningKiosk(msgspec.Struct, frozen=True):
    """A running kiosk. It has no status while it starts, or if it cannot write to its folder."""

    pid: int | None = None
    status: Status | None = None


def held(path: Path) -> bool:
    """Whether a kiosk has this locked. Another asker has too, for an instant, so a yes is tried again."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDONLY)
    except (FileNotFoundError, NotADirectoryError):
        return False
    try:
        for _ in range(TRIES):
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return False
            time.sleep(0.005)
        return True
    finally:
        os.close(descriptor)


def running_kiosk(data: Path) -> RunningKiosk | None:
    """None if no kiosk is running on this folder. Raises PermissionError if we may not look."""
    if not held(data):
        return None
    for _ in range(TRIES):  # a read can meet a write half way
        with suppress(msgspec.DecodeError, UnicodeError):
            return (
                msgspec.json.decode((data / NAME).read_bytes(), type=RunningKiosk)
                if held(data / NAME)
                else RunningKiosk()
            )
    return RunningKiosk()


class StatusFile(Keeper[None]):
    """A second kiosk on the same folder leaves the file to the first for as long as that one runs."""

    obeys = (Status,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        super().__init__(NAME, wake, threaded)
        self._data, self._kiosk = data, RunningKiosk(os.getpid())
        self._due = self._pause_ends = -math.inf
        self._locks: dict[Path, int] = {}

    def obey(self, command: Status, now: float) -> None:
        self._kiosk = RunningKiosk(os.getpid(), command)
        self._save_by(max(now, self._pause_ends))

    def tick(self, now: float) -> Sequence[Event]:
        """It reports no fault, since visitors and staff lose nothing by one."""
        super().tick(now)
        return ()

    def close(self) -> None:
        self._writer.close(patience=2)
        while self._locks:
            os.close(self._locks.popitem()[1])

    def _job(self) -> Callable[[], None]:
        return partial(self._put, self._kiosk)

    def _ended(self, outcome: Exception | None, now: float) -> None:
        self._pause_ends = now + PAUSE_SECONDS

    def _put(self, kiosk: RunningKiosk) -> None:
        if sys.platform == "win32":
            return
        import fcntl

        self._data.mkdir(parents=True, exist_ok=True)
        fcntl.flock(self._open(self._data, os.O_RDONLY), fcntl.LOCK_SH)
        file = self._open(self._data / NAME, os.O_WRONLY | os.O_CREAT)
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.pwrite(file, msgspec.json.encode(kiosk).ljust(max(BLOCK, os.fstat(file).st_size)), 0)
        except Exception as error:
            os.close(self._locks.pop(self._data / NAME))  # what it says is no longer true
            if isinstance(error, BlockingIOError):
                raise OSError(f"another exhibit is running on {self._data}") from error
            raise

    def _open(self, path: Path, flags: int) -> int:
        if path not in self._locks:
            self._locks[path] = os.open(path, flags, 0o644)
        return self._locks[path]
